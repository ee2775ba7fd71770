package dev.autoload.report.monitor;

import java.util.Locale;

/**
 * Describes something that a person should know of, and what to do about it.
 *
 * @param subject a table or a file; empty for the data directory as a whole
 * @param advice a sentence, with its commands between backquotes
 */
public record Concern(Level level, String subject, String message, String advice) {
    /** Errors fail {@code status --check}. */
    public enum Level {
        ERROR,
        WARNING,
        NOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
