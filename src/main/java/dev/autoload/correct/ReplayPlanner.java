package dev.autoload.correct;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.archive.TableHistory;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.batch.BatchBuilder;
import dev.autoload.batch.BatchPlan;
import dev.autoload.batch.BatchRecords;
import dev.autoload.batch.BuiltBatch;
import dev.autoload.batch.ExpectationVerdict;
import dev.autoload.batch.HistoryRewrite;
import dev.autoload.batch.OpenBatch;
import dev.autoload.batch.PreparedBatch;
import dev.autoload.batch.TableUpdate;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** Plans the batch that loads the corrected rows of one replay file. */
public record ReplayPlanner(
        Ledger ledger,
        Areas areas,
        CorrectionFiles corrections,
        ArchiveFeeds.Factory archive,
        BatchBuilder builder,
        HistoryRewrite.Factory rewrites,
        RunReport report) {
    /** The corrected rows of a file, as a feed and as they were read. */
    record Corrected(LedgerFile source, Feed feed, ReplayReader.Edited edited) {}

    /** Once the batch is settled, it hands the counts of the corrected rows to the consumer. */
    BatchPlan plan(OpenTable table, Corrected corrected, IOConsumer<RowCounts> onCounts) throws IOException {
        StoredTable stored = table.stored();
        boolean isLog =
                stored == null || ChangeColumns.modeOf(stored.schema()).equals(Optional.of(ChangeKeys.Mode.CHANGE_LOG));
        List<Feed> feeds = corrected.feed().holdsChanges() && !isLog
                ? archive.under(table.spec(), true).aroundCorrections(corrected.source(), corrected.feed())
                : List.of(corrected.feed());
        return new BatchPlan(
                table, Batch.Kind.REPLAY, batch -> Optional.of(prepare(batch, corrected, feeds, onCounts)));
    }

    private PreparedBatch prepare(
            OpenBatch batch, Corrected corrected, List<Feed> feeds, IOConsumer<RowCounts> onCounts) throws IOException {
        OpenTable table = batch.table();
        Location archived = corrections.locate(corrected.source(), batch.id());
        if (archived.exists()) {
            throw ErrorCode.IO_FAILED.exception("Its corrections would be archived as "
                    + areas.application().displayPath(archived)
                    + ", and another file has that name. Run `autoload replay` again, which takes another.");
        }
        BuiltBatch built = builder.build(batch, feeds, ReadPurpose.CORRECT);
        built.converted().files().forEach(ReplayReader::passed);
        int index = feeds.indexOf(corrected.feed());
        FileResult result = built.result(index);
        RowCounts counts = built.counts().get(index);
        TableUpdate asLast = built.definition() == null ? null : batch.update(built, Removal.NONE, List.of());
        ExpectationVerdict verdict = asLast == null
                ? ExpectationVerdict.UNCHECKED
                : ExpectationVerdict.check(builder.engine(), table, asLast, false);
        if (verdict.problem() != null) {
            throw verdict.problem().toException();
        }
        TableUpdate update = asLast == null || counts.accepted() == 0
                ? null
                : inFileOrder(batch, corrected, asLast.under(table.document()));
        result.rejects()
                .forEach(reject -> corrected
                        .edited()
                        .matcher()
                        .dropMatch(reject.id().line(), reject.id().indexInLine()));
        return new PreparedBatch(
                update,
                records -> {
                    record(records, corrected, result, counts);
                    records.addExpectations(verdict);
                },
                growth -> {
                    verdict.warnings().forEach(warning -> report.tell(table.id(), warning));
                    onCounts.accept(counts);
                });
    }

    private void record(BatchRecords records, Corrected corrected, FileResult result, RowCounts counts)
            throws IOException {
        Batch batch = records.batch();
        long fileId = corrected.source().id();
        ReplayReader.Edited edited = corrected.edited();
        ledger.rejects().closeAll(batch.id(), fileId);
        records.addRejectsAndSplits(fileId, result);
        edited.matcher().eachMatch(match -> ledger.rejects().addCorrection(batch.id(), fileId, match.correction()));
        // The rows that still fail were counted when they were first rejected.
        RowCounts passed = new RowCounts(
                counts.accepted() + counts.filtered(), counts.accepted(), 0, counts.filtered(), counts.changes());
        String form = ReplayFiles.textOf(result.replayForm() == null ? edited.form() : result.replayForm());
        Entry entry = new Entry(
                batch.id(), fileId, batch.started(), Outcome.LOADED, passed, null, "success", form, edited.hash());
        ledger.entries().add(entry);
    }

    /** Where files merge, a later line or file may have the key of a corrected row, and must still win. */
    private TableUpdate inFileOrder(OpenBatch batch, Corrected corrected, TableUpdate asLast) throws IOException {
        LedgerFile source = corrected.source();
        TableDocument document = batch.table().document();
        List<Loaded> files = new TableHistory(ledger, Rules.of(document, batch.started())).inOrder();
        if (corrected.feed().holdsChanges()
                || !(files.stream().anyMatch(file -> !file.strategy().ownsRows()) || mayHaveExpired(source, files))) {
            return asLast;
        }
        try {
            return rewrites.of(batch, document).replayed(source, corrected.feed());
        } catch (AutoloadException failure) {
            // The last file's rows can do without the archive, since no other file comes after them.
            if (failure.code() == ErrorCode.ARCHIVE_INCOMPLETE
                    && files.get(files.size() - 1).id() == source.id()) {
                return asLast;
            }
            throw failure;
        }
    }

    /** A delivery that only appends can still take out the rows of earlier ones. */
    private boolean mayHaveExpired(LedgerFile source, List<Loaded> files) throws IOException {
        for (Loaded file :
                files.stream().dropWhile(each -> each.id() != source.id()).toList()) {
            Optional<SourceDelivery> delivery = SourceDelivery.archived(
                    areas, ledger.deliveries().get(file.file().delivery()));
            if (delivery.isPresent() && delivery.get().manifest().expiry() != null) {
                return true;
            }
        }
        return false;
    }
}
