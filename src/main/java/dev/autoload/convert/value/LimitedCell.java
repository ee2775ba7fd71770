package dev.autoload.convert.value;

import dev.autoload.parquet.OutputCell;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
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
public final class LimitedCell extends OutputCell {

    private final OutputCell next;
    private final DataType type;
    private final ValueLimit limit;
    private final Consumer<String> refuse;
    private final Level level;
    /** Gathers a struct or a list that is checked whole. */
    private OutputCell copy = DISCARD;

    public enum Level {
        /** The column's rows are stored as they are. */
        COLUMN,
        /** The column's stored value may stay where the record lacks it, as in an upsert. */
        MERGED_COLUMN,
        /** The value is a member or an element, so its null is checked with the whole value. */
        NESTED
    }

    public LimitedCell(OutputCell next, DataType type, ValueLimit limit, Level level, Consumer<String> refuse) {
        this.next = next;
        this.type = type;
        this.limit = limit;
        this.level = level;
        this.refuse = refuse;
    }

    private void report(@Nullable String reason) {
        if (reason != null) {
            refuse.accept(reason);
        }
    }

    @Override
    public boolean watchesNulls() {
        return limit.ofNull() != null;
    }

    @Override
    public void noteNull(boolean isMissing) {
        if (level == Level.COLUMN || (level == Level.MERGED_COLUMN && !isMissing)) {
            report(isMissing ? limit.ofMissing() : limit.ofNull());
        }
    }

    @Override
    public void writeBoolean(boolean value) {
        report(limit.ofValue(type, value));
        copy.writeBoolean(value);
        next.writeBoolean(value);
    }

    @Override
    public void writeInt(int value) {
        report(limit.ofLong(type, value));
        copy.writeInt(value);
        next.writeInt(value);
    }

    @Override
    public void writeLong(long value) {
        report(limit.ofLong(type, value));
        copy.writeLong(value);
        next.writeLong(value);
    }

    @Override
    public void writeFloat(float value) {
        report(limit.ofDouble(type, value));
        copy.writeFloat(value);
        next.writeFloat(value);
    }

    @Override
    public void writeDouble(double value) {
        report(limit.ofDouble(type, value));
        copy.writeDouble(value);
        next.writeDouble(value);
    }

    @Override
    public void writeDecimal(BigDecimal value) {
        report(limit.ofValue(type, value));
        copy.writeDecimal(value);
        next.writeDecimal(value);
    }

    @Override
    public void writeBytes(byte[] bytes, int start, int end) {
        report(limit.ofBytes(type, bytes, start, end));
        copy.writeBytes(bytes, start, end);
        next.writeBytes(bytes, start, end);
    }

    @Override
    public void beginStruct() {
        startCopy();
        copy.beginStruct();
        next.beginStruct();
    }

    @Override
    public OutputCell field(int index) {
        Field member = ((DataType.Struct) type).fields().get(index);
        return nested(next.field(index), member.type(), limit.ofMember(member.name()), copy.field(index));
    }

    @Override
    public void endStruct() {
        checkCopy();
        next.endStruct();
    }

    @Override
    public void beginList() {
        startCopy();
        copy.beginList();
        next.beginList();
    }

    @Override
    public OutputCell nextElement() {
        return nested(next.nextElement(), ((DataType.ListOf) type).element(), limit.ofElements(), copy.nextElement());
    }

    @Override
    public void endList() {
        checkCopy();
        next.endList();
    }

    @Override
    public void endValue() {
        next.endValue();
    }

    private OutputCell nested(OutputCell target, DataType nestedType, ValueLimit inner, OutputCell nestedCopy) {
        ValueLimit nestedLimit = limit.checksWholeValues() ? ValueLimit.NONE : inner;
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
