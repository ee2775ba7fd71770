package dev.autoload.spark;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.spec.TableId;
import dev.autoload.target.LocalTables;
import dev.autoload.target.ResultReceiver;
import dev.autoload.target.Target;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.execution.CommandExecutionMode;

/** Runs users' queries on the local tables. Changes nothing, and so needs no lock. */
public record Queries(SparkEngine engine, Target local, List<ComputedTable> computed) {
    private static final String FAILED = "The query failed";
    private static final int MOST_TABLES_NAMED = 30;

    /** With a limit, no more rows than that are worked out. */
    public void run(String query, OptionalInt limit, ResultReceiver receiver) throws IOException {
        SparkSession session = (SparkSession) engine.session();
        LogicalPlan parsed = session.withActive(() -> parse(session, query));
        ReadOnlyCheck.check(parsed);
        LocalCatalog catalog = LocalCatalog.of(session);
        // SHOW and DESCRIBE ask for what only delta-spark knows.
        try (QueryTables tables =
                new QueryTables(computed, parsed.nodeName().matches("(Show|Describe).*") ? null : local)) {
            catalog.setQueryTables(tables);
            SparkFailures.translate(
                    FAILED, ErrorCode.SQL_INVALID, () -> ResultRows.send(plan(session, parsed), limit, receiver));
        } catch (AutoloadException failure) {
            throw explained(failure);
        } finally {
            catalog.setQueryTables(QueryTables.none());
            DeltaLog.clearCache();
        }
    }

    private static Dataset<Row> plan(SparkSession session, LogicalPlan parsed) {
        return session.withActive(() -> {
            LogicalPlan analysed = session.sessionState()
                    .executePlan(parsed, CommandExecutionMode.SKIP())
                    .analyzed();
            ReadOnlyCheck.check(analysed);
            return org.apache.spark.sql.classic.Dataset.ofRows(session, analysed);
        });
    }

    private static LogicalPlan parse(SparkSession session, String query) {
        try {
            return session.sessionState().sqlParser().parsePlan(query);
        } catch (ParseException wrong) {
            String place = wrong.line().isDefined() && wrong.startPosition().isDefined()
                    ? " at line %s, column %s"
                            .formatted(
                                    wrong.line().get(),
                                    (Integer) wrong.startPosition().get() + 1)
                    : "";
            throw ErrorCode.SQL_INVALID.exception("The query cannot be parsed" + place + ": " + plain(wrong), wrong);
        }
    }

    private AutoloadException explained(AutoloadException failure) throws IOException {
        if (!(failure.getCause() instanceof AnalysisException wrong)) {
            return failure;
        }
        String name = wrong.getMessageParameters()
                .getOrDefault("relationName", wrong.getMessageParameters().get("schemaName"));
        String condition = String.valueOf(wrong.getCondition());
        String message = FAILED + ": " + plain(wrong);
        if (name != null
                && List.of("TABLE_OR_VIEW_NOT_FOUND", "SCHEMA_NOT_FOUND").contains(condition)) {
            message = unknown(
                    condition.startsWith("TABLE") ? "table" : "domain",
                    name.replace("`" + LocalCatalog.NAME + "`.", "").replace("`", ""),
                    new QueryTables(computed, null).namesAmong(new LocalTables(engine.application()).all()));
        } else if (condition.equals("UNRESOLVED_ROUTINE")) {
            message = "There is no function " + wrong.getMessageParameters().get("routineName")
                    + ". SHOW FUNCTIONS lists them.";
        }
        return ErrorCode.SQL_INVALID.exception(message, wrong);
    }

    private static String plain(AnalysisException wrong) {
        return wrong.message()
                .strip()
                .replaceFirst("^\\[[A-Z_.]+] ", "")
                .replaceFirst("(?s)\\s*(SQLSTATE: |Unquoted identifiers can only).*", "")
                .replaceAll("\\s*\\R\\s*", " ")
                .replace("`" + LocalCatalog.NAME + "`.", "");
    }

    /** Returns the message for a table or domain that is not there. It names the tables as SQL takes them. */
    public static String unknown(String kind, String name, List<TableId> tables) {
        return unknown(kind, name, tables, SparkTypes::quoted);
    }

    /** Words that message for a dialect with other quotes. */
    public static String unknown(String kind, String name, List<TableId> tables, UnaryOperator<String> quote) {
        UnaryOperator<String> spelt = word -> word.matches("[a-zA-Z_]\\w*") ? word : quote.apply(word);
        String named = tables.stream()
                .limit(MOST_TABLES_NAMED)
                .map(table -> spelt.apply(table.domain()) + "." + spelt.apply(table.table()))
                .collect(Collectors.joining(", "));
        String more = tables.size() > MOST_TABLES_NAMED
                ? " and " + (tables.size() - MOST_TABLES_NAMED) + " more, which `autoload sql 'SHOW TABLES'` lists"
                : "";
        return "There is no " + kind + " " + name + ". "
                + (tables.isEmpty()
                        ? "Nothing is loaded yet: put files in incoming/<domain>/ and run `autoload`."
                        : "The tables are " + named + more + ".");
    }
}
