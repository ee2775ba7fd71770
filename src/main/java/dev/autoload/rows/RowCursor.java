package dev.autoload.rows;

import dev.autoload.parquet.PartWriter;
import dev.autoload.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads rows in order. Those that a cursor returns stay valid after it has moved on. */
public interface RowCursor extends Closeable {
    /** Returns null after the last row. */
    @Nullable
    PackedRow next() throws IOException;

    default void skip(long rows) throws IOException {
        for (long left = rows; left > 0 && next() != null; ) {
            left--;
        }
    }

    /** Moves past some rows, and gives the hash of each. Returns how many they are, which is 0 after the last. */
    default int hash(DataType.Struct schema, long[] hashes) throws IOException {
        PackedRow row = next();
        hashes[0] = row == null ? 0 : KeyHashes.of(row, schema);
        return row == null ? 0 : 1;
    }

    /** Writes so many rows, or all that are left if those are fewer. The writer has the rows' schema. */
    default void copyTo(PartWriter out, DataType.Struct schema, long rows) throws IOException {
        PackedRow row;
        for (long left = rows; left > 0 && (row = next()) != null; left--) {
            RowValues.write(row, schema, out);
        }
    }
}
