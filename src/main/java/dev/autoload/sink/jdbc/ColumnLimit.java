package dev.autoload.sink.jdbc;

import dev.autoload.problem.Words;
import dev.autoload.sink.jdbc.SqlType.Kind;
import dev.autoload.sink.jdbc.SqlType.Trait;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.ValueLimit;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the values that a column of a database would refuse or change. */
final class ColumnLimit implements ValueLimit {
    private static final long serialVersionUID = 1;
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    private final SqlType column;
    private final Kind kind;
    private final boolean refusesNul;
    private final boolean refusesNan;
    private final boolean hasFourDigitYears;
    private final boolean hasSecondsIn32Bits;
    private final boolean isUnsigned;
    private final boolean isPlainText;
    private final long tickMicros;

    ColumnLimit(SqlType column) {
        this.column = column;
        this.kind = column.kind();
        this.refusesNul = column.has(Trait.NO_NUL);
        this.refusesNan = column.has(Trait.NO_NAN) || column.isExactNumber();
        this.hasFourDigitYears = column.has(Trait.FOUR_DIGIT_YEARS);
        this.hasSecondsIn32Bits = column.has(Trait.SECONDS_IN_32_BITS);
        this.isUnsigned = column.has(Trait.UNSIGNED);
        this.isPlainText = kind == Kind.TEXT
                && Stream.of(Trait.DROPS_TRAILING_SPACES, Trait.ASCII, Trait.WINDOWS_1252, Trait.THREE_BYTE_UTF8)
                        .noneMatch(column::has);
        this.tickMicros = kind == Kind.DATE
                ? MICROS_PER_DAY
                : kind == Kind.TIMESTAMP ? (long) Math.pow(10, 6 - (int) column.size()) : 1;
    }

    private String because(String what) {
        return "The database's column is " + column.text() + ", which " + what + ".";
    }

    @Override
    public @Nullable String ofBytes(DataType type, byte[] bytes, int start, int end) {
        if (type == Scalar.BINARY || kind == Kind.BINARY) {
            return end - start > column.size() ? because("is too short for the value") : null;
        }
        for (int i = start; refusesNul && i < end; i++) {
            if (bytes[i] == 0) {
                return because("cannot hold the NUL character in the value");
            }
        }
        // No text has more characters than bytes.
        if ((isPlainText && end - start <= column.size()) || kind == Kind.JSON || kind == Kind.OTHER) {
            return null;
        }
        String text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
        return kind == Kind.TEXT ? ofText(text, end - start) : ofSpelt(text.strip());
    }

    private @Nullable String ofText(String text, int byteCount) {
        int characters = text.codePointCount(0, text.length());
        if ((column.has(Trait.COUNTS_BYTES) && !column.has(Trait.WINDOWS_1252) ? byteCount : characters)
                > column.size()) {
            return because("is too short for the value's " + Words.count(characters, "character"));
        }
        if (column.has(Trait.DROPS_TRAILING_SPACES) && text.endsWith(" ")) {
            return because("would drop the value's trailing spaces");
        }
        boolean isLost = (column.has(Trait.ASCII) && byteCount > characters)
                || (column.has(Trait.THREE_BYTE_UTF8) && text.length() > characters)
                || (column.has(Trait.WINDOWS_1252)
                        && !Charset.forName("windows-1252").newEncoder().canEncode(text));
        return isLost ? because("lacks a character of the value") : null;
    }

    /** A text that is bound for a column of another type. */
    private @Nullable String ofSpelt(String text) {
        try {
            if (column.isTemporal()) {
                Instant time = SqlText.parseTime(text);
                return !time.truncatedTo(ChronoUnit.MICROS).equals(time)
                        ? because("would cut the time short")
                        : ofMicros(SqlText.microsOf(time));
            }
            if (kind == Kind.UUID
                    ? UUID_TEXT.matcher(text).matches()
                    : kind == Kind.BOOLEAN && text.matches("(?i)true|false")) {
                return null;
            }
            return column.isNumber() ? ofDecimal(new BigDecimal(text)) : because("cannot hold the value");
        } catch (NumberFormatException | DateTimeParseException | ArithmeticException otherKind) {
            return because("cannot hold the value");
        }
    }

    @Override
    public @Nullable String ofLong(DataType type, long value) {
        if (type == Scalar.TIMESTAMP) {
            return ofMicros(value);
        }
        if (type == Scalar.DATE) {
            return ofMicros(Math.max(FIRST_DAY - 1, Math.min(value, LAST_DAY + 1)) * MICROS_PER_DAY);
        }
        if (type instanceof Decimal decimal) {
            return ofDecimal(BigDecimal.valueOf(value, decimal.scale()));
        }
        boolean surelyFits = kind == Kind.WHOLE
                && !isUnsigned
                && Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value) < column.size();
        return surelyFits ? null : ofDecimal(BigDecimal.valueOf(value));
    }

    private @Nullable String ofMicros(long micros) {
        boolean isOutside = hasSecondsIn32Bits
                ? micros < 1_000_000 || micros / 1_000_000 > Integer.MAX_VALUE
                : hasFourDigitYears
                        && (micros < FIRST_DAY * MICROS_PER_DAY || micros >= (LAST_DAY + 1) * MICROS_PER_DAY);
        if (isOutside) {
            return because("takes no date so early or so late");
        }
        return tickMicros > 1 && micros % tickMicros != 0 ? because("would cut the time short") : null;
    }

    @Override
    public @Nullable String ofDouble(DataType type, double value) {
        if (!Double.isFinite(value)) {
            return refusesNan && column.isNumber() ? because("cannot hold NaN or infinity") : null;
        }
        if (kind == Kind.DOUBLE && !isUnsigned) {
            return null;
        }
        return ofDecimal(new BigDecimal(SqlText.of(type == Scalar.FLOAT ? (Object) (float) value : (Object) value)));
    }

    @Override
    public @Nullable String ofValue(DataType type, Object value) {
        return ofValue(value);
    }

    private @Nullable String ofDecimal(BigDecimal value) {
        if (!column.isNumber()) {
            return isPlainText && value.toPlainString().length() > column.size()
                    ? because("is too short for the value")
                    : null;
        }
        if (isUnsigned && value.signum() < 0) {
            return because("takes no negative number");
        }
        if (!column.isExactNumber()) {
            Number near = kind == Kind.FLOAT ? (Number) value.floatValue() : (Number) value.doubleValue();
            boolean isKept = Double.isFinite(near.doubleValue())
                    && (new BigDecimal(SqlText.of(near)).compareTo(value) == 0
                            || new BigDecimal(near.doubleValue()).compareTo(value) == 0);
            return isKept ? null : because("would round the value");
        }
        if (value.signum() == 0 || column.size() == SqlType.ANY) {
            return null;
        }
        if (value.scale() > column.scale() && value.stripTrailingZeros().scale() > column.scale()) {
            return because("would round the value");
        }
        long digits = (long) value.precision() - value.scale();
        boolean fits = kind == Kind.DECIMAL
                ? digits <= column.size() - column.scale()
                : digits <= column.size() && value.toBigInteger().bitLength() <= column.size() - (isUnsigned ? 0 : 1);
        return fits ? null : because("is too small for the value");
    }

    /** For a value as {@link PartReader} gives it. */
    @Nullable
    String ofValue(@Nullable Object value) {
        if (value instanceof List<?> values) {
            return values.stream()
                    .map(this::ofValue)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        if (value instanceof String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            return ofBytes(Scalar.STRING, bytes, 0, bytes.length);
        }
        if (value instanceof byte[] bytes) {
            return ofBytes(Scalar.BINARY, bytes, 0, bytes.length);
        }
        if (value instanceof Double || value instanceof Float) {
            return ofDouble(value instanceof Float ? Scalar.FLOAT : Scalar.DOUBLE, ((Number) value).doubleValue());
        }
        if (value instanceof Number number) {
            return ofDecimal(new BigDecimal(number.toString()));
        }
        if (value instanceof LocalDate date) {
            return ofLong(Scalar.DATE, date.toEpochDay());
        }
        return value instanceof Instant time ? ofMicros(SqlText.microsOf(time)) : null;
    }
}
