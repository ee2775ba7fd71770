package dev.autoload.format.workbook.sheet;

import dev.autoload.type.ValueKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a cell's format says its number means: a workbook stores dates, times and padded codes as plain
 * numbers.
 *
 * @param code how it pads whole numbers, if it does
 */
public record NumberFormat(Meaning meaning, @Nullable CodeFormat code) {
    public enum Meaning {
        NUMBER,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    public static final NumberFormat GENERAL = new NumberFormat(Meaning.NUMBER, null);

    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]+])[^]]*+]|general|am/pm|a/p");
    private static final Pattern ELAPSED = Pattern.compile("\\[[hms]+]");
    // Years may be of an era or of the Buddhist calendar, "aaa" is a weekday, and Thai has letters of its own.
    private static final Pattern DATE_PART = Pattern.compile("[yd\u0E27\u0E14\u0E1B]|bb|aaa|^g*e+$");
    /** LibreOffice saves some truth values as 1 and 0 under a format that spells them, in the language of the sheet. */
    private static final Pattern TRUTH_VALUES =
            Pattern.compile("(\"(?:TRUE|WAHR|VRAI|VERO|VERDADERO|VERDADEIRO|WAAR)\");\\1;\"\\p{Lu}+\"");

    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final BigDecimal LARGEST_EXACT_WHOLE = BigDecimal.valueOf(1L << 53);
    private static final int LONGEST_NUMBER = 400;
    private static final int MOST_PLAIN_ZEROS = 20;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int DAYS_TO_YEAR_10000 = 2_957_004;
    // Excel counts a 29 February 1900, so its serial numbers run true only from the day after.
    private static final int FALSE_LEAP_DAY = 60;

    /** Returns a format that workbooks give by number alone. Those from 27 to 36 and from 50 on are Asian. */
    public static NumberFormat builtIn(int id) {
        Meaning meaning =
                switch (id) {
                    case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36 -> Meaning.DATE;
                    case 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81 -> Meaning.DATE;
                    case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Meaning.TIME;
                    case 22, 77 -> Meaning.TIMESTAMP;
                    case 46, 79 -> Meaning.DURATION;
                    default -> Meaning.NUMBER;
                };
        return new NumberFormat(meaning, null);
    }

    public static NumberFormat of(String code) {
        if (TRUTH_VALUES.matcher(code).matches()) {
            return new NumberFormat(Meaning.BOOLEAN, null);
        }
        String symbols =
                LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
        boolean time = symbols.contains("h") || symbols.contains("s");
        boolean date = DATE_PART.matcher(symbols).find() || (symbols.contains("m") && !time);
        Meaning meaning;
        if (ELAPSED.matcher(symbols).find()) {
            meaning = Meaning.DURATION;
        } else if (symbols.contains("#") || symbols.replaceAll("s[.,]0+", "").contains("0")) {
            meaning = Meaning.NUMBER;
        } else if (date) {
            meaning = time ? Meaning.TIMESTAMP : Meaning.DATE;
        } else {
            meaning = time ? Meaning.TIME : Meaning.NUMBER;
        }
        return new NumberFormat(meaning, meaning == Meaning.NUMBER ? CodeFormat.of(code) : null);
    }

    /** Returns whether it shows a date, a time or a duration. */
    public boolean isTemporal() {
        return meaning != Meaning.NUMBER && meaning != Meaning.BOOLEAN;
    }

    public SheetCell cell(int column, String stored, boolean from1904) {
        String number;
        try {
            number = rounded(stored);
        } catch (NumberFormatException notANumber) {
            return SheetCell.ofText(column, stored);
        }
        String shown = code != null && isWhole(number) ? code.show(number) : null;
        if (shown != null) {
            // The marks of a code such as 123.456 must not be taken for those of a number.
            return new SheetCell(column, isWhole(shown) ? ValueKind.TEXT : ValueKind.STRING, shown);
        }
        if (meaning == Meaning.BOOLEAN && (number.equals("0") || number.equals("1"))) {
            return SheetCell.ofBoolean(column, number.equals("1"));
        }
        if (isTemporal()) {
            double days = Double.parseDouble(stored);
            if (days >= 0 && days < DAYS_TO_YEAR_10000 + (from1904 ? 0 : 1462)) {
                return moment(column, Math.round(days * MILLIS_PER_DAY), from1904);
            }
        }
        return new SheetCell(column, ValueKind.NUMBER, number);
    }

    /**
     * Rounds to Excel's 15 digits: it stores 19.99 as 19.989999999999998. A longer whole number that is surely exact
     * keeps its digits, since other programs store identifiers so.
     */
    private static String rounded(String stored) {
        if (isWhole(stored) && (stored.length() == 1 || stored.charAt(0) != '0')) {
            return stored;
        }
        if (isShortFraction(stored)) {
            return stored;
        }
        if (stored.length() > LONGEST_NUMBER) {
            throw new NumberFormatException();
        }
        BigDecimal value = new BigDecimal(stored).stripTrailingZeros();
        boolean exact = value.scale() <= 0
                && (isWhole(stored.substring(1)) || value.abs().compareTo(LARGEST_EXACT_WHOLE) <= 0);
        if (!exact) {
            value = value.round(EXCEL_DIGITS).stripTrailingZeros();
        }
        boolean plain = value.scale() >= -MOST_PLAIN_ZEROS && value.scale() <= value.precision() + MOST_PLAIN_ZEROS;
        return plain ? value.toPlainString() : value.toString();
    }

    /** Returns whether it is a number such as 12.5, which has no spare zero and no more digits than Excel keeps. */
    private static boolean isShortFraction(String stored) {
        int length = stored.length();
        int point = stored.indexOf('.');
        if (point < 1 || point == length - 1 || length > EXCEL_DIGITS.getPrecision() + 1) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (i != point && (stored.charAt(i) < '0' || stored.charAt(i) > '9')) {
                return false;
            }
        }
        return stored.charAt(length - 1) != '0' && (point == 1 || stored.charAt(0) != '0');
    }

    private static boolean isWhole(String number) {
        for (int i = 0; i < number.length(); i++) {
            if (number.charAt(i) < '0' || number.charAt(i) > '9') {
                return false;
            }
        }
        return !number.isEmpty();
    }

    /** A part that the format hides, such as the time of day under a date format, is kept. */
    private SheetCell moment(int column, long millis, boolean from1904) {
        long days = millis / MILLIS_PER_DAY;
        if (meaning == Meaning.DURATION
                || (meaning == Meaning.TIME && days <= FALSE_LEAP_DAY)
                || (days == 0 && !from1904)) {
            return SheetCell.ofText(column, clock(millis));
        }
        long timeOfDay = millis % MILLIS_PER_DAY;
        if (days == FALSE_LEAP_DAY && !from1904) {
            return SheetCell.ofText(column, timeOfDay == 0 ? "1900-02-29" : "1900-02-29 " + clock(timeOfDay));
        }
        LocalDate dayZero =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < FALSE_LEAP_DAY ? 31 : 30);
        return cell(column, dayZero.plusDays(days).atStartOfDay().plusNanos(timeOfDay * 1_000_000));
    }

    /** Returns a date if the format shows nothing else and there is no time of day, and otherwise a timestamp. */
    public SheetCell cell(int column, LocalDateTime moment) {
        return meaning == Meaning.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? new SheetCell(column, ValueKind.DATE, moment.toLocalDate().toString())
                : new SheetCell(column, ValueKind.TIMESTAMP, isoText(moment));
    }

    /** Spells as {@code ISO_LOCAL_DATE_TIME} does, which is slow. Its text differs from the plain one only in seconds. */
    private static String isoText(LocalDateTime moment) {
        if (moment.getNano() != 0) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
        }
        return moment.getSecond() == 0 ? moment + ":00" : moment.toString();
    }

    private static String clock(long millis) {
        long seconds = millis / 1000;
        String whole = String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return millis % 1000 == 0 ? whole : whole + String.format(Locale.ROOT, ".%03d", millis % 1000);
    }
}
