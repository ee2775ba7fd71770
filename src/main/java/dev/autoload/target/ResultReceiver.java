package dev.autoload.target;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a query's result row by row, whatever ran the query. A value is null, a {@code String}, {@code Boolean},
 * {@code Number}, {@code LocalDate}, {@code Instant} or {@code byte[]}, or a {@code List} or an ordered {@code Map} of
 * these; anything else stands for its {@code toString}.
 */
public interface ResultReceiver {
    /** A column of the result, with its type as users see it. */
    record Column(String name, String type) {}

    /** Is called once, before the rows. */
    void start(List<Column> columns) throws IOException;

    /** Returns false when no more rows are wanted. */
    boolean accept(List<@Nullable Object> row) throws IOException;
}
