package dev.autoload.format.csv;

import dev.autoload.format.tabular.Row;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Separators of several characters, such as {@code ~|~}, which exports use so that values need no quotes. Only shapes
 * that no value ends or starts with count: {@code ,$} would take the sign off every price.
 */
final class LongSeparators {
    private static final Pattern SHAPES = Pattern.compile(String.join(
            "|",
            "([~^*#@$!%:])[|,;]\\1",
            "\\|[~^*#@$!%:,;]\\|",
            "<\\|>|\\[\\|]|\\{\\|}|\\^~\\^|~\\^~",
            "([~^@#$:])\\2\\2?",
            "[~^]\\||\\|[~^]|~\\^|\\^~"));
    private static final Pattern USUAL = Pattern.compile("[|,;]");
    private static final int MOST_TRIED = 4;

    private LongSeparators() {}

    /** Returns whether the cell starts or ends with what such a separator leaves when only its middle is split at. */
    static boolean mayBorder(String cell) {
        return "~^*#@$!%:>]}".indexOf(cell.charAt(0)) >= 0 || "~^".indexOf(cell.charAt(cell.length() - 1)) >= 0;
    }

    static boolean occursIn(String text) {
        return SHAPES.matcher(text).find();
    }

    /** Returns the few long separators that the text holds most often. */
    static List<String> in(String text) {
        List<String> found =
                SHAPES.matcher(text).results().map(MatchResult::group).toList();
        return found.stream()
                .distinct()
                .sorted(Comparator.comparingInt(shape -> -Collections.frequency(found, shape)))
                .limit(MOST_TRIED)
                .toList();
    }

    /**
     * Returns whether the separator wraps a usual one, and the table's first row shows that one nowhere else. In a file
     * of bars, {@code |~|} is a missing value, and then the header has a bar by itself. A bar between two signs, as in
     * {@code ~|~}, has no such reading, so there a title or a few rows may have one of their own.
     *
     * @param rows as the separator splits them
     */
    static boolean replacesUsual(String separator, List<Row> rows, int width) {
        Matcher wrapped = USUAL.matcher(separator);
        if (!wrapped.find()) {
            return false;
        }
        String usual = wrapped.group();
        boolean enclosesBar = separator.length() == 3 && separator.indexOf('|') == 1;
        List<Row> table = rows.stream()
                .dropWhile(
                        row -> row.size() == 1 && (enclosesBar || !row.cell(0).contains(usual)))
                .toList();
        Predicate<Row> lacksUsual = row -> row.cells().stream().noneMatch(cell -> cell.contains(usual));
        long whole = table.stream().filter(row -> row.size() == width).count();
        return width > 1
                && whole * 2 > table.size()
                && (lacksUsual.test(table.get(0))
                        || (enclosesBar && table.stream().filter(lacksUsual).count() * 2 >= table.size()));
    }
}
