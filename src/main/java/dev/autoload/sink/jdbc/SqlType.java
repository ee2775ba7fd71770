package dev.autoload.sink.jdbc;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a column of a database can hold, as far as its type tells.
 *
 * @param text as the database or a {@code ddlMapping} spells it
 * @param size characters of text, bits of a whole number, digits of a decimal or of a second's fraction; else {@link #ANY}
 * @param scale of a decimal
 */
record SqlType(String text, Kind kind, long size, int scale, Set<Trait> traits) implements Serializable {
    static final long ANY = Long.MAX_VALUE;

    private static final Pattern SIZES = Pattern.compile("\\(\\s*(\\d{1,10})\\s*(?:,\\s*(-?\\d{1,4})\\s*)?\\)");
    private static final int MICROSECOND_DIGITS = 6;

    enum Kind {
        TEXT,
        BINARY,
        BOOLEAN,
        WHOLE,
        DECIMAL,
        FLOAT,
        DOUBLE,
        DATE,
        TIMESTAMP,
        JSON,
        UUID,
        OTHER
    }

    enum Trait {
        UNSIGNED,
        /** Its size is in bytes. */
        COUNTS_BYTES,
        DROPS_TRAILING_SPACES,
        NO_NUL,
        NO_NAN,
        FOUR_DIGIT_YEARS,
        /** From 1970 to January 2038. */
        SECONDS_IN_32_BITS,
        ASCII,
        WINDOWS_1252,
        /** No emoji, nor anything else that takes four bytes. */
        THREE_BYTE_UTF8
    }

    /** Reads the names that most databases agree on. A dialect turns its own into them, in lower case. */
    static SqlType of(String text, String common) {
        Matcher sizes = SIZES.matcher(common);
        boolean sized = sizes.find();
        long size = sized ? Long.parseLong(sizes.group(1)) : ANY;
        int scale = sized && sizes.group(2) != null ? Integer.parseInt(sizes.group(2)) : 0;
        SqlType type = new SqlType(text, Kind.OTHER, ANY, scale, Set.of());
        return switch (common.endsWith("]") ? "" : common.split("[ (]", 2)[0]) {
            case "text", "varchar", "string", "citext", "nvarchar" -> type.as(Kind.TEXT, size);
            case "char", "character", "bpchar", "nchar" ->
                common.contains("varying")
                        ? type.as(Kind.TEXT, size)
                        : type.as(Kind.TEXT, sized ? size : 1).with(Trait.DROPS_TRAILING_SPACES);
            case "bytea", "blob", "varbinary" -> type.as(Kind.BINARY, size).with(Trait.COUNTS_BYTES);
            case "boolean", "bool" -> type.as(Kind.BOOLEAN, 1).with(Trait.UNSIGNED);
            case "tinyint", "int1" -> type.as(Kind.WHOLE, 8);
            case "smallint", "int2", "smallserial" -> type.as(Kind.WHOLE, 16);
            case "mediumint" -> type.as(Kind.WHOLE, 24);
            case "int", "integer", "int4", "serial" -> type.as(Kind.WHOLE, 32);
            case "bigint", "int8", "long", "bigserial" -> type.as(Kind.WHOLE, 64);
            case "hugeint" -> type.as(Kind.WHOLE, 128);
            case "decimal", "numeric", "dec" -> type.as(Kind.DECIMAL, size);
            case "real", "float4" -> type.as(Kind.FLOAT, ANY);
            case "float" -> type.as(size <= 24 ? Kind.FLOAT : Kind.DOUBLE, ANY);
            case "double", "float8" -> type.as(Kind.DOUBLE, ANY);
            case "date" -> type.as(Kind.DATE, ANY);
            case "timestamp", "timestamptz", "datetime" -> type.as(Kind.TIMESTAMP, Math.min(size, MICROSECOND_DIGITS));
            case "json", "jsonb" -> type.as(Kind.JSON, ANY);
            case "uuid" -> type.as(Kind.UUID, ANY);
            default -> type;
        };
    }

    SqlType as(Kind other, long otherSize) {
        return new SqlType(text, other, otherSize, scale, traits);
    }

    SqlType with(Trait trait) {
        Set<Trait> more = new HashSet<>(traits);
        more.add(trait);
        return new SqlType(text, kind, size, scale, Set.copyOf(more));
    }

    SqlType withIf(boolean condition, Trait trait) {
        return condition ? with(trait) : this;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether it holds numbers by their decimal digits. */
    boolean isExactNumber() {
        return kind == Kind.WHOLE || kind == Kind.DECIMAL || kind == Kind.BOOLEAN;
    }

    boolean isNumber() {
        return isExactNumber() || kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    /** Whether every database can tell two of its values to be equal. */
    boolean isComparable() {
        return kind != Kind.JSON && kind != Kind.OTHER;
    }

    boolean isTemporal() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    /** The type to read a column as that no spec has described. */
    DataType natural() {
        return switch (kind) {
            case BINARY -> Scalar.BINARY;
            case BOOLEAN -> Scalar.BOOLEAN;
            case WHOLE ->
                size + (has(Trait.UNSIGNED) ? 1 : 0) <= Long.SIZE ? Scalar.LONG : new Decimal(Decimal.MAX_PRECISION, 0);
            case DECIMAL ->
                size <= Decimal.MAX_PRECISION && scale >= 0 && scale <= size
                        ? new Decimal((int) size, scale)
                        : Scalar.DOUBLE;
            case FLOAT, DOUBLE -> Scalar.DOUBLE;
            case DATE -> Scalar.DATE;
            case TIMESTAMP -> Scalar.TIMESTAMP;
            case TEXT, JSON, UUID, OTHER -> Scalar.STRING;
        };
    }
}
