package dev.autoload.format.parquet;

import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.ShortDouble;
import dev.autoload.type.DataType;
import dev.autoload.type.PlainValue;
import dev.autoload.type.ValueKind;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Describes what the numbers of {@link FlatPages} mean, for the types that most tables have. It agrees with
 * {@link ScalarDecoder}.
 *
 * @param scale of a decimal; of a timestamp, the microseconds in its unit
 */
record FlatType(Form form, int scale) {
    enum Form {
        STRING(ValueKind.STRING, ""),
        BOOLEAN(ValueKind.BOOLEAN, "true"),
        DECIMAL(ValueKind.NUMBER, "0"),
        DOUBLE(ValueKind.NUMBER, "0.0"),
        DATE(ValueKind.DATE, "2000-01-01"),
        INSTANT(ValueKind.TIMESTAMP, "2000-01-01T00:00:00"),
        LOCAL_TIME(ValueKind.TIMESTAMP, "2000-01-01T00:00:00");

        final ValueKind kind;
        private final String shortestText;

        Form(ValueKind kind, String shortestText) {
            this.kind = kind;
            this.shortestText = shortestText;
        }
    }

    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long PAST_LAST_DAY = LocalDate.of(10_000, 1, 1).toEpochDay();
    private static final long MICROS_PER_DAY = 86_400 * RecordBuilder.MICROS;

    /** Returns null for a type that is not among them. */
    static @Nullable FlatType of(PrimitiveType column) {
        PrimitiveTypeName storage = column.getPrimitiveTypeName();
        LogicalTypeAnnotation meaning = column.getLogicalTypeAnnotation();
        boolean isWhole = storage == PrimitiveTypeName.INT32 || storage == PrimitiveTypeName.INT64;
        if (meaning == null || (meaning instanceof IntLogicalTypeAnnotation integer && integer.isSigned())) {
            Form form = isWhole ? Form.DECIMAL : storage == PrimitiveTypeName.DOUBLE ? Form.DOUBLE : Form.BOOLEAN;
            return form != Form.BOOLEAN || storage == PrimitiveTypeName.BOOLEAN ? new FlatType(form, 0) : null;
        }
        if (meaning instanceof StringLogicalTypeAnnotation && storage == PrimitiveTypeName.BINARY) {
            return new FlatType(Form.STRING, 0);
        }
        if (meaning instanceof DateLogicalTypeAnnotation && storage == PrimitiveTypeName.INT32) {
            return new FlatType(Form.DATE, 0);
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation time
                && time.getUnit() != TimeUnit.NANOS
                && storage == PrimitiveTypeName.INT64) {
            return new FlatType(
                    time.isAdjustedToUTC() ? Form.INSTANT : Form.LOCAL_TIME,
                    time.getUnit() == TimeUnit.MILLIS ? 1_000 : 1);
        }
        return meaning instanceof DecimalLogicalTypeAnnotation decimal
                        && decimal.getPrecision() <= DataType.Decimal.MAX_PRECISION
                        && (isWhole || storage == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                ? new FlatType(Form.DECIMAL, decimal.getScale())
                : null;
    }

    /** Returns the fewest bytes that a value's text has, for the check on how far a file expands. */
    int leastTextBytes() {
        return form == Form.DECIMAL && scale != 0 ? scale + 2 : form.shortestText.length();
    }

    void spell(long stored, RecordBuilder out) {
        switch (form) {
            case BOOLEAN -> out.bool(stored != 0);
            case DECIMAL -> out.decimal(stored, 0, scale);
            case DOUBLE -> out.number(Double.longBitsToDouble(stored));
            case DATE -> out.date((int) stored);
            case INSTANT, LOCAL_TIME -> out.timestamp(stored, RecordBuilder.MICROS / scale, form == Form.INSTANT);
            case STRING -> throw new IllegalStateException("A string is its own text");
        }
    }

    /** Sets, for a range of values, what {@link PlainValue} would make of the texts that {@link #spell} gives. */
    void readPlain(long[] stored, int[] shapes, long[] values, int from, int to) {
        System.arraycopy(stored, from, values, from, to - from);
        switch (form) {
            case DECIMAL -> readDecimals(shapes, values, from, to);
            case DOUBLE -> readDoubles(shapes, values, from, to);
            case BOOLEAN -> Arrays.fill(shapes, from, to, PlainValue.BOOLEAN);
            case DATE -> readDates(shapes, values, from, to);
            case INSTANT, LOCAL_TIME -> readTimes(shapes, values, from, to);
            case STRING -> throw new IllegalStateException("A string is its own text");
        }
    }

    private void readDecimals(int[] shapes, long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            shapes[i] = PlainValue.shapeOfNumber(values[i], scale);
        }
    }

    private static void readDoubles(int[] shapes, long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            double number = Double.longBitsToDouble(values[i]);
            int digits = ShortDouble.scaleOf(number);
            values[i] = digits < 0 ? 0 : ShortDouble.unscaled(number, digits);
            shapes[i] = PlainValue.shapeOfNumber(values[i], digits);
        }
    }

    private static void readDates(int[] shapes, long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            shapes[i] = values[i] >= FIRST_DAY && values[i] < PAST_LAST_DAY ? PlainValue.DATE : PlainValue.NONE;
        }
    }

    private void readTimes(int[] shapes, long[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            long micros = values[i] * scale;
            shapes[i] = Math.multiplyHigh(values[i], scale) == micros >> 63 ? shapeOfTime(micros) : PlainValue.NONE;
            values[i] = micros;
        }
    }

    private int shapeOfTime(long micros) {
        if (micros < FIRST_DAY * MICROS_PER_DAY || micros >= PAST_LAST_DAY * MICROS_PER_DAY) {
            return PlainValue.NONE;
        }
        if (form == Form.INSTANT) {
            return PlainValue.INSTANT;
        }
        return micros % MICROS_PER_DAY == 0 ? PlainValue.MIDNIGHT : PlainValue.LOCAL_TIME;
    }
}
