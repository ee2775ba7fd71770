package dev.autoload.type;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Holds every reading of one scalar. Inference, preview and load all see values through this class, so they cannot
 * disagree. It is reused from value to value, so threads must not share it.
 */
public final class ScannedValue {
    /** Stands for a decimal mark that nothing has proved. */
    public static final char UNKNOWN_MARK = 0;

    static final long ANY_VALUE = Trait.TEXT.bit
            | Trait.BINARY.bit
            | Trait.BOOLEAN.bit
            | Trait.NUMBER.bit
            | Trait.DATE.bit
            | Trait.INFINITE.bit;

    private static final long EITHER_MARK = Trait.EITHER_WITH_POINT.bit | Trait.EITHER_WITH_COMMA.bit;
    private static final long LOOKS_LIKE_CODE = Trait.LEADING_ZERO.bit | Trait.PLUS_SIGN.bit | Trait.CODE.bit;

    private final NumberText withPoint = new NumberText();
    private final NumberText withComma = new NumberText();
    private final DateText date = new DateText();
    private long traits;
    private boolean truth;
    private double notFinite;

    /** Returns whether the text is {@code \N}, which is null in a column of any type. */
    public static boolean isNullEscape(ValueKind kind, byte[] bytes, int start, int end) {
        return end - start == 2 && bytes[start] == '\\' && bytes[start + 1] == 'N' && kind != ValueKind.STRING;
    }

    /** Ignores spaces around the value. */
    public void scan(ValueKind kind, byte[] bytes, int from, int to) {
        if (kind == ValueKind.NULL || kind == ValueKind.BINARY) {
            traits = kind == ValueKind.NULL ? 0 : Trait.BINARY.bit;
            return;
        }
        int start = from;
        int end = to;
        while (start < end && isSpace(bytes[start])) {
            start++;
        }
        while (start < end && isSpace(bytes[end - 1])) {
            end--;
        }
        if (start == end || isNullEscape(kind, bytes, start, end)) {
            traits = 0;
        } else if (kind == ValueKind.NUMBER && withPoint.parse(bytes, start, end, '.')) {
            traits = Trait.NUMBER.bit;
        } else if (kind != ValueKind.STRING && TextMarkers.isWrappedText(bytes, start, end)) {
            int inner = start + TextMarkers.WRAPPER_START_LENGTH;
            traits = inner == end - 1 ? 0 : read(bytes, inner, end - 1) | Trait.STATED_TEXT.bit;
        } else {
            traits = read(bytes, start, end);
        }
        if (kind == ValueKind.NUMBER) {
            traits = (traits & ~LOOKS_LIKE_CODE) | (has(Trait.NOT_FINITE) ? Trait.NUMBER.bit : 0);
        } else if (kind == ValueKind.STRING && (isNull() || has(Trait.NOT_FINITE))) {
            traits |= Trait.STATED_MARKER.bit;
        } else if (kind == ValueKind.STRING && !(has(Trait.DATE) && date.leavesNoDoubt() && end - start == to - from)) {
            traits |= Trait.STATED_TEXT.bit;
        }
    }

    /** Scans the number of a quantity, and returns its text. That of a percentage counts in hundredths. */
    public byte[] scan(Quantity quantity) {
        byte[] number = quantity.number().getBytes(StandardCharsets.UTF_8);
        scan(ValueKind.TEXT, number, 0, number.length);
        if (quantity.unit().equals(Quantity.PERCENT)) {
            withPoint.divideByHundred();
            withComma.divideByHundred();
        }
        // No code has a unit, so the spaces of 1 200 € group thousands.
        traits &= ~Trait.GROUPED_LIKE_CODE.bit;
        if (has(Trait.EITHER_WITH_COMMA) && quantity.hasDecimalPoint()) {
            traits = (traits & ~EITHER_MARK) | Trait.PROVES_POINT.bit | Trait.GROUPED.bit;
        } else if (has(Trait.EITHER_WITH_POINT) && Quantity.isCurrency(quantity.unit())) {
            // Few prices have three decimals, so nothing but proof makes 1.200 € a fraction.
            traits |= EITHER_MARK;
        }
        return number;
    }

    public boolean has(Trait trait) {
        return (traits & trait.bit) != 0;
    }

    /** Returns whether the value is null in a column that is not text, as is a {@code NaN} that the type cannot hold. */
    public boolean isNull() {
        return (traits & ANY_VALUE) == 0;
    }

    public boolean truth() {
        return truth;
    }

    public double notFinite() {
        return notFinite;
    }

    /** Returns null when the value is no finite number under this mark, or needs a mark and has none. */
    public @Nullable NumberText number(char mark) {
        if ((traits & (Trait.NUMBER.bit | Trait.NOT_FINITE.bit)) != Trait.NUMBER.bit) {
            return null;
        }
        if (!dependsOnMark()) {
            return withPoint;
        }
        if ((traits & EITHER_MARK) != 0) {
            return mark == UNKNOWN_MARK ? null : mark == '.' ? withPoint : withComma;
        }
        if (has(Trait.PROVES_POINT)) {
            return mark == ',' ? null : withPoint;
        }
        return mark == '.' ? null : withComma;
    }

    public DateText date() {
        return date;
    }

    long traits() {
        return traits;
    }

    boolean dependsOnMark() {
        return (traits & (EITHER_MARK | Trait.PROVES_POINT.bit | Trait.PROVES_COMMA.bit)) != 0;
    }

    private long read(byte[] bytes, int start, int end) {
        byte first = bytes[start];
        boolean digit = first >= '0' && first <= '9';
        // No number has a dash in fifth place and again in eighth, and most dates do.
        boolean dashed = end - start >= 10 && bytes[start + 4] == '-' && bytes[start + 7] == '-';
        if (!dashed
                && (digit
                        || first == '+'
                        || first == '.'
                        || first == ','
                        || NumberText.minusWidth(bytes, start, end) > 0)) {
            long number = readNumber(bytes, start, end);
            if (number != 0) {
                return Trait.NUMBER.bit | number;
            }
        }
        long word = digit && first != '0' ? 0 : readWord(bytes, start, end);
        if (word != 0) {
            return word;
        }
        return mayEndDate(bytes[end - 1]) && date.parse(bytes, start, end) ? date.traits() : Trait.TEXT.bit;
    }

    private long readNumber(byte[] bytes, int start, int end) {
        boolean point = withPoint.parse(bytes, start, end, '.');
        if (point && !withPoint.mayReadOtherwise()) {
            boolean marked = (withPoint.traits() & Trait.FRACTION.bit) != 0;
            return Trait.NUMBER.bit | withPoint.traits() | (marked ? Trait.PROVES_POINT.bit : 0);
        }
        boolean comma = withComma.parse(bytes, start, end, ',');
        if (point != comma) {
            return point ? withPoint.traits() | Trait.PROVES_POINT.bit : withComma.traits() | Trait.PROVES_COMMA.bit;
        }
        if (!point) {
            return 0;
        }
        if (withPoint.isPlainWhole() == withComma.isPlainWhole()) {
            return Trait.NUMBER.bit | withPoint.traits();
        }
        Trait either = withComma.isPlainWhole() ? Trait.EITHER_WITH_POINT : Trait.EITHER_WITH_COMMA;
        return either.bit | (withPoint.traits() & LOOKS_LIKE_CODE);
    }

    private long readWord(byte[] bytes, int start, int end) {
        return switch (bytes[start]) {
            case 't', 'T', 'f', 'F' -> {
                truth = (bytes[start] | 0x20) == 't';
                yield is(truth ? "true" : "false", bytes, start, end) ? Trait.BOOLEAN.bit : 0;
            }
            case 'n', 'N' -> readNullWord(bytes, start, end);
            case '#' ->
                is("#n/a", bytes, start, end) || TextMarkers.isSpreadsheetError(bytes, start, end)
                        ? Trait.NULL_WORD.bit
                        : 0;
            case '0' -> TextMarkers.isZeroDate(bytes, start, end) ? Trait.NULL_WORD.bit | Trait.ZERO_DATE.bit : 0;
            case 'i', 'I' -> readInfinity(bytes, start, end, Double.POSITIVE_INFINITY);
            case '+' -> readInfinity(bytes, start + 1, end, Double.POSITIVE_INFINITY);
            case '-' -> readInfinity(bytes, start + 1, end, Double.NEGATIVE_INFINITY);
            default -> 0;
        };
    }

    private long readNullWord(byte[] bytes, int start, int end) {
        if (is("na", bytes, start, end)) {
            return Trait.NA.bit;
        }
        if (is("null", bytes, start, end)) {
            return Trait.NULL_WORD.bit | Trait.SQL_NULL.bit;
        }
        // The case counts here, since Nan and Nat are names.
        if (isExactly("NaN", bytes, start, end)
                || isExactly("nan", bytes, start, end)
                || isExactly("NAN", bytes, start, end)) {
            notFinite = Double.NaN;
            return Trait.NULL_WORD.bit | Trait.NOT_FINITE.bit;
        }
        return is("n/a", bytes, start, end) || isExactly("NaT", bytes, start, end) ? Trait.NULL_WORD.bit : 0;
    }

    private static boolean isExactly(String word, byte[] bytes, int start, int end) {
        return end - start == word.length()
                && word.equals(new String(bytes, start, end - start, StandardCharsets.US_ASCII));
    }

    private long readInfinity(byte[] bytes, int start, int end, double value) {
        notFinite = value;
        return is("inf", bytes, start, end) || is("infinity", bytes, start, end)
                ? Trait.NOT_FINITE.bit | Trait.INFINITE.bit
                : 0;
    }

    /** Returns whether the text is this word of ASCII, in any case. */
    public static boolean is(String lowerCase, byte[] bytes, int start, int end) {
        if (end - start != lowerCase.length()) {
            return false;
        }
        for (int i = 0; i < lowerCase.length(); i++) {
            int letter = bytes[start + i];
            if ((letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter) != lowerCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    // A date ends in a digit, or in Z, AM, PM, UTC, GMT or a region. This spares most text the date parser.
    private static boolean mayEndDate(byte last) {
        int letter = last | 0x20;
        return (last >= '0' && last <= '9')
                || letter == 'z'
                || letter == 'm'
                || letter == 'c'
                || letter == 't'
                || last == ']';
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\t';
    }
}
