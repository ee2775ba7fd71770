package dev.autoload.target;

import dev.autoload.spec.TableId;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.Optional;

/** A target that answers {@code show} and {@code sql} itself. For any other, {@code show} has Spark read a scan. */
public interface Queryable {
    /** Returns every column, also those that no spec lists, or nothing when there is no such table. */
    Optional<DataType.Struct> columns(TableId table) throws IOException;

    /** Sends the table's first rows, with their values in the order of {@link #columns}. */
    void sendFirst(TableId table, int limit, ResultReceiver receiver) throws IOException;

    /** Runs a user's query in the target's own SQL, without the right to write. */
    void query(String query, ResultReceiver receiver) throws IOException;
}
