package dev.autoload.spec.setting;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.yaml.Mistake;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads the values of keys. Each throws {@link Mistake} with the rest of a sentence that starts with the key. */
public final class ValueParsers {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,12})\\s*([a-zA-Z]*)");
    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("\\\\(?:t|u([0-9a-fA-F]{4}))");
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private ValueParsers() {}

    public static Mistake expected(String what, String given) {
        return new Mistake("must be " + what + ", not '" + given + "'.");
    }

    static boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw expected("true or false", text);
        };
    }

    static int integer(String text, int least, int most) {
        if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw expected("a whole number from " + least + " to " + most, text);
        }
        return Integer.parseInt(text);
    }

    public static <T> T choice(String text, Map<String, T> byName) {
        for (Map.Entry<String, T> choice : byName.entrySet()) {
            if (choice.getKey().equalsIgnoreCase(text)) {
                return choice.getValue();
            }
        }
        throw new Mistake("cannot be '" + text + "'." + Suggestions.offer(text, byName.keySet()));
    }

    public static Duration duration(String text) {
        Matcher amount = AMOUNT.matcher(text.strip());
        String unit = amount.matches() && amount.group(1).length() < 9
                ? amount.group(2).toLowerCase(Locale.ROOT)
                : "";
        Duration one =
                switch (unit) {
                    case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
                    case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
                    case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(1);
                    case "d", "day", "days" -> Duration.ofDays(1);
                    case "w", "week", "weeks" -> Duration.ofDays(7);
                    default ->
                        throw expected("a number of seconds, minutes, hours, days or weeks, such as '6 hours'", text);
                };
        return one.multipliedBy(Long.parseLong(amount.group(1)));
    }

    public static long bytes(String text) {
        Matcher amount = AMOUNT.matcher(text.strip());
        int power = amount.matches()
                ? List.of("", "KB", "MB", "GB").indexOf(amount.group(2).toUpperCase(Locale.ROOT))
                : -1;
        long count = power < 0 ? 0 : Long.parseLong(amount.group(1));
        if (count < 1 || count > (1L << 30) >> (10 * power)) {
            throw expected("a size from 1 byte to 1GB, such as 64MB", text);
        }
        return count << (10 * power);
    }

    public static BigDecimal percent(String text, String expectation) {
        if (text.matches("\\d+(\\.\\d+)? ?%")) {
            BigDecimal percent = new BigDecimal(text.replace("%", "").strip());
            if (percent.compareTo(HUNDRED) <= 0) {
                return percent;
            }
        }
        throw expected(expectation, text);
    }

    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text, ZoneId.SHORT_IDS);
        } catch (DateTimeException unknown) {
            throw new Mistake("must be a time zone, such as UTC or Europe/Paris, not '" + text + "'."
                    + Suggestions.offer(text, new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }

    public static String charset(String text) {
        try {
            return Charset.forName(text).name();
        } catch (IllegalArgumentException unknown) {
            throw new Mistake("must be an encoding, such as UTF-8 or windows-1252, not '" + text + "'."
                    + Suggestions.offer(text, Charset.availableCharsets().keySet()));
        }
    }

    public static Pattern regex(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException bad) {
            String hint = text.startsWith("*") ? " Write .* for any text." : "";
            throw new Mistake("is not a valid regular expression: " + bad.getDescription() + "." + hint);
        }
    }

    public static String timePattern(String text) {
        if (!text.equals("epoch_second") && !text.equals("epoch_milli") && !BuiltInTypes.FORMATTERS.contains(text)) {
            try {
                DateTimeFormatter unused = DateTimeFormatter.ofPattern(text, Locale.ROOT);
            } catch (IllegalArgumentException bad) {
                throw new Mistake(
                        "is not a date or time pattern, such as dd/MM/yyyy HH:mm:ss: " + bad.getMessage() + ".");
            }
        }
        return text;
    }

    /** Reads a {@link #timePattern}, and refuses the usual slip of writing {@code DD/MM/YYYY}. */
    static String calendarPattern(String text) {
        String letters = timePattern(text).replaceAll("'[^']*'", "");
        if (!BuiltInTypes.FORMATTERS.contains(text) && letters.matches("(?=.*Y)(?!.*w).*|(?=.*D)(?=.*M).*")) {
            throw new Mistake(
                    "would not read dates: Y is the week-based year and D the day of the year. Write yyyy and dd.");
        }
        return text;
    }

    public static int arrayDepth(String text) {
        if (text.matches("\\d{1,3}")) {
            return Integer.parseInt(text);
        }
        return bool(text) ? 1 : 0;
    }

    /** As in Spark, a tab or any other character may be spelt with a backslash where YAML left that alone. */
    public static String separator(String text) {
        String separator = ESCAPED_CHARACTER.matcher(text).replaceAll(escape -> {
            int character = escape.group(1) == null ? '\t' : Integer.parseInt(escape.group(1), 16);
            return Matcher.quoteReplacement(Character.toString(character));
        });
        if (separator.isEmpty() || separator.contains("\n") || separator.contains("\r")) {
            throw new Mistake("must be one or more characters, and no line break.");
        }
        return separator;
    }

    /** Returns an empty text for no character, which Spark spells as NUL. */
    public static String character(String text) {
        String character = text.isEmpty() ? text : separator(text.equals("\\\\") ? "\\" : text);
        if (character.length() > 1) {
            throw expected("one character, or \"\" for none", text);
        }
        return character.equals("\0") ? "" : character;
    }
}
