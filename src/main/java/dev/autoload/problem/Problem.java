package dev.autoload.problem;

import java.io.Serializable;

/** Tells what went wrong, as a value: for a row, a file or a table that fails while the rest goes on. */
public record Problem(ErrorCode code, String message) implements Serializable {
    public AutoloadException toException() {
        return code.exception(message);
    }

    public Problem followedBy(String more) {
        return new Problem(code, message + more);
    }
}
