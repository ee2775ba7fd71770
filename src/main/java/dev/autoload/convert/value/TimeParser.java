package dev.autoload.convert.value;

import dev.autoload.infer.Attributes;
import dev.autoload.infer.Binding;
import dev.autoload.infer.ValueRules;
import dev.autoload.parquet.OutputCell;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.DateText;
import dev.autoload.type.DayOrder;
import dev.autoload.type.NamedType;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import dev.autoload.type.YearWindow;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps: by the spec's pattern where it has one, else in any spelling that leaves no doubt. */
final class TimeParser implements ScalarParser {
    private static final Misfit CENTURY_IN_DOUBT =
            Misfit.wrongType("has a two-digit year that is far from the file's date, so its century is in doubt."
                    + " Set `format` (such as dd/MM/yy) and `firstYear` on the column");
    private static final Misfit ORDER_IN_DOUBT =
            Misfit.wrongType("could be either of two dates; set `format` on the column");
    /** The ends of the calendar stand for PostgreSQL's infinite dates. */
    private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);

    private static final LocalDateTime LATEST = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000);

    private final boolean isDate;
    private final boolean storedAsDate;
    private final @Nullable DayOrder order;
    private final @Nullable YearWindow years;
    private final boolean patternHasShortYears;
    private final boolean hasFormat;
    private final ZoneId zone;
    private final @Nullable TimePattern pattern;
    private final boolean patternIsOptional;

    TimeParser(Binding binding, NamedType type, DataType stored, ValueRules rules) {
        Attribute attribute = binding.attribute();
        this.isDate = type.primitive() == Scalar.DATE;
        this.storedAsDate = stored == Scalar.DATE;
        this.order = binding.dayOrder();
        this.years = binding.years();
        this.patternHasShortYears = Attributes.statesShortYears(attribute);
        this.hasFormat = attribute.format() != null;
        this.zone = isDate || type.zone() == null
                ? rules.zone()
                : ZoneId.of(type.zone(), ZoneId.SHORT_IDS).normalized();
        Locale locale = isDate && type.zone() != null ? Attributes.locale(type.zone()) : Locale.ENGLISH;
        String text = Attributes.timePattern(attribute);
        this.pattern = text == null ? null : new TimePattern(text, locale, zone);
        // Inference writes `date` for any spelling, also in a project that has given that name a pattern.
        this.patternIsOptional =
                rules.lossless() && !hasFormat && !type.builtIn() && Attributes.hasPlainType(attribute);
    }

    @Override
    public boolean takesAsNull(ScannedValue scanned) {
        return scanned.isNull();
    }

    @Override
    public @Nullable Misfit write(
            ValueKind kind, byte[] bytes, int start, int end, ScannedValue scanned, OutputCell cell) {
        if (scanned.has(Trait.INFINITE) && kind != ValueKind.NUMBER) {
            writeTime((scanned.notFinite() > 0 ? LATEST : EARLIEST).atZone(ZoneOffset.UTC), cell);
            return null;
        }
        if (pattern != null && kind != ValueKind.DATE && kind != ValueKind.TIMESTAMP) {
            Misfit misfit =
                    writeByPattern(pattern, ScalarParser.text(bytes, start, end).strip(), cell);
            if (misfit == null || !patternIsOptional) {
                return misfit;
            }
        }
        if (!scanned.has(Trait.DATE) || (scanned.has(Trait.CODE) && !hasFormat)) {
            return Misfit.wrongType("is not a " + (isDate ? "date" : "timestamp")
                    + " in a usual spelling. For any other, set `format` on the column, such as "
                    + (isDate ? "yyyyMMdd" : "yyyyMMddHHmmss or epoch_second"));
        }
        if (isDate && scanned.has(Trait.PART_OF_DAY)) {
            return Misfit.wrongType(
                    "has a time of day, which a date would lose. To keep it, set `type: timestamp` on the column and run `autoload rebuild`");
        }
        DateText date = scanned.date();
        if (order != null && date.epochDay(order) == DateText.NONE) {
            return Misfit.wrongType("is not a date in which " + order.inWords());
        }
        if (scanned.has(Trait.TWO_DIGIT_YEAR)) {
            List<LocalDate> days = readingsOfShortYear(date);
            if (days.size() != 1) {
                return days.isEmpty() ? CENTURY_IN_DOUBT : ORDER_IN_DOUBT;
            }
            write(date, (int) days.get(0).toEpochDay(), cell);
        } else if (date.epochDay(order) == DateText.NONE) {
            return ORDER_IN_DOUBT;
        } else {
            write(date, date.epochDay(order), cell);
        }
        return null;
    }

    private List<LocalDate> readingsOfShortYear(DateText date) {
        return Arrays.stream(DayOrder.values())
                .filter(each -> (order == null || each == order) && date.epochDay(each) != DateText.NONE)
                .flatMap(each -> Stream.ofNullable(inCentury(LocalDate.ofEpochDay(date.epochDay(each)))))
                .distinct()
                .toList();
    }

    private @Nullable LocalDate inCentury(LocalDate day) {
        return years == null ? null : years.place(day);
    }

    private void write(DateText date, int epochDay, OutputCell cell) {
        if (isDate) {
            writeDay(epochDay, cell);
        } else {
            cell.writeLong(date.epochMicros(epochDay, zone));
        }
    }

    private void writeTime(ZonedDateTime time, OutputCell cell) {
        if (isDate) {
            writeDay(Math.toIntExact(time.toLocalDate().toEpochDay()), cell);
        } else {
            long micros = Math.multiplyExact(time.toEpochSecond(), DateText.MICROS_PER_SECOND);
            cell.writeLong(Math.addExact(micros, time.get(ChronoField.MICRO_OF_SECOND)));
        }
    }

    private @Nullable Misfit writeByPattern(TimePattern stated, String text, OutputCell cell) {
        try {
            ZonedDateTime time = stated.parse(text);
            LocalDate day = patternHasShortYears ? inCentury(time.toLocalDate()) : time.toLocalDate();
            if (day == null) {
                return CENTURY_IN_DOUBT;
            }
            writeTime(time.with(day), cell);
            return null;
        } catch (DateTimeException | ArithmeticException | NumberFormatException misfit) {
            return new Misfit(
                    ErrorCode.VALUE_PATTERN_MISMATCH,
                    "is not a " + (isDate ? "date" : "timestamp") + " of the form " + stated.text());
        }
    }

    // A date that becomes a timestamp is midnight in the table's zone, as it is when a stored column is widened.
    private void writeDay(int epochDay, OutputCell cell) {
        if (storedAsDate) {
            cell.writeInt(epochDay);
        } else {
            cell.writeLong(
                    LocalDate.ofEpochDay(epochDay).atStartOfDay(zone).toEpochSecond() * DateText.MICROS_PER_SECOND);
        }
    }
}
