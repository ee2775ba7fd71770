package dev.autoload.format.workbook.xls;

import dev.autoload.format.Limits;
import dev.autoload.format.workbook.sheet.RowBuilder;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetRow;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Gathers a sheet's cells into rows. Of a cell that is stored twice the later value counts, as it does in Excel. */
final class XlsSheet implements Sheet {
    private final IOSupplier<@Nullable StoredCell> cells;
    private final RowBuilder row;
    private final Map<Integer, StoredCell> byColumn = new TreeMap<>();
    private @Nullable StoredCell ahead;

    /** Takes cells that come from the top down. */
    XlsSheet(IOSupplier<@Nullable StoredCell> cells, Limits limits) throws IOException {
        this.cells = cells;
        this.row = new RowBuilder(limits);
        this.ahead = cells.get();
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
        SheetRow read = null;
        while (read == null && ahead != null) {
            read = readRow(ahead.row());
        }
        return read;
    }

    private @Nullable SheetRow readRow(int number) throws IOException {
        byColumn.clear();
        while (ahead != null && ahead.row() == number) {
            byColumn.put(ahead.cell().column(), ahead);
            ahead = cells.get();
        }
        row.start(number);
        for (StoredCell stored : byColumn.values()) {
            row.add(stored.cell());
            if (stored.doubtfulFormula() != null) {
                row.doubtZero(stored.cell().column(), stored.doubtfulFormula());
            }
        }
        return row.finish();
    }
}
