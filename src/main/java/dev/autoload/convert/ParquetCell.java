package dev.autoload.convert;

import dev.autoload.parquet.ValueWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands values to a Parquet column. */
final class ParquetCell extends Cell {
    private final ValueWriter writer;
    private final List<Cell> fields = new ArrayList<>();
    private @Nullable ParquetCell element;

    ParquetCell(ValueWriter writer) {
        this.writer = writer;
    }

    @Override
    void setBoolean(boolean value) {
        writer.writeBoolean(value);
    }

    @Override
    void setInt(int value) {
        writer.writeInt(value);
    }

    @Override
    void setLong(long value) {
        writer.writeLong(value);
    }

    @Override
    void setFloat(float value) {
        writer.writeFloat(value);
    }

    @Override
    void setDouble(double value) {
        writer.writeDouble(value);
    }

    @Override
    void setDecimal(BigDecimal value) {
        writer.writeDecimal(value);
    }

    @Override
    void setBytes(byte[] bytes, int start, int end) {
        writer.writeBytes(bytes, start, end);
    }

    @Override
    void beginStruct() {
        writer.beginStruct();
    }

    @Override
    Cell field(int index) {
        while (fields.size() <= index) {
            fields.add(new ParquetCell(writer.field(fields.size())));
        }
        return fields.get(index);
    }

    @Override
    void endStruct() {
        writer.endStruct();
    }

    @Override
    void beginList() {
        writer.beginList();
    }

    @Override
    Cell nextElement() {
        ValueWriter next = writer.nextElement();
        if (element == null || element.writer != next) {
            element = new ParquetCell(next);
        }
        return element;
    }

    @Override
    void endList() {
        writer.endList();
    }

    @Override
    void endValue() {
        writer.endValue();
    }

    @Override
    void setEachBoolean(long[] values, int count) {
        writer.writeEachBoolean(values, count);
    }

    @Override
    void setEachLong(long[] values, int count) {
        writer.writeEachLong(values, count);
    }

    @Override
    void setEachDouble(long[] bits, int count) {
        writer.writeEachDouble(bits, count);
    }

    @Override
    void setEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        writer.writeEachBytes(bytes, starts, ends, from, to);
    }
}
