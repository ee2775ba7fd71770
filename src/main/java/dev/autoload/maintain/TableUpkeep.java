package dev.autoload.maintain;

import dev.autoload.audit.AuditTable;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.target.FileUpkeep;
import dev.autoload.target.RowExpiry;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** Compacts the loaded tables and the audit tables, and deletes their old versions and the old audit rows. */
public record TableUpkeep(Ledger ledger, Targets targets, WorkFolder workFolder) {
    void run(Scope scope, ChoreRunner chores) {
        for (Pipeline pipeline : ledger.pipelines().all()) {
            TableId id = pipeline.id();
            TableAddress address = pipeline.target();
            if (address != null && scope.has(id) && !ledger.batches().hasUnfinished(id)) {
                chores.attempt(id, () -> {
                    for (TableId table : targets.withChildren(address, ledger.writerOf(id))) {
                        compactAndVacuum(id, new TableAddress(address.connection(), table), chores);
                    }
                });
            }
        }
        for (AuditTable table : AuditTable.values()) {
            TableAddress address = table.addressIn(targets);
            if (scope.has(address.table())) {
                chores.attempt(address.table(), () -> expireRows(table, address, chores));
                chores.attempt(address.table(), () -> compactAndVacuum(address.table(), address, chores));
            }
        }
    }

    private void compactAndVacuum(TableId subject, TableAddress address, ChoreRunner chores) throws IOException {
        if (!(targets.of(address) instanceof FileUpkeep files)) {
            return;
        }
        TableId table = address.table();
        UpkeepPlan compaction = files.planCompaction(table, workFolder.location());
        try {
            chores.executeAndCount(subject, Chore.COMPACTED_FILES, compaction);
        } catch (IOException failure) {
            files.tidy(table);
            throw failure;
        }
        Optional<Instant> before = chores.cutoff(ApplicationKeys.RETENTION_TABLE_HISTORY);
        if (before.isPresent()) {
            chores.executeAndCount(subject, Chore.HISTORY_FILES, files.planVacuum(table, before.get()));
        }
    }

    private void expireRows(AuditTable table, TableAddress address, ChoreRunner chores) throws IOException {
        Optional<Instant> before = chores.cutoff(ApplicationKeys.RETENTION_AUDIT);
        if (before.isEmpty() || !(targets.of(address) instanceof RowExpiry target)) {
            return;
        }
        UpkeepPlan expiry = target.planExpiry(address.table(), "timestamp", before.get(), workFolder.location());
        chores.execute(expiry);
        chores.count(address.table(), Chore.AUDIT_ROWS, expiry.count(), 0);
        if (expiry.count() > 0 && table == AuditTable.AUDIT && ledger.journal().lacksTables()) {
            chores.warn(
                    address.table(),
                    "Some tables have had no batch since Autoload was upgraded. A lost ledger learns their files from this"
                            + " table, and would not know those from before retention.audit. Back the ledger up.");
        }
    }
}
