package dev.autoload.parquet;

import java.math.BigDecimal;

/** Takes one checked value, as {@link ValueWriter} does, and is null when given none. This class itself keeps nothing. */
public class OutputCell {
    public static final OutputCell DISCARD = new OutputCell();

    /** Returns whether {@link #noteNull} has to be called for each null, also in a block. */
    public boolean watchesNulls() {
        return false;
    }

    /** Notes that a column gets no value, because the record has a null there or lacks the column. */
    public void noteNull(boolean isMissing) {}

    public void setBoolean(boolean value) {}

    /** For byte, short, int and date. */
    public void setInt(int value) {}

    /** For long, timestamp, and a decimal's unscaled value. */
    public void setLong(long value) {}

    public void setFloat(float value) {}

    public void setDouble(double value) {}

    public void setDecimal(BigDecimal value) {}

    public void setBytes(byte[] bytes, int start, int end) {}

    public void beginStruct() {}

    public OutputCell field(int index) {
        return DISCARD;
    }

    public void endStruct() {}

    public void beginList() {}

    public OutputCell nextElement() {
        return DISCARD;
    }

    public void endList() {}

    /** Where a row's column is written for many rows at once: ends one row's value. The methods below do so for each. */
    public void endValue() {}

    /** Any number but 0 is true. */
    public void setEachBoolean(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            setBoolean(values[i] != 0);
            endValue();
        }
    }

    /** For all that {@link #setInt} and {@link #setLong} take. */
    public void setEachLong(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            setLong(values[i]);
            endValue();
        }
    }

    public void setEachDouble(long[] bits, int count) {
        for (int i = 0; i < count; i++) {
            setDouble(Double.longBitsToDouble(bits[i]));
            endValue();
        }
    }

    public void setEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        for (int i = from; i < to; i++) {
            setBytes(bytes, starts[i], ends[i]);
            endValue();
        }
    }
}
