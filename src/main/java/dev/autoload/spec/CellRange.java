package dev.autoload.spec;

import dev.autoload.spec.setting.ValueParsers;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A block of a sheet's cells, as a spec states it. Rows count from 1 and include {@code bottom}; columns count from 0 and
 * exclude {@code to}.
 *
 * @param bottom {@link #OPEN} when the block runs to the end of the sheet
 */
public record CellRange(long top, long bottom, int from, int to, String text) implements Serializable {
    public static final long OPEN = Long.MAX_VALUE;

    private static final Pattern REFERENCE =
            Pattern.compile("\\$?([A-Z]{1,3})(?:\\$?(\\d{1,9}))?:\\$?([A-Z]{1,3})(?:\\$?(\\d{1,9}))?");

    static CellRange parse(String stated) {
        String text = stated.strip().toUpperCase(Locale.ROOT);
        Matcher cells = REFERENCE.matcher(text);
        if (!cells.matches()) {
            throw ValueParsers.expected("a block of cells, such as B4:H or B4:H20", stated);
        }
        CellRange range = new CellRange(
                cells.group(2) == null ? 1 : Long.parseLong(cells.group(2)),
                cells.group(4) == null ? OPEN : Long.parseLong(cells.group(4)),
                columnNumber(cells.group(1)) - 1,
                columnNumber(cells.group(3)),
                text);
        if (range.top < 1 || range.top > range.bottom || range.from >= range.to) {
            throw ValueParsers.expected("a block of cells from its top left to its bottom right", stated);
        }
        return range;
    }

    private static int columnNumber(String letters) {
        return letters.chars().reduce(0, (number, letter) -> number * 26 + letter - 'A' + 1);
    }

    @Override
    public String toString() {
        return text;
    }
}
