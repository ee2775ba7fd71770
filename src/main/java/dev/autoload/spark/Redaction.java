package dev.autoload.spark;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.TableScanner;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * New text for some rows of an audit table.
 *
 * @param within the values that the rows have
 * @param key the column that chooses each row's replacement; a row with another value in it is left alone
 * @param message the column that is replaced, unless it is empty
 * @param cleared the columns that become null
 */
public record Redaction(
        List<Removal.Equal> within,
        String key,
        String message,
        Map<String, String> replacements,
        List<String> cleared) {
    /** Returns the removal of the rows that {@link #of} gives back. */
    public Removal removal() {
        return new Removal(false, List.of(new Removal.Match(key, List.copyOf(replacements.keySet()), within)));
    }

    /** Returns the rows that are redacted, with their new text. */
    public Rows of(SparkEngine engine, TableScanner table) throws IOException {
        Filter.Condition isRedacted = new Filter.RemovedBy(removal());
        SparkRows stored = SparkRows.read(engine, table.scan(Projection.ALL, isRedacted));
        Dataset<Row> rows = stored.where(isRedacted).data();
        Column text = functions.when(column(message).equalTo(""), "");
        for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            text = text.when(column(key).equalTo(replacement.getKey()), replacement.getValue());
        }
        rows = rows.withColumn(message, text);
        for (String name : cleared) {
            rows = rows.withColumn(name, functions.lit(null).cast("string"));
        }
        return new SparkRows(rows, stored.schema());
    }
}
