package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.DayOrder;
import dev.autoload.type.NamedType;
import dev.autoload.type.ScannedValue;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public final class Attributes {
    /** This {@code format} admits only one spelling of each day. */
    public static final String PLAIN_DATE = "uuuu-MM-dd";

    private static final Pattern ORDER_ONLY = Pattern.compile(
            "((dd?[./-]MM?[./-]|MM?[/-]dd?[/-])(yyyy|uuuu|yy|uu)|(yy|uu)[./-]MM[./-]dd)( HH?:mm(:ss)?| hh?:mm(:ss)? a)?");

    private static final Pattern SHORT_YEAR = Pattern.compile("(?<![yu])(yy|uu)(?![yu])");

    private Attributes() {}

    /** Returns those that files hold, which is all but scripts and those with a {@code from}. */
    public static List<Attribute> inSource(List<Attribute> attributes) {
        return attributes.stream().filter(Attribute::isInSource).toList();
    }

    /**
     * Returns the pattern that a date or timestamp must follow. It is null when any spelling will do, as it does under
     * a {@code format} that only tells the order of day and month.
     */
    public static @Nullable String timePattern(Attribute attribute) {
        if (attribute.format() != null) {
            return dayOrder(attribute) == null ? attribute.format() : null;
        }
        return attribute.type() == null ? null : attribute.type().pattern();
    }

    /** Returns whether the type has the name that inference would give it, even if the project redefines that. */
    public static boolean hasPlainType(Attribute attribute) {
        NamedType type = attribute.type();
        return type != null
                && (type.builtIn() || type.name().equals(type.primitive().toString()));
    }

    /** Returns whether the attribute still waits for its first values. A default or privacy settles it as text. */
    static boolean isOpen(Attribute attribute) {
        return attribute.provisional()
                && attribute.primitive() == Scalar.STRING
                && hasPlainType(attribute)
                && attribute.defaultValue() == null
                && attribute.privacy().equals(Privacy.NONE);
    }

    /** Returns whether the spec says no more about its values than inference would. */
    static boolean isUnadorned(Attribute attribute) {
        return hasPlainType(attribute)
                && attribute.defaultValue() == null
                && attribute.privacy().equals(Privacy.NONE)
                && attribute.nullValues().isEmpty()
                && !attribute.padded()
                && attribute.trim() == Attribute.Trim.NONE
                && !attribute.required();
    }

    static boolean isSettledText(Attribute attribute) {
        return attribute.primitive() == Scalar.STRING && !isOpen(attribute);
    }

    static @Nullable DayOrder dayOrder(Attribute attribute) {
        String format = attribute.format();
        if (format == null || !ORDER_ONLY.matcher(format).matches()) {
            return null;
        }
        return switch (format.charAt(0)) {
            case 'd' -> DayOrder.DAY_FIRST;
            case 'M' -> DayOrder.MONTH_FIRST;
            default -> DayOrder.YEAR_FIRST;
        };
    }

    /** Returns whether the attribute's {@code format}, or the pattern of its type, has a year of two digits. */
    public static boolean statesShortYears(Attribute attribute) {
        String format = attribute.format() != null ? attribute.format() : timePattern(attribute);
        return format != null && SHORT_YEAR.matcher(format).find();
    }

    /** Returns the stated mark, or that of a named double's locale, or else {@link ScannedValue#UNKNOWN_MARK}. */
    public static char decimalMark(Attribute attribute) {
        if (attribute.decimalMark() != null) {
            return attribute.decimalMark();
        }
        NamedType type = attribute.type();
        if (type == null || type.primitive() != Scalar.DOUBLE || type.zone() == null) {
            return ScannedValue.UNKNOWN_MARK;
        }
        return DecimalFormatSymbols.getInstance(locale(type.zone())).getDecimalSeparator() == ',' ? ',' : '.';
    }

    public static Locale locale(String name) {
        return Locale.forLanguageTag(name.replace('_', '-'));
    }
}
