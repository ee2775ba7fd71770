package dev.autoload.parquet;

import java.math.BigDecimal;

/**
 * Writes the value of one column, struct field or list element to Parquet. A call that does not suit its type, or a
 * second value, is the caller's bug and throws.
 */
public abstract sealed class ValueWriter extends OutputCell permits ScalarWriter, StructWriter, ListWriter {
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

    @Override
    public void writeBoolean(boolean value) {
        throw unsuited("a boolean");
    }

    @Override
    public void writeInt(int value) {
        throw unsuited("an int");
    }

    @Override
    public void writeLong(long value) {
        throw unsuited("a long");
    }

    @Override
    public void writeFloat(float value) {
        throw unsuited("a float");
    }

    @Override
    public void writeDouble(double value) {
        throw unsuited("a double");
    }

    @Override
    public void writeBytes(byte[] bytes, int start, int end) {
        throw unsuited("bytes");
    }

    @Override
    public void writeDecimal(BigDecimal value) {
        throw unsuited("a decimal");
    }

    @Override
    public void beginStruct() {
        throw unsuited("a struct");
    }

    @Override
    public ValueWriter field(int index) {
        throw unsuited("a struct");
    }

    @Override
    public void endStruct() {
        throw unsuited("a struct");
    }

    @Override
    public void beginList() {
        throw unsuited("a list");
    }

    @Override
    public ValueWriter nextElement() {
        throw unsuited("a list");
    }

    @Override
    public void endList() {
        throw unsuited("a list");
    }

    @Override
    public final void endValue() {
        settle();
        endedValues++;
    }

    @Override
    public void writeEachBoolean(long[] values, int count) {
        throw unsuited("booleans");
    }

    @Override
    public void writeEachLong(long[] values, int count) {
        throw unsuited("longs");
    }

    @Override
    public void writeEachDouble(long[] bits, int count) {
        throw unsuited("doubles");
    }

    @Override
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
