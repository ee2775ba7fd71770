package dev.autoload.batch;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.Journal;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.change.MemoryUpdate;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.directory.SpecStore;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spec.TableId;
import dev.autoload.spec.write.TextDiff;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * Writes what a batch keeps outside its table and the ledger: the memory of change events, its journal record, its
 * corrections, the spec and the replay files. Each method is safe to repeat.
 */
public record SideFiles(
        SpecStore specs,
        Ledger ledger,
        Journal journal,
        CorrectionFiles corrections,
        ReplayFiles replayFiles,
        PipelineLog log,
        RunListener listener) {
    /** Stores the memory under the batch's number. It counts only once the table holds that number. */
    void remember(Batch batch, MemoryUpdate memory) throws IOException {
        memory.store(batch.id(), log);
    }

    /** Writes what must outlive the ledger before a batch is committed. */
    void publish(Batch batch) throws IOException {
        corrections.archive(batch.id());
        journal.write(batch);
    }

    void discard(Batch batch) throws IOException {
        memoryOf(batch).discard(batch.id());
        corrections.discard(batch.id());
        journal.cancel(batch);
    }

    /** Brings the files into line with a committed batch. */
    void complete(Batch batch) throws IOException {
        if (batch.plan().writes()) {
            memoryOf(batch).keepOnly(batch.id(), batch.kind() == Batch.Kind.REBUILD);
        } else {
            memoryOf(batch).discard(batch.id());
        }
        String specAfter = batch.plan().specAfter();
        if (specAfter != null) {
            writeSpec(batch.pipeline(), Objects.requireNonNullElse(batch.plan().specBefore(), ""), specAfter);
        }
        listener.reached(Step.SPEC_WRITTEN);
        List<LedgerFile> changed = batch.kind() == Batch.Kind.REPLAY
                ? ledger.rejects().correctedBy(batch.id()).stream().toList()
                : ledger.files().withRejectsChangedBy(batch.id());
        for (LedgerFile file : changed) {
            if (file.isLive()) {
                replayFiles.update(file, batch.id());
            }
        }
    }

    private ChangeMemory memoryOf(Batch batch) {
        return ChangeMemory.of(specs.application(), batch.pipeline());
    }

    private void writeSpec(TableId table, String before, String after) throws IOException {
        if (!specs.replace(table, before, after)) {
            String path =
                    specs.application().displayPath(specs.project().table(table).location());
            log.warn(
                    table,
                    "The spec was edited during the load, and is left as it is. Make the load's change in it too:\n"
                            + TextDiff.unified(path, before, after));
        }
    }
}
