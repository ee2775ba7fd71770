package dev.autoload.format.workbook;

import dev.autoload.format.tabular.Remarks;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Totals;
import dev.autoload.format.workbook.sheet.Formula.Summary;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.CellRange;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the cells outside a stated range, so that none is left out in silence. It must be shown all of a sheet's
 * rows in order. Records that go on below the range are rejected, a record just above it and named columns beside it
 * get a warning, and all other cells a note.
 */
final class RangeSurroundings {
    private final StatedRange range;
    private final CellRange bounds;
    private final Table table;
    private final int from;
    private final int to;

    /** Holds the texts beside the header, or beside the first row of a table without one, by column. */
    private final Map<Integer, String> namesBeside = new HashMap<>();

    private final BitSet filledColumnsBeside = new BitSet();
    private long firstRow;
    private long lastAdjoining;
    private boolean hasRecordAbove;
    private long leftOut;
    private long firstLeftOutRow;
    private int firstLeftOutColumn;

    RangeSurroundings(StatedRange range, Table table, int firstColumn) {
        this.range = range;
        this.bounds = range.cells();
        this.table = table;
        this.from = firstColumn;
        this.to = firstColumn + table.width();
        this.lastAdjoining = bounds.bottom();
    }

    /** Takes note of the row's cells outside the range. Returns those that are to be rejected as a record, if any. */
    @Nullable
    SheetRow add(SheetRow row) {
        SheetRow own = range.inColumns(row);
        boolean isInside = row.number() >= bounds.top() && row.number() <= bounds.bottom();
        boolean continues = false;
        if (own != null && row.number() == bounds.top() - 1) {
            hasRecordAbove = table.kinds().fits(own.texts(from, to)) && looksLikeRecord(own);
        } else if (own != null && row.number() - 1 == lastAdjoining) {
            lastAdjoining = row.number();
            continues = looksLikeRecord(own);
        }
        firstRow = firstRow == 0 && isInside && own != null ? row.number() : firstRow;
        for (SheetCell cell : row.cells()) {
            boolean isBeside = cell.column() < bounds.from() || cell.column() >= bounds.to();
            if (isBeside || !(isInside || continues)) {
                leaveOut(row.number(), cell);
            }
            if (isBeside && isInside && firstRow > 0) {
                addBeside(row.number(), cell);
            }
        }
        return own != null && continues ? own.excludedFor(belowRange()) : null;
    }

    /** One value of the right type is enough, since a record with a bad value is a record too. */
    private boolean looksLikeRecord(SheetRow row) {
        Row texts = row.texts(from, to);
        if (row.summarisesRowsAbove(Summary.TOTAL)
                || row.summarisesRowsAbove(Summary.STATISTIC)
                || Totals.isLabelled(texts)) {
            return false;
        }
        return table.kinds().matches(texts) > 0 || texts.filled() >= table.leastFilled() || !table.mayBeFooter(texts);
    }

    private void leaveOut(long row, SheetCell cell) {
        if (leftOut++ == 0) {
            firstLeftOutRow = row;
            firstLeftOutColumn = cell.column();
        }
    }

    private void addBeside(long row, SheetCell cell) {
        if (row <= Math.max(table.leadingLines(), firstRow)) {
            namesBeside.put(cell.column(), cell.text());
        } else {
            filledColumnsBeside.set(cell.column());
        }
    }

    private Problem belowRange() {
        return ErrorCode.ROW_OUTSIDE_TABLE.problem("The row goes on from the table below " + range.name()
                + ". If it is a record, leave the last row out of `range`, which then runs to the end of the sheet.");
    }

    /** Adds what was left out to the remarks, after the last row. */
    void report(Remarks remarks) {
        if (leftOut > 0) {
            remarks.add(
                    firstLeftOutRow,
                    Notice.note("Left out " + Words.count(leftOut, "cell") + " outside " + range.name()
                            + ", the first in " + Range.nameOf(firstLeftOutRow, firstLeftOutColumn) + "."));
        }
        if (hasRecordAbove) {
            remarks.add(
                    bounds.top() - 1,
                    Notice.warning(
                            "The row just above " + range.name()
                                    + " looks like a record, and was not loaded. If the table starts higher, correct `range`."));
        }
        for (int column : new int[] {bounds.from() - 1, bounds.to()}) {
            String name = namesBeside.get(column);
            if (name != null && filledColumnsBeside.get(column)) {
                remarks.add(
                        firstRow,
                        Notice.warning("Column " + Range.lettersOf(column)
                                + (table.hasHeader() ? " ('" + name + "')" : "") + " adjoins " + range.name()
                                + " and has values, which were not loaded. To load them, widen `range`."));
            }
        }
    }
}
