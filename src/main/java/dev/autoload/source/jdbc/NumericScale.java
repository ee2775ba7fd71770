package dev.autoload.source.jdbc;

import dev.autoload.type.DataType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Converts a column's values to numbers and back, for arithmetic. Dates and times become microseconds. */
final class NumericScale {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
    private static final BigDecimal EARLIEST = micros(LocalDateTime.of(1, 1, 1, 0, 0));

    private NumericScale() {}

    /** Returns nothing for a text that is not a number, or not a time that every database accepts. */
    static Optional<BigDecimal> numberOf(CatalogColumn column, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            return Optional.of(
                    column.isTemporal()
                            ? BigDecimal.valueOf(TimestampDecoder.micros(bytes))
                            : NumberDecoder.exact(bytes));
        } catch (UnfitValueException beyond) {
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
