package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.DraftType;
import dev.autoload.type.DayOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Holds the decimal marks and the orders of day and month that a table's files have proved. What one column has proved
 * holds for all of them. The spec remembers it, as the {@code decimalMark} or the {@code format} of that column.
 */
final class TableConventions {
    final Set<Character> marks = new HashSet<>();
    final Set<DayOrder> orders = EnumSet.noneOf(DayOrder.class);

    TableConventions(List<Attribute> attributes) {
        attributes.forEach(this::add);
    }

    private void add(Attribute attribute) {
        char mark = Attributes.decimalMark(attribute);
        if (mark != UNKNOWN_MARK) {
            marks.add(mark);
        }
        DayOrder order = Attributes.dayOrder(attribute);
        if (order != null && order != DayOrder.YEAR_FIRST) {
            orders.add(order);
        }
        attribute.attributes().forEach(this::add);
    }

    boolean hasOnlyPoints() {
        return marks.equals(Set.of('.'));
    }

    /** Returns a new table's attributes, with a proved point on the first column of fractions if none states it. */
    List<DraftAttribute> statedIn(List<DraftAttribute> attributes) {
        if (!hasOnlyPoints() || attributes.stream().anyMatch(each -> each.type().decimalMark() != null)) {
            return attributes;
        }
        List<DraftAttribute> stated = new ArrayList<>(attributes);
        for (int i = 0; i < stated.size(); i++) {
            DraftAttribute attribute = stated.get(i);
            DraftType type = attribute.type();
            if (type.primitive() != null && type.primitive().hasFractions()) {
                DraftType pointed = type.withDecimalMark('.');
                stated.set(i, new DraftAttribute(attribute.name(), attribute.finalName(), pointed, attribute.reason()));
                break;
            }
        }
        return stated;
    }
}
