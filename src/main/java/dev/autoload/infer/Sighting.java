package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.ScalarEvidence;
import java.util.List;

/** Represents one column as one file has shown it. */
record Sighting(ColumnEvidence shown, FileEvidence file, FileConventions conventions, FileNotices notices) {
    /** Returns the sighting of a whole file, which comes to a table with these attributes. */
    static Sighting of(FileEvidence file, List<Attribute> attributes, ValueRules rules, TableConventions table) {
        int maxColumns = file.input().limits().maxColumns();
        if (file.root().members.size() > maxColumns) {
            throw EvidenceCollector.tooManyColumns(maxColumns);
        }
        return new Sighting(file.root(), file, new FileConventions(file, attributes, rules, table), new FileNotices());
    }

    Sighting at(ColumnEvidence other) {
        return new Sighting(other, file, conventions, notices);
    }

    Sighting withoutNotices() {
        return new Sighting(shown, file, conventions, new FileNotices());
    }

    Sighting inside(Attribute attribute) {
        return at(shown.valuesOf(attribute, file));
    }

    ScalarEvidence scalars() {
        return shown.scalars;
    }

    ValueRules rules() {
        return conventions.rules;
    }

    NumberConvention numbers() {
        return conventions.numbers;
    }

    DateConvention dates() {
        return conventions.dates;
    }

    /** Matches its members with those of the struct at the path, or with the table's attributes. */
    MemberMatch match(List<Attribute> members, List<String> path) {
        return MemberMatch.of(path, members, shown, file, rules());
    }
}
