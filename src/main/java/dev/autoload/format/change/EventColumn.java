package dev.autoload.format.change;

import dev.autoload.format.Event;
import org.jspecify.annotations.Nullable;

/**
 * Describes what is done with one member of a table's events.
 *
 * @param variablePrecision the digits that its variable-scale decimals need
 * @param metadata whether a flat row has it for the event's sake
 * @param doubt null unless its null may stand for an unchanged large value, as far as the file shows its type
 */
record EventColumn(
        String name,
        ValueEncoding encoding,
        int variablePrecision,
        boolean excluded,
        boolean metadata,
        Event.@Nullable Doubt doubt) {}
