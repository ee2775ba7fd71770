package dev.autoload.rows;

import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads several sources as one, with one of them open at a time. */
final class ChainedCursor implements RowCursor {
    private final Iterator<RowSource> sources;
    private @Nullable RowCursor current;

    ChainedCursor(Iterator<RowSource> sources) {
        this.sources = sources;
    }

    @Override
    public @Nullable PackedRow next() throws IOException {
        PackedRow row = current == null ? null : current.next();
        while (row == null && sources.hasNext()) {
            close();
            current = sources.next().open();
            row = current.next();
        }
        return row;
    }

    @Override
    public int hash(DataType.Struct schema, long[] hashes) throws IOException {
        int rows = current == null ? 0 : current.hash(schema, hashes);
        while (rows == 0 && sources.hasNext()) {
            close();
            current = sources.next().open();
            rows = current.hash(schema, hashes);
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        RowCursor open = current;
        current = null;
        if (open != null) {
            open.close();
        }
    }
}
