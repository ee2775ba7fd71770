package dev.autoload.format;

import java.io.Serializable;

/** The records that start at or after {@code start} and before {@code end}. The last may run on past the end. */
public record Split(long start, long end) implements Serializable {
    public static final Split WHOLE_FILE = new Split(0, Long.MAX_VALUE);
}
