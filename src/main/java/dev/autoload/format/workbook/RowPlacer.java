package dev.autoload.format.workbook;

import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Totals;
import dev.autoload.format.tabular.Verdicts.Verdict;
import dev.autoload.format.workbook.sheet.ExcelTable;
import dev.autoload.format.workbook.sheet.Formula.Summary;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies what a sheet states about itself to its rows, which it must be shown in order. Merged cells fill their rows,
 * a stated range or a declared table bounds the records, and totals rows and sum formulas mark totals.
 */
final class RowPlacer {
    private final SheetStructure structure;
    private final Table table;
    private final MergedCells merged;
    private final int from;
    private final int to;
    private long lastAppended = -1;
    private boolean afterTotal;

    RowPlacer(SheetLayout layout) {
        this.structure = layout.structure();
        this.table = layout.table();
        this.merged = new MergedCells(structure.merges(), table.leadingLines());
        this.from = layout.firstColumn();
        this.to = from + table.width();
    }

    /** Returns the row as a record or with the reason that it is none, or null if it is to be skipped. */
    @Nullable
    SheetRow place(SheetRow stored, boolean isLeading) {
        ExcelTable chosen = structure.chosen();
        if (isLeading) {
            boolean isOfOtherTable = stored.number() <= table.linesAbove()
                    && structure.tables().stream()
                            .anyMatch(other -> other.range().hasRow(stored.number()));
            return chosen != null && isOfOtherTable ? stored.excludedFor(ofOtherTable(chosen)) : null;
        }
        // Cells beside the table go first, or they would make a record of the lower part of a tall one.
        SheetRow own = inTable(stored);
        SheetRow row = own == null ? null : merged.fill(own);
        if (row == null) {
            return null;
        }
        ExcelTable declared = tableAt(row.number(), row.firstColumn());
        afterTotal = (declared != null && declared.isTotalsRow(row.number()))
                || summarisesRowsAbove(stored, Summary.TOTAL)
                || (summarisesRowsAbove(stored, Summary.STATISTIC)
                        && (afterTotal || Totals.namesStatistic(row.texts(from, to))));
        if (afterTotal) {
            return table.findsTotals() ? row.excludedFor(Verdict.TOTAL.problem()) : row;
        }
        if (chosen == null || (declared == null ? isAppended(row, chosen) : declared.isLike(chosen))) {
            return row;
        }
        return row.excludedFor(declared == null ? outside(row, chosen) : ofOtherTable(chosen));
    }

    private @Nullable SheetRow inTable(SheetRow row) {
        StatedRange range = structure.range();
        if (range != null) {
            return range.clip(row);
        }
        return structure.chosen() != null && (row.firstColumn() < from || row.endColumn() > to)
                ? row.within(from, to)
                : row;
    }

    /** Returns the row's cells beside the chosen table as rows to reject: those of other tables, and then the rest. */
    List<SheetRow> beside(SheetRow row) {
        ExcelTable chosen = structure.chosen();
        if (chosen == null || (row.firstColumn() >= from && row.endColumn() <= to)) {
            return List.of();
        }
        List<SheetCell> inTables = new ArrayList<>();
        List<SheetCell> loose = new ArrayList<>();
        // Loose cells are moved past the table's columns, so that a replay never takes them for a record.
        int shift = row.firstColumn() < from ? to : 0;
        for (SheetCell cell : row.cells()) {
            if (isBeside(cell) && tableAt(row.number(), cell.column()) != null) {
                inTables.add(cell);
            } else if (isBeside(cell)) {
                loose.add(new SheetCell(cell.column() + shift, cell.kind(), cell.text(), cell.formula()));
            }
        }
        return Stream.of(
                        new SheetRow(row.number(), inTables, ofOtherTable(chosen)),
                        new SheetRow(row.number(), loose, besideTable(chosen)))
                .filter(part -> !part.cells().isEmpty())
                .toList();
    }

    private boolean isBeside(SheetCell cell) {
        return cell.column() < from || cell.column() >= to;
    }

    private @Nullable ExcelTable tableAt(long row, int column) {
        for (ExcelTable declared : structure.tables()) {
            if (declared.range().holds(row, column)) {
                return declared;
            }
        }
        return null;
    }

    private boolean summarisesRowsAbove(SheetRow stored, Summary summary) {
        SheetRow own = stored.has(summary) ? stored.within(from, to) : null;
        return own != null && own.summarisesRowsAbove(summary);
    }

    /**
     * Returns whether the row continues the table below its range, and remembers it if so. Programs that add rows under
     * a table often leave its range as it was.
     */
    private boolean isAppended(SheetRow row, ExcelTable chosen) {
        boolean adjoins = row.number() == chosen.range().bottom() + 1 && !chosen.showsTotals();
        if (row.number() != lastAppended + 1 && !(adjoins && looksLikeRecord(row))) {
            return false;
        }
        lastAppended = row.number();
        return true;
    }

    private boolean looksLikeRecord(SheetRow row) {
        Row texts = row.texts(from, to);
        return !row.has(Summary.STATISTIC)
                && (table.kinds().typedCount() > 0 ? table.kinds().fits(texts) : texts.filled() >= table.leastFilled());
    }

    private static Problem besideTable(ExcelTable chosen) {
        return ErrorCode.ROW_OTHER_VALUE.problem("The cells are beside the Excel table "
                + chosen.range().name() + ". To load them, widen that table or move them to a sheet of their own.");
    }

    private static Problem ofOtherTable(ExcelTable chosen) {
        return ErrorCode.ROW_OTHER_HEADER.problem("The row is of another Excel table than "
                + chosen.range().name() + ". Move each table to a sheet of its own.");
    }

    /** Any row outside the table but a total or a lone text may be a record, so it counts as a bad row. */
    private Problem outside(SheetRow row, ExcelTable chosen) {
        Row texts = row.texts(from, to);
        boolean isNote = texts.filled() == 1 && table.mayBeFooter(texts);
        return new Problem(
                isNote || Totals.isLabelled(texts) ? ErrorCode.ROW_FOOTER : ErrorCode.ROW_OUTSIDE_TABLE,
                "The row is outside the Excel table " + chosen.range().name()
                        + ". If it is a record, extend that table or move the row to a sheet of its own.");
    }
}
