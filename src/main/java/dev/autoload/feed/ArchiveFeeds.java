package dev.autoload.feed;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.TableHistory;
import dev.autoload.arrival.ChangeEvents;
import dev.autoload.arrival.InputKind;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.directory.WorkFolder;
import dev.autoload.format.Limits;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.FileTimeline;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LoadHistory;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns a table's loaded files into feeds under today's spec, each followed by its replayed lines. */
public final class ArchiveFeeds {
    private static final int MISSING_FILES_NAMED = 5;

    /** The first feed is the file itself. */
    public record Step(Loaded file, List<Feed> feeds) {}

    @FunctionalInterface
    public interface Factory {
        /** With {@code forced}, the files' limits are lifted. */
        ArchiveFeeds under(TableSpec spec, boolean forced);
    }

    private final Ledger ledger;
    private final Areas areas;
    private final TableSpec spec;
    private final Rules rules;
    private final boolean forced;
    private final CorrectionFeeds corrections;
    private final ArchivedFiles.Reader archive;

    public ArchiveFeeds(Ledger ledger, Areas areas, WorkFolder workFolder, TableSpec spec, boolean forced) {
        this.ledger = ledger;
        this.areas = areas;
        this.spec = spec;
        this.rules = new Rules(spec, spec.get(MetadataKeys.LINEAGE), Instant.now());
        this.forced = forced;
        this.corrections =
                new CorrectionFeeds(ledger, new CorrectionFiles(areas, ledger, workFolder), workFolder, spec);
        this.archive = new ArchivedFiles(areas, ledger, workFolder).reader(Limits.of(spec.metadata()));
    }

    public static List<Feed> feedsOf(List<Step> steps) {
        return steps.stream().flatMap(step -> step.feeds().stream()).toList();
    }

    public List<Step> of(List<LedgerFile> files) throws IOException {
        LoadHistory history = ledger.files().loaded();
        return of(files.stream().map(history::get).map(TableHistory::loadedOf).toList(), Map.of());
    }

    /**
     * Returns the steps from the last snapshot on, of files that are in their order. Throws when one of those is missing from the archive, or has
     * changed.
     *
     * @param given by their ids, the feeds of files that are not to be read from the archive
     */
    public List<Step> of(List<Loaded> files, Map<Long, List<Feed>> given) throws IOException {
        List<Loaded> counting = files.subList(lastSnapshotAmong(files), files.size());
        List<Instant> loadTimes = loadTimesOf(counting, given);
        List<Step> steps = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < counting.size(); i++) {
            Loaded file = counting.get(i);
            Type strategy = strategyOf(file);
            Instant loadTime = loadTimes.get(i);
            List<Feed> feeds = given.get(file.id());
            if (feeds != null) {
                List<Feed> retimed =
                        feeds.stream().map(feed -> feed.as(strategy, loadTime)).toList();
                steps.add(new Step(file, retimed));
                continue;
            }
            LedgerFile recorded = ledger.files().get(file.id());
            Delivery delivery = ledger.deliveries().get(recorded.deliveryId());
            Optional<Location> content = archive.contentOf(recorded, delivery);
            if (content.isEmpty()) {
                missing.add(areas.application().displayPath(ArchivedFiles.placeOf(areas, delivery)));
            } else {
                Feed whole = feedOf(recorded, delivery, content.get(), strategy, loadTime);
                steps.add(new Step(file, corrections.withThoseOf(recorded, whole, List.of())));
            }
        }
        if (!missing.isEmpty()) {
            throw incomplete(missing);
        }
        return steps;
    }

    /** Returns all feeds of an archived file as they will be once these corrections of it are loaded. */
    public List<Feed> withNewCorrections(LedgerFile file, Feed replay) throws IOException {
        List<Feed> archived = feedsOf(of(List.of(file)));
        Feed whole =
                archived.get(0).withExpiry(archived.get(archived.size() - 1).expiry());
        return corrections.withThoseOf(file, whole, List.of(replay));
    }

    /**
     * Returns the corrections of a change file among the accepted events of that file and its namesakes. Stored rows do
     * not say which line they are from, so a correction that ties finds its place only if those are applied again with
     * it.
     */
    public List<Feed> aroundCorrections(LedgerFile source, Feed replay) throws IOException {
        List<LedgerFile> namesakes = ledger.files().live(spec.id()).stream()
                .filter(file -> file.name().equals(source.name()))
                .toList();
        List<Feed> feeds = new ArrayList<>();
        for (Step step : of(namesakes)) {
            RecordIds.Builder rejected = new RecordIds.Builder();
            long id = step.file().id();
            ledger.rejects().eachEver(id, reject -> rejected.add(new RecordId(reject.line(), reject.indexInLine())));
            Feed own = step.feeds().get(0);
            RecordIds corrected = ((RecordSelection.AllBut) own.selection()).skipped();
            feeds.add(own.with(new RecordSelection.AllBut(corrected.union(rejected.build()))));
            feeds.addAll(step.feeds().subList(1, step.feeds().size()));
            if (id == source.id()) {
                feeds.add(replay);
            }
        }
        return feeds;
    }

    /** Returns whether the archive has the file as it was loaded. */
    public boolean has(Loaded file) throws IOException {
        LedgerFile recorded = ledger.files().get(file.id());
        return archive.contentOf(recorded, ledger.deliveries().get(recorded.deliveryId()))
                .isPresent();
    }

    public boolean hasAll(List<Loaded> files) throws IOException {
        for (Loaded file : files) {
            if (!has(file)) {
                return false;
            }
        }
        return true;
    }

    private static AutoloadException incomplete(List<String> missing) {
        String named = missing.stream().distinct().limit(MISSING_FILES_NAMED).collect(Collectors.joining(", "));
        String others = missing.size() > MISSING_FILES_NAMED ? " and others" : "";
        return ErrorCode.ARCHIVE_INCOMPLETE.exception(
                "Nothing was changed: the archive lacks %s that the table needs, or they have changed: %s%s. Put them back as they were, or take them out with `autoload unload --all`."
                        .formatted(Words.count(missing.size(), "file"), named, others));
    }

    /** Returns the index of the first file of the last snapshot, or 0 when there is none. */
    private int lastSnapshotAmong(List<Loaded> files) throws IOException {
        int first = files.size() - 1;
        while (first > 0 && !strategyOf(files.get(first)).overwrites()) {
            first--;
        }
        List<FileFacts> facts = files.stream().map(Loaded::file).toList();
        while (first > 0 && FileTimeline.areOneSnapshot(facts.get(first - 1), facts.get(first), rules)) {
            first--;
        }
        return Math.max(first, 0);
    }

    /** A late file counts as loaded just before the next one, so that no SCD2 version ends before it starts. */
    private List<Instant> loadTimesOf(List<Loaded> files, Map<Long, List<Feed>> given) {
        Map<Instant, Integer> earlierInBatch = new HashMap<>();
        List<Instant> times = new ArrayList<>();
        for (Loaded file : files) {
            if (file.isPlanned()) {
                times.add(Objects.requireNonNull(given.get(file.id())).get(0).loadTime());
            } else {
                Instant started = loadTimeOf(file);
                times.add(Feed.loadTime(started, earlierInBatch.merge(started, 1, Integer::sum) - 1));
            }
        }
        for (int i = times.size() - 2; i >= 0; i--) {
            Instant latest = Feed.loadTime(times.get(i + 1), -1);
            times.set(i, times.get(i).isAfter(latest) ? latest : times.get(i));
        }
        return times;
    }

    /** Retention may have dropped the entries of a file that an unload brings back. */
    private Instant loadTimeOf(Loaded file) {
        Optional<Entry> first = ledger.entries().firstOf(file.id());
        return first.map(Entry::time).orElse(file.file().modified());
    }

    /** Returns the kind of a loaded file. Only a manifest's content is read. */
    public static InputKind kindOf(LedgerFile file, Location content) throws IOException {
        if (DeliveryFolder.isManifest(file.name())) {
            return SourceDelivery.read(content);
        }
        return Type.CHANGES.name().equals(file.strategy())
                ? ChangeEvents.of(Objects.requireNonNull(file.identity().sheet()))
                : InputKind.PLAIN;
    }

    /** Returns the strategy that today's spec gives the file. */
    public Type strategyOf(Loaded file) throws IOException {
        if (file.isPlanned()) {
            return file.strategy();
        }
        if (!FileTimeline.hasTellingName(file.file(), file.strategy())) {
            return SourceDelivery.archived(
                            areas, ledger.deliveries().get(file.file().delivery()))
                    .map(delivery -> delivery.strategyUnder(spec))
                    .orElse(file.strategy());
        }
        return rules.strategyToRedo(file, spec.writeStrategy().conditions().isEmpty() ? rules.now() : loadTimeOf(file));
    }

    private Feed feedOf(LedgerFile file, Delivery delivery, Location content, Type strategy, Instant loadTime)
            throws IOException {
        String name = FileName.of(file.name()).withoutFolder();
        FileIdentity identity = file.identity();
        InputKind kind = kindOf(file, content);
        Feed.Source source =
                new Feed.Source(content, name, identity.sizeBytes(), delivery.modified(), identity.sheet(), null, kind);
        Location origin = areas.in(Area.INGESTING, delivery.domain(), file.name());
        boolean isForced = forced || delivery.forced();
        return new Feed(
                source,
                file.name(),
                origin,
                RecordSelection.ALL,
                strategy,
                loadTime,
                isForced,
                provenanceOf(file, delivery));
    }

    /** The archive is read only if a value of the file itself is asked for. */
    public Provenance provenanceOf(LedgerFile file, Delivery delivery) {
        FileFacts facts = TableHistory.factsOf(delivery.id(), delivery.path(), file.identity(), delivery.modified());
        Instant loaded = ledger.entries().firstOf(file.id()).map(Entry::time).orElse(delivery.modified());
        return new Provenance(
                facts,
                loaded,
                facts::hash,
                () -> archive.contentOf(file, delivery)
                        .orElseThrow(() -> incomplete(
                                List.of(areas.application().displayPath(ArchivedFiles.placeOf(areas, delivery))))));
    }
}
