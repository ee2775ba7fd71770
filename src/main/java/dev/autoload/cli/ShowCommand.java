package dev.autoload.cli;

import dev.autoload.directory.Targets;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.report.Console.Style;
import dev.autoload.report.TextTable;
import dev.autoload.report.TextTable.Column;
import dev.autoload.report.result.ResultPrinter;
import dev.autoload.rows.FirstRows;
import dev.autoload.rows.Rows;
import dev.autoload.spark.Queries;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.target.Filter;
import dev.autoload.target.LocalTables;
import dev.autoload.target.Projection;
import dev.autoload.target.Queryable;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.Target;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        description = "Prints a table's columns, row count and first rows.",
        footer = {
            "  autoload show starbake.order",
            "  autoload show audit.rejected --limit 50",
            "  autoload show starbake.product --limit 1000 --format csv"
        })
final class ShowCommand extends RowsCommand {
    @Parameters(paramLabel = "DOMAIN.TABLE", description = "As its spec names it, or as `rename` does.")
    private String name = "";

    @Option(names = "--limit", paramLabel = "N", description = "How many rows to print. Default: ${DEFAULT-VALUE}.")
    private int limit = 20;

    @Override
    int run() throws IOException {
        Project project = loggedProject();
        SparkEngine engine = new SparkEngine(project.application());
        TableId wanted = TableId.parse(name.replace("`", ""));
        Optional<TableSpec> spec = project.domains().stream()
                .flatMap(domain -> domain.tables().stream())
                .filter(table -> Stream.of(table.id(), table.target())
                        .anyMatch(id -> id.toString().equalsIgnoreCase(wanted.toString())))
                .min(Comparator.comparing(table -> !table.id().equals(wanted)));
        Application application = project.application();
        boolean isAudit = wanted.domain().equalsIgnoreCase(application.get(ApplicationKeys.AUDIT_DOMAIN));
        Optional<Child> child = spec.isPresent() ? Optional.empty() : childNamed(wanted, project);
        TableId stored =
                spec.map(TableSpec::target).or(() -> child.map(Child::stored)).orElse(wanted);
        Connection connection = spec.or(() -> child.map(Child::parent))
                .map(application::connectionOf)
                .orElseGet(() -> isAudit ? application.auditConnection() : Connection.LOCAL);
        try (Targets targets = new Targets(engine)) {
            Target target = targets.of(connection);
            TableId table = connection.isLocalDelta()
                    ? find(wanted, stored, spec.isPresent(), new LocalTables(application))
                    : stored;
            if (!target.mayExist(table)) {
                throw noSuchTable(connection, table);
            }
            if (target instanceof Queryable database) {
                DataType.Struct schema = database.columns(table).orElseThrow(() -> noSuchTable(connection, table));
                show(table, target, schema, printer -> database.sendFirst(table, rowsToRead(), printer));
            } else {
                StoredFiles files = target.scan(table, Projection.ALL, new Filter.First(rowsToRead()));
                show(table, target, files.schema(), printer -> FirstRows.send(Rows.of(files), rowsToRead(), printer));
            }
        }
        return ExitCode.OK;
    }

    /** A child table has no spec of its own. It is named after its parent, by either of that one's names, and lives beside it. */
    private static Optional<Child> childNamed(TableId wanted, Project project) {
        String name = SpecNames.folded(wanted.toString());
        return project.domains().stream()
                .flatMap(domain -> domain.tables().stream())
                .flatMap(parent -> ChildTable.withDescendants(parent.childTables()).stream()
                        .filter(child -> Stream.of(parent.id(), parent.target())
                                .anyMatch(id -> SpecNames.folded(child.under(id).toString())
                                        .equals(name)))
                        .map(child -> new Child(parent, child.under(parent.target()))))
                .findFirst();
    }

    private record Child(TableSpec parent, TableId stored) {}

    private static AutoloadException noSuchTable(Connection connection, TableId table) {
        return usage("The database of '" + connection.name() + "' has no table " + table
                + ". `autoload status` says what waits.");
    }

    /** One row more than is printed tells whether any were left out. */
    private int rowsToRead() {
        return Math.min(limit, Integer.MAX_VALUE - 1) + 1;
    }

    private static TableId find(TableId wanted, TableId stored, boolean hasSpec, LocalTables tables)
            throws IOException {
        Optional<TableId> found = tables.find(stored);
        if (found.isPresent()) {
            return found.get();
        }
        if (wanted.domain().equalsIgnoreCase("information_schema")) {
            throw usage(
                    "It is not a stored table. Run `autoload sql " + Words.shellWord("SELECT * FROM " + wanted) + "`.");
        }
        throw usage(
                hasSpec
                        ? wanted + " has a spec, and nothing is loaded into it yet. `autoload status` says what waits."
                        : Queries.unknown("table", wanted.toString(), tables.all()));
    }

    private void show(TableId table, Target target, DataType.Struct schema, IOConsumer<ResultPrinter> firstRows)
            throws IOException {
        long rowCount = target.rowCount(table);
        ResultPrinter printer = printer(limit, json -> {
            json.writeStringField("table", table.toString());
            json.writeNumberField("rowCount", rowCount);
        });
        if (wantsTable()) {
            String columns = Words.count(schema.fields().size(), "column");
            console().print(Style.BOLD, table + ": " + Words.count(rowCount, "row") + ", " + columns);
            console().print("");
            TextTable types = new TextTable(Column.left("column"), Column.left("type"));
            schema.fields()
                    .forEach(field -> types.add(field.name(), field.type().toString()));
            types.print(console());
            if (limit == 0 || rowCount == 0) {
                return;
            }
            console().print("");
            console().out().flush();
        }
        firstRows.accept(printer);
        printer.finish();
        if (printer.isCut()) {
            String cut = "The first %s of %s. --limit N prints more."
                    .formatted(printer.rowCount(), Words.count(rowCount, "row"));
            if (wantsTable()) {
                console().print(Style.DIM, cut);
            } else if (!wantsJson()) {
                console().tell(Notice.note(cut));
            }
        }
    }
}
