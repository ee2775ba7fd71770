package dev.autoload.spec.write;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Represents an attribute to be written into a spec.
 *
 * @param name in the source, which may be any text
 * @param finalName in the table; written as {@code rename} when it differs
 * @param reason why it has this type, where that might surprise; written as a comment, so it holds no data value
 */
public record DraftAttribute(
        String name,
        String finalName,
        DraftType type,
        @Nullable String reason) implements Serializable {}
