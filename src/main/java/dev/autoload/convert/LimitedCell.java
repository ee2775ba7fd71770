package dev.autoload.convert;

import dev.autoload.type.DataType;
import dev.autoload.type.ValueLimit;
import java.math.BigDecimal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes values on, and reports those that the target would refuse or change. */
final class LimitedCell extends Cell {
    private final Cell next;
    private final DataType type;
    private final ValueLimit limit;
    private final Consumer<String> refuse;

    LimitedCell(Cell next, DataType type, ValueLimit limit, Consumer<String> refuse) {
        this.next = next;
        this.type = type;
        this.limit = limit;
        this.refuse = refuse;
    }

    private void report(@Nullable String reason) {
        if (reason != null) {
            refuse.accept(reason);
        }
    }

    @Override
    void setBoolean(boolean value) {
        next.setBoolean(value);
    }

    @Override
    void setInt(int value) {
        report(limit.ofLong(type, value));
        next.setInt(value);
    }

    @Override
    void setLong(long value) {
        report(limit.ofLong(type, value));
        next.setLong(value);
    }

    @Override
    void setFloat(float value) {
        report(limit.ofDouble(type, value));
        next.setFloat(value);
    }

    @Override
    void setDouble(double value) {
        report(limit.ofDouble(type, value));
        next.setDouble(value);
    }

    @Override
    void setDecimal(BigDecimal value) {
        report(limit.ofDecimal(value));
        next.setDecimal(value);
    }

    @Override
    void setBytes(byte[] bytes, int start, int end) {
        report(limit.ofBytes(type, bytes, start, end));
        next.setBytes(bytes, start, end);
    }

    @Override
    void beginStruct() {
        next.beginStruct();
    }

    @Override
    Cell field(int index) {
        DataType member = ((DataType.Struct) type).fields().get(index).type();
        return new LimitedCell(next.field(index), member, limit, refuse);
    }

    @Override
    void endStruct() {
        next.endStruct();
    }

    @Override
    void beginList() {
        next.beginList();
    }

    @Override
    Cell nextElement() {
        return new LimitedCell(next.nextElement(), ((DataType.ListOf) type).element(), limit, refuse);
    }

    @Override
    void endList() {
        next.endList();
    }

    @Override
    void endValue() {
        next.endValue();
    }
}
