package dev.autoload.parquet;

import java.util.Arrays;

/** Keeps the least and the greatest of texts that come one by one, in the order of their bytes. */
final class TextExtremes {
    private final Bytes least = new Bytes();
    private final Bytes greatest = new Bytes();
    private boolean isEmpty = true;
    // Most texts are settled by their first eight bytes, compared as one number.
    private long leastHead = Long.MAX_VALUE;
    private long greatestHead = Long.MIN_VALUE;

    /** The array must have room for a whole long at the text's start. */
    void add(byte[] bytes, int start, int end) {
        long head = Long.reverseBytes(Bytes.headAt(bytes, start, end - start)) ^ Long.MIN_VALUE;
        if (head <= leastHead || head >= greatestHead) {
            widen(head, bytes, start, end);
        }
    }

    private void widen(long head, byte[] bytes, int start, int end) {
        if (isEmpty || head < leastHead || (head == leastHead && compare(bytes, start, end, least) < 0)) {
            leastHead = head;
            least.resize(0);
            least.put(bytes, start, end - start);
        }
        if (isEmpty || head > greatestHead || (head == greatestHead && compare(bytes, start, end, greatest) > 0)) {
            greatestHead = head;
            greatest.resize(0);
            greatest.put(bytes, start, end - start);
        }
        isEmpty = false;
    }

    /** Compares texts that agree in their first eight bytes. If one has no more than those, the lengths decide. */
    private static int compare(byte[] bytes, int start, int end, Bytes other) {
        if (Math.min(end - start, other.size()) <= Long.BYTES) {
            return end - start - other.size();
        }
        return Arrays.compareUnsigned(bytes, start, end, other.array(), 0, other.size());
    }

    /** Returns the two texts, each after its length, or nothing if there was no text. */
    Bytes asPlainValues() {
        Bytes values = new Bytes();
        if (!isEmpty) {
            values.putSized(least.array(), 0, least.size());
            values.putSized(greatest.array(), 0, greatest.size());
        }
        return values;
    }
}
