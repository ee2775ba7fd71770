package dev.autoload.format.workbook;

import dev.autoload.format.workbook.sheet.Calculation;
import dev.autoload.format.workbook.sheet.Formula;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** Fails a sheet that would load a formula that was never calculated. Titles and rejected totals do not count. */
final class FormulaCheck {
    private final Calculation calculation;
    private final BitSet columnsWithResults = new BitSet();
    private final Map<Integer, Long> firstDoubtfulRows = new LinkedHashMap<>();

    FormulaCheck(Calculation calculation) {
        this.calculation = calculation;
    }

    /** Checks a row of the header or the data. */
    void add(SheetRow row) {
        for (SheetCell cell : row.cells()) {
            Formula formula = cell.formula();
            if (formula == null) {
                continue;
            }
            if (formula.result() == Formula.Result.MISSING) {
                throw uncalculated(row.number(), cell.column());
            }
            if (formula.result() == Formula.Result.DOUBTFUL_ZERO) {
                firstDoubtfulRows.putIfAbsent(cell.column(), row.number());
            } else if (!cell.isZero()) {
                columnsWithResults.set(cell.column());
            }
        }
    }

    /** Fails the sheet for a doubtful zero, unless other results show that formulas like it were calculated. */
    void finish() {
        firstDoubtfulRows.forEach((column, row) -> {
            boolean calculated =
                    switch (calculation) {
                        case DONE, DEFERRED -> !columnsWithResults.isEmpty();
                        case DEFERRED_BY_FORMULA -> columnsWithResults.get(column);
                        case TEXT_AS_ZERO -> false;
                    };
            if (!calculated) {
                throw uncalculated(row, column);
            }
        });
    }

    private static AutoloadException uncalculated(long row, int column) {
        return ErrorCode.FILE_UNREADABLE.exception(
                "The formula in " + Range.nameOf(row, column) + " was never calculated, so the file does not hold its"
                        + " result. Open the workbook in a spreadsheet program and save it (if it is .xls, as .xlsx),"
                        + " or have its program write values.");
    }
}
