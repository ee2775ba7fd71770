package dev.autoload.audit;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.app.Workspace;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.AuditOutbox;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entries.ExpectationResult;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RejectedRecord;
import dev.autoload.ledger.RowCounts;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.TableId;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns and rows of the audit tables: Starlake's columns first, then ours. */
public final class AuditTables {
    public static final String AUDIT = "audit";
    public static final String REJECTED = "rejected";
    static final String EXPECTATIONS = "expectations";
    public static final List<String> NAMES = List.of(REJECTED, EXPECTATIONS, AUDIT);

    static final DataType.Struct AUDIT_SCHEMA = schema("""
            jobid string, paths string, domain string, schema string, success boolean, count long, countaccepted long,
            countrejected long, timestamp timestamp, duration long, message string, step string, database string,
            tenant string, scheduled_date timestamp, batch_id long, file_name string, file_hash string, outcome string,
            countfiltered long, error_code string, detail string, inserts long, updates long, deletes long,
            skipped long""");

    static final DataType.Struct REJECTED_SCHEMA = schema("""
            jobid string, timestamp timestamp, domain string, schema string, error string, path string, batch_id long,
            file_name string, line long, column_name string, error_code string, record string""");

    static final DataType.Struct EXPECTATIONS_SCHEMA = schema("""
            jobid string, database string, domain string, schema string, timestamp timestamp, name string, params string,
            sql string, count long, exception string, success boolean, batch_id long""");

    /** The column {@code detail}, as JSON: what a lost ledger is rebuilt from, beside the row's other columns. */
    public record Detail(
            int version,
            String ledger,
            long file,
            long delivery,
            String deliveryPath,
            @Nullable String archivePath,
            long deliverySize,
            long modified,
            @Nullable String member,
            @Nullable String sheet,
            String resendKey,
            long size,
            @Nullable String strategy,
            boolean empties,
            boolean replaces,
            boolean forced) {}

    public static final ObjectMapper JSON = new ObjectMapper();

    private final Workspace workspace;
    private final Areas areas;
    private final String ledgerId;

    AuditTables(Workspace workspace) {
        this.workspace = workspace;
        this.areas = workspace.areas();
        this.ledgerId = workspace.ledger().id();
    }

    private static DataType.Struct schema(String columns) {
        return new DataType.Struct(Arrays.stream(columns.split(",\\s+"))
                .map(column -> column.split(" "))
                .map(words -> new Field(words[0], DataType.Scalar.valueOf(words[1].toUpperCase(Locale.ROOT))))
                .toList());
    }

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
                workspace
                        .application()
                        .settings()
                        .find(ApplicationKeys.DATABASE)
                        .orElse(""),
                workspace.application().settings().find(ApplicationKeys.TENANT).orElse(""),
                entry.time(),
                entry.batchId() == 0 ? null : entry.batchId(),
                file.name(),
                file.identity().hash(),
                entry.outcome().name(),
                entry.counts().filtered(),
                entry.errorCode() == null ? null : entry.errorCode().name(),
                JSON.writeValueAsString(detailOf(item)),
                changes == null ? null : changes.inserts(),
                changes == null ? null : changes.updates(),
                changes == null ? null : changes.deletes(),
                changes == null ? null : changes.skipped());
    }

    private Detail detailOf(AuditOutbox.Item item) {
        LedgerFile file = item.file();
        Delivery delivery = item.delivery();
        return new Detail(
                1,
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
                workspace
                        .application()
                        .settings()
                        .find(ApplicationKeys.DATABASE)
                        .orElse(""),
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

    /** Where the file has gone, relative to the root so that the directory can be moved. */
    String pathOf(Delivery delivery) {
        if (delivery.unresolvedPath() != null) {
            return workspace
                    .application()
                    .displayPath(areas.in(Area.UNRESOLVED, delivery.domain(), delivery.unresolvedPath()));
        }
        String archived = delivery.archivePath() == null ? delivery.path() : delivery.archivePath();
        return workspace.application().displayPath(areas.in(Area.ARCHIVE, delivery.domain(), archived));
    }

    private static String jobId(TableId table, long batchId, Instant time) {
        return table.domain() + "-" + table.table() + "-" + batchId + "-" + time.toEpochMilli();
    }
}
