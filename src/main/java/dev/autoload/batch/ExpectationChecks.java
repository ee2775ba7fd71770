package dev.autoload.batch;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.problem.AutoloadException;
import dev.autoload.rows.Rows;
import dev.autoload.spark.CountQuery;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Expectation;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks expectations before a commit. Those about single rows and the row count see the incoming rows; uniqueness and
 * a project's macros see the table as it would be.
 */
final class ExpectationChecks {
    private static final String THIS = "sl_this";

    /** The outcome of one check. The error is null when the query ran. */
    record Result(
            Expectation expectation,
            String query,
            long violations,
            @Nullable String error) {
        boolean holds() {
            return error == null && violations == 0;
        }

        boolean keepsBatchOut() {
            return error == null ? violations != 0 && expectation.failOnError() : expectation.failOnSqlError();
        }
    }

    private final SparkEngine engine;
    private final TableChange change;
    private final Pattern namesOfTable;

    ExpectationChecks(SparkEngine engine, TableChange change) {
        this.engine = engine;
        this.change = change;
        this.namesOfTable = Pattern.compile(
                "(?<![\\w.'])(?:" + THIS + "|" + Pattern.quote(change.table().toString()) + ")(?![\\w'])",
                Pattern.CASE_INSENSITIVE);
    }

    /** Returns a result for each expectation. It scans only the stored columns that they need, and mostly none. */
    List<Result> check(List<Expectation> expectations, TableScanner stored) throws IOException {
        BuiltInChecks builtIn = new BuiltInChecks(
                engine.jobs(),
                change,
                !engine.application().sparkProperties().containsKey("spark.sql.session.timeZone"));
        StoredFiles batch = null;
        StoredFiles tableAfter = null;
        List<Result> results = new ArrayList<>();
        for (Expectation expectation : expectations) {
            if (isAboutTable(expectation)) {
                if (tableAfter == null) {
                    tableAfter = engine.rowEngine().after(change, stored, columnsFor(expectations));
                }
                OptionalLong repeats = expectation.check() instanceof Expectation.Unique unique
                        ? builtIn.repeats(unique.columns(), tableAfter)
                        : OptionalLong.empty();
                results.add(
                        repeats.isPresent()
                                ? counted(expectation, repeats.getAsLong())
                                : bySql(expectation, tableAfter));
                continue;
            }
            OptionalLong violations = builtIn.ofBatch(expectation.check());
            if (violations.isPresent()) {
                results.add(counted(expectation, violations.getAsLong()));
            } else {
                batch = batch == null ? incomingRows() : batch;
                results.add(bySql(expectation, batch));
            }
        }
        return results;
    }

    /** Returns the incoming rows with the table's columns, and without those that stand for a delete. */
    private StoredFiles incomingRows() throws IOException {
        ParquetFiles incoming = change.incoming();
        DataType.Struct table = change.definition().schema();
        int deletes = incoming.schema().indexOf(EventColumns.DELETES.name());
        if (deletes < 0 && Schemas.onlyAdds(Projection.of(table.names()).apply(incoming.schema()), table)) {
            return StoredFiles.of(new ParquetFiles(table, incoming.files()));
        }
        Rows kept = Rows.of(incoming).where(row -> deletes < 0 || row.isNull(deletes));
        return StoredFiles.of(engine.jobs()
                .write(kept.conformedTo(table, change.definition().zone()), List.of(), change.workFolder()));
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

    private static Result counted(Expectation expectation, long violations) {
        return new Result(expectation, queryOf(expectation.check()), violations, null);
    }

    private Result bySql(Expectation expectation, StoredFiles rows) throws IOException {
        String query = queryOf(expectation.check());
        try {
            OptionalLong count = CountQuery.run(engine, query, namesOfTable, rows, THIS);
            return new Result(
                    expectation,
                    query,
                    count.orElse(0),
                    count.isPresent() ? null : "Its SQL must return one row that holds a number.");
        } catch (AutoloadException failure) {
            return new Result(expectation, query, 0, failure.problem().message());
        }
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Returns the check as SQL, which {@code audit.expectations} records even where no SQL had to run. */
    private static String queryOf(Expectation.Check check) {
        if (check instanceof Expectation.Macro macro) {
            return macro.sql();
        }
        if (check instanceof Expectation.Unique unique) {
            String columns =
                    unique.columns().stream().map(ExpectationChecks::quoted).collect(Collectors.joining(", "));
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
