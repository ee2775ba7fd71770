package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueKind;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds what the survey saw in one column. */
final class ColumnFacts implements Serializable {
    /** Holds the ways in which schemas stated it. */
    final Set<ValueEncoding> stated = new LinkedHashSet<>();

    /** Is true when an event has the column in its new row, and not only in the old one or beside the row. */
    boolean inRow;

    boolean isUnseen = true;

    boolean hasScalars;

    boolean hasPlaceholders;
    private int integerDigits;
    private int scale;
    /** Holds how many lists deep its variable-scale decimals lie. */
    private int decimalDepth;

    private boolean hasDecimals;
    private boolean hasOtherObjects;

    /** Measures the variable-scale decimals in a list or an object. */
    void measure(RawRecord record, int node, int depth, Placeholder placeholder) {
        if (placeholder.isAt(record, node)) {
            hasPlaceholders = true;
            return;
        }
        if (Decimals.isVariable(record, node)) {
            measureDecimal(record, node, depth);
            return;
        }
        hasOtherObjects |= record.kind(node) == ValueKind.OBJECT;
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            if (record.isContainer(child)) {
                measure(record, child, depth + 1, placeholder);
            }
        }
    }

    private void measureDecimal(RawRecord record, int node, int depth) {
        BigDecimal value;
        try {
            value = Decimals.variable(record, node);
        } catch (IllegalArgumentException rejectedWhenRead) {
            return;
        }
        integerDigits = Math.max(integerDigits, value.precision() - value.scale());
        scale = Math.max(scale, value.scale());
        decimalDepth = Math.max(decimalDepth, depth);
        hasDecimals = true;
    }

    void add(ColumnFacts other) {
        stated.addAll(other.stated);
        inRow |= other.inRow;
        hasScalars |= other.hasScalars;
        hasPlaceholders |= other.hasPlaceholders;
        integerDigits = Math.max(integerDigits, other.integerDigits);
        scale = Math.max(scale, other.scale);
        decimalDepth = Math.max(decimalDepth, other.decimalDepth);
        hasDecimals |= other.hasDecimals;
        hasOtherObjects |= other.hasOtherObjects;
    }

    /** Returns whether the column, without a schema, may be an array for which Debezium has no placeholder. */
    boolean mayBeSilentList() {
        return !hasScalars && !hasPlaceholders;
    }

    boolean isOfRow() {
        return inRow || !stated.isEmpty();
    }

    /**
     * Returns the largest precision that a table can hold, since later files may widen only such a column, or more if
     * the values need it.
     */
    int variablePrecision() {
        return Math.max(integerDigits + scale, DataType.Decimal.MAX_PRECISION);
    }

    @Nullable
    DataType variableType() {
        return hasDecimals ? RecordBuilder.decimalType(variablePrecision(), scale) : null;
    }

    /** Returns the encoding that values without a schema show, as only variable-scale decimals do. */
    ValueEncoding evident() {
        if (!hasDecimals || hasOtherObjects) {
            return ValueEncoding.UNSTATED;
        }
        ValueEncoding encoding = ValueEncoding.VARIABLE_DECIMAL;
        for (int i = 0; i < decimalDepth; i++) {
            encoding = new ValueEncoding.ListOf(encoding);
        }
        return encoding;
    }
}
