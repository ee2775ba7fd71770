package dev.autoload.convert.reject;

import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds an immutable list of record ids in about three bytes each, since a file may have millions of rejects. */
public final class RecordIds implements Iterable<RecordId>, Serializable {
    public static final RecordIds NONE = new Builder().build();

    /** Each id is stored as its distance from the one before, but the first of a block in full. */
    private static final int BLOCK_IDS = 32;

    private static final int MOST_UNPACKED = 256;

    private final byte[] bytes;
    private final int[] blockStarts;
    private final int size;

    private RecordIds(byte[] bytes, int[] blockStarts, int size) {
        this.bytes = bytes;
        this.blockStarts = blockStarts;
        this.size = size;
    }

    /** Collects ids in the order of the list. */
    public static final class Builder {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private int[] blockStarts = new int[1];
        private int size;
        private long line;
        private int indexInLine;

        public void add(RecordId id) {
            if (size % BLOCK_IDS == 0) {
                int block = size / BLOCK_IDS;
                blockStarts = block < blockStarts.length ? blockStarts : Arrays.copyOf(blockStarts, 2 * block);
                blockStarts[block] = bytes.size();
                line = 0;
                indexInLine = 0;
            }
            write(id.line() - line);
            write((long) id.indexInLine() - indexInLine);
            line = id.line();
            indexInLine = id.indexInLine();
            size++;
        }

        // This writes a zigzag varint, as in Protocol Buffers.
        private void write(long distance) {
            long rest = (distance << 1) ^ (distance >> 63);
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes.write((int) (rest | 0x80));
            }
            bytes.write((int) rest);
        }

        public RecordIds build() {
            return new RecordIds(
                    bytes.toByteArray(), Arrays.copyOf(blockStarts, (size + BLOCK_IDS - 1) / BLOCK_IDS), size);
        }
    }

    public int size() {
        return size;
    }

    public RecordId get(int index) {
        Cursor cursor = new Cursor(index / BLOCK_IDS);
        for (int skipped = 0; skipped < index % BLOCK_IDS; skipped++) {
            cursor.advance();
        }
        return cursor.next();
    }

    /** Returns the id's index, or -1 if it is not here. The list must be in ascending order. */
    public int indexOf(RecordId id) {
        if (size == 0) {
            return -1;
        }
        int low = 0;
        for (int high = blockStarts.length - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (new Cursor(middle).next().compareTo(id) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        for (Cursor cursor = new Cursor(low); cursor.hasNext(); ) {
            int order = cursor.next().compareTo(id);
            if (order >= 0) {
                return order == 0 ? cursor.index - 1 : -1;
            }
        }
        return -1;
    }

    /** Returns the ids in ascending order, once each. */
    public RecordIds sorted() {
        return sorted(0, size);
    }

    // A merge sort keeps them packed all the way.
    private RecordIds sorted(int from, int to) {
        if (to - from > MOST_UNPACKED) {
            int middle = (from + to) >>> 1;
            return sorted(from, middle).union(sorted(middle, to));
        }
        Builder sorted = new Builder();
        IntStream.range(from, to).mapToObj(this::get).sorted().distinct().forEachOrdered(sorted::add);
        return sorted.build();
    }

    /** Returns the ids that are in either list, once each. Both must be in ascending order, and the result is. */
    public RecordIds union(RecordIds other) {
        Builder union = new Builder();
        Iterator<RecordId> others = other.iterator();
        RecordId waiting = nextOf(others);
        for (RecordId id : this) {
            for (; waiting != null && waiting.compareTo(id) <= 0; waiting = nextOf(others)) {
                if (!waiting.equals(id)) {
                    union.add(waiting);
                }
            }
            union.add(id);
        }
        for (; waiting != null; waiting = nextOf(others)) {
            union.add(waiting);
        }
        return union.build();
    }

    private static @Nullable RecordId nextOf(Iterator<RecordId> ids) {
        return ids.hasNext() ? ids.next() : null;
    }

    @Override
    public Iterator<RecordId> iterator() {
        return new Cursor(0);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RecordIds ids && Arrays.equals(bytes, ids.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    private final class Cursor implements Iterator<RecordId> {
        private int offset;
        private int index;
        private long line;
        private int indexInLine;

        Cursor(int block) {
            offset = block == 0 ? 0 : blockStarts[block];
            index = block * BLOCK_IDS;
        }

        @Override
        public boolean hasNext() {
            return index < size;
        }

        @Override
        public RecordId next() {
            advance();
            return new RecordId(line, indexInLine);
        }

        void advance() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            boolean startsBlock = index++ % BLOCK_IDS == 0;
            line = (startsBlock ? 0 : line) + read();
            indexInLine = (int) ((startsBlock ? 0 : indexInLine) + read());
        }

        private long read() {
            long zigzag = 0;
            byte next;
            int shift = 0;
            do {
                next = bytes[offset++];
                zigzag |= (long) (next & 0x7F) << shift;
                shift += 7;
            } while (next < 0);
            return (zigzag >>> 1) ^ -(zigzag & 1);
        }
    }
}
