package dev.autoload.spark;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.target.StoredFiles;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;

/** Runs the SQL of an expectation. */
public final class CountQuery {
    private CountQuery() {}

    /**
     * Returns the number that the query gives, rounded away from 0, or nothing unless that is one row with one number.
     * Throws {@code SQL_INVALID} when it fails.
     *
     * @param names matches the names by which the query refers to the files' rows
     */
    public static OptionalLong run(SparkEngine engine, String query, Pattern names, StoredFiles files, String shownName)
            throws IOException {
        String view = shownName + "_" + UUID.randomUUID().toString().replace("-", "");
        SparkRows.read(engine, files.schema(), files.locations()).data().createOrReplaceTempView(view);
        try {
            String sql = names.matcher(query).replaceAll(view);
            List<Row> answer = SparkFailures.translate(
                    "Its SQL failed",
                    ErrorCode.SQL_INVALID,
                    () -> engine.session().sql(sql).takeAsList(2));
            return answer.size() == 1 && answer.get(0).get(0) instanceof Number count
                    ? OptionalLong.of((long) Math.ceil(Math.abs(count.doubleValue())))
                    : OptionalLong.empty();
        } catch (AutoloadException failure) {
            throw failure.code().exception(failure.problem().message().replace(view, shownName), failure);
        } finally {
            engine.session().catalog().dropTempView(view);
        }
    }
}
