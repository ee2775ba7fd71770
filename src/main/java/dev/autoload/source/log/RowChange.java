package dev.autoload.source.log;

import dev.autoload.format.Event;
import org.jspecify.annotations.Nullable;

/**
 * Describes one change of a row. An image has a value for each selected column: its text as a query gives it, in UTF-8,
 * or its bytes when it is binary.
 *
 * @param before of a delete, or of an update that changed the key or has a deferrable one
 * @param hasDeferrableKey see {@link DatabaseLog.Reading#hasDeferrableKey}
 */
record RowChange(
        Event.Operation operation,
        byte @Nullable [][] before,
        byte @Nullable [][] after,
        long timeMillis,
        @Nullable String transaction,
        boolean hasDeferrableKey) {
    /** Stands, by its identity, for a large value that an update left alone and so did not log. */
    static final byte[] UNCHANGED = new byte[0];
}
