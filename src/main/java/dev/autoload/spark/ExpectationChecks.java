package dev.autoload.spark;

import static dev.autoload.spark.dataset.SparkTypes.quoted;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.spec.Expectation;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableScanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Checks expectations before a commit. Those about single rows and the row count see the incoming rows; uniqueness and
 * a project's macros see the table as it would be.
 */
public final class ExpectationChecks {
    private static final String THIS = "sl_this";

    /** The outcome of one check. The error is null when the query ran. */
    public record Result(
            Expectation expectation,
            String query,
            long violations,
            @Nullable String error) {
        public boolean holds() {
            return error == null && violations == 0;
        }

        public boolean keepsBatchOut() {
            return error == null ? violations != 0 && expectation.failOnError() : expectation.failOnSqlError();
        }
    }

    private final SparkEngine engine;
    private final TableChange change;
    private final Pattern namesOfTable;

    public ExpectationChecks(SparkEngine engine, TableChange change) {
        this.engine = engine;
        this.change = change;
        this.namesOfTable = Pattern.compile(
                "(?<![\\w.'])(?:" + THIS + "|" + Pattern.quote(change.table().toString()) + ")(?![\\w'])",
                Pattern.CASE_INSENSITIVE);
    }

    /** Returns a result for each expectation. It scans only the stored columns that they need, and mostly none. */
    public List<Result> check(List<Expectation> expectations, TableScanner stored) throws IOException {
        SparkRowEngine rows = new SparkRowEngine(engine);
        Dataset<Row> batch = rows.batchOf(change, Projection.ALL).data();
        Dataset<Row> tableAfter = null;
        List<Result> results = new ArrayList<>();
        for (Expectation expectation : expectations) {
            if (!isAboutTable(expectation)) {
                results.add(check(expectation, batch.where(Datasets.isNoDelete(batch))));
                continue;
            }
            if (tableAfter == null) {
                Projection columns = columnsFor(expectations);
                StoredFiles files = change.removal().all()
                        ? StoredFiles.none(change.definition().schema())
                        : stored.scan(columns, Filter.ALL);
                tableAfter = rows.after(files, change, columns).data();
            }
            results.add(check(expectation, tableAfter));
        }
        return results;
    }

    private static boolean isAboutTable(Expectation expectation) {
        return expectation.check() instanceof Expectation.Unique || expectation.check() instanceof Expectation.Macro;
    }

    private Projection columnsFor(List<Expectation> expectations) {
        List<String> columns = new ArrayList<>();
        for (Expectation expectation : expectations) {
            if (expectation.check() instanceof Expectation.Macro) {
                return Projection.ALL;
            }
            if (expectation.check() instanceof Expectation.Unique unique) {
                columns.addAll(unique.columns());
            }
        }
        return change.columnsNeededFor(columns);
    }

    private Result check(Expectation expectation, Dataset<Row> rows) throws IOException {
        String query = queryOf(expectation.check());
        String view = THIS + "_" + UUID.randomUUID().toString().replace("-", "");
        rows.createOrReplaceTempView(view);
        try {
            String sql = namesOfTable.matcher(query).replaceAll(view);
            List<Row> answer = SparkFailures.translate(
                    "Its SQL failed",
                    ErrorCode.SQL_INVALID,
                    () -> engine.session().sql(sql).takeAsList(2));
            if (answer.size() != 1 || !(answer.get(0).get(0) instanceof Number count)) {
                return new Result(expectation, query, 0, "Its SQL must return one row that holds a number.");
            }
            return new Result(expectation, query, (long) Math.ceil(Math.abs(count.doubleValue())), null);
        } catch (AutoloadException failure) {
            return new Result(expectation, query, 0, failure.problem().message().replace(view, THIS));
        } finally {
            engine.session().catalog().dropTempView(view);
        }
    }

    private static String queryOf(Expectation.Check check) {
        if (check instanceof Expectation.Macro macro) {
            return macro.sql();
        }
        if (check instanceof Expectation.Unique unique) {
            String columns = unique.columns().stream().map(SparkTypes::quoted).collect(Collectors.joining(", "));
            return "SELECT coalesce(sum(copies - 1), 0) FROM (SELECT count(*) AS copies FROM %s GROUP BY %s)"
                    .formatted(THIS, columns);
        }
        if (check instanceof Expectation.RowCount rows) {
            return "SELECT greatest(0, " + rows.min() + " - count(*), count(*) - " + rows.max() + ") FROM " + THIS;
        }
        return "SELECT count(*) FROM " + THIS + " WHERE NOT (" + conditionOf(check) + ")";
    }

    // As in a CHECK constraint, a condition that is null passes: not_null is there to refuse nulls.
    private static String conditionOf(Expectation.Check check) {
        if (check instanceof Expectation.NotNull notNull) {
            return quoted(notNull.column()) + " IS NOT NULL";
        }
        if (check instanceof Expectation.AllowedValues allowed) {
            return allowed.values().stream()
                    .map(ExpectationChecks::literal)
                    .collect(Collectors.joining(", ", quoted(allowed.column()) + " IN (", ")"));
        }
        if (check instanceof Expectation.Range range) {
            List<String> bounds = new ArrayList<>();
            if (range.min() != null) {
                bounds.add(quoted(range.column()) + " >= " + bound(range.min()));
            }
            if (range.max() != null) {
                bounds.add(quoted(range.column()) + " <= " + bound(range.max()));
            }
            return bounds.isEmpty() ? "true" : String.join(" AND ", bounds);
        }
        return ((Expectation.Condition) check).sql();
    }

    private static String bound(String value) {
        return value.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?") ? value : literal(value);
    }

    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
