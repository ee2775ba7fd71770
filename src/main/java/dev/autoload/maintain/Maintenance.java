package dev.autoload.maintain;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.arrival.GrownFiles;
import dev.autoload.audit.AuditTable;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.Retention;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.setting.Setting;
import dev.autoload.target.Reclaimed;
import dev.autoload.target.Target;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compacts tables, and applies each retention that the user set. Every step is safe to cut short and to repeat. */
public final class Maintenance {
    public enum Chore {
        COMPACTED_FILES,
        HISTORY_FILES,
        ARCHIVED_FILES,
        LEDGER_RECORDS,
        AUDIT_ROWS
    }

    /** What one chore took away from a table or a domain. The bytes are 0 where they are not known. */
    public record Done(String subject, Chore chore, long count, long bytes) {}

    private final Workspace workspace;
    private final Scope scope;
    private final boolean isDryRun;
    private final List<Done> done = new ArrayList<>();

    public Maintenance(Workspace workspace, Scope scope) {
        this.workspace = workspace;
        this.scope = scope;
        this.isDryRun = workspace.isDryRun();
    }

    /** What fails is in the workspace's report, and holds back nothing else. */
    public List<Done> run() {
        for (Pipeline pipeline : workspace.ledger().pipelines().all()) {
            TableAddress target = pipeline.target();
            if (target != null
                    && scope.has(pipeline.id())
                    && !workspace.ledger().batches().hasUnfinished(pipeline.id())) {
                attempt(pipeline.id(), () -> keepUp(pipeline.id(), target));
            }
        }
        for (AuditTable name : AuditTable.values()) {
            TableAddress target = name.addressIn(workspace.targets());
            if (scope.has(target.table())) {
                attempt(target.table(), () -> expireAudit(name, target));
                attempt(target.table(), () -> keepUp(target.table(), target));
            }
        }
        GrownFiles grown = workspace.grownFiles();
        attempt("archive", () -> {
            if (workspace.isDryRun()) {
                grown.announce(grown.findAll(scope));
            } else {
                grown.restage(grown.findAll(scope));
            }
        });
        cutoff(ApplicationKeys.RETENTION_ARCHIVE).ifPresent(before -> attempt("archive", () -> expireArchive(before)));
        cutoff(ApplicationKeys.RETENTION_LEDGER).ifPresent(before -> attempt("ledger", () -> expireLedger(before)));
        return List.copyOf(done);
    }

    private Optional<Instant> cutoff(Setting<Duration> retention) {
        return workspace.application().settings().find(retention).map(Instant.now()::minus);
    }

    private void attempt(Object subject, Ledger.Work chore) {
        try {
            workspace.listener().checkNotStopped();
            chore.run();
        } catch (IOException | RuntimeException failure) {
            Problem problem = Failures.explain(failure, workspace.application());
            workspace.report().fail(problem.code() == ErrorCode.INTERRUPTED ? "" : subject, problem);
        }
    }

    private void add(Object subject, Chore chore, Reclaimed reclaimed) {
        if (reclaimed.count() > 0) {
            done.add(new Done(subject.toString(), chore, reclaimed.count(), reclaimed.bytes()));
        }
    }

    private void keepUp(TableId id, TableAddress target) throws IOException {
        Target sink = workspace.targets().of(target);
        try {
            add(
                    id,
                    Chore.COMPACTED_FILES,
                    sink.compact(target.table(), workspace.workFolder().location(), isDryRun));
        } catch (IOException failure) {
            if (!isDryRun) {
                sink.tidy(target.table());
            }
            throw failure;
        }
        Optional<Instant> before = cutoff(ApplicationKeys.RETENTION_TABLE_HISTORY);
        if (before.isPresent()) {
            add(id, Chore.HISTORY_FILES, sink.dropHistory(target.table(), before.get(), isDryRun));
        }
    }

    private void expireAudit(AuditTable name, TableAddress target) throws IOException {
        Optional<Instant> before = cutoff(ApplicationKeys.RETENTION_AUDIT);
        if (before.isEmpty()) {
            return;
        }
        long rows = workspace
                .targets()
                .of(target)
                .expireRows(
                        target.table(),
                        "timestamp",
                        before.get(),
                        workspace.workFolder().location(),
                        isDryRun);
        add(target.table(), Chore.AUDIT_ROWS, new Reclaimed(rows, 0));
        if (rows > 0 && name == AuditTable.AUDIT && workspace.ledger().journal().lacksTables()) {
            workspace
                    .report()
                    .tell(
                            target.table(),
                            Notice.warning(
                                    "Some tables have had no batch since Autoload was upgraded. A lost ledger learns their files from this table, and would not know those from before retention.audit. Back the ledger up."));
        }
    }

    private void expireArchive(Instant before) throws IOException {
        Map<String, Reclaimed> byDomain = new TreeMap<>();
        List<Delivery> gone = new ArrayList<>();
        for (Retention.Archived archived : workspace.ledger().retention().archivedBefore(before)) {
            Delivery delivery = archived.delivery();
            if (archived.tables().stream()
                    .allMatch(table ->
                            scope.has(table) && !workspace.ledger().batches().hasUnfinished(table))) {
                attempt("archive", () -> {
                    Optional<FileInfo> file =
                            ArchivedFiles.placeOf(workspace, delivery).stat().filter(found -> archived.ownsPlace());
                    // A file that has grown holds rows that no table has yet, so it does not expire.
                    if (file.isPresent() && workspace.grownFiles().isContinuedBy(delivery, file.get())) {
                        return;
                    }
                    deleteCorrections(delivery);
                    if (file.isPresent()) {
                        long bytes = DeliveryFolder.sizeBytes(file.get());
                        delete(archived, file.get());
                        byDomain.put(
                                delivery.domain(),
                                byDomain.getOrDefault(delivery.domain(), Reclaimed.NOTHING)
                                        .plus(bytes));
                    }
                    gone.add(delivery);
                });
            }
        }
        byDomain.forEach((domain, files) -> add(domain, Chore.ARCHIVED_FILES, files));
        if (!isDryRun) {
            workspace
                    .ledger()
                    .transaction(() -> gone.forEach(
                            delivery -> workspace.ledger().deliveries().setState(delivery.id(), Delivery.State.GONE)));
        }
    }

    private void deleteCorrections(Delivery delivery) throws IOException {
        for (LedgerFile file :
                isDryRun ? List.<LedgerFile>of() : workspace.ledger().files().settledOf(delivery.id())) {
            for (Location corrections : new CorrectionFiles(workspace).placesOf(file)) {
                corrections.delete();
            }
        }
    }

    private void delete(Retention.Archived archived, FileInfo file) throws IOException {
        if (!isDryRun) {
            DeliveryFolder.delete(file.location());
            workspace
                    .areas()
                    .dropEmptyFolders(
                            Area.ARCHIVE,
                            archived.delivery().domain(),
                            archived.delivery().path());
        }
        for (TableId table : archived.neededBy()) {
            workspace
                    .report()
                    .tell(
                            table,
                            Notice.warning(
                                    "It holds rows of files that retention.archive deletes. Without them `autoload rebuild` refuses, and so does `autoload unload` on a table that merges."));
        }
    }

    private void expireLedger(Instant before) throws IOException {
        Retention retention = workspace.ledger().retention();
        long records = 0;
        for (TableId table : retention.tables()) {
            records += scope.has(table) ? retention.dropDetails(table, before, isDryRun) : 0;
        }
        add("ledger", Chore.LEDGER_RECORDS, new Reclaimed(records, 0));
    }
}
