package dev.autoload.audit;

import dev.autoload.landing.Areas;
import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entries.ExpectationResult;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RejectedRecord;
import dev.autoload.ledger.RowCounts;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the ledger's records into rows of the audit tables, with values in the order of each table's columns. */
record AuditRows(Application application, String ledgerId) {
    List<@Nullable Object> auditRow(AuditOutbox.Item item) throws IOException {
        Entry entry = item.entry();
        RowCounts.Changes changes = entry.counts().changes();
        LedgerFile file = item.file();
        return Arrays.asList(
                jobId(file.table(), entry.batchId(), entry.time()),
                pathOf(item.delivery()),
                file.table().domain(),
                file.table().table(),
                entry.outcome() != Outcome.FAILED,
                entry.counts().read(),
                entry.counts().accepted(),
                entry.counts().rejected(),
                entry.time(),
                item.batchMillis(),
                entry.message(),
                item.batchKind().isEmpty() ? "LOAD" : item.batchKind(),
                database(),
                application.settings().find(ApplicationKeys.TENANT).orElse(""),
                entry.time(),
                entry.batchId() == 0 ? null : entry.batchId(),
                file.name(),
                file.identity().hash(),
                entry.outcome().name(),
                entry.counts().filtered(),
                entry.errorCode() == null ? null : entry.errorCode().name(),
                AuditDetail.JSON.writeValueAsString(detailOf(item)),
                changes == null ? null : changes.inserts(),
                changes == null ? null : changes.updates(),
                changes == null ? null : changes.deletes(),
                changes == null ? null : changes.skipped());
    }

    private AuditDetail detailOf(AuditOutbox.Item item) {
        LedgerFile file = item.file();
        Delivery delivery = item.delivery();
        return new AuditDetail(
                AuditDetail.VERSION,
                ledgerId,
                file.id(),
                delivery.id(),
                delivery.path(),
                delivery.archivePath(),
                delivery.sizeBytes(),
                delivery.modified().toEpochMilli(),
                file.identity().member(),
                file.identity().sheet(),
                file.identity().resendKey(),
                file.identity().sizeBytes(),
                file.strategy(),
                item.empties(),
                item.replaces(),
                delivery.forced());
    }

    List<@Nullable Object> rejectedRow(AuditOutbox.Item item, String path, RejectedRecord reject) {
        LedgerFile file = item.file();
        return Arrays.asList(
                jobId(file.table(), item.entry().batchId(), item.entry().time()),
                item.entry().time(),
                file.table().domain(),
                file.table().table(),
                reject.problem().message(),
                path,
                item.entry().batchId(),
                file.name(),
                reject.line(),
                reject.column(),
                reject.problem().code().name(),
                reject.isPrivate() ? null : reject.text());
    }

    List<@Nullable Object> expectationRow(AuditOutbox.CheckedExpectation checked) {
        ExpectationResult result = checked.result();
        return Arrays.asList(
                jobId(checked.table(), checked.batchId(), checked.time()),
                database(),
                checked.table().domain(),
                checked.table().table(),
                checked.time(),
                result.name(),
                result.params(),
                result.query(),
                result.violations(),
                result.error(),
                result.success(),
                checked.batchId());
    }

    /** Returns where the file has gone, relative to the root so that the data directory can be moved. */
    String pathOf(Delivery delivery) {
        Areas areas = new Areas(application);
        if (delivery.unresolvedPath() != null) {
            return application.displayPath(areas.in(Area.UNRESOLVED, delivery.domain(), delivery.unresolvedPath()));
        }
        String archived = delivery.archivePath() == null ? delivery.path() : delivery.archivePath();
        return application.displayPath(areas.in(Area.ARCHIVE, delivery.domain(), archived));
    }

    private String database() {
        return application.settings().find(ApplicationKeys.DATABASE).orElse("");
    }

    private static String jobId(TableId table, long batchId, Instant time) {
        return table.domain() + "-" + table.table() + "-" + batchId + "-" + time.toEpochMilli();
    }
}
