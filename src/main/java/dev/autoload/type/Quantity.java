package dev.autoload.type;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A number with a currency or a unit before or after it, such as {@code ($1,200.50)} or {@code 5 kg}.
 *
 * @param number its text without the unit, and with any sign as a leading minus
 * @param isEvident whether the unit could be nothing else, as the letter of {@code 12D} could
 */
public record Quantity(String unit, String number, boolean isEvident) {
    public static final String PERCENT = "%";

    private static final int LONGEST_BYTES = 64;
    private static final String GAPS = " \u00A0\u202F\u2009";
    private static final String MARKS = ".,'\u2019" + GAPS;
    private static final Set<String> CURRENCIES = wordsOf(
            "USD EUR GBP CHF JPY CAD AUD NZD CNY HKD SGD INR KRW SEK NOK DKK PLN CZK HUF RON BRL MXN ZAR AED ILS"
                    + " US$ A$ C$ CA$ AU$ NZ$ HK$ S$ R$ kr kr. zł Kč Ft lei Fr. Rs Rs.");
    /** The countries that put these first write a decimal point. */
    private static final Set<String> WITH_POINT = wordsOf("$ £ ¥ ₹ ₩ US$ A$ C$ CA$ AU$ NZ$ HK$ S$");

    private static final Set<String> MEASURES = wordsOf(
            "% kg mg µg lb lbs oz km cm mm µm nm mi ft yd ml mL cl dl gal ms sec min hr hrs kW MW GW Wh kWh MWh GWh"
                    + " kV mV mA mAh Hz kHz MHz GHz Pa hPa kPa bar psi kB KB MB GB TB KiB MiB GiB px dB rpm mph km/h m/s kcal kJ ppm ha m² m³ km² °C °F ° pcs");
    /** Without a space before them, these letters make codes such as 12D and shorthand such as 5m. */
    private static final Set<String> LETTERS = wordsOf("g t m l L s h V W");

    private static Set<String> wordsOf(String text) {
        return Set.of(text.split(" "));
    }

    /** Returns null unless the text has digits, and a unit on exactly one side of them. */
    public static @Nullable Quantity of(byte[] utf8, int start, int end) {
        if (end - start > LONGEST_BYTES) {
            return null;
        }
        String text = new String(utf8, start, end - start, StandardCharsets.UTF_8);
        int first = 0;
        while (first < text.length() && !isDigit(text, first)) {
            first++;
        }
        if (first == text.length()) {
            return null;
        }
        int last = first;
        while (isDigit(text, last)
                || (last < text.length() && MARKS.indexOf(text.charAt(last)) >= 0 && isDigit(text, last + 1))) {
            last++;
        }
        // The point of $.50 starts the number, and that of Rs.50 ends the unit.
        first -= first > 0
                        && ".,".indexOf(text.charAt(first - 1)) >= 0
                        && (first == 1 || !Character.isLetter(text.charAt(first - 2)))
                ? 1
                : 0;
        return of(text.substring(0, first), text.substring(first, last), text.substring(last));
    }

    private static @Nullable Quantity of(String before, String digits, String after) {
        String prefix = StringUtils.strip(before, GAPS + "(+-\u2212");
        String suffix = StringUtils.strip(after, GAPS + ")-");
        String signs = StringUtils.replaceChars(before + after, GAPS + prefix + suffix, "");
        boolean isNegative = signs.equals("()") || signs.equals("-") || signs.equals("\u2212");
        if (prefix.isEmpty() == suffix.isEmpty() || !(isNegative || signs.isEmpty() || signs.equals("+"))) {
            return null;
        }
        String unit = prefix + suffix;
        boolean isSpaced = !suffix.isEmpty() && GAPS.indexOf(after.charAt(0)) >= 0;
        // A dash between letters and digits, as in USD-100, joins the parts of a code.
        boolean isCode = !prefix.isEmpty()
                && Character.isLetter(prefix.charAt(prefix.length() - 1))
                && before.endsWith(prefix + "-");
        boolean isEvident = !isCode
                && (isCurrency(unit)
                        || (prefix.isEmpty() && (MEASURES.contains(unit) || (isSpaced && LETTERS.contains(unit)))));
        return new Quantity(unit, isNegative ? "-" + digits : digits, isEvident);
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    static boolean isCurrency(String unit) {
        return CURRENCIES.contains(unit)
                || (unit.length() == 1 && Character.getType(unit.charAt(0)) == Character.CURRENCY_SYMBOL);
    }

    boolean hasDecimalPoint() {
        return WITH_POINT.contains(unit);
    }
}
