package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.NumberFormat.Meaning;
import dev.autoload.format.workbook.sheet.SheetCell;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/**
 * Makes cells of dates and times, which OpenDocument spells as ISO 8601 does. Any other spelling stays text.
 *
 * @param countsFrom1904 whether the document's day 0 is 1 January 1904
 */
record DateValues(boolean countsFrom1904) {
    private static final NumberFormat DATE = new NumberFormat(Meaning.DATE, null);
    private static final NumberFormat TIMESTAMP = new NumberFormat(Meaning.TIMESTAMP, null);
    private static final NumberFormat DURATION = new NumberFormat(Meaning.DURATION, null);
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
    private static final int DATE_LENGTH = "2024-02-29".length();
    private static final long HALF_A_MILLISECOND_IN_NANOS = 500_000;
    private static final double SECONDS_PER_DAY = 86_400;

    SheetCell date(int column, String stored, NumberFormat format) {
        boolean hasTime = stored.length() > DATE_LENGTH;
        LocalDateTime moment;
        try {
            moment = hasTime
                    ? LocalDateTime.parse(stored)
                    : LocalDate.parse(stored).atStartOfDay();
        } catch (DateTimeParseException otherSpelling) {
            return SheetCell.ofText(column, stored);
        }
        // A time alone is stored on day 0.
        if (!countsFrom1904 && moment.toLocalDate().equals(DAY_ZERO)) {
            return inDays(column, Duration.between(DAY_ZERO.atStartOfDay(), moment), DURATION);
        }
        NumberFormat unstyled = hasTime ? TIMESTAMP : DATE;
        return (format.isTemporal() ? format : unstyled)
                .cell(column, moment.plusNanos(HALF_A_MILLISECOND_IN_NANOS).truncatedTo(ChronoUnit.MILLIS));
    }

    SheetCell time(int column, String stored, NumberFormat format) {
        try {
            return inDays(column, Duration.parse(stored), format.isTemporal() ? format : DURATION);
        } catch (DateTimeParseException otherSpelling) {
            return SheetCell.ofText(column, stored);
        }
    }

    private SheetCell inDays(int column, Duration time, NumberFormat format) {
        double days = (time.toSeconds() + time.toNanosPart() / 1e9) / SECONDS_PER_DAY;
        return format.cell(column, Double.toString(days), countsFrom1904);
    }
}
