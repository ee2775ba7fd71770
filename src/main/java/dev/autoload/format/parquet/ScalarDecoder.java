package dev.autoload.format.parquet;

import static dev.autoload.type.DataType.Scalar.BINARY;
import static dev.autoload.type.DataType.Scalar.BOOLEAN;
import static dev.autoload.type.DataType.Scalar.BYTE;
import static dev.autoload.type.DataType.Scalar.DATE;
import static dev.autoload.type.DataType.Scalar.DOUBLE;
import static dev.autoload.type.DataType.Scalar.FLOAT;
import static dev.autoload.type.DataType.Scalar.INT;
import static dev.autoload.type.DataType.Scalar.LONG;
import static dev.autoload.type.DataType.Scalar.SHORT;
import static dev.autoload.type.DataType.Scalar.STRING;
import static dev.autoload.type.DataType.Scalar.TIMESTAMP;

import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.type.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.arrow.memory.util.Float16;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Gives a Parquet column's type in a table, and copies its values into records. */
record ScalarDecoder(DataType type, BiConsumer<ColumnReader, RecordBuilder> transfer) {
    static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final ScalarDecoder TEXT =
            new ScalarDecoder(STRING, (in, out) -> out.string(in.getBinary().toByteBuffer()));

    /** Holds the decoders of the annotations that have no parameters. */
    private static final Map<LogicalTypeAnnotation, ScalarDecoder> BY_MEANING = Map.of(
            LogicalTypeAnnotation.stringType(), TEXT,
            LogicalTypeAnnotation.enumType(), TEXT,
            LogicalTypeAnnotation.jsonType(), TEXT,
            LogicalTypeAnnotation.uuidType(), new ScalarDecoder(STRING, (in, out) -> out.uuid(bytes(in))),
            LogicalTypeAnnotation.intervalType(), new ScalarDecoder(STRING, (in, out) -> out.interval(bytes(in))),
            LogicalTypeAnnotation.float16Type(), new ScalarDecoder(FLOAT, ScalarDecoder::halfFloat),
            LogicalTypeAnnotation.dateType(), new ScalarDecoder(DATE, (in, out) -> out.date(in.getInteger())));

    /** An annotation that is not named here, such as BSON or geometry, leaves the stored type as it is. */
    static ScalarDecoder of(PrimitiveType column) {
        PrimitiveTypeName storage = column.getPrimitiveTypeName();
        LogicalTypeAnnotation meaning = column.getLogicalTypeAnnotation();
        if (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer) {
            return integer(storage, integer.getBitWidth(), integer.isSigned());
        }
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            return decimal(storage, decimal.getPrecision(), decimal.getScale());
        }
        if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
            long perSecond = perSecond(time.getUnit());
            return new ScalarDecoder(STRING, (in, out) -> out.timeOfDay(signed(in, storage), perSecond));
        }
        if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
            long perSecond = perSecond(timestamp.getUnit());
            boolean isInstant = timestamp.isAdjustedToUTC();
            return new ScalarDecoder(TIMESTAMP, (in, out) -> out.timestamp(in.getLong(), perSecond, isInstant));
        }
        if (meaning instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation) {
            return new ScalarDecoder(STRING, plain(storage).transfer());
        }
        return meaning == null ? plain(storage) : BY_MEANING.getOrDefault(meaning, plain(storage));
    }

    private static ScalarDecoder plain(PrimitiveTypeName storage) {
        return switch (storage) {
            case BOOLEAN -> new ScalarDecoder(BOOLEAN, (in, out) -> out.bool(in.getBoolean()));
            case INT32 -> new ScalarDecoder(INT, (in, out) -> out.number((long) in.getInteger()));
            case INT64 -> new ScalarDecoder(LONG, (in, out) -> out.number(in.getLong()));
            case FLOAT -> new ScalarDecoder(FLOAT, (in, out) -> out.number(Float.toString(in.getFloat())));
            case DOUBLE -> new ScalarDecoder(DOUBLE, (in, out) -> out.number(in.getDouble()));
            case INT96 -> new ScalarDecoder(TIMESTAMP, ScalarDecoder::int96);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> new ScalarDecoder(BINARY, (in, out) -> out.binary(bytes(in)));
        };
    }

    /** An unsigned type takes the next wider one. */
    private static ScalarDecoder integer(PrimitiveTypeName storage, int bits, boolean isSigned) {
        if (!isSigned && bits == Long.SIZE) {
            return new ScalarDecoder(
                    new DataType.Decimal(20, 0), (in, out) -> out.number(Long.toUnsignedString(in.getLong())));
        }
        DataType type =
                switch (isSigned ? bits : 2 * bits) {
                    case Byte.SIZE -> BYTE;
                    case Short.SIZE -> SHORT;
                    case Integer.SIZE -> INT;
                    default -> LONG;
                };
        return isSigned
                ? new ScalarDecoder(type, (in, out) -> out.number(signed(in, storage)))
                : new ScalarDecoder(type, (in, out) -> out.number(Integer.toUnsignedLong(in.getInteger())));
    }

    private static ScalarDecoder decimal(PrimitiveTypeName storage, int precision, int scale) {
        DataType type = RecordBuilder.decimalType(precision, scale);
        return storage == PrimitiveTypeName.INT32 || storage == PrimitiveTypeName.INT64
                ? new ScalarDecoder(type, (in, out) -> out.decimal(signed(in, storage), precision, scale))
                : new ScalarDecoder(type, (in, out) -> out.decimal(bytes(in), precision, scale));
    }

    private static long signed(ColumnReader in, PrimitiveTypeName storage) {
        return storage == PrimitiveTypeName.INT32 ? in.getInteger() : in.getLong();
    }

    private static long perSecond(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> RecordBuilder.MILLIS;
            case MICROS -> RecordBuilder.MICROS;
            case NANOS -> RecordBuilder.NANOS;
        };
    }

    private static void int96(ColumnReader in, RecordBuilder out) {
        ByteBuffer value = bytes(in).order(ByteOrder.LITTLE_ENDIAN);
        long nanoOfDay = value.getLong();
        out.instant(value.getInt() - JULIAN_DAY_OF_1970, nanoOfDay);
    }

    private static void halfFloat(ColumnReader in, RecordBuilder out) {
        out.number(Float.toString(
                Float16.toFloat(bytes(in).order(ByteOrder.LITTLE_ENDIAN).getShort())));
    }

    private static ByteBuffer bytes(ColumnReader in) {
        return in.getBinary().toByteBuffer().slice();
    }
}
