package dev.autoload.spark;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import java.io.IOException;
import org.apache.spark.sql.delta.DeltaLog;

/** Runs a user's presql or postsql on the local tables. */
final class Statements {
    private Statements() {}

    static void execute(SparkEngine engine, String statement) throws IOException {
        String what = "The statement `" + statement.strip() + "` failed";
        try {
            SparkFailures.translate(
                    what,
                    ErrorCode.SQL_INVALID,
                    () -> engine.session().sql(statement).takeAsList(1));
        } catch (AutoloadException failure) {
            String reason = failure.problem().message();
            throw reason.startsWith(what) ? failure : failure.code().exception(what + ": " + reason, failure);
        } finally {
            // Loads commit, and people delete tables, behind the back of Delta's cache.
            DeltaLog.clearCache();
        }
    }
}
