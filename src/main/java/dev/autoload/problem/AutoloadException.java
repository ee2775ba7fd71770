package dev.autoload.problem;

import org.jspecify.annotations.Nullable;

/** Represents a failure whose message is fit for the user: it says where, what, and what to do next. */
public final class AutoloadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Problem problem;

    public AutoloadException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public AutoloadException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.problem = new Problem(code, message);
    }

    public Problem problem() {
        return problem;
    }

    public ErrorCode code() {
        return problem.code();
    }
}
