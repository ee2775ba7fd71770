package dev.autoload.nested;

import dev.autoload.parquet.OutputCell;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a struct whose members are columns of the row around it. Its fields are those of that row, and a struct that is null
 * leaves all of its columns null.
 */
public final class InlineStruct extends OutputCell {
    private final int[] columns;
    private final Map<Integer, GappedCell> gapped = new HashMap<>();
    private OutputCell row = DISCARD;
    /** Holds the sizes of a block in which some of the structs are null. */
    private int @Nullable [] gaps;

    /** Takes the places of the struct's columns in the row. */
    public InlineStruct(int[] columns) {
        this.columns = columns;
    }

    /** Returns this cell, ready to write to that row. */
    public InlineStruct in(OutputCell outer) {
        // Storing a reference dirties memory that the collector shares between threads.
        if (row != outer) {
            row = outer;
        }
        gaps = null;
        return this;
    }

    @Override
    public OutputCell field(int index) {
        int[] sizes = gaps;
        return sizes == null
                ? row.field(index)
                : gapped.computeIfAbsent(index, column -> new GappedCell(row.field(column), sizes));
    }

    @Override
    public boolean watchesNulls() {
        return Arrays.stream(columns).anyMatch(column -> row.field(column).watchesNulls());
    }

    @Override
    public void noteNull(boolean isMissing) {
        for (int column : columns) {
            row.field(column).noteNull(isMissing);
        }
    }

    @Override
    public void endValue() {
        for (int column : columns) {
            row.field(column).endValue();
        }
    }

    @Override
    public boolean beginContainers(int[] sizes) {
        gapped.clear();
        gaps = Arrays.stream(sizes).anyMatch(size -> size < 0) ? sizes : null;
        return true;
    }

    @Override
    public void endContainers(int[] sizes) {
        gapped.values().forEach(GappedCell::fillGap);
        gaps = null;
    }
}
