package dev.autoload.parquet;

/**
 * Writes the value of one column, struct field or list element to Parquet. A call that does not suit its type, or a
 * second value, is the caller's bug and throws.
 */
public abstract sealed class ValueWriter extends OutputCell permits ScalarWriter, StructWriter, ListWriter {
    final Nesting nesting;
    private boolean written;
    /** Counts the rows of an open block that this column has. */
    int endedValues;

    ValueWriter(Nesting nesting) {
        this.nesting = nesting;
    }

    @Override
    public final void writeNull() {
        claim();
        writeAbsent(nesting.level(nesting.definition() - 1));
    }

    @Override
    final void notTaken(String what) {
        throw unsuited(what);
    }

    @Override
    public ValueWriter field(int index) {
        throw unsuited("a struct");
    }

    @Override
    public ValueWriter nextElement() {
        throw unsuited("a list");
    }

    @Override
    public final void endValue() {
        settle();
        endedValues++;
    }

    /** Ends a block of so many values. If this writer was given nothing, all of them are null. */
    final void endBlock(int count) {
        if (endedValues != 0 && endedValues != count) {
            throw new IllegalStateException(nesting + " has " + endedValues + " values for " + count + " rows");
        }
        while (endedValues < count) {
            endValue();
        }
        endedValues = 0;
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
