package dev.autoload.audit;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.app.Workspace;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.ledger.TableAddress;
import dev.autoload.spec.TableId;
import dev.autoload.target.Target;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A row of {@code audit.audit}, read back.
 *
 * @param shownPlace where its delivery went, as {@code Application.displayPath} gives it
 */
public record AuditedFile(
        TableId table,
        long batchId,
        Batch.Kind kind,
        Instant time,
        Outcome outcome,
        RowCounts counts,
        FileIdentity identity,
        String shownPlace,
        AuditTables.Detail detail) {
    /** Oldest first. Rows that another program wrote are left out. */
    public static List<AuditedFile> readAll(Workspace workspace) throws IOException {
        TableAddress target = workspace.targets().auditTarget(AuditTables.AUDIT);
        Target sink = workspace.targets().of(target);
        boolean isOurs = sink.mayExist(target.table())
                && workspace
                        .retries()
                        .attempt(() -> sink.describe(target.table(), ""))
                        .flatMap(table -> table.schema().field("detail"))
                        .isPresent();
        List<AuditedFile> rows = new ArrayList<>();
        if (isOurs) {
            List<String> lines = new ArrayList<>();
            sink.read(target.table()).forEachAsJson(lines::add);
            for (String line : lines) {
                JsonNode row = AuditTables.JSON.readTree(line);
                if (row.hasNonNull("detail") && row.hasNonNull("outcome")) {
                    rows.add(parse(row));
                }
            }
        }
        rows.sort(Comparator.comparing(AuditedFile::time));
        return rows;
    }

    public boolean changedItsTable() {
        return outcome == Outcome.LOADED || outcome == Outcome.UNLOADED;
    }

    private static AuditedFile parse(JsonNode row) throws IOException {
        AuditTables.Detail detail = AuditTables.JSON
                .readerFor(AuditTables.Detail.class)
                .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .readValue(row.path("detail").asText());
        return new AuditedFile(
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
                row.path("paths").asText(),
                detail);
    }
}
