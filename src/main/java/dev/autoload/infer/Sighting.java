package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.Evidence;
import java.util.List;

/** One column as one file has shown it. */
record Sighting(Shown shown, FileEvidence file, Spelling spelling, Findings findings) {
    /** Of the whole file, which comes to a table with these attributes. */
    static Sighting of(FileEvidence file, List<Attribute> attributes, ValueRules rules, TableSpelling table) {
        int maxColumns = file.input().limits().maxColumns();
        if (file.root().members.size() > maxColumns) {
            throw Observer.tooManyColumns(maxColumns);
        }
        return new Sighting(file.root(), file, new Spelling(file, attributes, rules, table), new Findings());
    }

    Sighting at(Shown other) {
        return new Sighting(other, file, spelling, findings);
    }

    /** The same, with notices that go nowhere. */
    Sighting withoutFindings() {
        return new Sighting(shown, file, spelling, new Findings());
    }

    Sighting inside(Attribute attribute) {
        return at(shown.valuesOf(attribute, file));
    }

    Evidence scalars() {
        return shown.scalars;
    }

    NumberSpelling numbers() {
        return spelling.numbers;
    }

    DateSpelling dates() {
        return spelling.dates;
    }

    ColumnMatch match(List<Attribute> attributes, ValueRules rules) {
        return ColumnMatch.of(attributes, shown, file, rules);
    }
}
