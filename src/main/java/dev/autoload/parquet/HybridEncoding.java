package dev.autoload.parquet;

import java.util.Arrays;

/** Implements Parquet's mix of run-length encoding and bit packing, for levels and dictionary indexes. */
public final class HybridEncoding {
    private static final int GROUP = 8;
    private static final int SHORTEST_RUN = 16;
    private static final int MOST_GROUPS = 63;

    private HybridEncoding() {}

    static int bitWidth(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    /** Writes, of each of the first {@code count} numbers, the {@code width} bits above the lowest {@code shift}. */
    static void write(int[] numbers, int count, int shift, int width, Bytes out) {
        int mask = ((1 << width) - 1) << shift;
        int at = 0;
        while (at < count) {
            int end = runEnd(numbers, at, count, mask);
            if (end - at >= SHORTEST_RUN || end == count) {
                out.putVarInt((end - at) << 1);
                for (int bit = 0; bit < width; bit += Byte.SIZE) {
                    out.putByte((numbers[at] & mask) >>> shift >>> bit);
                }
            } else {
                end = packedEnd(numbers, at, count, mask);
                pack(numbers, at, end, shift, width, out);
            }
            at = end;
        }
    }

    /** Reads the numbers between the offsets. The padding of the last group is kept as far as there is room. Returns their count, or -1 when they are damaged. */
    public static int read(byte[] in, int start, int end, int width, int[] numbers) {
        int count = 0;
        for (int at = start; at < end; ) {
            int header = 0;
            for (int shift = 0; shift == 0 || in[at - 1] < 0; shift += 7) {
                header |= (in[at++] & 0x7F) << shift;
            }
            boolean isRun = (header & 1) == 0;
            int last = Math.min(numbers.length, count + (header >>> 1) * (isRun ? 1 : GROUP));
            int after = at + (isRun ? (width + Byte.SIZE - 1) / Byte.SIZE : (header >>> 1) * width);
            if (after > end || after < at) {
                return -1;
            }
            if (isRun) {
                long value = 0;
                for (int shift = 0; at < after; shift += Byte.SIZE) {
                    value |= (in[at++] & 0xFFL) << shift;
                }
                if (value >>> width != 0 || last < count) {
                    return -1;
                }
                Arrays.fill(numbers, count, last, (int) value);
                count = last;
            }
            long pending = 0;
            for (int bits = 0; count < last; count++) {
                for (; bits < width; bits += Byte.SIZE) {
                    pending |= (in[at++] & 0xFFL) << bits;
                }
                numbers[count] = (int) (pending & ((1L << width) - 1));
                pending >>>= width;
                bits -= width;
            }

            at = after;
        }
        return count;
    }

    /** Returns whether the bytes between the offsets are exactly one run of so many times a value of under 256. */
    public static boolean isOneRun(byte[] in, int start, int end, int count, int value) {
        Bytes run = new Bytes();
        run.putVarInt(count << 1);
        run.putByte(value);
        return Arrays.equals(in, start, end, run.array(), 0, run.size());
    }

    private static int runEnd(int[] numbers, int start, int limit, int mask) {
        int first = numbers[start];
        int end = start + 1;
        while (end < limit && ((numbers[end] ^ first) & mask) == 0) {
            end++;
        }
        return end;
    }

    // Only the last group of a page may be short, so packing can give way to a run at a group's edge alone.
    private static int packedEnd(int[] numbers, int start, int count, int mask) {
        int limit = Math.min(count, start + MOST_GROUPS * GROUP);
        for (int at = start + GROUP; at + SHORTEST_RUN <= limit; at += GROUP) {
            if (runEnd(numbers, at, at + SHORTEST_RUN, mask) == at + SHORTEST_RUN) {
                return at;
            }
        }
        return limit;
    }

    private static void pack(int[] numbers, int start, int end, int shift, int width, Bytes out) {
        int groups = (end - start + GROUP - 1) / GROUP;
        out.putVarInt(groups << 1 | 1);
        int finalSize = out.size() + groups * width;
        long mask = (1L << width) - 1;
        long pending = 0;
        int bits = 0;
        for (int i = start; i < end; i++) {
            pending |= (numbers[i] >>> shift & mask) << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                out.putInt((int) pending);
                pending >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        for (; out.size() < finalSize; pending >>>= Byte.SIZE) {
            out.putByte((int) pending);
        }
    }
}
