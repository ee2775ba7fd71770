package dev.autoload.problem;

import org.jspecify.annotations.Nullable;

/** Represents a failure whose message is fit for the user: it says where, what, and what to do next. */
public final class AutoloadException extends RuntimeException {
    private final Problem problem;

    AutoloadException(Problem problem, @Nullable Throwable cause) {
        super(problem.message(), cause);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }

    public ErrorCode code() {
        return problem.code();
    }
}
