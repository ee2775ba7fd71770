package dev.autoload.engine;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;

/** Runs a spec's {@code presql} and {@code postsql} on the local tables. */
public final class Statements {
    private Statements() {}

    public static void execute(Engine engine, String statement) throws IOException {
        SparkFailures.translate(
                "The statement `" + statement.strip() + "` failed",
                ErrorCode.SQL_INVALID,
                () -> engine.session().sql(statement).takeAsList(1));
    }
}
