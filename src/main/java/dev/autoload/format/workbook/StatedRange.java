package dev.autoload.format.workbook;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.CellRange;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The block of cells in which a spec says that a sheet's table is.
 *
 * @param origin the file and line that state it
 */
record StatedRange(CellRange cells, String origin) implements Serializable {
    /** Returns null if the spec states no range. */
    static @Nullable StatedRange of(ReadOptions options) {
        CellRange cells = options.placement().range();
        return cells == null ? null : new StatedRange(cells, options.placement().rangeOrigin());
    }

    /** Returns the part of the row in the range, or null if it has no value there. */
    @Nullable
    SheetRow clip(SheetRow row) {
        return row.number() < cells.top() || row.number() > cells.bottom() ? null : inColumns(row);
    }

    /** Returns the part of the row in the range's columns, or null if it has no value there. */
    @Nullable
    SheetRow inColumns(SheetRow row) {
        return row.firstColumn() >= cells.from() && row.endColumn() <= cells.to()
                ? row
                : row.within(cells.from(), cells.to());
    }

    /** Returns a sheet that has only the cells in the range. */
    Sheet clip(Sheet sheet) {
        return () -> {
            for (SheetRow row = sheet.next(); row != null && row.number() <= cells.bottom(); row = sheet.next()) {
                SheetRow inside = clip(row);
                if (inside != null) {
                    return inside;
                }
            }
            return null;
        };
    }

    /** Reads the whole sheet, and returns the error that says where its values are instead. */
    AutoloadException holdsNothingOf(Sheet sheet, String name) throws IOException {
        Range used = null;
        for (SheetRow row = sheet.next(); row != null; row = sheet.next()) {
            Range own = new Range(row.number(), row.number(), row.firstColumn(), row.endColumn());
            used = used == null ? own : used.union(own);
        }
        return ErrorCode.FILE_WRONG_TABLE.exception(origin + ": The range " + cells + " holds nothing on the sheet '"
                + name + "', " + (used == null ? "which is empty" : "whose values are in " + used.name())
                + ". Correct `range`, or ask for the file to be sent again.");
    }

    /** Returns the words for the range in a message. */
    String name() {
        return "the range " + cells + " (" + origin + ")";
    }
}
