package dev.autoload.rows.sort;

import dev.autoload.io.Location;
import dev.autoload.parquet.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rows in sorted order, in blocks. A block holds entries, each of which is three ints and then the bytes that they
 * measure: the length of the group's key, of the whole key, and of the packed row.
 */
public record Run(List<Run.Block> blocks) implements Serializable {
    static final int HEADER_BYTES = 3 * Integer.BYTES;

    /** A block's bounds are cut to this length, so that long keys do not fill the heap. Tasks' ranges start and end at such bounds, so cutting them loses no group. */
    private static final int BOUND_BYTES = 256;

    /** A block is in a file or, when it is all that its task has sorted, in {@code content}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(
            byte[] firstGroup,
            byte[] lastGroup,
            byte @Nullable [] content,
            @Nullable Location file,
            long offset,
            int length)
            implements Serializable {
        /** Replaces what the target holds with the block's entries. */
        void readInto(Bytes target) throws IOException {
            target.resize(0);
            if (content != null) {
                target.put(content, 0, length);
                return;
            }
            target.reserve(length);
            try (InputStream in = Objects.requireNonNull(file).open(offset)) {
                if (in.readNBytes(target.array(), 0, length) < length) {
                    throw new EOFException("A work file is cut short: " + file);
                }
            }
            target.resize(length);
        }
    }

    /** Returns the blocks that may hold a group from {@code low} up to but not including {@code high}. Null is no bound. */
    Run within(byte @Nullable [] low, byte @Nullable [] high) {
        return new Run(blocks.stream()
                .filter(block -> low == null || Arrays.compareUnsigned(block.lastGroup(), low) >= 0)
                .filter(block -> high == null || Arrays.compareUnsigned(block.firstGroup(), high) < 0)
                .toList());
    }

    static int entryLength(byte[] entries, int at) {
        return HEADER_BYTES + Bytes.intAt(entries, at + Integer.BYTES) + Bytes.intAt(entries, at + 2 * Integer.BYTES);
    }

    static byte[] boundOf(byte[] entries, int at) {
        return Arrays.copyOfRange(
                entries, at + HEADER_BYTES, at + HEADER_BYTES + Math.min(BOUND_BYTES, Bytes.intAt(entries, at)));
    }
}
