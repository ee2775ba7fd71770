package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.math.BigInteger;

/** Parquet's physical types, chosen as Spark chooses them. */
enum PhysicalType {
    /** A boolean is buffered as a byte, and packed to a bit in the page. */
    BOOLEAN,
    INT32,
    INT64,
    FLOAT,
    DOUBLE,
    /** Each value follows its length. */
    BYTES,
    /** It holds a decimal of over 18 digits, in big-endian two's complement. */
    FIXED;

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
    static int widthOf(DataType type) {
        return switch (of(type)) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case BYTES -> 0;
            case FIXED ->
                BigInteger.TEN.pow(((DataType.Decimal) type).precision()).bitLength() / Byte.SIZE + 1;
        };
    }
}
