package dev.autoload.run;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.ledger.Target;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.sink.Sink;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Learns from {@code audit.audit} what a ledger that was lost, or restored from a backup, does not know. */
final class LedgerRestore {
    private record Audited(
            TableId table,
            long batchId,
            Batch.Kind kind,
            Instant time,
            Outcome outcome,
            RowCounts counts,
            FileIdentity identity,
            AuditTables.Detail detail) {}

    private final Workspace workspace;
    private final Ledger ledger;
    private final Map<Long, Long> deliveryIds = new HashMap<>();

    LedgerRestore(Workspace workspace) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
    }

    /** For a blank ledger, which takes the id of the one that last wrote the audit. */
    void restoreAll() throws IOException {
        List<Audited> rows = read();
        if (rows.isEmpty()) {
            return;
        }
        String lostId = rows.stream()
                .max(Comparator.comparing(Audited::time))
                .orElseThrow()
                .detail()
                .ledger();
        List<Audited> own = rows.stream()
                .filter(row -> row.detail().ledger().equals(lostId))
                .toList();
        ledger.transaction(() -> {
            ledger.adoptId(lostId);
            // The audit may not reach back to a table's start. A batch that left no earlier row takes this back.
            own.stream().map(Audited::table).distinct().forEach(ledger.pipelines()::markForeignRows);
            apply(own);
        });
        workspace
                .report()
                .tell(
                        "",
                        Notice.warning("The ledger was missing, and is rebuilt from " + Words.count(own.size(), "row")
                                + " of audit.audit. Loaded files"
                                + " are known again; replay files are not, and `autoload rebuild` writes them anew."));
    }

    /** Adds the table's batches that came after the ledger's last, and returns the number of the latest. */
    long catchUp(TableId table) throws IOException {
        long known = ledger.pipelines().get(table).lastBatch();
        String id = ledger.id();
        List<Audited> missing = read().stream()
                .filter(row -> row.table().equals(table)
                        && row.batchId() > known
                        && row.detail().ledger().equals(id))
                .filter(row -> !ledger.batches().exists(row.batchId()))
                .toList();
        ledger.transaction(() -> apply(missing));
        return ledger.pipelines().get(table).lastBatch();
    }

    private void apply(List<Audited> rows) throws IOException {
        Map<Long, List<Audited>> batches = new TreeMap<>();
        rows.forEach(row -> batches.computeIfAbsent(row.batchId(), unused -> new ArrayList<>())
                .add(row));
        for (List<Audited> files : batches.values()) {
            files.sort(Comparator.comparing(row -> row.detail().file()));
            Audited first = files.get(0);
            ledger.skipPast(first.batchId());
            ledger.batches().open(first.batchId(), first.table(), first.kind(), targetOf(first.table()), first.time());
            if (first.kind() == Batch.Kind.LOAD && first.detail().empties() && !isOverwrite(first)) {
                ledger.files().forgetAll(first.table());
            }
            files.forEach(this::apply);
            ledger.batches()
                    .prepare(
                            first.batchId(), new Batch.Plan(true, first.detail().empties(), null, null, null));
            ledger.batches().markCommitted(ledger.batches().get(first.batchId()));
            ledger.batches().markDone(first.batchId(), first.time());
            if (first.kind() == Batch.Kind.REBUILD && files.stream().anyMatch(this::isOfUnknownFile)) {
                ledger.pipelines().markForeignRows(first.table());
            }
        }
    }

    private void apply(Audited row) {
        List<LedgerFile> namesakes =
                ledger.files().rememberedAs(row.table(), row.identity().resendKey());
        if (row.outcome() == Outcome.UNLOADED) {
            namesakes.stream()
                    .filter(file -> file.name().equals(row.identity().name()))
                    .forEach(file -> ledger.files().end(file.id(), Ending.UNLOADED, row.batchId()));
        }
        if (row.kind() != Batch.Kind.LOAD) {
            return;
        }
        if (row.detail().replaces()) {
            namesakes.forEach(file -> ledger.files().end(file.id(), Ending.REPLACED, row.batchId()));
        }
        long delivery = deliveryIds.computeIfAbsent(row.detail().delivery(), unused -> addDelivery(row));
        long file = ledger.files().add(delivery, row.batchId(), row.table(), row.identity());
        ledger.files().setOutcome(file, Outcome.LOADED, row.detail().strategy());
        ledger.entries()
                .addAudited(new Entry(
                        row.batchId(), file, row.time(), Outcome.LOADED, row.counts(), null, "success", null, null));
        if (isOverwrite(row)) {
            ledger.files().endBefore(row.table(), file, Ending.OVERWRITTEN, row.batchId());
        }
    }

    private boolean isOfUnknownFile(Audited row) {
        return row.outcome() == Outcome.LOADED
                && ledger.files()
                        .rememberedAs(row.table(), row.identity().resendKey())
                        .isEmpty();
    }

    private static boolean isOverwrite(Audited row) {
        return "OVERWRITE".equals(row.detail().strategy());
    }

    private long addDelivery(Audited row) {
        AuditTables.Detail detail = row.detail();
        long id = ledger.deliveries()
                .open(
                        row.table().domain(),
                        detail.deliveryPath(),
                        detail.deliverySize(),
                        Instant.ofEpochMilli(detail.modified()),
                        1);
        ledger.deliveries().setArchivePath(id, Objects.requireNonNullElse(detail.archivePath(), detail.deliveryPath()));
        ledger.deliveries().setState(id, Delivery.State.ARCHIVED);
        ledger.deliveries().setForced(id, detail.forced());
        return id;
    }

    private Target targetOf(TableId table) {
        TableDocument document = workspace.project().table(table);
        return document.problem().isEmpty()
                ? workspace.sinks().targetOf(document.spec())
                : new Target(Target.LOCAL, table);
    }

    /** The rows about files that changed a table. */
    private List<Audited> read() throws IOException {
        Target target = workspace.sinks().auditTarget(AuditTables.AUDIT);
        Sink sink = workspace.sinks().of(target);
        boolean isOurs = sink.mayExist(target.table())
                && Retries.attempt(workspace, () -> sink.describe(target.table(), ""))
                        .flatMap(table -> table.schema().field("detail"))
                        .isPresent();
        List<Audited> rows = new ArrayList<>();
        if (isOurs) {
            List<String> lines = new ArrayList<>();
            sink.read(target.table()).forEachAsJson(lines::add);
            for (String line : lines) {
                JsonNode row = AuditTables.JSON.readTree(line);
                if (row.has("detail")
                        && List.of("LOADED", "UNLOADED")
                                .contains(row.path("outcome").asText())) {
                    rows.add(parse(row));
                }
            }
        }
        return rows;
    }

    private static Audited parse(JsonNode row) throws IOException {
        AuditTables.Detail detail = AuditTables.JSON
                .readerFor(AuditTables.Detail.class)
                .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .readValue(row.path("detail").asText());
        return new Audited(
                new TableId(row.path("domain").asText(), row.path("schema").asText()),
                row.path("batch_id").asLong(),
                Batch.Kind.valueOf(row.path("step").asText()),
                OffsetDateTime.parse(row.path("timestamp").asText()).toInstant(),
                Outcome.valueOf(row.path("outcome").asText()),
                new RowCounts(
                        row.path("count").asLong(),
                        row.path("countaccepted").asLong(),
                        row.path("countrejected").asLong(),
                        row.path("countfiltered").asLong(),
                        row.hasNonNull("inserts")
                                ? new RowCounts.Changes(
                                        row.path("inserts").asLong(),
                                        row.path("updates").asLong(),
                                        row.path("deletes").asLong(),
                                        row.path("skipped").asLong())
                                : null),
                new FileIdentity(
                        detail.member(),
                        detail.sheet(),
                        row.path("file_name").asText(),
                        detail.resendKey(),
                        row.path("file_hash").asText(),
                        detail.size()),
                detail);
    }
}
