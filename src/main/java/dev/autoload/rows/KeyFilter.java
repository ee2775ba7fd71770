package dev.autoload.rows;

import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Tells quickly that a key is not among some keys, so that most of a table's rows need not be sorted. It is a Bloom
 * filter: it passes every key that it was made of, and a few others.
 */
public final class KeyFilter implements Serializable {
    /** Of more keys than this no filter is made, and all rows pass. That bounds its memory. */
    private static final int MOST_KEYS = 1 << 22;

    private static final int KEYS_PER_WORD = 4;
    private static final int LEAST_WORDS = 1 << 10;
    private static final int BLOCK_ROWS = 512;

    public static final KeyFilter ALL = new KeyFilter(new DataType.Struct(List.of()), new Casts(ZoneOffset.UTC), 0);

    private final DataType.Struct key;
    private final Casts casts;
    private final long[] words;

    private KeyFilter(DataType.Struct key, Casts casts, int keyCount) {
        this.key = key;
        this.casts = casts;
        this.words = new long[Integer.highestOneBit(Math.max(LEAST_WORDS, keyCount / KEYS_PER_WORD)) * 2];
    }

    /** Returns a filter of the rows' keys. These and all keys that it is shown are first brought to the key's types. */
    public static KeyFilter of(RowJobs jobs, Rows rows, DataType.Struct key, ZoneId zone) throws IOException {
        return of(jobs, rows, key, zone, false);
    }

    /** Returns a filter of the keys that more than one of the rows has. */
    public static KeyFilter ofRepeats(RowJobs jobs, Rows rows, DataType.Struct key, ZoneId zone) throws IOException {
        return of(jobs, rows, key, zone, true);
    }

    private static KeyFilter of(RowJobs jobs, Rows rows, DataType.Struct key, ZoneId zone, boolean onlyRepeats)
            throws IOException {
        int mostOfTask = MOST_KEYS
                / Math.max(
                        1, jobs.shareOut(rows.sources(), RowSource::sizeBytes).size());
        List<long[]> hashes = jobs.scan(rows.conformedTo(key, zone), keys -> hashesOf(keys, key, mostOfTask));
        if (hashes.stream().anyMatch(some -> some.length > mostOfTask)) {
            return ALL;
        }
        int count = hashes.stream().mapToInt(some -> some.length).sum();
        KeyFilter seen = new KeyFilter(key, new Casts(zone), count);
        KeyFilter repeats = new KeyFilter(key, seen.casts, onlyRepeats ? count / 4 : 0);
        for (long[] some : hashes) {
            for (long hash : some) {
                (seen.mayHold(hash) ? repeats : seen).add(hash);
            }
        }
        return onlyRepeats ? repeats : seen;
    }

    /** Stops once it has more than the most. */
    private static long[] hashesOf(RowCursor keys, DataType.Struct key, int most) throws IOException {
        long[] block = new long[BLOCK_ROWS];
        long[] hashes = new long[BLOCK_ROWS];
        int count = 0;
        for (int rows; count <= most && (rows = keys.hash(key, block)) > 0; count += rows) {
            hashes = count + rows > hashes.length ? Arrays.copyOf(hashes, 2 * hashes.length) : hashes;
            System.arraycopy(block, 0, hashes, count, rows);
        }
        return Arrays.copyOf(hashes, count);
    }

    /** Returns at least those of the rows that have one of the keys. */
    public Rows applyTo(Rows rows) {
        return new Rows(
                rows.schema(),
                rows.sources().stream()
                        .<RowSource>map(source -> new Filtered(source, rows.schema(), this))
                        .toList());
    }

    private record Filtered(RowSource rows, DataType.Struct schema, KeyFilter filter) implements RowSource {
        @Override
        public RowCursor open() throws IOException {
            return filter.open(rows, schema);
        }

        @Override
        public RowSource conformed(DataType.Struct from, DataType.Struct to, Casts casts) {
            boolean keepsKey = to.fields().containsAll(filter.key.fields());
            return keepsKey
                    ? new Filtered(rows.conformed(from, to, casts), to, filter)
                    : RowSource.super.conformed(from, to, casts);
        }

        @Override
        public long sizeBytes() {
            return rows.sizeBytes();
        }
    }

    /** Opens the rows that pass. Of a row that does not pass, only the key is looked at. */
    public ChosenRows open(RowSource rows, DataType.Struct schema) throws IOException {
        return new ChosenRows(rows, key.fields().isEmpty() ? null : placesIn(rows.conformed(schema, key, casts)));
    }

    private BitSet placesIn(RowSource keys) throws IOException {
        BitSet places = new BitSet();
        long[] hashes = new long[BLOCK_ROWS];
        try (RowCursor cursor = keys.open()) {
            for (int first = 0, rows; (rows = cursor.hash(key, hashes)) > 0; first = Math.addExact(first, rows)) {
                choose(hashes, rows, first, places);
            }
        }
        return places;
    }

    private void choose(long[] hashes, int rows, int first, BitSet places) {
        for (int i = 0; i < rows; i++) {
            if (mayHold(hashes[i])) {
                places.set(first + i);
            }
        }
    }

    private boolean mayHold(long hash) {
        return (~words[wordOf(hash)] & bitsOf(hash)) == 0;
    }

    private void add(long hash) {
        words[wordOf(hash)] |= bitsOf(hash);
    }

    private int wordOf(long hash) {
        return (int) (hash >>> Integer.SIZE) & (words.length - 1);
    }

    private static long bitsOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
    }
}
