package dev.autoload.nested;

import dev.autoload.parquet.OutputCell;
import java.math.BigDecimal;

/** Takes a member's values for the structs of a block that are not null, and passes on a null for each struct that is. */
final class GappedCell extends OutputCell {
    private final OutputCell column;
    /** Holds -1 for each struct that is null. */
    private final int[] structs;

    private int row;

    GappedCell(OutputCell column, int[] structs) {
        this.column = column;
        this.structs = structs;
    }

    /** Ends the values of the null structs that come next, and returns the column. */
    OutputCell fillGap() {
        for (; row < structs.length && structs[row] < 0; row++) {
            column.endValue();
        }
        return column;
    }

    @Override
    public boolean watchesNulls() {
        return column.watchesNulls();
    }

    @Override
    public void noteNull(boolean isMissing) {
        column.noteNull(isMissing);
    }

    @Override
    public void writeBoolean(boolean value) {
        fillGap().writeBoolean(value);
    }

    @Override
    public void writeInt(int value) {
        fillGap().writeInt(value);
    }

    @Override
    public void writeLong(long value) {
        fillGap().writeLong(value);
    }

    @Override
    public void writeFloat(float value) {
        fillGap().writeFloat(value);
    }

    @Override
    public void writeDouble(double value) {
        fillGap().writeDouble(value);
    }

    @Override
    public void writeDecimal(BigDecimal value) {
        fillGap().writeDecimal(value);
    }

    @Override
    public void writeBytes(byte[] bytes, int start, int end) {
        fillGap().writeBytes(bytes, start, end);
    }

    @Override
    public void beginList() {
        fillGap().beginList();
    }

    @Override
    public OutputCell nextElement() {
        return column.nextElement();
    }

    @Override
    public void endList() {
        column.endList();
    }

    @Override
    public void endValue() {
        fillGap().endValue();
        row++;
    }

    @Override
    public boolean beginContainers(int[] sizes) {
        return column.beginContainers(withGaps(sizes));
    }

    @Override
    public OutputCell elements() {
        return column.elements();
    }

    @Override
    public void endContainers(int[] sizes) {
        column.endContainers(withGaps(sizes));
        row = structs.length;
    }

    private int[] withGaps(int[] sizes) {
        int[] all = new int[structs.length];
        for (int i = 0, next = 0; i < all.length; i++) {
            all[i] = structs[i] < 0 ? -1 : sizes[next++];
        }
        return all;
    }
}
