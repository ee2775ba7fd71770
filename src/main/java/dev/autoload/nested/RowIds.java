package dev.autoload.nested;

import dev.autoload.io.Hashes;
import dev.autoload.parquet.OutputCell;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The ids of a run of rows, each 96 bits spelt as 24 hex digits. An id follows from the row's place in its file, from its key,
 * or from its parent and its index there, and never from when or how the file was read. Threads must not share an instance.
 */
public final class RowIds {
    private static final int LENGTH = 24;
    private static final int HIGH_DIGITS = 16;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** The digest of what makes some ids differ from all others, such as their file. */
    public record Seed(long high, long low) implements Serializable {
        public static Seed of(List<String> texts) {
            MessageDigest digest = Hashes.newDigest();
            texts.forEach(text -> digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8)));
            ByteBuffer bits = ByteBuffer.wrap(digest.digest());
            return new Seed(bits.getLong(), bits.getLong());
        }
    }

    private long[] high = new long[1];
    private int[] low = new int[1];
    private byte[] text = new byte[LENGTH];
    private int[] starts = {0};
    private int[] ends = {LENGTH};
    private int count;

    /** Returns the id of the row that has this key, given as the names and the values of its columns. */
    public static String ofKey(List<String> key) {
        RowIds ids = new RowIds();
        Seed digest = Seed.of(key);
        ids.add(digest.high(), (int) digest.low());
        return new String(ids.text, 0, LENGTH, StandardCharsets.US_ASCII);
    }

    public static boolean isId(String text) {
        return text.length() == LENGTH && text.chars().allMatch(HexFormat::isHexDigit);
    }

    public void clear() {
        count = 0;
    }

    public int count() {
        return count;
    }

    /** Adds the id of a file's record. */
    public void addRecord(Seed file, long line, int indexInLine) {
        addMixed(file.high() + line, file.low() + indexInLine);
    }

    /** Adds an id that was stored. */
    public void add(String id) {
        add(HexFormat.fromHexDigitsToLong(id, 0, HIGH_DIGITS), HexFormat.fromHexDigits(id, HIGH_DIGITS, LENGTH));
    }

    /** Adds the id of an element of a parent's array. */
    void addChild(Seed array, RowIds parents, int parent, int index) {
        addMixed(
                array.high() + parents.high[parent],
                array.low() + ((long) parents.low[parent] << Integer.SIZE | index));
    }

    /** Three Feistel rounds spread each of the 128 bits over the 96 that are kept. */
    private void addMixed(long left, long right) {
        long first = left ^ mix(right);
        long second = right ^ mix(first);
        add(first ^ mix(second), (int) second);
    }

    /** This is the finalizer of SplitMix64. */
    private static long mix(long value) {
        long bits = value + GOLDEN_RATIO;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    private void add(long highBits, int lowBits) {
        if (count == high.length) {
            high = Arrays.copyOf(high, 2 * count);
            low = Arrays.copyOf(low, 2 * count);
            text = Arrays.copyOf(text, 2 * count * LENGTH);
            starts = IntStream.range(0, 2 * count).map(id -> id * LENGTH).toArray();
            ends = IntStream.of(starts).map(start -> start + LENGTH).toArray();
        }
        high[count] = highBits;
        low[count] = lowBits;
        int at = count++ * LENGTH;
        LONGS.set(text, at, hexDigits((int) (highBits >>> Integer.SIZE)));
        LONGS.set(text, at + Long.BYTES, hexDigits((int) highBits));
        LONGS.set(text, at + 2 * Long.BYTES, hexDigits(lowBits));
    }

    /** Spells eight digits at once, since every row has an id. Each gets a byte, and those above 9 are moved on to the letters. */
    private static long hexDigits(int bits) {
        long digits = Integer.toUnsignedLong(bits);
        digits = (digits | digits << 16) & 0x0000FFFF0000FFFFL;
        digits = (digits | digits << 8) & 0x00FF00FF00FF00FFL;
        digits = (digits | digits << 4) & 0x0F0F0F0F0F0F0F0FL;
        long letters = (digits + 0x0606060606060606L) >>> 4 & 0x0101010101010101L;
        return digits + 0x3030303030303030L + letters * ('a' - '0' - 10);
    }

    /** Gives the cell one of the ids, and leaves its value open. */
    public void write(int index, OutputCell cell) {
        cell.writeBytes(text, index * LENGTH, (index + 1) * LENGTH);
    }

    /** Writes all ids as a column of many rows. */
    public void writeEach(OutputCell cell) {
        cell.writeEachBytes(text, starts, ends, 0, count);
    }

    /** Writes each id as often as its number says, as a column of so many rows in all. */
    void writeEach(int[] repeats, int rows, OutputCell cell) {
        int[] rowStarts = new int[rows];
        int[] rowEnds = new int[rows];
        for (int id = 0, row = 0; id < count; row += repeats[id++]) {
            Arrays.fill(rowStarts, row, row + repeats[id], starts[id]);
            Arrays.fill(rowEnds, row, row + repeats[id], ends[id]);
        }
        cell.writeEachBytes(text, rowStarts, rowEnds, 0, rows);
    }
}
