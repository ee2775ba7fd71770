package dev.autoload.format.tabular;

import dev.autoload.format.RecordReader.Remark;
import dev.autoload.problem.Notice;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds what a reader skipped or found odd: each kind once, with its first line, so that memory stays bounded. */
public final class Remarks {
    /** The kinds of row that are neither loaded nor rejected. */
    public enum Skip {
        EMPTY("empty row", ""),
        REPEATED_HEADER("repeated header line", ""),
        STATED("row", ", as `skipRows` says");

        private final String noun;
        private final String reason;

        Skip(String noun, String reason) {
            this.noun = noun;
            this.reason = reason;
        }
    }

    private static final Notice TOTAL = Notice.warning(
            "The row has the label of a total, but its numbers are not the sums of"
                    + " the rows above, so it was loaded as data. If it is a total, leave it out with the table's `filter`.");

    private final Map<Skip, Tally> skips = new EnumMap<>(Skip.class);
    private final Map<Notice, Long> firstLines = new LinkedHashMap<>();

    private static final class Tally {
        private final long firstLine;
        private long rows;

        Tally(long firstLine) {
            this.firstLine = firstLine;
        }
    }

    public void skipped(Skip why, long line, long rows) {
        skips.computeIfAbsent(why, unused -> new Tally(line)).rows += rows;
    }

    public void add(long line, Notice notice) {
        firstLines.putIfAbsent(notice, line);
    }

    /** Warns when a loaded row calls itself a total. Amid the data, a full row may be about a firm of that name. */
    public void checkForTotal(Table table, Row row, boolean underTheData) {
        Totals.Label label = table.findsTotals() ? Totals.labelOf(row) : null;
        if (label != null && (underTheData || label.isExplicit() || row.filled() < table.leastFilled())) {
            add(row.line(), TOTAL);
        }
    }

    public List<Remark> list() {
        List<Remark> remarks = new ArrayList<>();
        skips.forEach((why, tally) -> remarks.add(Remark.skipped(tally.firstLine, tally.rows, why.noun, why.reason)));
        firstLines.forEach((notice, line) -> remarks.add(new Remark(line, notice)));
        return remarks;
    }
}
