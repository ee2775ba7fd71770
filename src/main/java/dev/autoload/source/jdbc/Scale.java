package dev.autoload.source.jdbc;

import dev.autoload.type.DataType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** A column's values as numbers to reckon with: dates and times are microseconds. */
final class Scale {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
    private static final BigDecimal EARLIEST = micros(LocalDateTime.of(1, 1, 1, 0, 0));

    private Scale() {}

    /** Empty for what is no number, or no time that every database takes. */
    static Optional<BigDecimal> numberOf(CatalogColumn column, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            return Optional.of(
                    column.isTemporal() ? BigDecimal.valueOf(TimeValue.micros(bytes)) : NumberValues.exact(bytes));
        } catch (Unfit beyond) {
            return Optional.empty();
        }
    }

    static String textOf(CatalogColumn column, BigDecimal number) {
        if (!column.isTemporal()) {
            return number.toPlainString();
        }
        LocalDateTime time = EPOCH.plus(number.max(EARLIEST).longValue(), ChronoUnit.MICROS);
        return column.type() == DataType.Scalar.DATE
                ? time.toLocalDate().toString()
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + (column.isZoned() ? "Z" : "");
    }

    static BigDecimal micros(LocalDateTime time) {
        return BigDecimal.valueOf(ChronoUnit.MICROS.between(EPOCH, time));
    }
}
