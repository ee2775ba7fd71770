package dev.autoload.format.xlsx;

import dev.autoload.type.ValueKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a cell's format says its number means: a workbook stores dates, times and padded codes as plain numbers.
 *
 * @param mask for a code, its zeros and the marks between them
 */
record NumberFormat(Meaning meaning, String mask) {
    enum Meaning {
        NUMBER,
        CODE,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    static final NumberFormat GENERAL = new NumberFormat(Meaning.NUMBER, "");

    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]+])[^]]*+]|general|am/pm|a/p");
    private static final Pattern ELAPSED = Pattern.compile("\\[[hms]+]");
    private static final Pattern CODE = Pattern.compile("0[-0 ]*0");
    private static final int EXACT_DIGITS = 15;
    private static final int MOST_DIGITS = 17;
    private static final int LONGEST_NUMBER = 400;
    private static final int MOST_PLAIN_ZEROS = 20;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int DAYS_TO_YEAR_10000 = 2_957_004;
    // Excel counts a 29 February 1900, so its serial numbers run true only from the day after.
    private static final int FALSE_LEAP_DAY = 60;

    static NumberFormat builtIn(int id) {
        Meaning meaning =
                switch (id) {
                    case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 ->
                        Meaning.DATE;
                    case 18, 19, 20, 21, 32, 33, 45, 47 -> Meaning.TIME;
                    case 22 -> Meaning.TIMESTAMP;
                    case 46 -> Meaning.DURATION;
                    default -> Meaning.NUMBER;
                };
        return new NumberFormat(meaning, "");
    }

    static NumberFormat of(String code) {
        String mask = code.replace("\\", "").replace("\"", "");
        if (CODE.matcher(mask).matches()) {
            return new NumberFormat(Meaning.CODE, mask);
        }
        String symbols =
                LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
        boolean time = symbols.contains("h") || symbols.contains("s");
        boolean date = symbols.contains("y") || symbols.contains("d") || (symbols.contains("m") && !time);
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
        return new NumberFormat(meaning, "");
    }

    Cell cell(int column, String stored, boolean from1904) {
        String number;
        try {
            number = shortest(stored);
        } catch (NumberFormatException notANumber) {
            return Cell.ofText(column, stored);
        }
        if (meaning == Meaning.CODE && isWhole(number)) {
            return Cell.ofText(column, padded(number));
        }
        if (meaning != Meaning.NUMBER && meaning != Meaning.CODE) {
            double days = Double.parseDouble(stored);
            if (days >= 0 && days < DAYS_TO_YEAR_10000 + (from1904 ? 0 : 1462)) {
                return moment(column, Math.round(days * MILLIS_PER_DAY), from1904);
            }
        }
        return new Cell(column, ValueKind.NUMBER, number);
    }

    /** Excel writes 1.1 as 1.1000000000000001; this is the same double in the fewest digits. */
    private static String shortest(String stored) {
        if (isWhole(stored) && (stored.length() == 1 || stored.charAt(0) != '0')) {
            return stored;
        }
        if (stored.length() > LONGEST_NUMBER) {
            throw new NumberFormatException();
        }
        BigDecimal value = new BigDecimal(stored).stripTrailingZeros();
        if (value.precision() > EXACT_DIGITS && value.precision() <= MOST_DIGITS) {
            double exact = Double.parseDouble(stored);
            for (int digits = EXACT_DIGITS; digits < value.precision(); digits++) {
                BigDecimal rounded = value.round(new MathContext(digits));
                if (value.scale() > 0 && Double.parseDouble(rounded.toString()) == exact) {
                    value = rounded.stripTrailingZeros();
                }
            }
        }
        boolean plain = value.scale() >= -MOST_PLAIN_ZEROS && value.scale() <= value.precision() + MOST_PLAIN_ZEROS;
        return plain ? value.toPlainString() : value.toString();
    }

    private static boolean isWhole(String number) {
        for (int i = 0; i < number.length(); i++) {
            if (number.charAt(i) < '0' || number.charAt(i) > '9') {
                return false;
            }
        }
        return !number.isEmpty();
    }

    private String padded(String digits) {
        char[] shown = mask.toCharArray();
        int left = digits.length();
        for (int i = shown.length - 1; i >= 0 && left > 0; i--) {
            shown[i] = shown[i] == '0' ? digits.charAt(--left) : shown[i];
        }
        return digits.substring(0, left) + new String(shown);
    }

    /** A part that the format hides, such as the time of day under a date format, is kept. */
    private Cell moment(int column, long millis, boolean from1904) {
        long days = millis / MILLIS_PER_DAY;
        if (meaning == Meaning.DURATION
                || (meaning == Meaning.TIME && days <= FALSE_LEAP_DAY)
                || (days == 0 && !from1904)) {
            return Cell.ofText(column, clock(millis));
        }
        long timeOfDay = millis % MILLIS_PER_DAY;
        if (days == FALSE_LEAP_DAY && !from1904) {
            return Cell.ofText(column, timeOfDay == 0 ? "1900-02-29" : "1900-02-29 " + clock(timeOfDay));
        }
        LocalDate dayZero =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < FALSE_LEAP_DAY ? 31 : 30);
        LocalDate date = dayZero.plusDays(days);
        if (meaning == Meaning.DATE && timeOfDay == 0) {
            return new Cell(column, ValueKind.DATE, date.toString());
        }
        LocalDateTime moment = date.atStartOfDay().plusNanos(timeOfDay * 1_000_000);
        return new Cell(column, ValueKind.TIMESTAMP, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment));
    }

    private static String clock(long millis) {
        long seconds = millis / 1000;
        String whole = String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return millis % 1000 == 0 ? whole : whole + String.format(Locale.ROOT, ".%03d", millis % 1000);
    }
}
