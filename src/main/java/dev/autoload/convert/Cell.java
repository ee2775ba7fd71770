package dev.autoload.convert;

import java.math.BigDecimal;

/** Takes one checked value, as {@link ValueWriter} does, and is null when given none. This class itself keeps nothing. */
class Cell {
    static final Cell DISCARD = new Cell();

    /** Returns whether {@link #noteNull} has to be called for each null, also in a block. */
    boolean watchesNulls() {
        return false;
    }

    /** Notes that a column gets no value, because the record has a null there or lacks the column. */
    void noteNull(boolean isMissing) {}

    void setBoolean(boolean value) {}

    /** For byte, short, int and date. */
    void setInt(int value) {}

    /** For long, timestamp, and a decimal's unscaled value. */
    void setLong(long value) {}

    void setFloat(float value) {}

    void setDouble(double value) {}

    void setDecimal(BigDecimal value) {}

    void setBytes(byte[] bytes, int start, int end) {}

    void beginStruct() {}

    Cell field(int index) {
        return DISCARD;
    }

    void endStruct() {}

    void beginList() {}

    Cell nextElement() {
        return DISCARD;
    }

    void endList() {}

    /** Where a row's column is written for many rows at once: ends one row's value. The methods below do so for each. */
    void endValue() {}

    /** Any number but 0 is true. */
    void setEachBoolean(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            setBoolean(values[i] != 0);
            endValue();
        }
    }

    /** For all that {@link #setInt} and {@link #setLong} take. */
    void setEachLong(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            setLong(values[i]);
            endValue();
        }
    }

    void setEachDouble(long[] bits, int count) {
        for (int i = 0; i < count; i++) {
            setDouble(Double.longBitsToDouble(bits[i]));
            endValue();
        }
    }

    void setEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        for (int i = from; i < to; i++) {
            setBytes(bytes, starts[i], ends[i]);
            endValue();
        }
    }
}
