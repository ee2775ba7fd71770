package dev.autoload.parquet;

import java.math.BigDecimal;

/**
 * Takes the value of one column, struct field or list element. It takes one value at most each time, and is null when
 * it is given none. What a subclass does not take goes to {@link #notTaken}, which discards it.
 */
public class OutputCell {
    public static final OutputCell DISCARD = new OutputCell();

    /** Returns whether {@link #noteNull} has to be called for each null, also in a block. */
    public boolean watchesNulls() {
        return false;
    }

    /** Notes that a column gets no value, because the record has a null there or lacks the column. */
    public void noteNull(boolean isMissing) {}

    /** Handles a value that this cell does not take. The words describe it, as "a float" does. */
    void notTaken(String what) {}

    /** States a null, which is the same as giving nothing. */
    public void writeNull() {}

    public void writeBoolean(boolean value) {
        notTaken("a boolean");
    }

    /** Writes a byte, a short, an int, or a date as days since 1970. */
    public void writeInt(int value) {
        notTaken("an int");
    }

    /** Writes a long, a timestamp as microseconds since 1970, or the unscaled value of a decimal of any precision. */
    public void writeLong(long value) {
        notTaken("a long");
    }

    public void writeFloat(float value) {
        notTaken("a float");
    }

    public void writeDouble(double value) {
        notTaken("a double");
    }

    /** The value must fit the column's precision and scale without rounding. */
    public void writeDecimal(BigDecimal value) {
        notTaken("a decimal");
    }

    /** Writes valid UTF-8 text or a binary value. The bytes are copied, and the end is exclusive. */
    public void writeBytes(byte[] bytes, int start, int end) {
        notTaken("bytes");
    }

    /** Starts a struct. Write any of its {@link #field}s, in any order, and then call {@link #endStruct}. */
    public void beginStruct() {
        notTaken("a struct");
    }

    public OutputCell field(int index) {
        return DISCARD;
    }

    public void endStruct() {
        notTaken("a struct");
    }

    /** Starts a list. Write each value to {@link #nextElement}, and then call {@link #endList}. */
    public void beginList() {
        notTaken("a list");
    }

    public OutputCell nextElement() {
        return DISCARD;
    }

    public void endList() {
        notTaken("a list");
    }

    /** Ends one row's value in a column that is written for many rows at once. The methods below do so for each value. */
    public void endValue() {}

    /**
     * Starts the structs, or the lists, of many rows at once. Write each {@link #field} for all the structs that are not
     * null, or write all {@link #elements}, as a column is written for many rows. Then call {@link #endContainers}. Returns
     * false if this cell takes them only one by one.
     *
     * @param sizes as they will be given at the end
     */
    public boolean beginContainers(int[] sizes) {
        return equals(DISCARD);
    }

    public OutputCell elements() {
        return DISCARD;
    }

    /** @param sizes for each row -1 for a null, and otherwise 1 for a struct, or the number of a list's elements */
    public void endContainers(int[] sizes) {}

    /** Any number but 0 is true. */
    public void writeEachBoolean(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            writeBoolean(values[i] != 0);
            endValue();
        }
    }

    /** Takes whatever {@link #writeInt} and {@link #writeLong} take. */
    public void writeEachLong(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            writeLong(values[i]);
            endValue();
        }
    }

    public void writeEachDouble(long[] bits, int count) {
        for (int i = 0; i < count; i++) {
            writeDouble(Double.longBitsToDouble(bits[i]));
            endValue();
        }
    }

    /** Writes one value for so many rows, which are at least one. */
    public void writeSameBytes(byte[] value, int count) {
        for (int i = 0; i < count; i++) {
            writeBytes(value, 0, value.length);
            endValue();
        }
    }

    public void writeEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        for (int i = from; i < to; i++) {
            writeBytes(bytes, starts[i], ends[i]);
            endValue();
        }
    }
}
