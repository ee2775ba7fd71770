package dev.autoload.report.result;

import dev.autoload.report.Console;
import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a query's result in one format, whatever ran the query. It stops the query at its limit or a closed pipe. */
public abstract class ResultPrinter implements ResultReceiver {
    // Asking whether the output is still open flushes it.
    private static final int ROWS_BETWEEN_CHECKS = 4096;

    final Console console;
    private final long limit;
    private long rowCount;
    private boolean cut;

    ResultPrinter(Console console, long limit) {
        this.console = console;
        this.limit = limit;
    }

    abstract void print(List<@Nullable Object> row) throws IOException;

    /** Prints what was held back, or what closes the output. */
    public void finish() throws IOException {}

    @Override
    public final boolean accept(List<@Nullable Object> row) throws IOException {
        if (rowCount == limit) {
            cut = true;
            return false;
        }
        print(row);
        rowCount++;
        return rowCount % ROWS_BETWEEN_CHECKS != 0 || !console.out().checkError();
    }

    public final long rowCount() {
        return rowCount;
    }

    /** Tells whether there were rows past the limit. */
    public final boolean isCut() {
        return cut;
    }
}
