package dev.autoload.format;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a Parquet or Avro file states of a field besides its type.
 *
 * @param untyped whether its scalars have the null type, which writers give to a column without values
 * @param aliases the names that it had before
 * @param durationUnit what its numbers count, if they are durations
 */
public record FieldFacts(
        boolean untyped, List<String> aliases, @Nullable TimeUnit durationUnit) implements Serializable {
    public static final FieldFacts NONE = new FieldFacts(false, List.of(), null);
    public static final FieldFacts UNTYPED = new FieldFacts(true, List.of(), null);

    public FieldFacts {
        aliases = List.copyOf(aliases);
    }

    /** Returns the path of a struct's member: the names from the root down. A list's elements have the list's path. */
    public static List<String> pathOf(List<String> parent, String name) {
        List<String> path = new ArrayList<>(parent);
        path.add(name);
        return path;
    }
}
