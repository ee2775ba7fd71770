package dev.autoload.cli;

import dev.autoload.directory.Targets;
import dev.autoload.io.EditedText;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.query.DuckDbQueries;
import dev.autoload.query.QueryCatalog;
import dev.autoload.report.Console.Style;
import dev.autoload.report.monitor.InformationSchema;
import dev.autoload.report.result.ResultPrinter;
import dev.autoload.spark.Queries;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Connection;
import dev.autoload.spec.project.Project;
import dev.autoload.target.LocalTables;
import dev.autoload.target.Queryable;
import dev.autoload.target.Target;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Runs a query on the local tables, audit.* and information_schema.*. Read-only.",
        footer = {
            "  autoload sql 'SHOW TABLES'",
            "  autoload sql 'SELECT status, count(*) FROM starbake.order GROUP BY 1'",
            "  autoload sql 'SELECT * FROM audit.rejected' --format csv > rejected.csv",
            "  autoload sql 'SELECT * FROM information_schema.pipelines_batches_summary'",
            "  autoload sql --engine duckdb 'SUMMARIZE starbake.product'",
            "  autoload sql --connection dwh 'SELECT count(*) FROM starbake.product'",
            "  autoload sql - --format jsonl < query.sql"
        })
final class SqlCommand extends RowsCommand {
    private static final int TABLE_ROWS = 100;

    enum Engine {
        SPARK,
        DUCKDB
    }

    @Parameters(paramLabel = "QUERY", description = "One query, in quotes; - reads it from standard input.")
    private String query = "";

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Prints at most N rows. Default: " + TABLE_ROWS + " as a table, all in other formats.")
    private @Nullable Integer limit;

    @Option(
            names = "--connection",
            paramLabel = "NAME",
            description = "Runs the query in this connection's database, in that database's own SQL.")
    private @Nullable String connectionName;

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description =
                    "What runs the query on the local tables: spark, the default, or duckdb, which starts much sooner and has its own SQL.")
    private @Nullable Engine queryEngine;

    @Override
    int run() throws IOException {
        String text = query.equals("-") ? EditedText.read(System.in) : query;
        if (text.isBlank()) {
            throw usage("The query is empty. Try `autoload sql 'SHOW TABLES'`.");
        }
        long most = limit != null ? limit : wantsTable() ? TABLE_ROWS : Long.MAX_VALUE;
        ResultPrinter printer = printer(most, json -> {});
        Project project = loggedProject();
        SparkEngine engine = new SparkEngine(project.application());
        Connection connection = connection(project);
        if (queryEngine != null && !connection.isLocalDelta()) {
            throw usage("--engine is for the local tables. The connection '" + connectionName
                    + "' runs a query itself, so leave out one of --engine and --connection.");
        }
        try (Targets targets = new Targets(engine)) {
            Target target = targets.of(connection);
            if (target instanceof Queryable database) {
                database.query(text, printer);
            } else if (!connection.isLocalDelta()) {
                throw usage("The connection " + connection + " runs no SQL. `autoload show` prints its tables.");
            } else if (queryEngine == Engine.DUCKDB) {
                QueryCatalog catalog = new QueryCatalog(
                        new LocalTables(project.application()), target, InformationSchema.tables(project));
                new DuckDbQueries(catalog, Runtime.getRuntime().maxMemory()).run(text, printer);
            } else {
                // One row more tells whether any were left out.
                OptionalInt rowsToRead =
                        most < Integer.MAX_VALUE ? OptionalInt.of((int) most + 1) : OptionalInt.empty();
                new Queries(engine, target, InformationSchema.tables(project)).run(text, rowsToRead, printer);
            }
        } catch (AutoloadException failure) {
            String message = project.application().redact(failure.problem().message());
            throw failure.code().exception(message, failure);
        }
        printer.finish();
        String rows = Words.count(printer.rowCount(), "row");
        if (printer.isCut() && wantsTable()) {
            console()
                    .print(Style.DIM, "The first " + rows + "; there are more. --limit N or --format csv prints them.");
        } else if (printer.isCut()) {
            console().tell(Notice.note("These are the first " + rows + "; there are more."));
        } else if (wantsTable() && printer.rowCount() != 1 && !console().quiet()) {
            console().print(Style.DIM, rows);
        }
        return ExitCode.OK;
    }

    private Connection connection(Project project) {
        Map<String, Connection> declared = project.application().connections();
        Connection found = connectionName == null ? Connection.LOCAL : declared.get(connectionName);
        if (found == null) {
            throw usage("There is no connection '" + connectionName + "'. "
                    + (declared.isEmpty()
                            ? "Declare it in metadata/application.sl.yml."
                            : "The connections are " + String.join(", ", declared.keySet()) + "."));
        }
        return found;
    }
}
