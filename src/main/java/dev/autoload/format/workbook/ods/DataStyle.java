package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A number format of OpenDocument, put into Excel's notation as far as {@link NumberFormat} needs it.
 *
 * @param code the format of the values that meet none of the conditions
 */
record DataStyle(String code, List<Condition> conditions) {
    static final Set<String> ELEMENTS = Set.of(
            "number-style",
            "currency-style",
            "percentage-style",
            "date-style",
            "time-style",
            "boolean-style",
            "text-style");

    private static final int MOST_DIGITS = 255;
    private static final int MOST_PARTS = 255;

    /** Names the style of the values that pass a comparison, such as {@code >=0}. */
    record Condition(String comparison, String style) {}

    /** Reads the style that the part has just started. */
    static DataStyle read(XmlPart part) throws IOException {
        StringBuilder code = new StringBuilder(part.isCleared("truncate-on-overflow") ? "[h]" : "");
        // A decimal point keeps a padded percentage or price from being taken for a code.
        code.append(part.name().equals("percentage-style") || part.name().equals("currency-style") ? "#." : "");
        List<Condition> conditions = new ArrayList<>();
        int style = part.depth();
        for (int parts = 0; parts < MOST_PARTS && part.nextChildOf(style); parts++) {
            switch (part.name()) {
                case "number" -> code.append(digits(part));
                case "scientific-number", "fraction" -> code.append("0.0");
                case "text" -> code.append(literal(part.text()));
                case "text-content" -> code.append('@');
                case "year", "month", "day", "day-of-week", "era", "quarter", "week-of-year" -> code.append('d');
                case "hours", "minutes", "seconds" -> code.append('h');
                case "map" -> {
                    String comparison =
                            part.attribute("condition").replace("value()", "").replace("!=", "<>");
                    conditions.add(new Condition(comparison.strip(), part.attribute("apply-style-name")));
                }
                default -> {}
            }
        }
        return new DataStyle(code.toString(), List.copyOf(conditions));
    }

    /** Spells the placeholders of a number, with the texts that stand between its digits. */
    private static String digits(XmlPart part) throws IOException {
        int padded = count(part, "min-integer-digits");
        String marks = (part.isSet("grouping") ? "," : "") + (count(part, "decimal-places") > 0 ? "." : "");
        NavigableMap<Integer, String> textsByDigitsAfter = new TreeMap<>();
        int number = part.depth();
        while (part.nextChildOf(number)) {
            if (part.name().equals("embedded-text")) {
                textsByDigitsAfter.put(count(part, "position"), literal(part.text()));
            }
        }
        StringBuilder code = new StringBuilder();
        int places = Math.max(padded, textsByDigitsAfter.isEmpty() ? 1 : textsByDigitsAfter.lastKey() + 1);
        for (int after = places - 1; after >= 0; after--) {
            code.append(after < padded ? '0' : '#').append(textsByDigitsAfter.getOrDefault(after, ""));
        }
        return code + marks;
    }

    private static int count(XmlPart part, String attribute) {
        return Math.max(0, Math.min(MOST_DIGITS, NumberUtils.toInt(part.attribute(attribute))));
    }

    private static String literal(String text) {
        return '"' + text.replace("\"", "\"\\\"\"") + '"';
    }

    /** Returns the whole format: a section for each condition, and then this style's own. */
    String codeWith(Map<String, DataStyle> styles) {
        StringBuilder sections = new StringBuilder();
        for (Condition condition : conditions) {
            DataStyle applied = styles.get(condition.style());
            if (applied != null) {
                sections.append('[')
                        .append(condition.comparison())
                        .append(']')
                        .append(applied.code())
                        .append(';');
            }
        }
        return sections + code;
    }
}
