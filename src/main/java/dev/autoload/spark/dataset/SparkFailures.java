package dev.autoload.spark.dataset;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Finds, under Spark's wrappers, whose fault a failure is. Spark throws checked exceptions that Java cannot see. */
public final class SparkFailures {
    private SparkFailures() {}

    /**
     * Runs the job. SQL that cannot be run is {@code SQL_INVALID}, and SQL that fails on the data gets the given code;
     * either message starts with {@code what}.
     */
    public static <T> T translate(String what, ErrorCode onData, IOSupplier<T> job) throws IOException {
        try {
            return job.get();
        } catch (Exception failure) {
            Throwable onValue = null;
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof AutoloadException known) {
                    throw known;
                }
                if (cause instanceof IOException io) {
                    throw io;
                }
                if (cause instanceof AnalysisException invalid) {
                    throw ErrorCode.SQL_INVALID.exception(what + ": " + firstLine(invalid.getSimpleMessage()), failure);
                }
                if (cause instanceof RuntimeException && cause instanceof SparkThrowable) {
                    onValue = cause;
                }
            }
            if (onValue != null) {
                throw onData.exception(what + ": " + firstLine(String.valueOf(onValue.getMessage())), failure);
            }
            throw new IOException(
                    "Spark failed: " + firstLine(Objects.toString(failure.getMessage(), failure.toString())), failure);
        }
    }

    private static String firstLine(String message) {
        String line = message.strip().lines().findFirst().orElse("");
        return line.replaceFirst("^\\[[A-Z_.]+] ", "").replaceFirst(" ?SQLSTATE: \\w+;?", "");
    }
}
