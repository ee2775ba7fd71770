package dev.autoload.feed;

import dev.autoload.app.Workspace;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.arrival.SelfDescribed;
import dev.autoload.convert.Preview;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReplayForm;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The replayed lines of a table's files, as feeds. */
public final class CorrectionFeeds {
    private final Workspace workspace;
    private final Ledger ledger;
    private final TableSpec spec;

    public CorrectionFeeds(Workspace workspace, TableSpec spec) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.spec = spec;
    }

    /** The file's own feed without the lines that were corrected, and then a feed for each replay. */
    List<Feed> withThoseOf(LedgerFile file, Feed whole) throws IOException {
        return withThoseOf(file, whole, List.of());
    }

    /** Returns all feeds of an archived file as they will be once these corrections of it are loaded. */
    public List<Feed> withNew(LedgerFile file, Feed corrections) throws IOException {
        List<Feed> archived = ArchiveFeeds.feedsOf(new ArchiveFeeds(workspace, spec, true).of(List.of(file)));
        Feed whole = archived.get(0).expiring(archived.get(archived.size() - 1).expiry());
        return withThoseOf(file, whole, List.of(corrections));
    }

    private List<Feed> withThoseOf(LedgerFile file, Feed whole, List<Feed> newest) throws IOException {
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
        Feed own = whole.with(new RecordSelection.AllBut(corrected));
        feeds.add(0, own);
        // An expiry ends a commit's worth of feeds, and corrections find their lines only in that of their file.
        int last = feeds.size() - 1;
        feeds.set(0, own.expiring(null));
        feeds.set(last, feeds.get(last).expiring(own.expiry()));
        return feeds;
    }

    private static RecordIds originalsOf(Feed corrections) {
        return ((RecordSelection.Corrections) corrections.selection()).originals();
    }

    /**
     * The corrections of a change file, among the accepted events of that file and its namesakes. Stored rows do not say
     * which line they are from, so a correction that ties finds its place only if those are applied again with it.
     */
    public List<Feed> around(LedgerFile source, Feed corrections) throws IOException {
        List<LedgerFile> namesakes = ledger.files().live(spec.id()).stream()
                .filter(file -> file.name().equals(source.name()))
                .toList();
        List<Feed> feeds = new ArrayList<>();
        for (ArchiveFeeds.Step step : new ArchiveFeeds(workspace, spec, true).of(namesakes)) {
            RecordIds.Builder rejected = new RecordIds.Builder();
            ledger.rejects()
                    .eachEver(
                            step.file().id(),
                            reject -> rejected.add(new RecordId(reject.line(), reject.indexInLine())));
            Feed own = step.feeds().get(0);
            RecordIds corrected = ((RecordSelection.AllBut) own.selection()).skipped();
            feeds.add(own.with(new RecordSelection.AllBut(corrected.union(rejected.build()))));
            feeds.addAll(step.feeds().subList(1, step.feeds().size()));
            if (step.file().id() == source.id()) {
                feeds.add(corrections);
            }
        }
        return feeds;
    }

    /** Returns one replay's corrections, but for those of the superseded records. */
    private Feed feedOf(LedgerFile source, long batchId, Feed own, RecordIds superseded) throws IOException {
        CorrectionFiles files = new CorrectionFiles(workspace);
        Location stored = files.fetch(source, batchId);
        ReplayForm form = files.check(stored, source, batchId);
        Location file =
                workspace.workFolder().location().resolve("corrections-" + UUID.randomUUID() + "." + form.extension());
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
            throw new AutoloadException(
                    ErrorCode.COUNTS_DISAGREE,
                    "Nothing was changed: the %d replayed rows of %s read back as %d."
                            .formatted(originals.size(), own.lineageName(), found.size()));
        }
        SelfDescribed described = own.source().described();
        return new Feed(
                new Feed.Source(
                        file,
                        file.name(),
                        file.size(),
                        own.source().modified(),
                        null,
                        form.facts(),
                        described == null ? null : described.corrected()),
                own.lineageName(),
                own.origin(),
                new RecordSelection.Corrections(found, originals),
                own.strategy(),
                own.loadTime(),
                true);
    }
}
