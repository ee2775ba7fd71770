package dev.autoload.type;

/** Tells what a value shows about the column that it stands in. A value has several, kept as bits. */
public enum Trait {
    /** The value is {@code NULL}, {@code N/A}, or a spreadsheet's error such as {@code #DIV/0!}. */
    NULL_WORD,
    SQL_NULL,
    /** The value is {@code 0000-00-00}, which is null only among dates. */
    ZERO_DATE,
    /** The source states that the value is text. Otherwise it would be null or not finite. */
    STATED_MARKER,
    /** The value is the null word {@code NA}, which is also Namibia and North America. */
    NA,
    TEXT,
    /** The source states that the value is text, and it is not a date that can be read without knowing an order. */
    STATED_TEXT,
    BINARY,
    BOOLEAN,

    NUMBER,
    /** The value is a number only if the decimal mark is a point. */
    PROVES_POINT,
    PROVES_COMMA,
    /** The value is like {@code 1.250}, which is one number with a decimal point and another with a decimal comma. */
    EITHER_WITH_POINT,
    EITHER_WITH_COMMA,
    FRACTION,
    GROUPED,
    /** The digits are grouped in a way that makes a number only among numbers with fractions. */
    GROUPED_LIKE_CODE,
    LEADING_ZERO,
    PLUS_SIGN,
    /** The value is like {@code 12E3}, {@code 5.} or {@code 24-03-15}, which are typed only where the spec says so. */
    CODE,
    /** The value is {@code NaN} or an infinity. As text it is no {@code NUMBER}, since dates have such values too. */
    NOT_FINITE,
    INFINITE,
    /** A spreadsheet has kept only the first digits of a long whole number, as in {@code 4.00638E+12}. */
    SHORTENED,
    /** Neither a double nor a decimal keeps it. */
    TOO_MANY_DIGITS,

    DATE,
    TIME_OF_DAY,
    /** The value has a time other than midnight, or an offset. */
    PART_OF_DAY,
    PROVES_DAY_FIRST,
    PROVES_MONTH_FIRST,
    /** The date exists with either the day or the month first, as {@code 03/04/2024} does. */
    EITHER_ORDER,
    TWO_DIGIT_YEAR,
    BEYOND_MICROSECONDS,

    /** The value has a plainer spelling, as {@code 1.10}, {@code 1,000}, {@code TRUE} and {@code 2024/2/28} do. */
    VARIANT_SPELLING;

    final long bit = 1L << ordinal();
}
