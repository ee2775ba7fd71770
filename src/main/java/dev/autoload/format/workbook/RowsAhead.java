package dev.autoload.format.workbook;

import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.io.ReadAhead;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives a sheet's rows, and parses all but the first of them on a second thread. That thread has the workbook to itself
 * until the last row is given or this is closed.
 */
final class RowsAhead implements AutoCloseable {
    /** A short sheet is not worth a thread. */
    private static final int ROWS_READ_DIRECTLY = 1_000;

    private static final int BATCHES_AHEAD = 8;
    private static final int BATCH_BYTES = 1 << 18;
    private static final int BYTES_PER_CELL = 80;

    /** @param failure what the sheet threw after these rows */
    private record Batch(
            List<SheetRow> rows,
            long storedBytesRead,
            @Nullable Exception failure) {}

    private final Workbook workbook;
    private final Sheet sheet;
    private int rowsReadDirectly;
    private @Nullable ReadAhead<Batch> ahead;
    private Batch batch = new Batch(List.of(), 0, null);
    private Iterator<SheetRow> rows = Collections.emptyIterator();
    /** Only the second thread uses this. */
    private boolean sheetHasEnded;

    RowsAhead(Workbook workbook, Sheet sheet) {
        this.workbook = workbook;
        this.sheet = sheet;
    }

    /** Returns and throws what {@link Sheet#next} does, in the same order. */
    @Nullable
    SheetRow next() throws IOException {
        if (rowsReadDirectly < ROWS_READ_DIRECTLY) {
            rowsReadDirectly++;
            return sheet.next();
        }
        if (ahead == null) {
            batch = new Batch(List.of(), workbook.storedBytesRead(), null);
            ahead = ReadAhead.start("sheet-rows", BATCHES_AHEAD, this::readBatch);
        }
        while (!rows.hasNext()) {
            if (batch.failure() != null) {
                // The sheet throws nothing that this method does not declare.
                throw ExceptionUtils.asRuntimeException(batch.failure());
            }
            Batch next = ahead.next();
            if (next == null) {
                return null;
            }
            batch = next;
            rows = next.rows().iterator();
        }
        return rows.next();
    }

    long storedBytesRead() {
        return ahead == null ? workbook.storedBytesRead() : batch.storedBytesRead();
    }

    private @Nullable Batch readBatch() {
        if (sheetHasEnded) {
            return null;
        }
        List<SheetRow> read = new ArrayList<>();
        Exception failure = null;
        try {
            for (long bytes = 0; bytes < BATCH_BYTES && !sheetHasEnded; ) {
                SheetRow row = sheet.next();
                sheetHasEnded = row == null;
                if (row != null) {
                    read.add(row);
                    bytes += heapBytesOf(row);
                }
            }
        } catch (IOException | RuntimeException thrown) {
            sheetHasEnded = true;
            failure = thrown;
        }
        return new Batch(read, workbook.storedBytesRead(), failure);
    }

    private static long heapBytesOf(SheetRow row) {
        long bytes = 0;
        for (SheetCell cell : row.cells()) {
            bytes += BYTES_PER_CELL + cell.text().length();
        }
        return bytes;
    }

    @Override
    public void close() {
        if (ahead != null) {
            ahead.close();
        }
    }
}
