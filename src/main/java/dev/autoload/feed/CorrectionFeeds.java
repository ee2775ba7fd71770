package dev.autoload.feed;

import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.arrival.InputKind;
import dev.autoload.convert.Preview;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.directory.WorkFolder;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReplayForm;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Turns the replayed lines of a table's files into feeds. */
record CorrectionFeeds(Ledger ledger, CorrectionFiles files, WorkFolder workFolder, TableSpec spec) {
    /**
     * Returns the file's own feed without the lines that were corrected, and then a feed for each replay.
     *
     * @param newest the corrections that are about to be loaded, if there are any
     */
    List<Feed> withThoseOf(LedgerFile file, Feed whole, List<Feed> newest) throws IOException {
        List<Long> replays = ledger.rejects().corrections(file.id());
        List<Feed> feeds = new ArrayList<>(newest);
        RecordIds corrected =
                newest.isEmpty() ? RecordIds.NONE : originalsOf(newest.get(0)).sorted();
        // A rebuild may reject a correction, which is then corrected again. So the latest replay comes first.
        for (int i = replays.size() - 1; i >= 0; i--) {
            Feed replay = feedOf(file, replays.get(i), whole, corrected);
            RecordIds originals = originalsOf(replay);
            if (originals.size() > 0) {
                feeds.add(0, replay);
                corrected = corrected.union(originals);
            }
        }
        feeds.add(0, whole.with(new RecordSelection.AllBut(corrected)).withExpiry(null));
        // An expiry ends a commit's worth of feeds, and corrections find their lines only in that of their file.
        int last = feeds.size() - 1;
        feeds.set(last, feeds.get(last).withExpiry(whole.expiry()));
        return feeds;
    }

    private static RecordIds originalsOf(Feed corrections) {
        return ((RecordSelection.Corrections) corrections.selection()).originals();
    }

    /** Returns one replay's corrections, but for those of the superseded records. */
    private Feed feedOf(LedgerFile source, long batchId, Feed own, RecordIds superseded) throws IOException {
        Location stored = files.fetch(source, batchId);
        ReplayForm form = files.check(stored, source, batchId);
        Location file = workFolder.location().resolve("corrections-" + UUID.randomUUID() + "." + form.extension());
        RecordIds.Builder written = new RecordIds.Builder();
        file.publish(out -> {
            ReplayFiles.write(out, form.opening());
            files.read(stored, correction -> {
                RecordId id = new RecordId(correction.line(), correction.indexInLine());
                if (superseded.indexOf(id) < 0) {
                    written.add(id);
                    ReplayFiles.write(out, correction.text() + "\n");
                }
            });
            ReplayFiles.write(out, form.closing());
        });
        RecordIds.Builder listed = new RecordIds.Builder();
        Input input = new Input(file, file.name(), Limits.of(spec.metadata()));
        Preview.listRecords(input, form.facts(), spec, record -> listed.add(record.id()));
        RecordIds originals = written.build();
        RecordIds found = listed.build();
        if (found.size() != originals.size()) {
            throw ErrorCode.COUNTS_DISAGREE.exception("Nothing was changed: the %d replayed rows of %s read back as %d."
                    .formatted(originals.size(), own.lineageName(), found.size()));
        }

        Instant modified = own.source().modified();
        InputKind kind = own.kind().corrected();
        Feed.Source lines = new Feed.Source(file, file.name(), file.size(), modified, null, form.facts(), kind);
        RecordSelection selection = new RecordSelection.Corrections(found, originals);
        return new Feed(
                lines,
                own.lineageName(),
                own.origin(),
                selection,
                own.strategy(),
                own.loadTime(),
                true,
                own.provenance());
    }
}
