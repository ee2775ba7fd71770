package dev.autoload.rows;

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
    public void close() throws IOException {
        RowCursor open = current;
        current = null;
        if (open != null) {
            open.close();
        }
    }
}
