package dev.autoload.target.sql;

import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.ValueLimit;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tells the values that a column of a database would refuse or change. {@link ColumnValue} decides; the shortcuts here
 * spare the usual values, which are of their column's own kind, from being made into objects.
 */
final class ColumnLimit implements ValueLimit {
    private final SqlType column;
    private final boolean isNested;
    private final boolean checksWholeValues;
    private final boolean refusesNul;
    private final boolean isPlainText;
    private final boolean isSignedWhole;
    private final boolean isPlainFraction;

    /** Creates the limit of a column that is given values of this {@code type}. */
    ColumnLimit(DataType type, SqlType column) {
        this.column = column;
        this.isNested = SqlText.isNested(type);
        this.checksWholeValues = isNested && !column.takesAnyJson() && !column.holdsEvery(type);
        this.refusesNul = column.has(Trait.NO_NUL) && column.kind() != Kind.BINARY;
        this.isPlainText = (column.kind() == Kind.TEXT || column.kind() == Kind.BINARY)
                && column.characters() == null
                && !column.has(Trait.DROPS_TRAILING_SPACES)
                && !column.has(Trait.FIXED_SIZE)
                && !column.has(Trait.ONLY_JSON);
        this.isSignedWhole = column.kind() == Kind.WHOLE && !column.has(Trait.UNSIGNED);
        this.isPlainFraction =
                column.size() == SqlType.ANY && !column.has(Trait.UNSIGNED) && !column.has(Trait.SIX_DIGITS);
    }

    @Override
    public boolean checksWholeValues() {
        return checksWholeValues;
    }

    @Override
    public @Nullable String ofNull() {
        return column.has(Trait.NUMBERS_NULLS)
                ? new Misfit("would store the next number in place of the null").sentence(column)
                : ofMissing();
    }

    /** Returns why a row cannot lack the column, or null. A row may lack an auto-increment column, to be numbered. */
    @Override
    public @Nullable String ofMissing() {
        return column.has(Trait.STAMPS_NULLS)
                ? new Misfit("would store the current time in place of the null").sentence(column)
                : null;
    }

    @Override
    public @Nullable String ofBytes(DataType type, byte[] bytes, int start, int end) {
        for (int i = start; refusesNul && type == Scalar.STRING && i < end; i++) {
            if (bytes[i] == 0) {
                return new Misfit(TextChecks.HAS_NUL).sentence(column);
            }
        }
        // No text has more characters than bytes.
        if (isNested || (isPlainText && end - start <= column.size() && column.isKindOf(type))) {
            return null;
        }
        return type == Scalar.BINARY
                ? ofValue(type, Arrays.copyOfRange(bytes, start, end))
                : ofValue(type, new String(bytes, start, end - start, StandardCharsets.UTF_8));
    }

    @Override
    public @Nullable String ofLong(DataType type, long value) {
        if (type instanceof Decimal decimal) {
            return ofValue(type, BigDecimal.valueOf(value, decimal.scale()));
        }
        if (type == Scalar.TIMESTAMP || type == Scalar.DATE) {
            return ofTime(type, value);
        }
        boolean surelyFits =
                isSignedWhole && Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value) < column.size();
        return surelyFits ? null : ofValue(type, value);
    }

    private @Nullable String ofTime(DataType type, long value) {
        boolean isDate = type == Scalar.DATE;
        if (!column.isKindOf(type)) {
            return ofValue(type, isDate ? LocalDate.ofEpochDay(value) : Instant.EPOCH.plus(value, ChronoUnit.MICROS));
        }
        try {
            if (isDate) {
                TimeChecks.checkDay(value, column);
            } else {
                TimeChecks.checkMicros(value, column);
            }
            return null;
        } catch (Misfit misfit) {
            return misfit.sentence(column);
        }
    }

    @Override
    public @Nullable String ofDouble(DataType type, double value) {
        if (isPlainFraction && column.isKindOf(type) && Double.isFinite(value)) {
            return null;
        }
        return ofValue(type, type == Scalar.FLOAT ? (Object) (float) value : (Object) value);
    }

    /** Also checks any other kind of value that {@code PartReader} gives. */
    @Override
    public @Nullable String ofValue(DataType type, Object value) {
        // Of the values inside JSON, or inside a struct or list that holds them all, only text can be amiss.
        if ((isNested && !SqlText.isNested(type)) || (value instanceof Boolean && column.kind() == Kind.BOOLEAN)) {
            return null;
        }
        try {
            if (value instanceof BigDecimal number && column.isExactNumber()) {
                NumberChecks.check(number, column);
            } else {
                ColumnValue.of(type, value, column);
            }
            return null;
        } catch (Misfit misfit) {
            return misfit.sentence(column);
        }
    }
}
