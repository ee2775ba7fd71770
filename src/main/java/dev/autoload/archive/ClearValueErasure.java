package dev.autoload.archive;

import dev.autoload.app.Workspace;
import dev.autoload.audit.AuditTables;
import dev.autoload.audit.AuditWriter;
import dev.autoload.directory.StatePermissions;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.PrivateColumns;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.Target;
import dev.autoload.target.sql.FreeSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Erases the clear values that a table left behind before a rebuild made a column private. Each step is safe to repeat,
 * and the ledger holds the erasure as due until all are done.
 */
public final class ClearValueErasure {
    private static final String WHAT = "history, and the values in its rejected rows and error messages";
    private static final String EMPTY_REPORT = """
            <!DOCTYPE html>
            <title>Autoload</title>
            <p>This report was erased, since it could show values that are now private. <code>autoload report</code> writes it anew.
            """;

    private final Workspace workspace;
    private final PrivateColumns columns;
    private final PrivateColumns.Due due;
    private final List<String> remaining = new ArrayList<>();

    private ClearValueErasure(Workspace workspace, PrivateColumns.Due due) {
        this.workspace = workspace;
        this.columns = workspace.ledger().events().privateColumns();
        this.due = due;
    }

    /** Carries out the erasures that are due, whichever run left them. */
    static void finishAll(Workspace workspace) {
        for (PrivateColumns.Due due :
                workspace.ledger().events().privateColumns().due()) {
            try {
                new ClearValueErasure(workspace, due).run();
            } catch (IOException | RuntimeException failure) {
                Problem cause = Failures.explain(failure, workspace.application());
                workspace
                        .report()
                        .fail(
                                due.table(),
                                new Problem(
                                        cause.code(),
                                        cause.message()
                                                + "\nThe table is rebuilt, but its former clear values are not all erased yet."
                                                + " The next run goes on with that."));
            }
        }
    }

    /** After the dry run of a rebuild, says which of its tables would lose their history. */
    public static void foretell(Workspace workspace) {
        for (RunReport.TableLine line : workspace.report().tables()) {
            TableDocument document = workspace.specs().project().table(line.table());
            if (document.problem().isEmpty()
                    && !workspace
                            .ledger()
                            .events()
                            .privateColumns()
                            .haveAlwaysHeld(line.table(), document.spec().privacyRules())) {
                workspace
                        .report()
                        .tell(line.table(), Notice.note("A column has become private. Would erase its " + WHAT + "."));
            }
        }
    }

    /** Stands for a message that could quote a value. */
    private static String messageFor(ErrorCode code) {
        return code.meaning() + " The details were erased when a column became private.";
    }

    // What needs no connection comes first, so that a database that is down holds back as little as it can.
    private void run() throws IOException {
        Ledger ledger = workspace.ledger();
        columns.eraseMessages(due, ClearValueErasure::messageFor);
        FileArchiver.explainAgain(workspace, due.table());
        eraseReportAndLogs();
        eraseHistories(List.of(due.target()));
        new AuditWriter(workspace).redact(due.table(), ClearValueErasure::messageFor);
        eraseHistories(
                AuditTables.NAMES.stream().map(workspace.targets()::auditTarget).toList());
        if (!ledger.scrub()) {
            throw new IOException("Another command is reading the ledger's write-ahead log");
        }
        columns.formerTargets(due)
                .forEach(target ->
                        remaining.add(target + ", which it was loaded into before, unless you have dropped it"));
        columns.markErased(due);
        workspace.report().tell(due.table(), Notice.note("A column has become private. Erased its " + WHAT + "."));
        if (!remaining.isEmpty()) {
            workspace
                    .log()
                    .warn(
                            due.table(),
                            "Clear values may remain in:\n"
                                    + String.join(
                                            "\n", remaining.stream().distinct().toList()));
        }
    }

    private void eraseReportAndLogs() throws IOException {
        Application application = workspace.application();
        Location report = application.datasets().resolve("report.html");
        if (report.exists()) {
            report.replace(Location.Content.of(EMPTY_REPORT));
        }
        for (String log : StatePermissions.LOGS) {
            application.stateDir().resolve(log).delete();
        }
    }

    private void eraseHistories(List<TableAddress> targets) throws IOException {
        Map<String, List<TableId>> inDatabases = new LinkedHashMap<>();
        for (TableAddress target : targets) {
            Target sink = workspace.targets().of(target);
            if (target.connection().equals(TableAddress.LOCAL)) {
                remaining.addAll(sink.eraseHistory(target.table()));
            } else if (sink.describe(target.table(), "").isPresent()) {
                inDatabases
                        .computeIfAbsent(target.connection(), unused -> new ArrayList<>())
                        .add(target.table());
            }
        }
        for (Map.Entry<String, List<TableId>> database : inDatabases.entrySet()) {
            eraseFreeSpace(database.getKey(), database.getValue());
        }
    }

    private void eraseFreeSpace(String connection, List<TableId> tables) throws IOException {
        Application application = workspace.application();
        FreeSpace space = new FreeSpace(
                application, Objects.requireNonNull(application.connections().get(connection)));
        try {
            space.erase(tables);
        } catch (AutoloadException failure) {
            // A lasting refusal, such as a missing privilege, would otherwise fail every later run.
            if (failure.code() == ErrorCode.CONNECTION_FAILED) {
                throw failure;
            }
            remaining.add("the free space of '" + connection + "'. "
                    + failure.problem().message());
        }
        if (space.isServer()) {
            remaining.add("the logs, replicas and backups of '" + connection + "'");
        }
    }
}
