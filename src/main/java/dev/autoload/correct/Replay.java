package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.archive.TableHistory;
import dev.autoload.arrival.SelfDescribed;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.Preview;
import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReplayForm;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.ReplayMatcher;
import dev.autoload.ledger.RowCounts;
import dev.autoload.load.BatchBuilder;
import dev.autoload.load.BatchRecords;
import dev.autoload.load.BatchRunner;
import dev.autoload.load.ExpectationVerdict;
import dev.autoload.load.HistoryRewrite;
import dev.autoload.load.Loader;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Loads the rows of replay files that now pass, each at most once. What still fails stays in its file. */
public final class Replay {
    /**
     * A replay file as it was read.
     *
     * @param copy its records without the apostrophes before formulas
     * @param hash of the file as the person saved it
     * @param deleted how many rejects have no record in it
     */
    private record Edited(
            Location copy,
            String hash,
            ReplayForm form,
            RecordSelection.Corrections selection,
            ReplayMatcher matcher,
            long deleted) {}

    private final Workspace workspace;
    private final Ledger ledger;

    public Replay(Workspace workspace) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
    }

    public void run(FileChoice choice) throws IOException {
        List<Landed> files = new ArrayList<>(choice.among(workspace, Area.REPLAY));
        if (choice.isAll()) {
            files.removeIf(file -> file.path().matches(".*(\\.edited|\\.bak|\\.orig|~)"));
        }
        files.sort(
                Comparator.comparing(file -> sourceOf(file).map(LedgerFile::id).orElse(0L)));
        if (!files.isEmpty()) {
            Loader.prepareNumbers(workspace);
        }
        for (Landed file : files) {
            try (ReplayMatcher matcher = new ReplayMatcher()) {
                replay(file, matcher);
            } catch (IOException | RuntimeException failure) {
                workspace
                        .report()
                        .fail(
                                workspace.application().displayPath(file.location()),
                                Failures.explain(failure, workspace.application()));
            }
        }
        FileArchiver.settle(workspace);
    }

    private Optional<LedgerFile> sourceOf(Landed replayFile) {
        return ledger.files().withReplayFile(replayFile.domain(), replayFile.path());
    }

    private void replay(Landed replayFile, ReplayMatcher matcher) throws IOException {
        Instant start = Instant.now();
        LedgerFile source = sourceOf(replayFile)
                .orElseThrow(() -> refused(
                        "It holds the rejected rows of no file that the ledger knows, or they were replayed already."));
        OpenTable table = workspace.tables().openToWrite(source.table());
        source = ledger.files().get(source.id());
        if (source.ending() != null) {
            String fate = source.ending() == LedgerFile.Ending.FORGOTTEN
                    ? "deleted with its table"
                    : source.ending().name().toLowerCase(Locale.ROOT);
            throw refused("Its rows are from " + source.name() + ", which has since been " + fate + ".");
        }
        Edited edited = read(replayFile, source, table, matcher);
        SelfDescribed described = correctionsOf(source);
        Feed feed = new Feed(
                new Feed.Source(
                        edited.copy(),
                        edited.copy().name(),
                        edited.copy().size(),
                        start,
                        null,
                        edited.form().facts(),
                        described),
                source.name(),
                workspace.areas().in(Area.INGESTING, replayFile.domain(), source.name()),
                edited.selection(),
                strategyFor(table.spec(), source, described),
                start,
                true);
        FileResult tried = passed(new BatchBuilder(workspace, table, List.of(feed), BatchBuilder.Mode.CORRECT)
                .check()
                .files()
                .get(0));
        RowCounts counts = tried.rejected() == tried.read() && tried.read() > 0 && edited.deleted() == 0
                ? new RowCounts(tried.read(), 0, tried.rejected(), 0)
                : commit(table, source, edited, feed);
        workspace
                .report()
                .add(new RunReport.FileLine(
                        table.id(),
                        source.name(),
                        Outcome.LOADED,
                        feed.strategy().name(),
                        counts,
                        null));
        workspace.report().spent(table.id(), Duration.between(start, Instant.now()));
        String label = replayFile.domain() + "/" + source.name();
        if (counts.rejected() > 0) {
            new ReplayFiles(workspace)
                    .tellRejects(
                            label,
                            source.id(),
                            counts.rejected(),
                            tried.rejects().footers(),
                            tried.rejects().first(1));
        }
        if (edited.deleted() > 0) {
            workspace
                    .report()
                    .tell(
                            label,
                            Notice.note("Given up, as you took them out of the replay file: "
                                    + Words.count(edited.deleted(), "row") + "."));
        }
    }

    private static AutoloadException refused(String why) {
        return new AutoloadException(
                ErrorCode.REPLAY_REFUSED, why + " Nothing of it is loaded. Delete it, or send its rows as a new file.");
    }

    private static FileResult passed(FileResult result) {
        if (result.failure() != null) {
            throw result.failure().toException();
        }
        return result;
    }

    // The other strategies replace rows that came with the same file, and a replay never overwrites.
    private static Type strategyFor(TableSpec spec, LedgerFile source, @Nullable SelfDescribed described) {
        Type type = described != null
                ? described.strategyUnder(spec)
                : spec.writeStrategy().conditions().isEmpty()
                        ? spec.writeStrategy().type()
                        : Type.valueOf(Objects.requireNonNull(source.strategy()));
        return type == Type.UPSERT_BY_KEY || type == Type.CHANGES || type.needsTimestamp() ? type : Type.APPEND;
    }

    private @Nullable SelfDescribed correctionsOf(LedgerFile source) throws IOException {
        Location place = ArchivedFiles.placeOf(workspace, ledger.deliveries().get(source.deliveryId()));
        if (DeliveryFolder.isManifest(source.name()) && !place.exists()) {
            throw refused("Its rows are from a delivery whose manifest is no longer in the archive.");
        }
        SelfDescribed described = ArchiveFeeds.describe(source, place);
        return described == null ? null : described.corrected();
    }

    /** Works on a copy, since an editor may save the file again meanwhile. */
    private Edited read(Landed replayFile, LedgerFile source, OpenTable table, ReplayMatcher matcher)
            throws IOException {
        TableSpec spec = table.spec();
        ReplayForm form = ReplayFiles.formIn(ledger.entries().lastWithReplayForm(source.id()))
                .orElseThrow();
        Location saved = workspace.workFolder().location().resolve("replay-" + UUID.randomUUID());
        saved.publish(out -> {
            try (InputStream in = replayFile.location().open(0)) {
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
        CorrectionFiles corrections = new CorrectionFiles(workspace);
        for (long batchId : ledger.rejects().corrections(source.id())) {
            Location loaded = corrections.fetch(source, batchId);
            if (loaded.exists()) {
                corrections.read(loaded, matcher::addLoaded);
            }
        }
        matcher.match();
        if (matcher.surplus() > 0) {
            throw new AutoloadException(
                    ErrorCode.REPLAY_REFUSED,
                    "It holds %s more than the %d rejected from %s. Nothing of it is loaded. Take them out, and send new rows as a file of their own."
                            .formatted(Words.count(matcher.surplus(), "row"), matcher.rejects(), source.name()));
        }
        if (matcher.alreadyLoaded() > 0) {
            workspace
                    .report()
                    .tell(
                            workspace.application().displayPath(replayFile.location()),
                            Notice.note("Left out, as an earlier replay loaded them: "
                                    + Words.count(matcher.alreadyLoaded(), "row") + "."));
        }
        RecordIds.Builder records = new RecordIds.Builder();
        RecordIds.Builder originals = new RecordIds.Builder();
        matcher.eachMatch(match -> {
            RecordId id = new RecordId(match.line(), match.indexInLine());
            records.add(id);
            nonRecords.addRecord(id, match.correction());
            originals.add(
                    new RecordId(match.correction().line(), match.correction().indexInLine()));
        });
        RecordSelection.Corrections selection =
                new RecordSelection.Corrections(records.build(), originals.build(), nonRecords.stillRejected());
        return new Edited(
                copy,
                Hashes.of(saved),
                form,
                selection,
                matcher,
                matcher.rejects() - selection.records().size());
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
        List<Feed> feeds = new ArchiveFeeds(workspace, table.spec(), true)
                .of(List.of(source)).stream()
                        .flatMap(step -> step.feeds().stream())
                        .toList();
        try (BatchRunner neverCompleted = new BatchRunner(workspace, table, Batch.Kind.REPLAY)) {
            BatchBuilder.Built built = new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.CORRECT)
                    .build(neverCompleted.batch().id(), neverCompleted.folder());
            for (FileResult result : built.converted().files()) {
                passed(result).rejects().forEach(reject -> {
                    matcher.addReject(reject.id().line(), reject.id().indexInLine(), reject.rawText());
                    nonRecords.addReject(reject.id(), reject.code());
                });
            }
        }
    }

    private RowCounts commit(OpenTable table, LedgerFile source, Edited edited, Feed feed) throws IOException {
        StoredTable stored = table.stored();
        boolean isLog =
                stored == null || ChangeColumns.modeOf(stored.schema()).equals(Optional.of(ChangeKeys.Mode.CHANGE_LOG));
        List<Feed> feeds = feed.holdsChanges() && !isLog
                ? workspace.archiveFeeds().under(table.spec(), true).aroundCorrections(source, feed)
                : List.of(feed);
        int index = feeds.indexOf(feed);
        try (BatchRunner commit = new BatchRunner(workspace, table, Batch.Kind.REPLAY)) {
            Batch batch = commit.batch();
            Location archived = new CorrectionFiles(workspace).locate(source, batch.id());
            if (archived.exists()) {
                throw new AutoloadException(
                        ErrorCode.IO_FAILED,
                        "Its corrections would be archived as "
                                + workspace.application().displayPath(archived)
                                + ", and another file has that name. Run `autoload replay` again, which takes another.");
            }
            BatchBuilder.Built built = new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.CORRECT)
                    .build(batch.id(), commit.folder());
            for (FileResult each : built.converted().files()) {
                FileResult unused = passed(each);
            }
            FileResult result = built.result(index);
            RowCounts counts = built.counts().get(index);
            Removal removal = built.removalWith(Removal.NONE);
            ExpectationVerdict gate = ExpectationVerdict.check(workspace, table, built, removal, false);
            if (gate.problem() != null) {
                throw gate.problem().toException();
            }
            TableChange write = counts.accepted() == 0 ? null : writeOf(commit, table, source, feed, built);
            // The rows that still fail were counted when they were first rejected.
            Entry entry = new Entry(
                    batch.id(),
                    source.id(),
                    batch.started(),
                    Outcome.LOADED,
                    new RowCounts(
                            counts.accepted() + counts.filtered(),
                            counts.accepted(),
                            0,
                            counts.filtered(),
                            counts.changes()),
                    null,
                    "success",
                    ReplayFiles.textOf(result.replayForm() == null ? edited.form() : result.replayForm()),
                    edited.hash());
            result.rejects()
                    .forEach(reject -> edited.matcher()
                            .dropMatch(reject.id().line(), reject.id().indexInLine()));
            BatchRecords records = new BatchRecords(ledger, batch, table.spec());
            commit.complete(
                    () -> {
                        ledger.rejects().closeAll(batch.id(), source.id());
                        records.addRejectsAndSplits(source.id(), result);
                        edited.matcher()
                                .eachMatch(match ->
                                        ledger.rejects().addCorrection(batch.id(), source.id(), match.correction()));
                        ledger.entries().add(entry);
                        records.addExpectations(gate);
                    },
                    write,
                    table.document());
            gate.warnings().forEach(warning -> workspace.report().tell(table.id(), warning));
            return counts;
        }
    }

    /** Where files merge, a later line or file may have the key of a corrected row, and must still win. */
    private TableChange writeOf(
            BatchRunner commit, OpenTable table, LedgerFile source, Feed feed, BatchBuilder.Built built)
            throws IOException {
        List<Loaded> files = new TableHistory(
                        workspace, Rules.of(table.document(), commit.batch().started()))
                .inOrder();
        if (!feed.holdsChanges()
                && (files.stream().anyMatch(file -> file.strategy().merges()) || mayHaveExpired(source, files))) {
            try {
                return new HistoryRewrite(workspace, table, table.document(), commit)
                        .replayed(
                                source,
                                workspace
                                        .archiveFeeds()
                                        .under(table.spec(), true)
                                        .withNewCorrections(source, feed));
            } catch (AutoloadException failure) {
                // The last file's rows can do without the archive, since no other file comes after them.
                if (failure.code() != ErrorCode.ARCHIVE_INCOMPLETE
                        || files.get(files.size() - 1).id() != source.id()) {
                    throw failure;
                }
            }
        }
        return commit.write(
                Objects.requireNonNull(built.definition()),
                built.removalWith(Removal.NONE),
                built.parts(),
                built.merge(),
                List.of());
    }

    /** A delivery that only appends can still take out the rows of earlier ones. */
    private boolean mayHaveExpired(LedgerFile source, List<Loaded> files) throws IOException {
        for (Loaded file :
                files.stream().dropWhile(each -> each.id() != source.id()).toList()) {
            if (DeliveryFolder.isManifest(file.file().path())) {
                Location manifest = ArchivedFiles.placeOf(
                        workspace, ledger.deliveries().get(file.file().delivery()));
                if (manifest.exists() && SourceDelivery.read(manifest).expiry() != null) {
                    return true;
                }
            }
        }
        return false;
    }
}
