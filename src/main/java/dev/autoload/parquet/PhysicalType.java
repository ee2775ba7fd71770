package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.math.BigInteger;
import org.apache.parquet.format.Type;

/** Parquet's physical types, chosen as Spark chooses them. */
public enum PhysicalType {
    /** A boolean is buffered as a byte, and packed to a bit in the page. */
    BOOLEAN(Type.BOOLEAN, 1),
    INT32(Type.INT32, Integer.BYTES),
    INT64(Type.INT64, Long.BYTES),
    FLOAT(Type.FLOAT, Float.BYTES),
    DOUBLE(Type.DOUBLE, Double.BYTES),
    /** Each value follows its length. */
    BYTES(Type.BYTE_ARRAY, 0),
    /** It holds a decimal of over 18 digits, in big-endian two's complement. */
    FIXED(Type.FIXED_LEN_BYTE_ARRAY, 0);

    final Type inFooter;
    private final int width;

    PhysicalType(Type inFooter, int width) {
        this.inFooter = inFooter;
        this.width = width;
    }

    static PhysicalType of(DataType type) {
        if (type instanceof DataType.Decimal decimal) {
            if (decimal.precision() <= 9) {
                return INT32;
            }
            return decimal.precision() <= 18 ? INT64 : FIXED;
        }
        return switch ((DataType.Scalar) type) {
            case BOOLEAN -> BOOLEAN;
            case BYTE, SHORT, INT, DATE -> INT32;
            case LONG, TIMESTAMP -> INT64;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case STRING, BINARY -> BYTES;
        };
    }

    /** Returns the bytes that a buffered value takes, or 0 where that varies. */
    public static int widthOf(DataType type) {
        return of(type) == FIXED
                ? BigInteger.TEN.pow(((DataType.Decimal) type).precision()).bitLength() / Byte.SIZE + 1
                : of(type).width;
    }
}
