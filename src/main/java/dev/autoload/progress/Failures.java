package dev.autoload.progress;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.slf4j.LoggerFactory;

/** Turns exceptions into problems that a user can read. */
public final class Failures {
    private Failures() {}

    /** Returns what to tell the user of a failure, with the application's secrets masked. */
    public static Problem explain(Exception failure, Application application) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        Problem problem;
        if (cause instanceof AutoloadException known) {
            problem = known.problem();
        } else if (cause instanceof IOException io) {
            problem = ErrorCode.IO_FAILED.problem(Words.reason(io).replaceFirst("\\.?$", "."));
        } else {
            LoggerFactory.getLogger(Failures.class).error("unexpected failure", failure);
            problem = ErrorCode.INTERNAL.problem(
                    "A fault in Autoload: " + failure + ". The log in the state folder says where.");
        }
        return new Problem(problem.code(), application.redact(problem.message()));
    }
}
