package dev.autoload.format.change;

import dev.autoload.format.Layout;
import dev.autoload.format.ReplayForm;
import java.io.Serializable;
import java.util.Map;

/** Describes how one file holds its events. */
interface EventFormat extends Serializable {
    /** Yields the file's records. */
    Layout records();

    EventEnvelope newEnvelope();

    /** Orders this file among others. */
    String fileKey();

    /** Returns the row's columns, where the file has one schema for all of its records. */
    Map<String, ValueEncoding> columns();

    /** Returns whether the events are Debezium's, which have positions, placeholders and replay hints. */
    boolean isDebezium();

    default ReplayForm replayForm() {
        return records().replayForm();
    }
}
