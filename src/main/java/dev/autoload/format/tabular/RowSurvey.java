package dev.autoload.format.tabular;

import dev.autoload.format.tabular.Verdicts.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Goes through all the rows under a header, for what no row shows by itself: totals, trailers, and other tables. A
 * reader needs it only once it meets one of the {@link Suspects}, and it judges no other row but those of another
 * table.
 */
public final class RowSurvey {
    private static final long NOWHERE = -1;

    private record Located(long position, Row row, Suspects.Place place) {}

    private final Table table;
    private final Suspects suspects;
    private final TotalFinder totals;
    private final NavigableMap<Long, Verdict> verdicts = new TreeMap<>();
    private final NavigableMap<Long, Long> otherTables = new TreeMap<>();

    /** Holds the rows that are trailers unless a row of data follows them. */
    private final List<Located> trailers = new ArrayList<>();

    /** Holds a row that may be a header, until the next row decides it. */
    private @Nullable Located header;

    private long titlePosition = NOWHERE;
    private long otherTableStart = NOWHERE;
    private long rowsWithoutNumbers;
    private boolean hasRows;
    private boolean afterGap;
    private boolean headerAfterGap;

    public RowSurvey(Table table) {
        this.table = table;
        this.suspects = new Suspects(table);
        this.totals = new TotalFinder(table.width());
    }

    /** Adds the next row. Blank rows must be added too. */
    public void add(long position, Row row, Suspects.Place place) {
        if (header != null && !row.isBlank() && !row.isRule()) {
            judgeHeader(header, row);
        }
        if (row.isBlank() || header != null) {
            afterGap = true;
            totals.addBreak();
        } else if (table.repeatsHeader(row)) {
            endOtherTable(position);
            totals.addBreak();
        } else if (otherTableStart == NOWHERE) {
            addOwn(new Located(position, row, place));
        }
    }

    /** Adds a row whose cells cannot be read, and that the sender has counted all the same. */
    public void addUnreadable() {
        rowsWithoutNumbers++;
    }

    /** Adds a total that the reader rejects by itself, such as a row of sum formulas. It closes the rows above it. */
    public void addKnownTotal() {
        totals.addKnownTotal();
    }

    private void addOwn(Located located) {
        SecondHeaders headers = suspects.headers();
        boolean standsApart = afterGap || titlePosition != NOWHERE;
        boolean mayBeHeader = headers.mayBe(located.row()) || (standsApart && headers.isOnlyNames(located.row()));
        // Right under the header, other names are more likely its translation than another table's.
        if (mayBeHeader && (hasRows || headers.sharesMostNames(located.row()))) {
            header = located;
            headerAfterGap = standsApart;
        } else {
            titlePosition = afterGap && suspects.mayBeTitle(located.row()) ? located.position() : NOWHERE;
            addBelowHeader(located);
        }
        afterGap = false;
        hasRows = true;
    }

    private void judgeHeader(Located located, @Nullable Row next) {
        header = null;
        if (suspects.headers().is(located.row(), headerAfterGap, next)) {
            otherTableStart = titlePosition == NOWHERE ? located.position() : titlePosition;
        } else {
            addBelowHeader(located);
        }
        titlePosition = NOWHERE;
    }

    private void endOtherTable(long position) {
        if (otherTableStart != NOWHERE) {
            otherTables.put(otherTableStart, position);
            otherTableStart = NOWHERE;
        }
    }

    private void addBelowHeader(Located located) {
        Row row = located.row();
        if (suspects.isRule(row)) {
            verdicts.put(located.position(), Verdict.RULE);
            return;
        }
        if (!table.findsTotals()) {
            return;
        }
        Verdict trailer = located.place() == Suspects.Place.NEAR_END && Trailers.mayBe(table, row)
                ? Trailers.judge(table, row, totals.sums(), totals.matchCount() + rowsWithoutNumbers)
                : null;
        if (trailer != null) {
            verdicts.put(located.position(), trailer);
            trailers.add(located);
        } else if (!row.hasTypedCell() && table.mayBeFooter(row)) {
            rowsWithoutNumbers++;
            totals.addBreak();
        } else if (!trailers.isEmpty() && Totals.labelOf(row) != null) {
            addToTotals(located);
        } else {
            for (Located early : trailers) {
                verdicts.remove(early.position());
                addToTotals(early);
            }
            trailers.clear();
            addToTotals(located);
        }
    }

    private void addToTotals(Located located) {
        Totals.Label label = Totals.labelOf(located.row());
        if (label != null && label.group().isEmpty() && table.kinds().isTyped(label.column())) {
            // The word is no value of that column, whatever the row adds up to.
            verdicts.put(located.position(), Verdict.TOTAL);
            totals.addKnownTotal();
        } else if (label != null || suspects.lacksLabel(located.row(), located.place())) {
            totals.addCandidate(located.position(), located.row(), label);
        } else if (Totals.namesStatistic(located.row())
                && (totals.endsWithTotal() || located.place() == Suspects.Place.NEAR_END)) {
            totals.addStatistic(located.position(), located.row());
        } else {
            totals.addData(located.row());
        }
    }

    /** Returns the verdicts. Call it after the last row has been added. */
    public Verdicts finish() {
        if (header != null) {
            judgeHeader(header, null);
        }
        endOtherTable(Long.MAX_VALUE);
        totals.finish().forEach(position -> verdicts.put(position, Verdict.TOTAL));
        return new Verdicts(verdicts, otherTables);
    }
}
