package dev.autoload.rows;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Reads the rows at some places of a source, and skips the others. */
public final class ChosenRows implements RowCursor {
    private final RowCursor rows;
    private final @Nullable BitSet places;
    private long next;

    /** With null for the places, it reads all rows. */
    ChosenRows(RowSource source, @Nullable BitSet places) throws IOException {
        this.rows = source.open();
        this.places = places;
    }

    @Override
    public @Nullable PackedRow next() throws IOException {
        long place = places == null ? next : places.nextSetBit((int) next);
        if (place < 0) {
            return null;
        }
        rows.skip(place - next);
        next = place + 1;
        return rows.next();
    }

    /** Returns how many of the source's rows come before the one that was read last. */
    public long place() {
        return next - 1;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
