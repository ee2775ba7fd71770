package dev.autoload.convert;

import dev.autoload.problem.Problem;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a file gives to its rows besides its records.
 *
 * @param byColumn the text of each attribute that has a {@code from}, by its final name; empty for null
 * @param failure why the file has no value for one of them
 * @param idSeed null unless the rows get ids
 */
public record GivenValues(
        Map<String, String> byColumn,
        @Nullable Problem failure,
        @Nullable IdSeed idSeed) implements Serializable {
    public static final GivenValues NONE = new GivenValues(Map.of(), null, null);
}
