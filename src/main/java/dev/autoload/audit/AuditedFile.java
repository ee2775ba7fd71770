package dev.autoload.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Optional;

/**
 * A row that was read back from {@code audit.audit}.
 *
 * @param displayPath where its delivery went, relative to the data directory
 */
public record AuditedFile(
        TableId table,
        long batchId,
        Batch.Kind kind,
        Instant time,
        Outcome outcome,
        RowCounts counts,
        FileIdentity identity,
        String displayPath,
        AuditDetail detail) {
    public boolean changedItsTable() {
        return outcome == Outcome.LOADED || outcome == Outcome.UNLOADED;
    }

    /** Reads a row from the texts of its values that are not null. It returns nothing for a row that another program wrote. */
    static Optional<AuditedFile> parse(Map<String, String> texts) throws IOException {
        JsonNode row = AuditDetail.JSON.valueToTree(texts);
        return row.hasNonNull("detail") && row.hasNonNull("outcome") ? Optional.of(of(row)) : Optional.empty();
    }

    private static AuditedFile of(JsonNode row) throws IOException {
        AuditDetail detail = AuditDetail.parse(row.path("detail").asText());
        String name = row.path("file_name").asText();
        String hash = row.path("file_hash").asText();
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
                new FileIdentity(detail.member(), detail.sheet(), name, detail.resendKey(), hash, detail.size()),
                row.path("paths").asText(),
                detail);
    }
}
