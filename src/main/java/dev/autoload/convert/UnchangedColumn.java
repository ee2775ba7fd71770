package dev.autoload.convert;

import dev.autoload.format.FieldBlock;
import dev.autoload.parquet.CopiedChunk;
import dev.autoload.parquet.OutputCell;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueKind;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Stands in for the writer of a column whose pages are to be copied. It stores nothing, and only checks that each value
 * it is given is, bit for bit, the one that the source's block has in that row.
 */
final class UnchangedColumn extends OutputCell {
    private final FieldBlock block;
    private final long[] stored;
    private final int column;
    private final boolean isText;
    private final int scale;
    private final CopiedChunk chunk;
    private int index;
    private boolean hasValue;
    private boolean differs;

    UnchangedColumn(FieldBlock block, long[] stored, int column, DataType type, CopiedChunk chunk) {
        this.block = block;
        this.stored = stored;
        this.column = column;
        this.isText = block.kindOf(column) == ValueKind.STRING;
        this.scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
        this.chunk = chunk;
    }

    int sourceColumn() {
        return column;
    }

    void beginBlock() {
        index = block.first(column);
        hasValue = false;
    }

    /** Returns whether it was given each of the block's rows, and each as the source has it. */
    boolean isUnchanged() {
        return !differs && index == block.first(column) + block.rows();
    }

    /** Adds the block's values to the chunk's statistics. */
    void keepBlock() {
        int from = block.first(column);
        while (from < index) {
            int to = block.nextBare(from, index);
            if (to == from) {
                chunk.addNull();
                to++;
            } else if (isText) {
                chunk.addTexts(block.bytes(column), block.starts(), block.ends(), from, to);
            } else {
                chunk.addNumbers(stored, from, to);
            }
            from = to;
        }
    }

    @Override
    public void writeBoolean(boolean value) {
        writeLong(value ? 1 : 0);
    }

    @Override
    public void writeInt(int value) {
        writeLong(value);
    }

    @Override
    public void writeLong(long value) {
        note(!isText && stored[index] == value);
    }

    @Override
    public void writeDouble(double value) {
        writeLong(Double.doubleToRawLongBits(value));
    }

    @Override
    public void writeDecimal(BigDecimal value) {
        note(!isText && value.compareTo(BigDecimal.valueOf(stored[index], scale)) == 0);
    }

    @Override
    public void writeBytes(byte[] bytes, int start, int end) {
        note(isText
                && Arrays.equals(bytes, start, end, block.bytes(column), block.starts()[index], block.ends()[index]));
    }

    private void note(boolean isSame) {
        differs |= !isSame;
        hasValue = true;
    }

    @Override
    public void endValue() {
        differs |= hasValue == block.isBare(index);
        hasValue = false;
        index++;
    }

    @Override
    public void writeEachBoolean(long[] values, int count) {
        writeEachLong(values, count);
    }

    @Override
    public void writeEachDouble(long[] bits, int count) {
        writeEachLong(bits, count);
    }

    @Override
    public void writeEachLong(long[] values, int count) {
        passValues(count, !isText && Arrays.equals(values, 0, count, stored, index, index + count));
    }

    @Override
    public void writeEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        if (isText
                && bytes == block.bytes(column)
                && starts == block.starts()
                && ends == block.ends()
                && from == index) {
            passValues(to - from, true);
        } else {
            super.writeEachBytes(bytes, starts, ends, from, to);
        }
    }

    private void passValues(int count, boolean areSame) {
        differs |= (count > 0 && !areSame) || block.nextBare(index, index + count) < index + count;
        index += count;
    }
}
