package dev.autoload.correct;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.batch.BatchBuilder;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.Preview;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.directory.WorkFolder;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReplayForm;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.ReplayMatcher;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Reads a replay file that a person has edited, and matches its records with the rejected ones. */
public record ReplayReader(
        Ledger ledger,
        WorkFolder workFolder,
        CorrectionFiles corrections,
        ArchiveFeeds.Factory archive,
        BatchBuilder builder) {
    /**
     * A replay file as it was read.
     *
     * @param copy its records without the apostrophes before formulas
     * @param hash of the file as the person saved it
     * @param deleted how many rejects have no record in it
     */
    record Edited(
            Location copy,
            String hash,
            ReplayForm form,
            RecordSelection.Corrections selection,
            ReplayMatcher matcher,
            long deleted) {}

    /** Works on a copy, since an editor may save the file again meanwhile. The caller closes the matcher. */
    Edited read(Location replayFile, LedgerFile source, OpenTable table, ReplayMatcher matcher) throws IOException {
        TableSpec spec = table.spec();
        ReplayForm form = ReplayFiles.formIn(ledger.entries().lastWithReplayForm(source.id()))
                .orElseThrow();
        Location saved = workFolder.newPath("replay");
        saved.publish(out -> {
            try (InputStream in = replayFile.open(0)) {
                in.transferTo(out);
            }
        });
        Location copy = saved.parent().resolve(saved.name() + "." + form.extension());
        copy.publish(ReplayFiles.unescaped(saved, form));
        Preview.listRecords(
                new Input(copy, copy.name(), Limits.of(spec.metadata())),
                form.facts(),
                spec,
                record -> matcher.addEdited(record.id().line(), record.id().indexInLine(), record.rawText()));
        NonRecords nonRecords = new NonRecords(spec, copy, form);
        addRejects(source, table, matcher, nonRecords);
        for (long batchId : ledger.rejects().corrections(source.id())) {
            Location loaded = corrections.fetch(source, batchId);
            if (loaded.exists()) {
                corrections.read(loaded, matcher::addLoaded);
            }
        }
        matcher.match();
        if (matcher.surplus() > 0) {
            throw ErrorCode.REPLAY_REFUSED.exception(
                    "It holds %s more than the %d rejected from %s. Nothing of it is loaded. Take them out, and send new rows as a file of their own."
                            .formatted(Words.count(matcher.surplus(), "row"), matcher.rejects(), source.name()));
        }
        RecordSelection.Corrections selection = selectionOf(matcher, nonRecords);
        long deleted = matcher.rejects() - selection.records().size();
        return new Edited(copy, Hashes.of(saved), form, selection, matcher, deleted);
    }

    private static RecordSelection.Corrections selectionOf(ReplayMatcher matcher, NonRecords nonRecords)
            throws IOException {
        RecordIds.Builder records = new RecordIds.Builder();
        RecordIds.Builder originals = new RecordIds.Builder();
        matcher.eachMatch(match -> {
            RecordId id = new RecordId(match.line(), match.indexInLine());
            records.add(id);
            nonRecords.addRecord(id, match.correction());
            originals.add(
                    new RecordId(match.correction().line(), match.correction().indexInLine()));
        });
        return new RecordSelection.Corrections(records.build(), originals.build(), nonRecords.stillRejected());
    }

    /** A ledger that was restored from the journal knows the replay file but not its rejects, so the source is read again. */
    private void addRejects(LedgerFile source, OpenTable table, ReplayMatcher matcher, NonRecords nonRecords)
            throws IOException {
        if (ledger.rejects().hasOpen(source.id())) {
            ledger.rejects().eachOpen(source.id(), reject -> {
                matcher.addReject(reject.line(), reject.indexInLine(), reject.text());
                nonRecords.addReject(
                        new RecordId(reject.line(), reject.indexInLine()),
                        reject.problem().code());
            });
            return;
        }
        List<Feed> feeds =
                ArchiveFeeds.feedsOf(archive.under(table.spec(), true).of(List.of(source)));
        Location folder = workFolder.newPath("rejects");
        try {
            for (FileResult result : builder.reread(table, feeds, folder)) {
                passed(result).rejects().forEach(reject -> {
                    matcher.addReject(reject.id().line(), reject.id().indexInLine(), reject.rawText());
                    nonRecords.addReject(reject.id(), reject.code());
                });
            }
        } finally {
            WorkFolder.deleteQuietly(folder);
        }
    }

    /** Returns the result, and throws if it is that of a file which failed. */
    static FileResult passed(FileResult result) {
        if (result.failure() != null) {
            throw result.failure().toException();
        }
        return result;
    }
}
