package dev.autoload.type;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Represents a type as a spec names it.
 *
 * @param primitive what is stored: a scalar or a decimal, which already has a stated precision and scale
 * @param pattern for text and numbers a regex for the whole value; for booleans two of them around {@code <-TF->}; for
 *     dates and timestamps a {@code DateTimeFormatter} pattern, the name of one of its constants, {@code epoch_second}
 *     or {@code epoch_milli}. Null when any unambiguous spelling will do.
 * @param zone for timestamps a time zone; for dates and doubles a locale, such as {@code fr_FR}
 * @param ddlMapping the column type to create, by lower-case engine name
 * @param builtIn false for a type of the project's own, even one that takes a built-in name
 */
public record NamedType(
        String name,
        DataType primitive,
        @Nullable String pattern,
        @Nullable String zone,
        Map<String, String> ddlMapping,
        boolean builtIn)
        implements Serializable {
    public NamedType {
        ddlMapping = Collections.unmodifiableMap(new LinkedHashMap<>(ddlMapping));
    }

    public static NamedType of(DataType primitive) {
        return new NamedType(nameOf(primitive), primitive, null, null, Map.of(), true);
    }

    /** Returns the name that specs and messages use. There {@code int} is Starlake's name for a long. */
    public static String nameOf(DataType primitive) {
        return primitive == DataType.Scalar.INT ? "int32" : primitive.toString();
    }
}
