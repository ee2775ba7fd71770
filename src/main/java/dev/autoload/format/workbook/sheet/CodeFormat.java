package dev.autoload.format.workbook.sheet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number format that pads whole numbers with zeros, such as {@code 00000} or {@code "INV-"0000}. People use these for
 * codes, so the text that the sheet shows is the value.
 */
final class CodeFormat {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|\\[[^]]*+]|[\\\\_*].|.", Pattern.DOTALL);
    private static final Pattern CONDITION = Pattern.compile("\\[([<>=]{1,2}) ?(-?\\d+(?:\\.\\d+)?)]");
    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^]-]*+).*");
    /** Outside quotes, these characters make a format a number's, a date's or a text's, and so not a code's. */
    private static final String NO_CODE = ".,%/?@EeYyMmDdHhSsGg";

    /** The part of a format between semicolons. */
    private static final class Section {
        /** Holds, for each digit, {@code 0} if it is always shown and {@code #} if not. */
        private final StringBuilder digits = new StringBuilder();
        /** Holds the text before each digit, and then the text after the last. */
        private final List<String> texts = new ArrayList<>(List.of(""));

        private String comparison = "";
        private BigDecimal bound = BigDecimal.ZERO;
        private boolean isCode = true;

        void add(String token) {
            switch (token.charAt(0)) {
                case '0', '#' -> {
                    digits.append(token);
                    texts.add("");
                }
                case '[' -> addBracket(token);
                case '"' -> addText(token.replace("\"", ""));
                case '\\' -> addText(token.substring(1));
                // These two only align the value in its cell.
                case '_', '*' -> {}
                default -> {
                    isCode &= !NO_CODE.contains(token);
                    addText(token);
                }
            }
        }

        private void addBracket(String token) {
            Matcher condition = CONDITION.matcher(token);
            Matcher currency = CURRENCY.matcher(token);
            if (condition.matches()) {
                comparison = condition.group(1);
                bound = new BigDecimal(condition.group(2));
            } else if (currency.matches()) {
                addText(currency.group(1));
            }
        }

        private void addText(String text) {
            isCode &= text.chars().noneMatch(c -> Character.getType(c) == Character.CURRENCY_SYMBOL);
            texts.set(digits.length(), texts.get(digits.length()) + text);
        }

        boolean pads() {
            int firstZero = digits.indexOf("0");
            return isCode && firstZero >= 0 && firstZero < digits.length() - 1;
        }

        boolean takes(String number) {
            return comparison.isEmpty()
                    || comparison.indexOf("<=>".charAt(Integer.signum(new BigDecimal(number).compareTo(bound)) + 1))
                            >= 0;
        }

        /** Returns the number as it is shown. The first placeholder takes all the digits that the others leave. */
        String show(String number) {
            StringBuilder shown = new StringBuilder(texts.get(0));
            int surplus = number.length() - digits.length();
            for (int place = 0; place < digits.length(); place++) {
                int index = place + surplus;
                if (index >= 0) {
                    shown.append(number, place == 0 ? 0 : index, index + 1);
                } else if (digits.charAt(place) == '0') {
                    shown.append('0');
                }
                shown.append(texts.get(place + 1));
            }
            return shown.toString().strip();
        }
    }

    private final List<Section> sections;

    private CodeFormat(List<Section> sections) {
        this.sections = sections;
    }

    /** Returns null for a format that pads nothing. */
    static @Nullable CodeFormat of(String code) {
        List<Section> sections = new ArrayList<>(List.of(new Section()));
        for (Matcher token = TOKEN.matcher(code); token.find(); ) {
            if (token.group().equals(";")) {
                sections.add(new Section());
            } else {
                sections.get(sections.size() - 1).add(token.group());
            }
        }
        return sections.stream().anyMatch(Section::pads) ? new CodeFormat(sections) : null;
    }

    /** Returns what the sheet shows for a whole number, or null if the format does not pad that number. */
    @Nullable
    String show(String number) {
        for (Section section : sections) {
            if (section.takes(number)) {
                return section.pads() ? section.show(number) : null;
            }
        }
        return null;
    }
}
