package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.List;

/** Represents one column as one file has shown it, with what the whole file proves about its numbers and dates. */
record Sighting(
        ColumnEvidence shown,
        FileEvidence file,
        ValueRules rules,
        NumberConvention numbers,
        DateConvention dates,
        FileNotices notices) {
    /** Returns the sighting of a whole file, which comes to a table with these attributes. */
    static Sighting of(FileEvidence file, List<Attribute> attributes, ValueRules rules, TableConventions table) {
        NumberConvention numbers = new NumberConvention(file.usesSemicolons(), table);
        DateConvention dates = new DateConvention(file, rules.dayOrder(), table);
        Sighting whole = new Sighting(file.root(), file, rules, numbers, dates, new FileNotices());
        whole.gatherProofs(attributes, attributes.isEmpty());
        return whole;
    }

    private void gatherProofs(List<Attribute> attributes, boolean isNewTable) {
        MemberMatch members = match(attributes, List.of());
        for (MemberMatch.Pair pair : members.pairs()) {
            Attribute attribute = pair.attribute();
            if (pair.column().folder() != null || Attributes.isSettledText(attribute)) {
                continue;
            }
            ColumnEvidence values = pair.column()
                    .shown()
                    .inside(attribute.arrayDepth(), file.isXml())
                    .inUnit(attribute.unit());
            if (attribute.isStruct()) {
                at(values).gatherProofs(attribute.attributes(), isNewTable);
            } else if (Attributes.isOpen(attribute)) {
                gatherUntyped(values, isNewTable);
            } else if (attribute.holds(DataType::isNumeric)) {
                char mark = NumberConvention.ownMark(values.scalars);
                numbers.gather(values.scalars, mark != Attributes.decimalMark(attribute));
            } else if (attribute.holds(DataType::isTemporal)) {
                dates.gather(values.scalars, attribute.format() != null);
            }
        }
        members.match().unknownInFile().forEach(source -> gatherUntyped(source.shown(), isNewTable));
    }

    // Versions, codes and prose can look like numbers and dates here and there, so they prove nothing.
    private void gatherUntyped(ColumnEvidence values, boolean isNewTable) {
        ScalarEvidence column = values.inUnit(
                        file.selfDescribed() || values.declared != null ? null : values.scalars.soleUnit())
                .scalars;
        boolean grouped = column.has(Trait.GROUPED_LIKE_CODE) && !column.has(Trait.FRACTION);
        if (!grouped && !column.has(Trait.TEXT, Trait.STATED_TEXT, Trait.CODE, Trait.LEADING_ZERO)) {
            numbers.gather(column, isNewTable);
            dates.gather(column, false);
        }
        if (!values.isMap()) {
            values.members.values().forEach(member -> gatherUntyped(member, isNewTable));
        }
    }

    Sighting at(ColumnEvidence other) {
        return new Sighting(other, file, rules, numbers, dates, notices);
    }

    Sighting withoutNotices() {
        return new Sighting(shown, file, rules, numbers, dates, new FileNotices());
    }

    Sighting inside(Attribute attribute) {
        return at(shown.valuesOf(attribute, file));
    }

    ScalarEvidence scalars() {
        return shown.scalars;
    }

    /** Returns the mark with which the attribute reads these numbers. */
    char decimalMark(Attribute attribute) {
        return assumesPoint(attribute) ? '.' : numbers.mark(scalars(), Attributes.decimalMark(attribute));
    }

    /** Returns whether only the column's type suggests a decimal point. {@link DecimalMarkDoubts} settles that. */
    boolean assumesPoint(Attribute attribute) {
        return numbers.mark(scalars(), Attributes.decimalMark(attribute)) == UNKNOWN_MARK
                && !numbers.hasAnyProof()
                && !scalars().has(Trait.EITHER_WITH_COMMA)
                && !attribute.holds(DataType::isWhole);
    }

    /** Matches its members with those of the struct at the path, or with the table's attributes. */
    MemberMatch match(List<Attribute> members, List<String> path) {
        return MemberMatch.of(path, members, shown, file, rules);
    }
}
