package dev.autoload.parquet;

import java.util.Arrays;

/** The distinct values of a column chunk, for as long as they are few enough to pay. */
final class Dictionary {
    private static final int MAX_ENTRIES = 1 << 15;
    private static final int MAX_BYTES = 1 << 20;
    private static final int USES_PER_ENTRY = 4;
    private static final int MAX_PROBES = 128;
    private static final int GAVE_UP = -1;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final int width;
    private final Bytes entries = new Bytes();
    private int entryCount;
    private long valuesSeen;
    private int entryLimit;

    /** This hash table holds entry numbers plus one, and is at most a quarter full. */
    private int[] slots = new int[16];

    /** Holds, for each entry, a number's bits or the hash of any other value. */
    private long[] keys = new long[4];

    private int[] offsets = new int[4];

    /** The width is 4 or 8 bytes, or 0 for values that follow their length. */
    Dictionary(int width) {
        this.width = width;
    }

    Bytes entries() {
        return entries;
    }

    int entryCount() {
        return entryCount;
    }

    long heldBytes() {
        return entries.array().length + (long) keys.length * (Long.BYTES + 5 * Integer.BYTES);
    }

    /**
     * Puts the entry number of each value into {@code indexes}. Returns false if too many are distinct; the entries are
     * then as they were before, and the dictionary takes no more.
     */
    boolean encode(Bytes values, int count, int[] indexes) {
        int countBefore = entryCount;
        int sizeBefore = entries.size();
        valuesSeen += count;
        entryLimit = (int) Math.min(MAX_ENTRIES, valuesSeen / USES_PER_ENTRY);
        int distinct = count > 0 && isOneValue(values) ? 1 : count;
        if (width == 0
                ? encodeSized(values.array(), distinct, indexes)
                : encodeNumbers(values.array(), distinct, indexes)) {
            if (distinct < count) {
                Arrays.fill(indexes, 1, count, indexes[0]);
            }
            return true;
        }
        entryCount = countBefore;
        entries.resize(sizeBefore);
        return false;
    }

    // Lineage columns hold one value. Bytes that equal themselves moved by one value are that value over and over.
    private boolean isOneValue(Bytes values) {
        byte[] bytes = values.array();
        int first = width == 0 ? Integer.BYTES + Bytes.intAt(bytes, 0) : width;
        return Arrays.equals(bytes, 0, values.size() - first, bytes, first, values.size());
    }

    private boolean encodeNumbers(byte[] values, int count, int[] indexes) {
        for (int i = 0; i < count; i++) {
            int at = i * width;
            int index = find(Bytes.wholeNumberAt(values, at, width), values, at, width);
            if (index == GAVE_UP) {
                return false;
            }
            indexes[i] = index;
        }
        return true;
    }

    private boolean encodeSized(byte[] values, int count, int[] indexes) {
        int at = 0;
        for (int i = 0; i < count; i++) {
            int length = Bytes.intAt(values, at);
            int index = find(keyOf(values, at + Integer.BYTES, length), values, at, Integer.BYTES + length);
            if (index == GAVE_UP) {
                return false;
            }
            indexes[i] = index;
            at += Integer.BYTES + length;
        }
        return true;
    }

    // A value of under eight bytes is its own key, with its length on top; a hash has the sign bit set.
    private static long keyOf(byte[] values, int start, int length) {
        if (length < Long.BYTES) {
            return Bytes.headAt(values, start, length) | (long) length << 56;
        }
        long hash = length;
        int last = start + length - Long.BYTES;
        for (int at = start; at < last; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ Bytes.longAt(values, at)) * MIXER, 29);
        }
        return (hash + Bytes.longAt(values, last)) | Long.MIN_VALUE;
    }

    private int find(long key, byte[] values, int at, int length) {
        int slot = slotOf(key);
        for (int probes = 0; probes < MAX_PROBES; probes++) {
            int index = slots[slot] - 1;
            if (index < 0) {
                return add(slot, key, values, at, length);
            }
            if (keys[index] == key && (width != 0 || key >= 0 || holds(offsets[index], values, at, length))) {
                return index;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return GAVE_UP;
    }

    private boolean holds(int offset, byte[] values, int at, int length) {
        return length <= entries.size() - offset
                && Arrays.equals(entries.array(), offset, offset + length, values, at, at + length);
    }

    private int slotOf(long key) {
        return (int) (((key ^ key >>> 32) * MIXER) >>> 40) & (slots.length - 1);
    }

    private int add(int slot, long key, byte[] values, int at, int length) {
        if (entryCount >= entryLimit || length > MAX_BYTES - entries.size()) {
            return GAVE_UP;
        }
        int index = entryCount++;
        keys[index] = key;
        offsets[index] = entries.size();
        slots[slot] = index + 1;
        entries.put(values, at, length);
        if (entryCount == keys.length) {
            grow();
        }
        return index;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, entryCount * 2);
        offsets = Arrays.copyOf(offsets, entryCount * 2);
        slots = new int[slots.length * 2];
        for (int index = 0; index < entryCount; index++) {
            int slot = slotOf(keys[index]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = index + 1;
        }
    }
}
