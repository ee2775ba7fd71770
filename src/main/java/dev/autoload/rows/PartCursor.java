package dev.autoload.rows;

import dev.autoload.parquet.PartFooter;
import dev.autoload.parquet.PartReader;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.ValueWriter;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file that Autoload wrote. It copies rows a column at a time, and a whole row group as bytes, wherever the
 * column has the wanted type already.
 */
final class PartCursor implements RowCursor {
    private static final int BLOCK_ROWS = 2_048;

    private final Casts casts;
    private final PartReader reader;
    private final PackedRow constants;
    private final DataType[] wanted;
    /** Holds the type that each wanted column has in the file. */
    private final DataType[] written;
    /** Holds the number by which the reader knows each wanted column, or -1 for one that is not read from the file. */
    private final int[] places;

    private final boolean[] isUnchanged;
    private final boolean copiesRowGroups;
    private final RowBuilder value = new RowBuilder();
    private final RowBuilder row = new RowBuilder();

    PartCursor(FileSource source, PartFooter footer) throws IOException {
        this.casts = source.casts();
        this.constants = source.constants();
        this.wanted = source.schema().fields().stream().map(Field::type).toArray(DataType[]::new);
        this.written = wanted.clone();
        this.places = source.placesIn(footer.schema());
        this.isUnchanged = new boolean[places.length];
        List<Integer> chosen = new ArrayList<>();
        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0) {
                written[i] = footer.schema().fields().get(places[i]).type();
                isUnchanged[i] = written[i].equals(wanted[i]);
                chosen.add(places[i]);
                places[i] = chosen.size() - 1;
            }
        }
        this.copiesRowGroups = IntStream.range(0, places.length).allMatch(i -> isUnchanged[i]);
        this.reader = new PartReader(footer, chosen);
    }

    @Override
    public @Nullable PackedRow next() throws IOException {
        if (!reader.next()) {
            return null;
        }
        for (int i = 0; i < places.length; ) {
            int first = i;
            while (i < places.length && places[i] < 0) {
                i++;
            }
            if (i > first) {
                row.add(constants, first, i);
            } else {
                add(i++, row);
            }
        }
        return row.build();
    }

    private void add(int column, RowBuilder out) {
        if (places[column] < 0) {
            out.add(constants, column);
        } else if (isUnchanged[column]) {
            addAsWritten(column, out);
        } else {
            casts.cast(addAsWritten(column, value).build(), 0, written[column], wanted[column], out);
        }
    }

    private RowBuilder addAsWritten(int column, RowBuilder out) {
        DataType type = written[column];
        return type instanceof Scalar || type instanceof DataType.Decimal
                ? out.add(reader.scalar(places[column]))
                : RowValues.add(out, type, reader.value(places[column]));
    }

    @Override
    public void skip(long rows) {
        reader.skip(rows);
    }

    @Override
    public int hash(DataType.Struct schema, long[] hashes) throws IOException {
        int rows = reader.startBlock(hashes.length);
        Arrays.fill(hashes, 0, rows, 0);
        for (int column = 0; column < places.length; column++) {
            if (isUnchanged[column] && KeyHashes.isPlain(wanted[column])) {
                KeyHashes.add(reader.scalar(places[column]), hashes, rows);
                continue;
            }
            for (int i = 0; i < rows; i++) {
                hashes[i] = KeyHashes.with(hashes[i], KeyHashes.of(takeValue(column), 0, wanted[column]));
            }
        }
        return rows;
    }

    /** Moves one column of a block to its next value, and returns that as a row of its own. */
    private PackedRow takeValue(int column) throws IOException {
        if (places[column] >= 0) {
            reader.take(places[column]);
        }
        add(column, row);
        return row.build();
    }

    @Override
    public void copyTo(PartWriter out, DataType.Struct schema, long rows) throws IOException {
        if (!out.takesBlocks()) {
            RowCursor.super.copyTo(out, schema, rows);
            return;
        }
        long copied = 1;
        for (long left = rows; left > 0 && copied > 0; left -= copied) {
            copied = copiesRowGroups ? reader.copyRowGroup(left, out) : 0;
            if (copied == 0) {
                copied = copyBlock((int) Math.min(left, BLOCK_ROWS), out);
            }
        }
    }

    private int copyBlock(int mostRows, PartWriter out) throws IOException {
        int rows = reader.startBlock(mostRows);
        if (rows == 0) {
            return 0;
        }
        for (int i = 0; i < places.length; i++) {
            if (isUnchanged[i]) {
                reader.copy(places[i], rows, out, i);
            } else {
                writeEach(i, rows, out.column(i));
            }
        }
        out.endRows(rows);
        return rows;
    }

    private void writeEach(int column, int rows, ValueWriter out) throws IOException {
        for (int i = 0; i < rows; i++) {
            if (places[column] < 0) {
                RowValues.write(constants, column, wanted[column], out);
            } else {
                RowValues.write(takeValue(column), 0, wanted[column], out);
            }
            out.endValue();
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
