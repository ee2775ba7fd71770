package dev.autoload.format.workbook.xls;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives from the top down the cells of a sheet that a library wrote in another order, such as column by column. The
 * sheet is read once for each band of rows, so that memory stays bounded.
 */
final class SortedCells {
    private static final int BAND_ROWS = 2_048;

    private final IOSupplier<CellRecords> passes;
    private final int rows;
    private int rowsRead;
    private Iterator<StoredCell> band = Collections.emptyIterator();

    SortedCells(IOSupplier<CellRecords> passes, int rows) {
        this.passes = passes;
        this.rows = rows;
    }

    /** Returns null after the last cell. The cells of one row keep their stored order. */
    @Nullable
    StoredCell next() throws IOException {
        while (!band.hasNext() && rowsRead < rows) {
            List<StoredCell> cells = new ArrayList<>();
            CellRecords pass = passes.get();
            for (StoredCell cell = pass.next(); cell != null; cell = pass.next()) {
                if (cell.row() > rowsRead && cell.row() <= rowsRead + BAND_ROWS) {
                    cells.add(cell);
                }
            }
            cells.sort(Comparator.comparingInt(StoredCell::row));
            band = cells.iterator();
            rowsRead += BAND_ROWS;
        }
        return band.hasNext() ? band.next() : null;
    }
}
