package dev.autoload.convert.value;

import dev.autoload.parquet.OutputCell;
import dev.autoload.parquet.ValueWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands values to a Parquet column. */
public final class ParquetCell extends OutputCell {
    private final ValueWriter writer;
    private final List<OutputCell> fields = new ArrayList<>();
    private @Nullable ParquetCell element;

    public ParquetCell(ValueWriter writer) {
        this.writer = writer;
    }

    @Override
    public void setBoolean(boolean value) {
        writer.writeBoolean(value);
    }

    @Override
    public void setInt(int value) {
        writer.writeInt(value);
    }

    @Override
    public void setLong(long value) {
        writer.writeLong(value);
    }

    @Override
    public void setFloat(float value) {
        writer.writeFloat(value);
    }

    @Override
    public void setDouble(double value) {
        writer.writeDouble(value);
    }

    @Override
    public void setDecimal(BigDecimal value) {
        writer.writeDecimal(value);
    }

    @Override
    public void setBytes(byte[] bytes, int start, int end) {
        writer.writeBytes(bytes, start, end);
    }

    @Override
    public void beginStruct() {
        writer.beginStruct();
    }

    @Override
    public OutputCell field(int index) {
        while (fields.size() <= index) {
            fields.add(new ParquetCell(writer.field(fields.size())));
        }
        return fields.get(index);
    }

    @Override
    public void endStruct() {
        writer.endStruct();
    }

    @Override
    public void beginList() {
        writer.beginList();
    }

    @Override
    public OutputCell nextElement() {
        ValueWriter next = writer.nextElement();
        if (element == null || element.writer != next) {
            element = new ParquetCell(next);
        }
        return element;
    }

    @Override
    public void endList() {
        writer.endList();
    }

    @Override
    public void endValue() {
        writer.endValue();
    }

    @Override
    public void setEachBoolean(long[] values, int count) {
        writer.writeEachBoolean(values, count);
    }

    @Override
    public void setEachLong(long[] values, int count) {
        writer.writeEachLong(values, count);
    }

    @Override
    public void setEachDouble(long[] bits, int count) {
        writer.writeEachDouble(bits, count);
    }

    @Override
    public void setEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        writer.writeEachBytes(bytes, starts, ends, from, to);
    }
}
