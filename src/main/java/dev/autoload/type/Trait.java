package dev.autoload.type;

/** What a value shows about the column that it stands in. A value has several, kept as bits. */
public enum Trait {
    /** {@code NULL}, {@code N/A}, or a spreadsheet's error such as {@code #DIV/0!}. */
    NULL_WORD,
    /** The null word {@code NULL} itself. */
    SQL_NULL,
    /** The null word {@code 0000-00-00}, which is null only among dates. */
    ZERO_DATE,
    /** The source states that the value is text. Otherwise it would be null or not finite. */
    STATED_MARKER,
    /** The null word {@code NA}, which is also Namibia and North America. */
    NA,
    /** Neither null nor of any type. */
    TEXT,
    /** The source states that the value is text, and it is not a date that can be read without knowing an order. */
    STATED_TEXT,
    BINARY,
    BOOLEAN,

    NUMBER,
    /** A number only if the decimal mark is a point. */
    PROVES_POINT,
    PROVES_COMMA,
    /** As {@code 1.250}: a number under either mark, and not the same one. */
    EITHER_WITH_POINT,
    /** As {@code 1,250}. */
    EITHER_WITH_COMMA,
    FRACTION,
    GROUPED,
    /** Grouped in a way that is a number only among numbers with fractions. */
    GROUPED_LIKE_CODE,
    LEADING_ZERO,
    PLUS_SIGN,
    /** As {@code 12E3}, {@code 5.} or {@code 24-03-15}: typed only where the spec says so. */
    CODE,
    /** {@code NaN}, {@code Infinity} or {@code -Infinity}. As text it is no {@code NUMBER}, since dates have it too. */
    NOT_FINITE,
    INFINITE,
    /** A long whole number of which a spreadsheet has kept only the first digits, such as {@code 4.00638E+12}. */
    SHORTENED,
    /** Neither a double nor a decimal keeps it. */
    TOO_MANY_DIGITS,

    DATE,
    TIME_OF_DAY,
    /** Has a time other than midnight, or an offset. */
    PART_OF_DAY,
    PROVES_DAY_FIRST,
    PROVES_MONTH_FIRST,
    /** As {@code 03/04/2024}. */
    EITHER_ORDER,
    TWO_DIGIT_YEAR,
    BEYOND_MICROSECONDS,

    /** As {@code 1.10}, {@code 1,000}, {@code TRUE} or {@code 2024/2/28}: the same value has a plainer spelling. */
    VARIANT_SPELLING;

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    final long bit = 1L << ordinal();
}
