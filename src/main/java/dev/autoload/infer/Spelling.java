package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DayOrder;
import dev.autoload.type.Evidence;
import dev.autoload.type.Trait;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The decimal mark and the order of day and month in one file: proved by the column, else by its other columns. */
final class Spelling {
    private final FileEvidence file;
    private final ValueRules rules;
    private final Set<Character> marks = new HashSet<>();
    private final Set<DayOrder> orders = EnumSet.noneOf(DayOrder.class);
    private boolean orderIsNews;

    /** The attributes are the table's before this file. */
    Spelling(FileEvidence file, List<Attribute> attributes, ValueRules rules) {
        this.file = file;
        this.rules = rules;
        gatherMembers(attributes, file.root());
    }

    static boolean needsMark(Evidence column) {
        return column.has(Trait.PROVES_POINT, Trait.PROVES_COMMA, Trait.EITHER_WITH_POINT, Trait.EITHER_WITH_COMMA);
    }

    static boolean needsOrder(Evidence column) {
        return column.has(Trait.PROVES_DAY_FIRST, Trait.PROVES_MONTH_FIRST, Trait.EITHER_ORDER);
    }

    static boolean mixesMarks(Evidence column) {
        return column.has(Trait.PROVES_POINT) && column.has(Trait.PROVES_COMMA);
    }

    static boolean mixesOrders(Evidence column) {
        return column.has(Trait.PROVES_DAY_FIRST) && column.has(Trait.PROVES_MONTH_FIRST);
    }

    static char ownMark(Evidence column) {
        if (column.has(Trait.PROVES_POINT) == column.has(Trait.PROVES_COMMA)) {
            return UNKNOWN_MARK;
        }
        return column.has(Trait.PROVES_POINT) ? '.' : ',';
    }

    static @Nullable DayOrder ownOrder(Evidence column) {
        if (column.has(Trait.PROVES_DAY_FIRST) == column.has(Trait.PROVES_MONTH_FIRST)) {
            return null;
        }
        return column.has(Trait.PROVES_DAY_FIRST) ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    }

    /** Unknown also for a column that no mark would change. */
    char provedMark(Evidence column) {
        char own = ownMark(column);
        return own == UNKNOWN_MARK && needsMark(column) && marks.size() == 1
                ? marks.iterator().next()
                : own;
    }

    /** The proved mark, else the stated one, else the point where {@code 1.250} is all that needs one. */
    char mark(Evidence column, char stated) {
        char proved = mixesMarks(column) && stated != UNKNOWN_MARK ? stated : provedMark(column);
        if (proved != UNKNOWN_MARK || stated != UNKNOWN_MARK) {
            return proved != UNKNOWN_MARK ? proved : stated;
        }
        boolean doubtful = column.has(Trait.EITHER_WITH_COMMA) || (needsMark(column) && file.usesSemicolons());
        return doubtful ? UNKNOWN_MARK : '.';
    }

    /** A column with a {@code format} of its own is not contradicted by another that follows a different one. */
    @Nullable
    DayOrder provedOrder(Evidence column, boolean hasFormat) {
        if (column.has(Trait.PROVES_DAY_FIRST, Trait.PROVES_MONTH_FIRST) || !needsOrder(column)) {
            return ownOrder(column);
        }
        return orders.size() == 1 && (orderIsNews || !hasFormat)
                ? orders.iterator().next()
                : null;
    }

    private void gatherMembers(List<Attribute> all, Shown parent) {
        List<Attribute> attributes = Attributes.inSource(all);
        ColumnMatch match = ColumnMatch.of(attributes, parent, file, rules);
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            ColumnMatch.Source source = match.sourceOf(i);
            if (source == null || source.folder() != null || Attributes.isSettledText(attribute)) {
                continue;
            }
            Shown shown = source.shown().inside(attribute.arrayDepth(), file.isXml());
            if (attribute.isStruct()) {
                gatherMembers(attribute.attributes(), shown);
            } else if (Attributes.isOpen(attribute)) {
                gatherUntyped(shown);
            } else if (Attributes.isNumeric(Attributes.primitive(attribute))) {
                gatherMark(shown.scalars);
            } else if (Attributes.isTemporal(Attributes.primitive(attribute))) {
                gatherOrder(shown.scalars, attribute.format() != null);
            }
        }
        match.unknownInFile().forEach(source -> gatherUntyped(source.shown()));
    }

    // Versions, codes and prose can look like numbers and dates here and there, so they prove nothing.
    private void gatherUntyped(Shown shown) {
        Evidence column = shown.scalars;
        boolean grouped = column.has(Trait.GROUPED_LIKE_CODE) && !column.has(Trait.FRACTION);
        if (!grouped && !column.has(Trait.TEXT, Trait.STATED_TEXT, Trait.CODE, Trait.LEADING_ZERO)) {
            gatherMark(column);
            gatherOrder(column, false);
        }
        if (!shown.isMap()) {
            shown.members.values().forEach(this::gatherUntyped);
        }
    }

    private void gatherMark(Evidence column) {
        if (ownMark(column) != UNKNOWN_MARK) {
            marks.add(ownMark(column));
        }
    }

    private void gatherOrder(Evidence column, boolean hasFormat) {
        DayOrder order = ownOrder(column);
        if (order != null) {
            orders.add(order);
            orderIsNews |= !hasFormat;
        }
    }
}
