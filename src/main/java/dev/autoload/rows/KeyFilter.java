package dev.autoload.rows;

import dev.autoload.parquet.Bytes;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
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
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    public static final KeyFilter ALL = new KeyFilter(new long[] {-1});

    private final long[] words;

    private KeyFilter(long[] words) {
        this.words = words;
    }

    /** Reads the keys, which the order spells. */
    public static KeyFilter of(RowJobs jobs, Rows keys, RowOrder key) throws IOException {
        int mostOfTask = MOST_KEYS
                / Math.max(
                        1, jobs.shareOut(keys.sources(), RowSource::sizeBytes).size());
        List<long[]> hashes = jobs.scan(keys, rows -> hashesOf(rows, key, mostOfTask));
        if (hashes.stream().anyMatch(some -> some.length == mostOfTask)) {
            return ALL;
        }
        int count = hashes.stream().mapToInt(some -> some.length).sum();
        long[] words = new long[Integer.highestOneBit(Math.max(LEAST_WORDS, count / KEYS_PER_WORD)) * 2];
        for (long[] some : hashes) {
            for (long hash : some) {
                words[(int) (hash >>> Integer.SIZE) & (words.length - 1)] |= bitsOf(hash);
            }
        }
        return new KeyFilter(words);
    }

    private static long[] hashesOf(RowCursor rows, RowOrder key, int most) throws IOException {
        Bytes spelt = new Bytes();
        long[] hashes = new long[LEAST_WORDS];
        int count = 0;
        for (PackedRow row = rows.next(); row != null && count < most; row = rows.next()) {
            hashes = count == hashes.length ? Arrays.copyOf(hashes, 2 * count) : hashes;
            hashes[count++] = hashOf(row, key, spelt);
        }
        return Arrays.copyOf(hashes, count);
    }

    /** The key must have the types of those that the filter was made of. The bytes are scratch space. */
    public boolean mayHold(PackedRow row, RowOrder key, Bytes scratch) {
        long hash = hashOf(row, key, scratch);
        return (~words[(int) (hash >>> Integer.SIZE) & (words.length - 1)] & bitsOf(hash)) == 0;
    }

    /** Returns at least those of the rows that have one of the keys. */
    public Rows applyTo(Rows rows, RowOrder key) {
        return rows.where(row -> mayHold(row, key, new Bytes()));
    }

    private static long bitsOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
    }

    private static long hashOf(PackedRow row, RowOrder key, Bytes spelt) {
        spelt.resize(0);
        key.spell(row, spelt);
        int size = spelt.size();
        spelt.putLong(0);
        long hash = size;
        for (int at = 0; at < size; at += Long.BYTES) {
            hash = (hash ^ Bytes.longAt(spelt.array(), at)) * MIXER;
            hash ^= hash >>> 32;
        }
        hash *= MIXER;
        return hash ^ hash >>> 29;
    }
}
