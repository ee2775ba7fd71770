package dev.autoload.batch;

import dev.autoload.archive.ReplayFiles;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.Reject;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RejectedRecord;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes what a batch found into the ledger, within the transaction that prepares it. */
public record BatchRecords(Ledger ledger, Batch batch, TableSpec spec) {
    public void addRejectsAndSplits(long fileId, FileResult result) throws IOException {
        boolean isPrivate = spec.hasPrivacy();
        result.rejects().forEach(reject -> ledger.rejects().add(batch.id(), fileId, recordOf(reject, isPrivate)));
        result.splits().forEach(split -> ledger.entries().add(batch.id(), fileId, split));
    }

    private static RejectedRecord recordOf(Reject reject, boolean isPrivate) {
        Problem problem = new Problem(reject.code(), reject.reason());
        RecordId id = reject.id();
        return new RejectedRecord(id.line(), id.indexInLine(), reject.column(), problem, reject.rawText(), isPrivate);
    }

    /** Records what became of a file. The problem is null unless it failed. */
    public void addEntry(
            long fileId, Outcome outcome, RowCounts counts, @Nullable Problem problem, @Nullable String replayForm) {
        ErrorCode code = problem == null ? null : problem.code();
        String message = problem == null ? "success" : problem.message();
        Entry entry = new Entry(batch.id(), fileId, batch.started(), outcome, counts, code, message, replayForm, null);
        ledger.entries().add(entry);
    }

    /** Records the files' rejects in place of their earlier ones. Once the batch is committed, the files are live. */
    public void addReread(List<RereadFile> files) throws IOException {
        for (RereadFile reread : files) {
            long fileId = reread.file().id();
            ledger.rejects().closeAll(batch.id(), fileId);
            for (FileResult result : reread.results()) {
                addRejectsAndSplits(fileId, result);
            }
            String form = reread.counts().rejected() == 0
                    ? null
                    : ReplayFiles.textOf(reread.results().get(0).replayForm());
            addEntry(fileId, Outcome.LOADED, reread.counts(), null, form);
        }
    }

    public void addWarnings(String fileName, List<Notice> notices) {
        notices.stream()
                .filter(notice -> notice.level() == Notice.Level.WARNING)
                .forEach(notice -> ledger.events()
                        .add(Events.Kind.WARNING, batch.pipeline(), batch.id(), fileName, null, notice.message()));
    }

    public void addError(String fileName, Problem problem) {
        ledger.events()
                .add(Events.Kind.ERROR, batch.pipeline(), batch.id(), fileName, problem.code(), problem.message());
    }

    public void addSchemaChange(String fileName, String change) {
        ledger.events().add(Events.Kind.SCHEMA_CHANGE, batch.pipeline(), batch.id(), fileName, null, change);
    }

    /** Every batch that reads files comes here once, so this also notes which of its columns were private. */
    public void addExpectations(ExpectationVerdict verdict) {
        ledger.events().privateColumns().note(batch, spec.privacyRules());
        verdict.results().forEach(result -> ledger.entries().add(batch.id(), result));
    }
}
