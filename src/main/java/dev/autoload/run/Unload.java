package dev.autoload.run;

import dev.autoload.engine.Lineage;
import dev.autoload.engine.Parts;
import dev.autoload.engine.Removal;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.sink.StoredTable;
import dev.autoload.sink.TableDefinition;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Takes one file's rows back out of its table. */
public record Unload(Workspace workspace, TableId id, String fileName) {
    /** With {@code purge}, also every copy of its data, whether or not its rows are still in the table. */
    public void run(boolean purge) throws IOException {
        Instant start = Instant.now();
        List<LedgerFile> versions = versions();
        List<LedgerFile> live = versions.stream().filter(LedgerFile::isLive).toList();
        if (live.isEmpty() && !(purge && !versions.isEmpty())) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "No rows of %s are in %s. The files that are: autoload sql \"select distinct _file from %s\""
                            .formatted(fileName, id, id));
        }
        OpenTable table = new OpenTable(workspace, id);
        if (!live.isEmpty()) {
            unload(table.checked(), live);
        }
        workspace.report().spent(id, Duration.between(start, Instant.now()));
        Settlement.settle(workspace);
        if (purge) {
            new Purge(workspace, table).erase(versions);
        }
    }

    /** By the name in {@code _file}, that of its archive, or a path that ends in either. */
    private List<LedgerFile> versions() {
        for (String name = DeliveryFolder.fileMeantBy(fileName); ; name = name.substring(name.indexOf('/') + 1)) {
            List<LedgerFile> found = workspace
                    .ledger()
                    .files()
                    .everNamed(id, name, FileName.of(name).resendKey());
            if (!found.isEmpty() || !name.contains("/")) {
                return found;
            }
        }
    }

    private void unload(OpenTable table, List<LedgerFile> files) throws IOException {
        StoredTable stored = table.stored();
        if (stored == null
                || stored.schema().field(Lineage.FILE).isEmpty()
                || !table.spec().get(MetadataKeys.LINEAGE)) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "The rows of %s do not say which file they are from. Set `lineage: true` in its spec, run %s, and unload again."
                            .formatted(id, OpenTable.rebuildCommand(id)));
        }
        // What a merge replaced can only come back from the earlier files.
        boolean wasMerged = workspace.ledger().files().live(id).stream()
                .anyMatch(file ->
                        BatchBuilder.isMerge(WriteStrategy.Type.valueOf(Objects.requireNonNull(file.strategy()))));
        if (wasMerged) {
            new Rebuild(workspace, false).rebuild(table, files);
        } else {
            remove(table, files);
        }
        files.forEach(file -> workspace
                .report()
                .add(new RunReport.FileLine(id, file.name(), Outcome.UNLOADED, null, RowCounts.NONE, null)));
    }

    private void remove(OpenTable table, List<LedgerFile> files) throws IOException {
        Removal removal =
                Removal.ofFiles(files.stream().map(LedgerFile::name).distinct().toList());
        long before = table.rowCount();
        long after = workspace.isDryRun()
                ? table.sink().read(table.target().table()).without(removal).count()
                : 0;
        Loader.prepareNumbers(workspace);
        try (Commit commit = new Commit(workspace, table, Batch.Kind.UNLOAD)) {
            TableDefinition definition = table.definition(table.spec(), false);
            commit.complete(
                    () -> files.forEach(file -> record(workspace.ledger(), commit.batch(), file)),
                    commit.write(definition, removal, new Parts(definition.schema(), List.of()), null, List.of()),
                    table.document());
        }
        workspace.report().removed(id, before - (workspace.isDryRun() ? after : table.rowCount()));
    }

    static void record(Ledger ledger, Batch batch, LedgerFile file) {
        ledger.files().end(file.id(), LedgerFile.Ending.UNLOADED, batch.id());
        ledger.entries()
                .add(new Entry(
                        batch.id(),
                        file.id(),
                        batch.started(),
                        Outcome.UNLOADED,
                        RowCounts.NONE,
                        null,
                        "success",
                        null,
                        null));
    }
}
