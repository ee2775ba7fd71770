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
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.apache.arrow.memory.util.Float16;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Gives a Parquet column's type in a table, and copies its values into records. */
record ScalarDecoder(DataType type, BiConsumer<ColumnReader, RecordBuilder> transfer) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    static ScalarDecoder of(PrimitiveType column) {
        PrimitiveTypeName storage = column.getPrimitiveTypeName();
        return Optional.ofNullable(column.getLogicalTypeAnnotation())
                .flatMap(meaning -> meaning.accept(new Meanings(storage)))
                .orElseGet(() -> plain(storage));
    }

    private static ScalarDecoder plain(PrimitiveTypeName storage) {
        return switch (storage) {
            case BOOLEAN -> new ScalarDecoder(BOOLEAN, (in, out) -> out.bool(in.getBoolean()));
            case INT32 -> whole(INT, ColumnReader::getInteger);
            case INT64 -> new ScalarDecoder(LONG, (in, out) -> out.number(in.getLong()));
            case FLOAT -> new ScalarDecoder(FLOAT, (in, out) -> out.number(Float.toString(in.getFloat())));
            case DOUBLE -> new ScalarDecoder(DOUBLE, (in, out) -> out.number(in.getDouble()));
            case INT96 -> new ScalarDecoder(TIMESTAMP, ScalarDecoder::int96);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> new ScalarDecoder(BINARY, (in, out) -> out.binary(bytes(in)));
        };
    }

    private static ScalarDecoder whole(DataType type, ToLongFunction<ColumnReader> value) {
        return new ScalarDecoder(type, (in, out) -> out.number(value.applyAsLong(in)));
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

    /** An annotation that is not named here, such as BSON or geometry, leaves the stored type as it is. */
    private record Meanings(PrimitiveTypeName storage)
            implements LogicalTypeAnnotation.LogicalTypeAnnotationVisitor<ScalarDecoder> {
        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.StringLogicalTypeAnnotation string) {
            return text();
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.EnumLogicalTypeAnnotation symbol) {
            return text();
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.JsonLogicalTypeAnnotation json) {
            return text();
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.UUIDLogicalTypeAnnotation uuid) {
            return as(STRING, (in, out) -> out.uuid(bytes(in)));
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.IntervalLogicalTypeAnnotation interval) {
            return as(STRING, (in, out) -> out.interval(bytes(in)));
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.Float16LogicalTypeAnnotation half) {
            return as(FLOAT, ScalarDecoder::halfFloat);
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.UnknownLogicalTypeAnnotation onlyNulls) {
            return as(STRING, plain(storage).transfer());
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.DateLogicalTypeAnnotation date) {
            return as(DATE, (in, out) -> out.date(in.getInteger()));
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
            return as(STRING, (in, out) -> out.timeOfDay(signed(in), perSecond(time.getUnit())));
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
            long perSecond = perSecond(timestamp.getUnit());
            return as(TIMESTAMP, (in, out) -> out.timestamp(in.getLong(), perSecond, timestamp.isAdjustedToUTC()));
        }

        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            int precision = decimal.getPrecision();
            int scale = decimal.getScale();
            DataType type = RecordBuilder.decimalType(precision, scale);
            return storage == PrimitiveTypeName.INT32 || storage == PrimitiveTypeName.INT64
                    ? as(type, (in, out) -> out.decimal(signed(in), precision, scale))
                    : as(type, (in, out) -> out.decimal(bytes(in), precision, scale));
        }

        /** An unsigned type takes the next wider one. */
        @Override
        public Optional<ScalarDecoder> visit(LogicalTypeAnnotation.IntLogicalTypeAnnotation integer) {
            if (!integer.isSigned() && integer.getBitWidth() == Long.SIZE) {
                return as(new DataType.Decimal(20, 0), (in, out) -> out.number(Long.toUnsignedString(in.getLong())));
            }
            DataType type =
                    switch (integer.isSigned() ? integer.getBitWidth() : 2 * integer.getBitWidth()) {
                        case Byte.SIZE -> BYTE;
                        case Short.SIZE -> SHORT;
                        case Integer.SIZE -> INT;
                        default -> LONG;
                    };
            return Optional.of(
                    whole(type, integer.isSigned() ? this::signed : in -> Integer.toUnsignedLong(in.getInteger())));
        }

        private long signed(ColumnReader in) {
            return storage == PrimitiveTypeName.INT32 ? in.getInteger() : in.getLong();
        }

        private static long perSecond(LogicalTypeAnnotation.TimeUnit unit) {
            return switch (unit) {
                case MILLIS -> RecordBuilder.MILLIS;
                case MICROS -> RecordBuilder.MICROS;
                case NANOS -> RecordBuilder.NANOS;
            };
        }

        private static Optional<ScalarDecoder> text() {
            return as(STRING, (in, out) -> out.string(in.getBinary().toByteBuffer()));
        }

        private static Optional<ScalarDecoder> as(DataType type, BiConsumer<ColumnReader, RecordBuilder> transfer) {
            return Optional.of(new ScalarDecoder(type, transfer));
        }
    }
}
