package dev.autoload.format.change;

import dev.autoload.format.Layout;
import dev.autoload.format.ReplayForm;
import java.io.Serializable;
import java.util.Map;

/** How one file holds its events. */
interface EventFormat extends Serializable {
    /** Yields the file's records. */
    Layout records();

    /** One for each reader. */
    EventEnvelope newEnvelope();

    /** Orders this file among others. */
    String fileKey();

    /** The row's columns, where the file has one schema for all of its records. */
    Map<String, ValueEncoding> columns();

    /** Whether the events are Debezium's, which have positions and placeholders, and are replayed with hints. */
    boolean isDebezium();

    default ReplayForm replayForm() {
        return records().replayForm();
    }
}
