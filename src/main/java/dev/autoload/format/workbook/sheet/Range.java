package dev.autoload.format.workbook.sheet;

import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A block of cells. Rows count from 1 and include {@code bottom}; columns count from 0 and exclude {@code to}. */
public record Range(long top, long bottom, int from, int to) implements Serializable {
    public static final int MOST_COLUMNS = 16_384;

    private static final int LETTERS = 26;
    private static final String CELL = "\\$?([A-Za-z]{1,3})\\$?(\\d{1,9})";
    private static final Pattern REFERENCE = Pattern.compile(CELL + "(?::" + CELL + ")?");

    /** Parses a reference such as {@code B2} or {@code $A$1:C5}. Returns null for any other text. */
    public static @Nullable Range parse(String reference) {
        Matcher found = REFERENCE.matcher(reference);
        if (!found.matches()) {
            return null;
        }
        int last = found.group(3) == null ? 1 : 3;
        Range range = new Range(
                Long.parseLong(found.group(2)),
                Long.parseLong(found.group(last + 1)),
                columnNumber(found.group(1)) - 1,
                columnNumber(found.group(last)));
        return range.top > 0 && range.top <= range.bottom && range.from < range.to ? range : null;
    }

    /** Returns the number of the letters that start a reference: 1 for A, and 0 if there are none. */
    public static int columnNumber(String reference) {
        int number = 0;
        for (int i = 0; i < reference.length() && reference.charAt(i) > '9' && number <= MOST_COLUMNS; i++) {
            number = number * LETTERS + (reference.charAt(i) & 0x1F);
        }
        return number;
    }

    /** Returns a cell's reference, such as {@code B2}. */
    public static String nameOf(long row, int column) {
        return lettersOf(column) + row;
    }

    /** Returns a column's name, such as {@code B}. */
    public static String lettersOf(int column) {
        StringBuilder letters = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / LETTERS - 1) {
            letters.append((char) ('A' + rest % LETTERS));
        }
        return letters.reverse().toString();
    }

    public String name() {
        return nameOf(top, from) + ":" + nameOf(bottom, to - 1);
    }

    /** Returns the smallest range that holds both. */
    public Range union(Range other) {
        return new Range(
                Math.min(top, other.top),
                Math.max(bottom, other.bottom),
                Math.min(from, other.from),
                Math.max(to, other.to));
    }

    public long height() {
        return bottom - top + 1;
    }

    public int width() {
        return to - from;
    }

    public long area() {
        return height() * width();
    }

    public boolean hasRow(long row) {
        return row >= top && row <= bottom;
    }

    public boolean holds(long row, int column) {
        return hasRow(row) && column >= from && column < to;
    }
}
