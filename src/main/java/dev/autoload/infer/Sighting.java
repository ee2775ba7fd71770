package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.ScalarEvidence;
import java.util.List;

/** One column as one file has shown it. */
record Sighting(ColumnEvidence shown, FileEvidence file, FileConventions spelling, FileNotices findings) {
    /** Of the whole file, which comes to a table with these attributes. */
    static Sighting of(FileEvidence file, List<Attribute> attributes, ValueRules rules, TableConventions table) {
        int maxColumns = file.input().limits().maxColumns();
        if (file.root().members.size() > maxColumns) {
            throw EvidenceCollector.tooManyColumns(maxColumns);
        }
        return new Sighting(file.root(), file, new FileConventions(file, attributes, rules, table), new FileNotices());
    }

    Sighting at(ColumnEvidence other) {
        return new Sighting(other, file, spelling, findings);
    }

    /** The same, with notices that go nowhere. */
    Sighting withoutFindings() {
        return new Sighting(shown, file, spelling, new FileNotices());
    }

    Sighting inside(Attribute attribute) {
        return at(shown.valuesOf(attribute, file));
    }

    ScalarEvidence scalars() {
        return shown.scalars;
    }

    NumberConvention numbers() {
        return spelling.numbers;
    }

    DateConvention dates() {
        return spelling.dates;
    }

    ColumnMatch match(List<Attribute> attributes, ValueRules rules) {
        return ColumnMatch.of(attributes, shown, file, rules);
    }
}
