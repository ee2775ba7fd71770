package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Appends values to a leaf's buffer, already in Parquet's PLAIN encoding. */
final class ScalarWriter extends ValueWriter {
    private static final int LONG_DIGITS = 18;

    private final ColumnBuffer column;
    private final Bytes values;
    private final DataType type;
    private final PhysicalType storage;
    private final long smallest;
    private final long largest;

    ScalarWriter(ColumnBuffer column, Nesting nesting) {
        super(nesting);
        this.column = column;
        this.values = column.values();
        this.type = column.leaf().type();
        this.storage = column.leaf().storage();
        this.largest = largestOf(type);
        this.smallest = type instanceof DataType.Decimal && largest != Long.MAX_VALUE ? -largest : -largest - 1;
    }

    private static long largestOf(DataType type) {
        if (type instanceof DataType.Decimal decimal && decimal.precision() <= LONG_DIGITS) {
            return BigInteger.TEN.pow(decimal.precision()).longValueExact() - 1;
        }
        if (type == DataType.Scalar.BYTE) {
            return Byte.MAX_VALUE;
        }
        if (type == DataType.Scalar.SHORT) {
            return Short.MAX_VALUE;
        }
        return PhysicalType.of(type) == PhysicalType.INT32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    ColumnBuffer column() {
        return column;
    }

    @Override
    public void writeBoolean(boolean value) {
        begin(PhysicalType.BOOLEAN, "a boolean");
        values.putByte(value ? 1 : 0);
    }

    @Override
    public void writeInt(int value) {
        checkRange(value);
        begin(PhysicalType.INT32, "an int");
        values.putInt(value);
    }

    @Override
    public void writeLong(long value) {
        checkRange(value);
        if (storage == PhysicalType.INT32) {
            writeInt((int) value);
        } else if (storage == PhysicalType.FIXED) {
            writeFixed(value);
        } else {
            begin(PhysicalType.INT64, "a long");
            values.putLong(value);
        }
    }

    @Override
    public void writeFloat(float value) {
        begin(PhysicalType.FLOAT, "a float");
        values.putInt(Float.floatToRawIntBits(value));
    }

    @Override
    public void writeDouble(double value) {
        begin(PhysicalType.DOUBLE, "a double");
        values.putLong(Double.doubleToRawLongBits(value));
    }

    @Override
    public void writeBytes(byte[] bytes, int start, int end) {
        begin(PhysicalType.BYTES, "bytes");
        values.putSized(bytes, start, end - start);
    }

    @Override
    public void writeDecimal(BigDecimal value) {
        if (!(type instanceof DataType.Decimal decimal)) {
            throw unsuited("a decimal");
        }
        BigDecimal scaled = value.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
        if (scaled.precision() > decimal.precision()) {
            throw outOfRange();
        }
        if (storage == PhysicalType.FIXED) {
            writeFixed(scaled.unscaledValue());
        } else {
            writeLong(scaled.unscaledValue().longValueExact());
        }
    }

    @Override
    public void writeEachBoolean(long[] truths, int count) {
        beginEach(PhysicalType.BOOLEAN, "booleans", count);
        for (int i = 0; i < count; i++) {
            values.putByte(truths[i] != 0 ? 1 : 0);
        }
    }

    @Override
    public void writeEachLong(long[] numbers, int count) {
        if (storage == PhysicalType.INT64 && largest == Long.MAX_VALUE) {
            beginEach(PhysicalType.INT64, "longs", count);
            values.putLongs(numbers, count);
        } else if (storage == PhysicalType.INT32) {
            beginEach(PhysicalType.INT32, "ints", count);
            for (int i = 0; i < count; i++) {
                checkRange(numbers[i]);
                values.putInt((int) numbers[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                writeLong(numbers[i]);
                endValue();
            }
        }
    }

    @Override
    public void writeEachDouble(long[] bits, int count) {
        beginEach(PhysicalType.DOUBLE, "doubles", count);
        values.putLongs(bits, count);
    }

    @Override
    public void writeEachBytes(byte[] bytes, int[] starts, int[] ends, int from, int to) {
        beginEach(PhysicalType.BYTES, "bytes", to - from);
        for (int i = from; i < to; i++) {
            values.putSized(bytes, starts[i], ends[i] - starts[i]);
        }
    }

    @Override
    public void writeSameBytes(byte[] value, int count) {
        beginEach(PhysicalType.BYTES, "bytes", count);
        int start = values.size();
        values.putSized(value, 0, value.length);
        values.repeatFrom(start, count);
    }

    private void beginEach(PhysicalType given, String what, int count) {
        if (storage != given) {
            throw unsuited(what);
        }
        column.addLevels(nesting.definition(), count);
        endedValues += count;
    }

    @Override
    void writeAbsent(int level) {
        column.addLevel(level);
    }

    private void writeFixed(long unscaled) {
        begin(PhysicalType.FIXED, "a decimal");
        int start = values.size();
        // A fixed decimal has 9 to 16 bytes, of which the number takes the last eight.
        values.putLong(unscaled >> 63);
        values.resize(start + column.leaf().width() - Long.BYTES);
        values.putLong(Long.reverseBytes(unscaled));
    }

    private void writeFixed(BigInteger unscaled) {
        begin(PhysicalType.FIXED, "a decimal");
        byte[] digits = unscaled.toByteArray();
        for (int i = digits.length; i < column.leaf().width(); i++) {
            values.putByte(unscaled.signum() < 0 ? -1 : 0);
        }
        values.put(digits, 0, digits.length);
    }

    private void begin(PhysicalType given, String what) {
        if (storage != given) {
            throw unsuited(what);
        }
        claim();
        column.addLevel(nesting.level(nesting.definition()));
    }

    private void checkRange(long value) {
        if (value < smallest || value > largest) {
            throw outOfRange();
        }
    }

    private ArithmeticException outOfRange() {
        return new ArithmeticException("A value of " + nesting + " does not fit " + type);
    }
}
