package dev.autoload.convert;

import dev.autoload.type.DataType;
import dev.autoload.type.ValueLimit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes values on, and reports those that the target would refuse or change. */
final class LimitedCell extends Cell {
    private static final ValueLimit NO_LIMIT = new ValueLimit() {};

    private final Cell next;
    private final DataType type;
    private final ValueLimit limit;
    private final Consumer<String> refuse;
    private final Level level;
    /** Gathers a struct or a list that is checked whole. */
    private Cell copy;

    /** Where the cell's value stands, which decides what a null means. */
    enum Level {
        /** A column whose rows are stored as they are. */
        COLUMN,
        /** A column whose stored value may stay where the record lacks it, as in an upsert. */
        MERGED_COLUMN,
        /** A member or an element. Its null is judged with the whole value. */
        NESTED
    }

    LimitedCell(Cell next, DataType type, ValueLimit limit, Level level, Consumer<String> refuse) {
        this.next = next;
        this.type = type;
        this.limit = limit;
        this.level = level;
        this.refuse = refuse;
        this.copy = DISCARD;
    }

    private void report(@Nullable String reason) {
        if (reason != null) {
            refuse.accept(reason);
        }
    }

    @Override
    boolean watchesNulls() {
        return limit.ofNull() != null;
    }

    @Override
    void noteNull(boolean isMissing) {
        if (level == Level.COLUMN || (level == Level.MERGED_COLUMN && !isMissing)) {
            report(isMissing ? limit.ofMissing() : limit.ofNull());
        }
    }

    @Override
    void setBoolean(boolean value) {
        report(limit.ofValue(type, value));
        copy.setBoolean(value);
        next.setBoolean(value);
    }

    @Override
    void setInt(int value) {
        report(limit.ofLong(type, value));
        copy.setInt(value);
        next.setInt(value);
    }

    @Override
    void setLong(long value) {
        report(limit.ofLong(type, value));
        copy.setLong(value);
        next.setLong(value);
    }

    @Override
    void setFloat(float value) {
        report(limit.ofDouble(type, value));
        copy.setFloat(value);
        next.setFloat(value);
    }

    @Override
    void setDouble(double value) {
        report(limit.ofDouble(type, value));
        copy.setDouble(value);
        next.setDouble(value);
    }

    @Override
    void setDecimal(BigDecimal value) {
        report(limit.ofValue(type, value));
        copy.setDecimal(value);
        next.setDecimal(value);
    }

    @Override
    void setBytes(byte[] bytes, int start, int end) {
        report(limit.ofBytes(type, bytes, start, end));
        copy.setBytes(bytes, start, end);
        next.setBytes(bytes, start, end);
    }

    @Override
    void beginStruct() {
        startCopy();
        copy.beginStruct();
        next.beginStruct();
    }

    @Override
    Cell field(int index) {
        DataType member = ((DataType.Struct) type).fields().get(index).type();
        return nested(next.field(index), member, copy.field(index));
    }

    @Override
    void endStruct() {
        checkCopy();
        next.endStruct();
    }

    @Override
    void beginList() {
        startCopy();
        copy.beginList();
        next.beginList();
    }

    @Override
    Cell nextElement() {
        return nested(next.nextElement(), ((DataType.ListOf) type).element(), copy.nextElement());
    }

    @Override
    void endList() {
        checkCopy();
        next.endList();
    }

    @Override
    void endValue() {
        next.endValue();
    }

    private Cell nested(Cell target, DataType nestedType, Cell nestedCopy) {
        ValueLimit nestedLimit = limit.checksWholeValues() ? NO_LIMIT : limit;
        LimitedCell cell = new LimitedCell(target, nestedType, nestedLimit, Level.NESTED, refuse);
        cell.copy = nestedCopy;
        return cell;
    }

    private void startCopy() {
        if (limit.checksWholeValues()) {
            copy = new ObjectCell(type);
        }
    }

    private void checkCopy() {
        if (limit.checksWholeValues()) {
            report(limit.ofValue(type, Objects.requireNonNull(withStructsAsLists(((ObjectCell) copy).value()))));
        }
    }

    private static @Nullable Object withStructsAsLists(@Nullable Object value) {
        Object parts = value instanceof Map<?, ?> members ? members.values() : value;
        if (!(parts instanceof Collection<?> all)) {
            return value;
        }
        List<@Nullable Object> values = new ArrayList<>();
        all.forEach(part -> values.add(withStructsAsLists(part)));
        return values;
    }
}
