package dev.autoload.convert;

import dev.autoload.infer.Attributes;
import dev.autoload.infer.Binding;
import dev.autoload.infer.ValueRules;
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
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps: by the spec's pattern where it has one, else in any spelling that leaves no doubt. */
final class TimeParser implements ScalarParser {
    private final boolean isDate;
    private final boolean storedAsDate;
    private final @Nullable DayOrder order;
    private final boolean hasFormat;
    private final ZoneId zone;
    private final @Nullable TimePattern pattern;
    private final boolean patternIsOptional;

    TimeParser(Binding binding, NamedType type, DataType stored, ValueRules rules) {
        Attribute attribute = binding.attribute();
        this.isDate = type.primitive() == Scalar.DATE;
        this.storedAsDate = stored == Scalar.DATE;
        this.order = binding.dayOrder();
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
    public @Nullable Misfit write(ValueKind kind, byte[] bytes, int start, int end, ScannedValue scanned, Cell cell) {
        if (pattern != null && kind != ValueKind.DATE && kind != ValueKind.TIMESTAMP) {
            Misfit misfit =
                    writeByPattern(pattern, ScalarParser.text(bytes, start, end).strip(), cell);
            if (misfit == null || !patternIsOptional) {
                return misfit;
            }
        }
        if (!scanned.has(Trait.DATE) || (scanned.has(Trait.CODE) && !hasFormat)) {
            return Misfit.wrongType(isDate ? "is not a date" : "is not a timestamp");
        }
        DateText date = scanned.date();
        if (!date.isReadable(order)) {
            return Misfit.wrongType(
                    order == null
                            ? "could be either of two dates; set `format` on the column"
                            : "is not a date in which " + order.inWords());
        }
        if (!isDate) {
            cell.setLong(date.epochMicros(order, zone));
        } else if (scanned.has(Trait.PART_OF_DAY)) {
            return Misfit.wrongType("has a time of day, which a date would lose");
        } else {
            writeDay(date.epochDay(order), cell);
        }
        return null;
    }

    private @Nullable Misfit writeByPattern(TimePattern stated, String text, Cell cell) {
        try {
            ZonedDateTime time = stated.parse(text);
            if (isDate) {
                writeDay(Math.toIntExact(time.toLocalDate().toEpochDay()), cell);
            } else {
                long micros = Math.multiplyExact(time.toEpochSecond(), DateText.MICROS_PER_SECOND);
                cell.setLong(Math.addExact(micros, time.get(ChronoField.MICRO_OF_SECOND)));
            }
            return null;
        } catch (DateTimeException | ArithmeticException | NumberFormatException misfit) {
            return new Misfit(
                    ErrorCode.VALUE_PATTERN_MISMATCH,
                    "is not a " + (isDate ? "date" : "timestamp") + " of the form " + stated.text());
        }
    }

    // A date that becomes a timestamp is midnight in the table's zone, as it is when a stored column is widened.
    private void writeDay(int epochDay, Cell cell) {
        if (storedAsDate) {
            cell.setInt(epochDay);
        } else {
            cell.setLong(
                    LocalDate.ofEpochDay(epochDay).atStartOfDay(zone).toEpochSecond() * DateText.MICROS_PER_SECOND);
        }
    }
}
