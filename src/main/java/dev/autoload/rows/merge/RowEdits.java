package dev.autoload.rows.merge;

import dev.autoload.io.Location;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.sort.Run;
import dev.autoload.rows.sort.Sorter;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/**
 * Records what is to become of single rows, which are named by their source and their place in it. Each edit is a row
 * of its own, so there may be any number. A row that has none is copied as it is.
 */
final class RowEdits {

    static final int PLACE = 1;
    /** This is null for a row that is dropped. Else it holds pairs of a column's index and its new value. */
    static final int VALUES = 2;

    static final int WIDTH = 3;

    private static final DataType.Struct ORDER = new DataType.Struct(List.of(
            new Field("source", Scalar.INT), new Field("place", Scalar.LONG), new Field("isKept", Scalar.BOOLEAN)));

    /** The edits of one task, and the sources that they are in. */
    record Result(List<Run> runs, BitSet sources) implements Serializable {}

    private final Sorter sorter;
    private final BitSet sources = new BitSet();
    private final RowBuilder builder = new RowBuilder();

    RowEdits(Location folder, RowJobs.Sizes sizes) {
        // A drop has a null in the last column, and so comes before any other edit of its row.
        this.sorter = new Sorter(
                RowOrder.ascending(ORDER, List.of("source")),
                RowOrder.ascending(ORDER, List.of("place", "isKept")),
                folder,
                sizes);
    }

    void drop(int source, long place) throws IOException {
        sources.set(source);
        sorter.add(builder.addNumber(source).addNumber(place).addNull().build());
    }

    void change(int source, long place, PackedRow values) throws IOException {
        sources.set(source);
        PackedRow edit =
                builder.addNumber(source).addNumber(place).addNested(values).build();
        sorter.add(edit, builder.add(edit, 0, VALUES).addNumber(1).build());
    }

    Result finish() throws IOException {
        return new Result(sorter.finish(), sources);
    }

    /** Returns the row with the values of an edit, whose columns are in rising order. */
    static PackedRow changed(PackedRow row, PackedRow edit) {
        PackedRow values = edit.nested(VALUES);
        RowBuilder out = new RowBuilder();
        int copied = 0;
        for (int i = 0; i < values.width(); i += 2) {
            int column = (int) values.number(i);
            out.add(row, copied, column).add(values, i + 1);
            copied = column + 1;
        }
        return out.add(row, copied, row.width()).build();
    }
}
