package dev.autoload.load;

import dev.autoload.convert.FileResult;
import dev.autoload.convert.reject.Reject;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.RejectedRecord;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.List;

/** Writes what a batch found into the ledger, within the transaction that prepares it. */
public record BatchRecords(Ledger ledger, Batch batch, TableSpec spec) {
    public void addRejectsAndSplits(long fileId, FileResult result) throws IOException {
        boolean isPrivate = spec.hasPrivacy();
        result.rejects().forEach(reject -> ledger.rejects().add(batch.id(), fileId, recordOf(reject, isPrivate)));
        result.splits().forEach(split -> ledger.entries().add(batch.id(), fileId, split));
    }

    private static RejectedRecord recordOf(Reject reject, boolean isPrivate) {
        return new RejectedRecord(
                reject.id().line(),
                reject.id().indexInLine(),
                reject.column(),
                new Problem(reject.code(), reject.reason()),
                reject.rawText(),
                isPrivate);
    }

    void addWarnings(String fileName, List<Notice> notices) {
        notices.stream()
                .filter(notice -> notice.level() == Notice.Level.WARNING)
                .forEach(notice -> ledger.events()
                        .add(Events.Kind.WARNING, batch.pipeline(), batch.id(), fileName, null, notice.message()));
    }

    void addError(String fileName, Problem problem) {
        ledger.events()
                .add(Events.Kind.ERROR, batch.pipeline(), batch.id(), fileName, problem.code(), problem.message());
    }

    void addSchemaChange(String fileName, String change) {
        ledger.events().add(Events.Kind.SCHEMA_CHANGE, batch.pipeline(), batch.id(), fileName, null, change);
    }

    /** Every batch that reads files comes here once, so this also notes which of its columns were private. */
    public void addExpectations(ExpectationVerdict gate) {
        ledger.events().privateColumns().note(batch, spec.privacyRules());
        gate.results().forEach(result -> ledger.entries().add(batch.id(), result));
    }
}
