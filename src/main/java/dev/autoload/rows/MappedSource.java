package dev.autoload.rows;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

record MappedSource(RowSource source, RowFunction function) implements RowSource {
    @Override
    public RowCursor open() throws IOException {
        RowCursor rows = source.open();
        RowBuilder builder = new RowBuilder();
        return new RowCursor() {
            @Override
            public @Nullable PackedRow next() throws IOException {
                for (PackedRow row = rows.next(); row != null; row = rows.next()) {
                    PackedRow mapped = function.apply(row, builder);
                    if (mapped != null) {
                        return mapped;
                    }
                }
                return null;
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    @Override
    public long sizeBytes() {
        return source.sizeBytes();
    }
}
