package dev.autoload.progress;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Turns exceptions into problems that a user can read. */
public final class Failures {
    private Failures() {}

    /** Returns what to tell the user of a failure, with the application's secrets masked. */
    public static Problem explain(Exception failure, Application application) {
        Problem problem = foreseen(failure).orElseGet(() -> {
            LoggerFactory.getLogger(Failures.class).error("unexpected failure", failure);
            return ErrorCode.INTERNAL.problem(
                    "A fault in Autoload: " + failure + ". The log in the state folder says where.");
        });
        return new Problem(problem.code(), application.redact(problem.message()));
    }

    /** Returns the problem, unless the failure is a fault in Autoload. */
    public static Optional<Problem> foreseen(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof IOException io) {
            return Optional.of(ErrorCode.IO_FAILED.problem(Words.reason(io).replaceFirst("\\.?$", ".")));
        }
        return cause instanceof AutoloadException known ? Optional.of(known.problem()) : Optional.empty();
    }
}
