package dev.autoload.format.workbook.xls;

import dev.autoload.format.workbook.sheet.SheetCell;
import org.jspecify.annotations.Nullable;

/**
 * A cell with the number of its row, counted from 1.
 *
 * @param doubtfulFormula the cell's formula, if its zero may only stand in for the result
 */
record StoredCell(int row, SheetCell cell, @Nullable String doubtfulFormula) {
    StoredCell(int row, SheetCell cell) {
        this(row, cell, null);
    }
}
