package dev.autoload.spark;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import org.apache.spark.sql.delta.DeltaLog;

/** Runs a spec's {@code presql} and {@code postsql} on the local tables. */
public final class Statements {
    private Statements() {}

    public static void execute(SparkEngine engine, String statement) throws IOException {
        String what = "The statement `" + statement.strip() + "` failed";
        try {
            SparkFailures.translate(
                    what,
                    ErrorCode.SQL_INVALID,
                    () -> engine.session().sql(statement).takeAsList(1));
        } catch (AutoloadException failure) {
            String reason = failure.problem().message();
            throw reason.startsWith(what)
                    ? failure
                    : new AutoloadException(failure.code(), what + ": " + reason, failure);
        } finally {
            // Loads commit, and people delete tables, behind the back of Delta's cache.
            DeltaLog.clearCache();
        }
    }
}
