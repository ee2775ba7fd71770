package dev.autoload.correct;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.InputKind;
import dev.autoload.batch.BatchBuilder;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.BatchReporter;
import dev.autoload.convert.FileResult;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.Feed;
import dev.autoload.feed.Provenance;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.ReplayMatcher;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.table.OpenTable;
import dev.autoload.table.TableOpener;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Loads the rows of replay files that now pass, each at most once. What still fails stays in its file. */
public record Replay(
        Ledger ledger,
        Areas areas,
        TableOpener tables,
        ReplayReader reader,
        ReplayPlanner planner,
        BatchBuilder builder,
        BatchExecutor executor,
        BatchReporter reporter,
        RunReport report) {
    public void run(FileChoice choice) throws IOException {
        List<Landed> files = new ArrayList<>(choice.among(areas, Area.REPLAY));
        if (choice.isAll()) {
            files.removeIf(file -> file.path().matches(".*(\\.edited|\\.bak|\\.orig|~)"));
        }
        files.sort(
                Comparator.comparing(file -> sourceOf(file).map(LedgerFile::id).orElse(0L)));
        for (Landed file : files) {
            try (ReplayMatcher matcher = new ReplayMatcher()) {
                replay(file, matcher);
            } catch (IOException | RuntimeException failure) {
                report.fail(nameOf(file), Failures.explain(failure, areas.application()));
            }
        }
        executor.auditAndArchive();
    }

    private String nameOf(Landed replayFile) {
        return areas.application().displayPath(replayFile.location());
    }

    private Optional<LedgerFile> sourceOf(Landed replayFile) {
        return ledger.files().withReplayFile(replayFile.domain(), replayFile.path());
    }

    private void replay(Landed replayFile, ReplayMatcher matcher) throws IOException {
        Instant start = Instant.now();
        LedgerFile known = sourceOf(replayFile)
                .orElseThrow(() -> refused(
                        "It holds the rejected rows of no file that the ledger knows, or they were replayed already."));
        OpenTable table = tables.openToWrite(known.table());
        // Opening the table may have shown that it was deleted, which ends its files.
        LedgerFile source = ledger.files().get(known.id());
        if (source.ending() != null) {
            String fate = source.ending() == LedgerFile.Ending.FORGOTTEN
                    ? "deleted with its table"
                    : source.ending().name().toLowerCase(Locale.ROOT);
            throw refused("Its rows are from " + source.name() + ", which has since been " + fate + ".");
        }
        ReplayReader.Edited edited = reader.read(replayFile.location(), source, table, matcher);
        if (matcher.alreadyLoaded() > 0) {
            report.note(
                    nameOf(replayFile),
                    "Left out, as an earlier replay loaded them: " + Words.count(matcher.alreadyLoaded(), "row") + ".");
        }
        Feed feed = feedOf(replayFile.domain(), source, edited, table.spec(), start);
        ReplayPlanner.Corrected corrected = new ReplayPlanner.Corrected(source, feed, edited);
        FileResult tried = ReplayReader.passed(builder.check(table, feed));
        if (tried.rejected() == tried.read() && tried.read() > 0 && edited.deleted() == 0) {
            tell(replayFile, corrected, new RowCounts(tried.read(), 0, tried.rejected(), 0), tried);
        } else {
            executor.execute(planner.plan(table, corrected, counts -> tell(replayFile, corrected, counts, tried)));
        }
        report.spent(table.id(), Duration.between(start, Instant.now()));
    }

    private Feed feedOf(String domain, LedgerFile source, ReplayReader.Edited edited, TableSpec spec, Instant now)
            throws IOException {
        Location place = ArchivedFiles.placeOf(areas, ledger.deliveries().get(source.deliveryId()));
        if (DeliveryFolder.isManifest(source.name()) && !place.exists()) {
            throw refused("Its rows are from a delivery whose manifest is no longer in the archive.");
        }
        InputKind kind = ArchiveFeeds.kindOf(source, place).corrected();
        Location copy = edited.copy();
        Feed.Source content = new Feed.Source(
                copy, copy.name(), copy.size(), now, null, edited.form().facts(), kind);
        Location origin = areas.in(Area.INGESTING, domain, source.name());
        Provenance provenance = planner.archive()
                .under(spec, true)
                .provenanceOf(source, ledger.deliveries().get(source.deliveryId()));
        return new Feed(
                content,
                source.name(),
                origin,
                edited.selection(),
                strategyFor(spec, source, kind),
                now,
                true,
                provenance);
    }

    /** The strategies that are left out replace rows that came with the same file, and a replay never overwrites. */
    private static Type strategyFor(TableSpec spec, LedgerFile source, InputKind kind) {
        Type type = kind.ownStrategy(spec)
                .orElseGet(() -> spec.writeStrategy().conditions().isEmpty()
                        ? spec.writeStrategy().type()
                        : Type.valueOf(Objects.requireNonNull(source.strategy())));
        if (type == Type.SYNC) {
            return Type.UPSERT_BY_KEY;
        }
        return type == Type.UPSERT_BY_KEY || type == Type.CHANGES || type.needsTimestamp() ? type : Type.APPEND;
    }

    private void tell(Landed replayFile, ReplayPlanner.Corrected corrected, RowCounts counts, FileResult tried)
            throws IOException {
        LedgerFile source = corrected.source();
        String label = replayFile.domain() + "/" + source.name();
        String strategy = corrected.feed().strategy().name();
        report.add(new RunReport.FileLine(source.table(), source.name(), Outcome.LOADED, strategy, counts, null));
        reporter.tellRejects(label, source.id(), counts.rejected(), List.of(tried));
        long deleted = corrected.edited().deleted();
        if (deleted > 0) {
            report.note(
                    label, "Given up, as you took them out of the replay file: " + Words.count(deleted, "row") + ".");
        }
    }

    private static AutoloadException refused(String why) {
        return ErrorCode.REPLAY_REFUSED.exception(
                why + " Nothing of it is loaded. Delete it, or send its rows as a new file.");
    }
}
