package dev.autoload.convert.reject;

import dev.autoload.problem.ErrorCode;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Represents a record that was not loaded.
 *
 * @param column the path of final names; null when the fault is the whole record's
 * @param rawText as the file has it, so it is clear text even where the table has privacy
 */
public record Reject(RecordId id, @Nullable String column, ErrorCode code, String reason, String rawText)
        implements Serializable {}
