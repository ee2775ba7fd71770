package dev.autoload.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing run of little-endian bytes. A whole long can be read at any offset up to its size. */
public final class Bytes {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int INITIAL_CAPACITY = 32;
    private static final int SHORT_VALUE = 2 * Long.BYTES;
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 16;

    private byte[] array = new byte[INITIAL_CAPACITY];
    private int size;

    public static int intAt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static long longAt(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    /** Returns a signed number of 1, 4 or 8 bytes. */
    static long wholeNumberAt(byte[] bytes, int offset, int width) {
        if (width == Long.BYTES) {
            return longAt(bytes, offset);
        }
        return width == Integer.BYTES ? intAt(bytes, offset) : bytes[offset];
    }

    /** Returns up to the first eight of {@code length} bytes, padded with zeros. */
    public static long headAt(byte[] bytes, int offset, int length) {
        long word = longAt(bytes, offset);
        return length >= Long.BYTES ? word : word & ((1L << (length * Byte.SIZE)) - 1);
    }

    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, size);
    }

    /** Cuts it short, or takes in what was written to reserved room. */
    public void resize(int newSize) {
        size = newSize;
    }

    /** Empties it, and gives back room that it has not been using. */
    void clearAndTrim() {
        if (array.length / 4 > size + INITIAL_CAPACITY) {
            array = new byte[size + INITIAL_CAPACITY];
        }
        size = 0;
    }

    public void reserve(int count) {
        if (count > array.length - size - Long.BYTES) {
            grow(count);
        }
    }

    public void putByte(int value) {
        reserve(1);
        array[size++] = (byte) value;
    }

    public void putInt(int value) {
        reserve(Integer.BYTES);
        INT.set(array, size, value);
        size += Integer.BYTES;
    }

    /** Puts one byte, and then so many of the number's lowest bytes. */
    public void putTagged(int tag, long value, int length) {
        reserve(1 + length);
        array[size] = (byte) tag;
        LONG.set(array, size + 1, value);
        size += 1 + length;
    }

    public void setInt(int offset, int value) {
        INT.set(array, offset, value);
    }

    public void putLong(long value) {
        reserve(Long.BYTES);
        LONG.set(array, size, value);
        size += Long.BYTES;
    }

    void putLongs(long[] values, int count) {
        reserve(count * Long.BYTES);
        ByteBuffer.wrap(array, size, count * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .put(values, 0, count);
        size += count * Long.BYTES;
    }

    void putVarInt(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            putByte(rest | 0x80);
        }
        putByte(rest);
    }

    public void put(byte[] source, int offset, int length) {
        reserve(length);
        if (length <= Long.BYTES && offset <= source.length - Long.BYTES) {
            LONG.set(array, size, longAt(source, offset));
        } else {
            System.arraycopy(source, offset, array, size, length);
        }
        size += length;
    }

    void putSized(byte[] source, int offset, int length) {
        reserve(Integer.BYTES + length + SHORT_VALUE);
        INT.set(array, size, length);
        if (length <= SHORT_VALUE && offset <= source.length - SHORT_VALUE) {
            // Copying too much is quicker than a call that must look at the length.
            LONG.set(array, size + Integer.BYTES, longAt(source, offset));
            LONG.set(array, size + Integer.BYTES + Long.BYTES, longAt(source, offset + Long.BYTES));
        } else {
            System.arraycopy(source, offset, array, size + Integer.BYTES, length);
        }
        size += Integer.BYTES + length;
    }

    /** Repeats the bytes from the offset to the end, so that they occur {@code times} times in all. That is at least 1. */
    void repeatFrom(int offset, int times) {
        int total = Math.multiplyExact(size - offset, times);
        reserve(total - (size - offset));
        while (size - offset < total) {
            int length = Math.min(size - offset, total - (size - offset));
            System.arraycopy(array, offset, array, size, length);
            size += length;
        }
    }

    private void grow(int count) {
        int needed = Math.toIntExact((long) size + count + Long.BYTES);
        array = Arrays.copyOf(array, Math.max(needed, (int) Math.min(MAX_CAPACITY, array.length * 2L)));
    }
}
