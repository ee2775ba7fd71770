package dev.autoload.archive;

import dev.autoload.audit.AuditTable;
import dev.autoload.audit.AuditWriter;
import dev.autoload.directory.StatePermissions;
import dev.autoload.directory.Targets;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.PrivateColumns;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.HistoryEraser;
import dev.autoload.target.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Erases the clear values that a table left behind before a rebuild made a column private. Each step is safe to repeat,
 * and the ledger holds the erasure as due until all are done.
 */
public record ClearValueErasure(
        Application application, Ledger ledger, Targets targets, AuditWriter audit, PipelineLog log, RunReport report) {
    private static final String WHAT = "history, and the values in its rejected rows and error messages";
    private static final String EMPTY_REPORT = """
            <!DOCTYPE html>
            <title>Autoload</title>
            <p>This report was erased, since it could show values that are now private. <code>autoload report</code> writes it anew.
            """;

    /** Carries out the erasures that are due, whichever run left them. */
    void finishAll() {
        for (PrivateColumns.Due due : ledger.events().privateColumns().due()) {
            try {
                erase(due);
            } catch (IOException | RuntimeException failure) {
                Problem cause = Failures.explain(failure, application);
                String left = "\nThe table is rebuilt, but its former clear values are not all erased yet.";
                report.fail(due.table(), cause.followedBy(left + " The next run goes on with that."));
            }
        }
    }

    /** Says which of the report's tables would lose their history if they were rebuilt under the project's specs. */
    public void foretell(Project project) {
        PrivateColumns columns = ledger.events().privateColumns();
        for (RunReport.TableLine line : report.tables()) {
            TableDocument document = project.table(line.table());
            if (document.problem().isEmpty()
                    && !columns.haveAlwaysHeld(line.table(), document.spec().privacyRules())) {
                report.note(line.table(), "A column has become private. Would erase its " + WHAT + ".");
            }
        }
    }

    /** Returns the text that replaces a message which could quote a value. */
    private static String messageFor(ErrorCode code) {
        return code.meaning() + " The details were erased when a column became private.";
    }

    // What needs no connection comes first, so that a database that is down holds back as little as it can.
    private void erase(PrivateColumns.Due due) throws IOException {
        PrivateColumns columns = ledger.events().privateColumns();
        columns.eraseMessages(due, ClearValueErasure::messageFor);
        new ReasonFiles(new Areas(application), ledger).rewrite(due.table());
        eraseReportAndLogs();
        Set<String> remaining = new LinkedHashSet<>(
                eraseHistories(targets.withChildren(due.target(), ledger.writerOf(due.table())).stream()
                        .map(table -> new TableAddress(due.target().connection(), table))
                        .toList()));
        audit.redact(due.table(), ClearValueErasure::messageFor);
        remaining.addAll(eraseHistories(AuditTable.addressesIn(targets)));
        if (!ledger.scrub()) {
            throw new IOException("Another command is reading the ledger's write-ahead log");
        }
        columns.formerTargets(due)
                .forEach(target ->
                        remaining.add(target + ", which it was loaded into before, unless you have dropped it"));
        columns.markErased(due);
        report.note(due.table(), "A column has become private. Erased its " + WHAT + ".");
        if (!remaining.isEmpty()) {
            log.warn(due.table(), "Clear values may remain in:\n" + String.join("\n", remaining));
        }
    }

    private void eraseReportAndLogs() throws IOException {
        Location page = application.datasets().resolve("report.html");
        if (page.exists()) {
            page.replace(Location.Content.of(EMPTY_REPORT));
        }
        for (String name : StatePermissions.LOGS) {
            application.stateDir().resolve(name).delete();
        }
    }

    /** Returns the places where clear values may remain. */
    private List<String> eraseHistories(List<TableAddress> tables) throws IOException {
        Map<Target, List<TableId>> byTarget = new LinkedHashMap<>();
        for (TableAddress table : tables) {
            byTarget.computeIfAbsent(targets.of(table), unused -> new ArrayList<>())
                    .add(table.table());
        }
        List<String> remaining = new ArrayList<>();
        for (Map.Entry<Target, List<TableId>> target : byTarget.entrySet()) {
            if (target.getKey() instanceof HistoryEraser eraser) {
                remaining.addAll(eraser.eraseThoroughly(target.getValue()));
            }
        }
        return remaining;
    }
}
