package dev.autoload.parquet;

import java.math.BigDecimal;

/**
 * Takes the value of one column, struct field or list element. It takes one value at most each time, and is null when
 * it is given none. A call that does not suit its type, or a second value, is the caller's bug and throws.
 */
public abstract sealed class ValueWriter permits ScalarWriter, StructWriter, ListWriter {
    final Nesting nesting;
    private boolean written;
    /** How many rows of an open block this column has. */
    int endedValues;

    ValueWriter(Nesting nesting) {
        this.nesting = nesting;
    }

    public final void writeNull() {
        claim();
        writeAbsent(nesting.level(nesting.definition() - 1));
    }

    public void writeBoolean(boolean value) {
        throw unsuited("a boolean");
    }

    /** For byte, short, int, and date as days since 1970. */
    public void writeInt(int value) {
        throw unsuited("an int");
    }

    /** For long, timestamp as microseconds since 1970, and a decimal of any precision as its unscaled value. */
    public void writeLong(long value) {
        throw unsuited("a long");
    }

    public void writeFloat(float value) {
        throw unsuited("a float");
    }

    public void writeDouble(double value) {
        throw unsuited("a double");
    }

    /** For string, as valid UTF-8, and binary. The bytes are copied; the end is exclusive. */
    public void writeBytes(byte[] bytes, int start, int end) {
        throw unsuited("bytes");
    }

    /** The value must fit the column's precision and scale without rounding. */
    public void writeDecimal(BigDecimal value) {
        throw unsuited("a decimal");
    }

    /** Then write any of the {@link #field}s, in any order, and call {@link #endStruct}. */
    public void beginStruct() {
        throw unsuited("a struct");
    }

    /** Always the same writer for an index, so it may be kept. */
    public ValueWriter field(int index) {
        throw unsuited("a struct");
    }

    public void endStruct() {
        throw unsuited("a struct");
    }

    /** Then call {@link #nextElement} for each element, and {@link #endList}. */
    public void beginList() {
        throw unsuited("a list");
    }

    /** Adds an element, and returns the writer of its value. */
    public ValueWriter nextElement() {
        throw unsuited("a list");
    }

    public void endList() {
        throw unsuited("a list");
    }

    /** For a column that is written for {@link PartWriter#endRows}: ends one row's value. The methods below do so for each. */
    public final void endValue() {
        settle();
        endedValues++;
    }

    /** Any number but 0 is true. */
    public void writeEachBoolean(long[] values, int count) {
        throw unsuited("booleans");
    }

    /** For all that {@link #writeInt} and {@link #writeLong} take. */
    public void writeEachLong(long[] values, int count) {
        throw unsuited("longs");
    }

    public void writeEachDouble(long[] bits, int count) {
        throw unsuited("doubles");
    }

    /** The slices whose bounds stand at these indexes. */
    public void writeEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        throw unsuited("bytes");
    }

    /** Gives every leaf under this writer an entry that has no value. */
    abstract void writeAbsent(int level);

    /** Forgets a value that was begun or written. */
    void reset() {
        written = false;
        endedValues = 0;
    }

    final void claim() {
        if (written) {
            throw new IllegalStateException(nesting + " was given two values");
        }
        written = true;
    }

    /** Ends this writer's turn, with a null if it was given nothing. */
    final void settle() {
        if (!written) {
            writeNull();
        }
        written = false;
    }

    final IllegalStateException unsuited(String what) {
        return new IllegalStateException(nesting + " cannot take " + what);
    }
}
