package dev.autoload.query;

import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on the result of an {@code EXPLAIN} without DuckDB's label column, so that the plan is printed whole. */
record PlanReceiver(ResultReceiver receiver) implements ResultReceiver {
    @Override
    public void start(List<Column> columns) throws IOException {
        receiver.start(List.of(new Column("plan", "string")));
    }

    @Override
    public boolean accept(List<@Nullable Object> row) throws IOException {
        return receiver.accept(row.subList(1, 2));
    }
}
