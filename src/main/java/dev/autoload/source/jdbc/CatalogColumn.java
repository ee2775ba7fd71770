package dev.autoload.source.jdbc;

import dev.autoload.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Describes a column as the source's catalog describes it.
 *
 * @param typeName the source's own, such as {@code numeric(10,2)} or {@code int(10) unsigned}; for a domain, its base
 *     type
 * @param type one that holds its values
 * @param isZoned its values are instants, and not readings of some clock
 */
public record CatalogColumn(
        String name,
        String typeName,
        DataType type,
        boolean isNullable,
        boolean isZoned,
        @Nullable String comment) {
    boolean isWhole() {
        return type instanceof DataType.Decimal decimal ? decimal.scale() == 0 : type.isWhole();
    }

    /** Tells whether it is an exact number, even one that is too wide for a decimal and so is kept as text. */
    boolean isExactNumber() {
        return isWhole()
                || type instanceof DataType.Decimal
                || typeName.matches("(?i)(numeric|decimal|number)(\\([^)]*\\))?[a-z ]*");
    }

    boolean isTemporal() {
        return type.isTemporal();
    }

    /** Returns a decimal type for these digits, or text when no decimal can hold them. */
    static DataType decimalOrText(int precision, int scale) {
        int digits = scale < 0 ? precision - scale : Math.max(precision, scale);
        return precision < 1 || digits > DataType.Decimal.MAX_PRECISION
                ? DataType.Scalar.STRING
                : new DataType.Decimal(digits, Math.max(scale, 0));
    }
}
