package dev.autoload.rows.sort;

import dev.autoload.parquet.Bytes;
import java.util.Arrays;

/**
 * Sorts entries by their keys, five bytes at a time. Those bytes and the entry's number make one long, so the work is
 * done by sorting plain numbers, and equal keys keep their order.
 */
final class EntrySort {
    private static final int DIGIT_BYTES = 5;
    private static final int INDEX_BITS = Long.SIZE - DIGIT_BYTES * Byte.SIZE;
    private static final long INDEX_MASK = (1L << INDEX_BITS) - 1;

    private final byte[] entries;
    private final int[] starts;
    private final long[] order;

    private EntrySort(byte[] entries, int[] starts, int count) {
        this.entries = entries;
        this.starts = starts;
        this.order = new long[count];
        Arrays.setAll(order, index -> index);
    }

    /** Returns the starts of the entries, of which there are under 16 million, in sorted order. */
    static int[] sorted(byte[] entries, int[] starts, int count) {
        EntrySort sort = new EntrySort(entries, starts, count);
        if (sort.isInOrder()) {
            return Arrays.copyOf(starts, count);
        }
        sort.sort(0, count, 0);
        int[] sorted = new int[count];
        Arrays.setAll(sorted, sort::startOf);
        return sorted;
    }

    private boolean isInOrder() {
        for (int i = 1; i < order.length; i++) {
            if (compareKeys(entries, starts[i - 1], entries, starts[i]) > 0) {
                return false;
            }
        }
        return true;
    }

    static int compareKeys(byte[] left, int leftAt, byte[] right, int rightAt) {
        int leftKey = leftAt + Run.HEADER_BYTES;
        int rightKey = rightAt + Run.HEADER_BYTES;
        return Arrays.compareUnsigned(
                left,
                leftKey,
                leftKey + Bytes.intAt(left, leftAt + Integer.BYTES),
                right,
                rightKey,
                rightKey + Bytes.intAt(right, rightAt + Integer.BYTES));
    }

    /** Sorts a range whose keys agree in so many of their first bytes. */
    private void sort(int first, int end, int agreed) {
        int depth = firstDifference(first, end, agreed);
        if (depth == Integer.MAX_VALUE) {
            return;
        }
        for (int i = first; i < end; i++) {
            int start = startOf(i);
            int left = Bytes.intAt(entries, start + Integer.BYTES) - depth;
            // No key is the start of another, so one that ends within the digit is settled by it.
            long digit = Long.reverseBytes(Bytes.headAt(entries, start + Run.HEADER_BYTES + depth, left));
            order[i] = ((digit ^ Long.MIN_VALUE) & ~INDEX_MASK) | (order[i] & INDEX_MASK);
        }
        Arrays.sort(order, first, end);
        for (int from = first, to = first + 1; from < end; from = to++) {
            while (to < end && (order[to] ^ order[from]) >>> INDEX_BITS == 0) {
                to++;
            }
            if (to - from > 1) {
                sort(from, to, depth);
            }
        }
    }

    /** Returns the first byte in which some keys of the range differ, or the greatest int if they are equal. */
    private int firstDifference(int first, int end, int agreed) {
        int model = startOf(first) + Run.HEADER_BYTES;
        int modelEnd = model + Bytes.intAt(entries, startOf(first) + Integer.BYTES);
        int least = Integer.MAX_VALUE;
        for (int i = first + 1; i < end && least > agreed; i++) {
            int key = startOf(i) + Run.HEADER_BYTES;
            int keyEnd = key + Bytes.intAt(entries, startOf(i) + Integer.BYTES);
            int differs = Arrays.mismatch(entries, model + agreed, modelEnd, entries, key + agreed, keyEnd);
            least = differs < 0 ? least : Math.min(least, agreed + differs);
        }
        return least;
    }

    private int startOf(int place) {
        return starts[(int) (order[place] & INDEX_MASK)];
    }
}
