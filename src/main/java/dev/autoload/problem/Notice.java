package dev.autoload.problem;

import java.io.Serializable;

/** Represents something that the user should know and that stops nothing. A warning also says what to do about it. */
public record Notice(Level level, String message) implements Serializable {
    public enum Level {
        NOTE,
        WARNING
    }

    public static Notice note(String message) {
        return new Notice(Level.NOTE, message);
    }

    public static Notice warning(String message) {
        return new Notice(Level.WARNING, message);
    }

    public Notice about(Object subject) {
        return new Notice(level, subject + ": " + message);
    }
}
