package dev.autoload.convert.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses dates or timestamps strictly, by a pattern in any of the forms of {@link NamedType#pattern}. */
final class TimePattern {
    private final String text;
    private final ZoneId zone;
    private final @Nullable DateTimeFormatter formatter;

    TimePattern(String text, Locale locale, ZoneId zone) {
        this.text = text;
        this.zone = zone;
        this.formatter = switch (text) {
            case "epoch_second", "epoch_milli" -> null;
            case "BASIC_ISO_DATE" -> DateTimeFormatter.BASIC_ISO_DATE;
            case "ISO_LOCAL_DATE" -> DateTimeFormatter.ISO_LOCAL_DATE;
            case "ISO_OFFSET_DATE" -> DateTimeFormatter.ISO_OFFSET_DATE;
            case "ISO_DATE" -> DateTimeFormatter.ISO_DATE;
            case "ISO_LOCAL_DATE_TIME" -> DateTimeFormatter.ISO_LOCAL_DATE_TIME;
            case "ISO_OFFSET_DATE_TIME" -> DateTimeFormatter.ISO_OFFSET_DATE_TIME;
            case "ISO_ZONED_DATE_TIME" -> DateTimeFormatter.ISO_ZONED_DATE_TIME;
            case "ISO_DATE_TIME" -> DateTimeFormatter.ISO_DATE_TIME;
            case "ISO_INSTANT" -> DateTimeFormatter.ISO_INSTANT;
            case "ISO_ORDINAL_DATE" -> DateTimeFormatter.ISO_ORDINAL_DATE;
            case "ISO_WEEK_DATE" -> DateTimeFormatter.ISO_WEEK_DATE;
            case "RFC_1123_DATE_TIME" -> DateTimeFormatter.RFC_1123_DATE_TIME.withResolverStyle(ResolverStyle.STRICT);
            // Strictly, yyyy is no year until it has an era.
            default ->
                new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(text)
                        .parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(locale)
                        .withResolverStyle(ResolverStyle.STRICT);
        };
    }

    String text() {
        return text;
    }

    /** Throws a {@code DateTimeException}, or for an epoch a {@code NumberFormatException}. */
    ZonedDateTime parse(String value) {
        if (formatter == null) {
            long count = Long.parseLong(value);
            return (text.equals("epoch_second") ? Instant.ofEpochSecond(count) : Instant.ofEpochMilli(count))
                    .atZone(zone);
        }
        TemporalAccessor parsed = formatter.parse(value);
        ZoneId own = parsed.query(TemporalQueries.offset());
        own = own != null ? own : parsed.query(TemporalQueries.zoneId());
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parsed).atZone(own != null ? own : zone);
        }
        return ZonedDateTime.of(dateOf(parsed), timeOf(parsed), own != null ? own : zone);
    }

    private static LocalDate dateOf(TemporalAccessor parsed) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date != null || parsed.isSupported(ChronoField.DAY_OF_MONTH)) {
            return LocalDate.from(parsed);
        }
        int month = parsed.isSupported(ChronoField.MONTH_OF_YEAR) ? parsed.get(ChronoField.MONTH_OF_YEAR) : 1;
        return LocalDate.of(parsed.get(ChronoField.YEAR), month, 1);
    }

    private static LocalTime timeOf(TemporalAccessor parsed) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time != null) {
            return time;
        }
        if (parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new DateTimeException("An hour of the 12-hour clock needs AM or PM");
        }
        return LocalTime.of(part(parsed, ChronoField.HOUR_OF_DAY), part(parsed, ChronoField.MINUTE_OF_HOUR));
    }

    private static int part(TemporalAccessor parsed, ChronoField field) {
        return parsed.isSupported(field) ? parsed.get(field) : 0;
    }
}
