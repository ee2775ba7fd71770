package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.List;

/** Gathers what the columns of one file prove about the spelling of its numbers and dates. */
final class FileConventions {
    final ValueRules rules;
    final NumberConvention numbers;
    final DateConvention dates;

    private final FileEvidence file;

    private final boolean isNewTable;

    FileConventions(FileEvidence file, List<Attribute> attributes, ValueRules rules, TableConventions table) {
        this.file = file;
        this.rules = rules;
        this.isNewTable = attributes.isEmpty();
        this.numbers = new NumberConvention(file.usesSemicolons(), table);
        this.dates = new DateConvention(file.date(), rules.dayOrder(), table);
        gatherMembers(attributes, file.root());
    }

    /** Lets the other files of a first batch rely on what this one proves. */
    void addTo(TableConventions table) {
        table.marks.addAll(numbers.provedInFile());
        table.orders.addAll(dates.provedInFile());
    }

    private void gatherMembers(List<Attribute> all, ColumnEvidence parent) {
        MemberMatch members = MemberMatch.of(List.of(), all, parent, file, rules);
        for (MemberMatch.Pair pair : members.pairs()) {
            Attribute attribute = pair.attribute();
            if (pair.column().folder() != null || Attributes.isSettledText(attribute)) {
                continue;
            }
            ColumnEvidence shown = pair.column().shown().inside(attribute.arrayDepth(), file.isXml());
            if (attribute.isStruct()) {
                gatherMembers(attribute.attributes(), shown);
            } else if (Attributes.isOpen(attribute)) {
                gatherUntyped(shown);
            } else if (attribute.holds(DataType::isNumeric)) {
                numbers.gather(
                        shown.scalars, NumberConvention.ownMark(shown.scalars) != Attributes.decimalMark(attribute));
            } else if (attribute.holds(DataType::isTemporal)) {
                dates.gather(shown.scalars, attribute.format() != null);
            }
        }
        members.match().unknownInFile().forEach(source -> gatherUntyped(source.shown()));
    }

    // Versions, codes and prose can look like numbers and dates here and there, so they prove nothing.
    private void gatherUntyped(ColumnEvidence shown) {
        ScalarEvidence column = shown.scalars;
        boolean grouped = column.has(Trait.GROUPED_LIKE_CODE) && !column.has(Trait.FRACTION);
        if (!grouped && !column.has(Trait.TEXT, Trait.STATED_TEXT, Trait.CODE, Trait.LEADING_ZERO)) {
            numbers.gather(column, isNewTable);
            dates.gather(column, false);
        }
        if (!shown.isMap()) {
            shown.members.values().forEach(this::gatherUntyped);
        }
    }
}
