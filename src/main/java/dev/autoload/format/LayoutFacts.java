package dev.autoload.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A layout in the words of a spec's {@code metadata}. Null where a key does not apply or, in {@link ReadOptions}, is
 * not stated. {@code skipLines} counts the lines above the header; {@code recordPath} is a JSON wrapper's member.
 */
public record LayoutFacts(
        @Nullable FileFormat format,
        @Nullable String encoding,
        @Nullable String separator,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable Boolean withHeader,
        @Nullable Integer skipLines,
        @Nullable String recordPath,
        @Nullable String rowTag,
        @Nullable String sheet)
        implements Serializable {
    public static final LayoutFacts NONE = new LayoutFacts(null, null, null, null, null, null, null, null, null, null);
}
