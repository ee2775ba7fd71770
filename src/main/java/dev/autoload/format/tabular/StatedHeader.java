package dev.autoload.format.tabular;

import dev.autoload.format.ReadOptions;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Finds the rows of a header whose height a spec states as {@code headerRows}. Blank rows inside it count. */
final class StatedHeader {
    private final List<Row> rows;
    private final int height;
    private final KnownNames known;
    private final String setting;

    /** Takes the sampled rows that are not blank. */
    StatedHeader(List<Row> rows, int height, KnownNames known, String origin) {
        this.rows = rows;
        this.height = height;
        this.known = known;
        this.setting = "`headerRows: " + height + "` (" + origin + ")";
    }

    /** Fails if the spec states both the header's rows and that there is no header. */
    static void check(ReadOptions options) {
        if (options.placement().headerRows() != null
                && Boolean.FALSE.equals(options.stated().withHeader())) {
            throw ErrorCode.SPEC_INVALID.exception(options.placement().headerRowsOrigin()
                    + ": `headerRows` contradicts `withHeader: false`. Remove one of them.");
        }
    }

    /**
     * Returns the index of the header's top row: the one that gives most of the table's known names, or else the first
     * below the titles. An upper row has few names, so it may have been taken for a title.
     *
     * @param isData tells by its index whether a row fits the types below it
     * @param hasTypes false for a table of nothing but text, in which no row shows itself to be data
     */
    int top(int belowTitles, IntPredicate isData, boolean hasTypes) {
        int top = belowTitles;
        while (top > 0 && belowTitles - top < height && adjoinsRowAbove(top)) {
            boolean reachesTooFar = heightAt(top) < height || isData.test(top + sizeAt(top) - 1);
            if (!reachesTooFar && (hasTypes || belowTitles - top == height - 1 || isPlainlyTitle(rows.get(top - 1)))) {
                break;
            }
            top--;
        }
        int mostKnown = knownAt(top);
        for (int other = 0; other < rows.size() && mostKnown < known.size(); other++) {
            int count = knownAt(other);
            if (count > mostKnown && count * 2 > known.size()) {
                mostKnown = count;
                top = other;
            }
        }
        return top;
    }

    private boolean adjoinsRowAbove(int index) {
        return rows.get(index).line() == rows.get(index - 1).lastLine() + 1;
    }

    private static boolean isPlainlyTitle(Row row) {
        return (row.filled() == 1 && row.firstFilled() == 0) || row.label().endsWith(":") || Table.isComment(row);
    }

    private int knownAt(int top) {
        return known.countIn(MergedHeader.names(rows.subList(top, top + sizeAt(top))));
    }

    /** Returns how many rows that are not blank the header has if it starts there. */
    int sizeAt(int top) {
        int end = top + 1;
        while (end < rows.size() && rowsFrom(top, end) <= height) {
            end++;
        }
        return end - top;
    }

    /** Returns the stated height, or less if the rows end before it. */
    private long heightAt(int top) {
        return top + sizeAt(top) < rows.size() ? height : rowsFrom(top, rows.size() - 1);
    }

    /** Counts the rows from one index to another, with the blank ones between them. */
    private long rowsFrom(int first, int last) {
        long count = 1;
        for (int index = first + 1; index <= last; index++) {
            count += rows.get(index).line() - rows.get(index - 1).lastLine();
        }
        return count;
    }

    /** Fails the file if it ends inside a header that starts there. */
    void checkFits(int top) {
        if (heightAt(top) < height) {
            throw ErrorCode.FILE_WRONG_TABLE.exception(setting + " asks for more rows than the table has: only "
                    + Words.count(heightAt(top), "row") + " from line "
                    + rows.get(top).line()
                    + " on. Lower it, or ask for the file to be sent again.");
        }
    }

    /** Returns a warning if the header's last row may be a record, which would then be lost in the names. */
    Optional<Notice> doubtAbout(int top, IntPredicate isData, boolean mayStartHigher) {
        int last = top + sizeAt(top) - 1;
        if (last == top
                || (known.size() > 0
                        && knownAt(top)
                                >= MergedHeader.names(rows.subList(top, last + 1))
                                        .size())) {
            return Optional.empty();
        }
        String joined = "Line " + rows.get(last).line() + " was joined into the header, as " + setting + " says";
        if (isData.test(last)) {
            return Optional.of(Notice.warning(joined + ", though it looks like data. If it is, lower `headerRows`."));
        }
        return mayStartHigher && top > 0 && adjoinsRowAbove(top)
                ? Optional.of(Notice.warning(
                        joined + ", and line " + rows.get(top - 1).line()
                                + " was taken for a title. If the header starts there, set `skipLines: "
                                + (rows.get(top - 1).line() - 1) + "`."))
                : Optional.empty();
    }
}
