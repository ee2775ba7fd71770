package dev.autoload.target.sql;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a column of a database can hold, as far as its type tells. A type that no dialect lists is {@link Kind#UNKNOWN}.
 *
 * @param text the type as the database or a {@code ddlMapping} spells it
 * @param size the most characters of a text, bits of a whole number, digits of a decimal or of a second's fraction, or
 *     elements of a list; else {@link #ANY}
 * @param scale a decimal's digits after the point
 * @param names the labels of an enum or a set, the members of a struct, or the finest field of an interval
 * @param nested the types of a struct's members, or that of a list's elements
 * @param characters the code points of its character set; null when it has all
 */
public record SqlType(
        String text,
        Kind kind,
        long size,
        int scale,
        Set<Trait> traits,
        List<String> names,
        List<SqlType> nested,
        @Nullable BitSet characters)
        implements Serializable {
    public static final long ANY = Long.MAX_VALUE;
    public static final int MICROSECOND_DIGITS = 6;

    private static final Pattern SIZES = Pattern.compile("\\(\\s*(\\d{1,10})\\s*(?:,\\s*(-?\\d{1,4})\\s*)?\\)");

    public enum Kind {
        TEXT,
        BINARY,
        BOOLEAN,
        WHOLE,
        DECIMAL,
        FLOAT,
        DOUBLE,
        DATE,
        TIMESTAMP,
        TIME,
        INTERVAL,
        YEAR,
        JSON,
        UUID,
        BIT_STRING,
        ENUM,
        SET,
        /** An IP address of either version, with or without a prefix length. */
        HOST,
        /** An IP address with no bit set after its prefix. */
        NETWORK,
        /** An IP address of one version, told by its size in bits. */
        IP_ADDRESS,
        MAC_ADDRESS,
        LIST,
        STRUCT,
        /** Autoload cannot tell which values it would change, and so writes none. */
        UNKNOWN
    }

    public enum Trait {
        UNSIGNED,
        /** Its size is in bytes. */
        COUNTS_BYTES,
        /** A shorter value is padded or refused. */
        FIXED_SIZE,
        DROPS_TRAILING_SPACES,
        NO_NUL,
        NO_NAN,
        /** A float that is read back with six significant digits. */
        SIX_DIGITS,
        /** A whole number that is loaded and read as bytes unless it is cast. */
        BIT_FIELD,
        /** Text that a constraint holds to be JSON. */
        ONLY_JSON,
        /** The column refuses the UUIDs that it could take for ones with swapped bytes. */
        SWAPS_UUIDS,
        FOUR_DIGIT_YEARS,
        /** The column holds only times from 1970 to January 2038. */
        SECONDS_IN_32_BITS,
        /** The column holds only times from 1677 to 2262. */
        NANOSECONDS_IN_64_BITS,
        /** A time of day with an offset. */
        ZONED,
        /** A time that may be negative, and up to 838 hours. */
        ELAPSED,
        /** The column stores the next number in place of a null. */
        NUMBERS_NULLS,
        /** The column stores the current time in place of a null. */
        STAMPS_NULLS,
        /** An identity column that no update may set. */
        ALWAYS_NUMBERED,
        /** A column of the primary key that Autoload made, whose index may be what limits its size. */
        IN_KEY
    }

    public static SqlType unknown(String text) {
        return new SqlType(text, Kind.UNKNOWN, ANY, 0, Set.of(), List.of(), List.of(), null);
    }

    /** Reads the names that most databases agree on. A dialect turns its own into them, in lower case. */
    public static SqlType of(String text, String common) {
        Matcher sizes = SIZES.matcher(common);
        boolean sized = sizes.find();
        long size = sized ? Long.parseLong(sizes.group(1)) : ANY;
        int scale = sized && sizes.group(2) != null ? Integer.parseInt(sizes.group(2)) : 0;
        SqlType type = new SqlType(text, Kind.UNKNOWN, size, scale, Set.of(), List.of(), List.of(), null);
        long fractionDigits = Math.min(size, MICROSECOND_DIGITS);
        return switch (common.split("[ (]", 2)[0]) {
            case "text", "varchar", "string", "nvarchar" -> type.as(Kind.TEXT, size);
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
            case "timestamp", "timestamptz", "datetime" -> type.as(Kind.TIMESTAMP, fractionDigits);
            case "time", "timetz" ->
                type.as(Kind.TIME, fractionDigits).withIf(common.matches("timetz.*|.* with time zone"), Trait.ZONED);
            case "interval" -> type.as(Kind.INTERVAL, fractionDigits);
            case "json", "jsonb" -> type.as(Kind.JSON, ANY);
            case "uuid" -> type.as(Kind.UUID, ANY);
            default -> type;
        };
    }

    public SqlType as(Kind other, long otherSize) {
        return new SqlType(text, other, otherSize, scale, traits, names, nested, characters);
    }

    public SqlType spelt(String otherText) {
        return new SqlType(otherText, kind, size, scale, traits, names, nested, characters);
    }

    public SqlType withNames(List<String> otherNames) {
        return new SqlType(text, kind, size, scale, traits, List.copyOf(otherNames), nested, characters);
    }

    public SqlType withNested(List<SqlType> types) {
        return new SqlType(text, kind, size, scale, traits, names, List.copyOf(types), characters);
    }

    public SqlType withCharacters(@Nullable BitSet codePoints) {
        return new SqlType(text, kind, size, scale, traits, names, nested, codePoints);
    }

    public SqlType with(Trait trait) {
        Set<Trait> more = new HashSet<>(traits);
        more.add(trait);
        return new SqlType(text, kind, size, scale, Set.copyOf(more), names, nested, characters);
    }

    public SqlType withIf(boolean condition, Trait trait) {
        return condition ? with(trait) : this;
    }

    /** Returns the type of a list of this one. */
    public SqlType inList(String listText) {
        return unknown(listText).as(Kind.LIST, ANY).withNested(List.of(this));
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public SqlType element() {
        return nested.get(0);
    }

    /** Finds a struct's member by its name, in any case. */
    Optional<SqlType> member(String name) {
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(name))
                .mapToObj(nested::get)
                .findFirst();
    }

    /** Tells whether this type, and every type that is nested in it, has a check. */
    public boolean isKnown() {
        return kind != Kind.UNKNOWN && nested.stream().allMatch(SqlType::isKnown);
    }

    public boolean hasFixedList() {
        return (kind == Kind.LIST && has(Trait.FIXED_SIZE)) || nested.stream().anyMatch(SqlType::hasFixedList);
    }

    /** Tells whether it holds numbers by their decimal digits. */
    boolean isExactNumber() {
        return kind == Kind.WHOLE || kind == Kind.DECIMAL || kind == Kind.BOOLEAN;
    }

    /** Tells whether every database can tell two of its values to be equal. */
    boolean isComparable() {
        return kind != Kind.JSON && kind != Kind.UNKNOWN && nested.isEmpty();
    }

    /** Tells whether values that compare as equal are also written alike, which 0.0 and -0.0 are not. */
    public boolean hasExactEquality() {
        return switch (kind) {
            case BINARY, BOOLEAN, WHOLE, DATE, TIMESTAMP, UUID -> true;
            case DECIMAL -> size != ANY;
            default -> false;
        };
    }

    /** Tells whether the column takes a struct or a list of any size as JSON. */
    boolean takesAnyJson() {
        return kind == Kind.JSON || (kind == Kind.TEXT && size > Integer.MAX_VALUE && characters == null);
    }

    /**
     * Tells whether the values of this scalar type need no conversion, as long as they are within the column's limits.
     */
    public boolean isKindOf(DataType type) {
        return type instanceof Scalar scalar
                && switch (scalar) {
                    case STRING -> kind == Kind.TEXT;
                    case BINARY -> kind == Kind.BINARY;
                    case BOOLEAN -> kind == Kind.BOOLEAN;
                    case BYTE, SHORT, INT, LONG -> kind == Kind.WHOLE;
                    case FLOAT -> kind == Kind.FLOAT;
                    case DOUBLE -> kind == Kind.DOUBLE;
                    case DATE -> kind == Kind.DATE;
                    case TIMESTAMP -> kind == Kind.TIMESTAMP;
                };
    }

    /**
     * Tells whether every value of the type fits with no conversion, as in the structs and lists that Autoload creates.
     */
    public boolean holdsEvery(DataType type) {
        if (type instanceof DataType.Struct struct) {
            return kind == Kind.STRUCT
                    && struct.fields().stream()
                            .allMatch(field -> member(field.name())
                                    .filter(member -> member.holdsEvery(field.type()))
                                    .isPresent());
        }
        if (type instanceof DataType.ListOf list) {
            return kind == Kind.LIST && size == ANY && element().holdsEvery(list.element());
        }
        if (type instanceof Decimal decimal) {
            return kind == Kind.DECIMAL
                    && traits.isEmpty()
                    && scale >= decimal.scale()
                    && size - scale >= decimal.precision() - decimal.scale();
        }
        long needed =
                switch ((Scalar) type) {
                    case BOOLEAN -> 1;
                    case BYTE -> Byte.SIZE;
                    case SHORT -> Short.SIZE;
                    case INT -> Integer.SIZE;
                    case LONG -> Long.SIZE;
                    case TIMESTAMP -> MICROSECOND_DIGITS;
                    case STRING, BINARY, FLOAT, DOUBLE, DATE -> ANY;
                };
        return isKindOf(type)
                && size >= needed
                && (kind == Kind.BOOLEAN || Set.of(Trait.COUNTS_BYTES).containsAll(traits));
    }

    /** Returns the type under which a column is read that no spec has described. */
    DataType natural() {
        return switch (kind) {
            case BINARY -> Scalar.BINARY;
            case BOOLEAN -> Scalar.BOOLEAN;
            case WHOLE ->
                size <= Long.SIZE - (has(Trait.UNSIGNED) ? 1 : 0)
                        ? Scalar.LONG
                        : size == ANY ? Scalar.STRING : new Decimal(Decimal.MAX_PRECISION, 0);
            case DECIMAL ->
                size <= Decimal.MAX_PRECISION && scale >= 0 && scale <= size
                        ? new Decimal((int) size, scale)
                        : Scalar.DOUBLE;
            case FLOAT, DOUBLE -> Scalar.DOUBLE;
            case DATE -> Scalar.DATE;
            case TIMESTAMP -> Scalar.TIMESTAMP;
            default -> Scalar.STRING;
        };
    }
}
