package dev.autoload.preview;

import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.BatchSplitter;
import dev.autoload.arrival.ChangeQueue;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.PartRouter;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.ProjectCache;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.RoutedFile;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.convert.Preview;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.PlaceBounds;
import dev.autoload.intake.Rules;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.PipelineLog;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells what a run would do with some files in incoming. It asks a run's router and planner, and moves nothing. */
public final class Forecast {
    private final Project project;
    private final Ledger ledger;
    private final PipelineLog log;
    private final BatchPreviewer reader;
    private final ChangeQueue changeQueue;
    private final PartRouter router;
    private final Stager stager;
    private final ProjectCache cache;

    private final Map<Landed, List<RoutedFile>> parts = new LinkedHashMap<>();
    private final Map<Landed, Problem> failures = new HashMap<>();
    private final Set<Landed> leftWaiting = new HashSet<>();
    private final Map<WaitingFile, Outcome> outcomes = new HashMap<>();
    private final Map<TableId, Problem> tableFailures = new HashMap<>();
    private final Set<Landed> named = new HashSet<>();
    private final Map<TableId, Integer> unnamedCounts = new HashMap<>();

    /** What becomes of a file that a table takes. An archive that stands for missing members has no preview. */
    record Outcome(TableDocument table, @Nullable Preview preview, List<Notice> notices) {}

    public Forecast(FileRouter router, PipelineLog log, BatchPreviewer reader) {
        this.project = router.specs().project();
        this.ledger = router.ledger();
        this.log = log;
        this.reader = reader;
        this.changeQueue = router.newChangeQueue(Scope.ALL);
        this.router = router.newPartRouter(FileRouter.NewTables.INFER);
        this.stager = new Stager(project, router.report(), Scope.ALL, RoundLimits.TO_THE_END);
        this.cache = new ProjectCache(project);
    }

    /** Routes the named files, and those others in incoming whose names could clash with theirs. */
    void route(Collection<Landed> wanted, List<Landed> incoming) {
        named.addAll(wanted);
        Set<Place> places = wanted.stream()
                .filter(file -> !cache.holdsChanges(file))
                .map(this::placeOf)
                .collect(Collectors.toSet());
        for (Landed file : changeQueue.ordered(incoming)) {
            if (!named.contains(file)) {
                stager.tableOf(file).ifPresent(table -> unnamedCounts.merge(table, 1, Integer::sum));
            }
            if (named.contains(file) || places.contains(placeOf(file))) {
                route(file);
            }
        }
    }

    private record Place(String domain, Optional<TableId> table, String inOrder) {}

    private Place placeOf(Landed file) {
        FileFacts facts = new FileFacts(0, file.path(), file.path(), null, null, "", 0, Instant.EPOCH);
        return new Place(file.domain(), stager.tableOf(file), PlaceBounds.earliest(facts, ""));
    }

    private void route(Landed file) {
        try {
            Arrival arrival = new Arrival(file, null, false);
            if (!changeQueue.takes(arrival)) {
                leftWaiting.add(file);
            }
            List<RoutedFile> routed = router.of(arrival);
            changeQueue.routed(file, routed);
            parts.put(file, routed);
        } catch (IOException | RuntimeException failure) {
            failures.put(file, Previewed.problemOf(failure));
        }
    }

    /** Returns the parts of a named file, or the file itself. Throws if it could not be routed. */
    List<RoutedFile> partsOf(Landed file) {
        Problem failure = failures.get(file);
        if (failure != null) {
            throw failure.toException();
        }
        return parts.getOrDefault(file, List.of());
    }

    boolean holdsChanges(Landed file) {
        return cache.holdsChanges(file);
    }

    /** Returns nothing if the file has vanished. The first call for a table plans and reads all of its named files. */
    Optional<Outcome> outcomeOf(WaitingFile file, TableId table) {
        if (!outcomes.containsKey(file) && !tableFailures.containsKey(table)) {
            try {
                planAndRead(project.table(table));
            } catch (IOException | RuntimeException failure) {
                tableFailures.put(table, Previewed.problemOf(failure));
            }
        }
        Problem failure = tableFailures.get(table);
        if (failure != null) {
            throw failure.toException();
        }
        return Optional.ofNullable(outcomes.get(file));
    }

    private void planAndRead(TableDocument table) throws IOException {
        List<WaitingFile> queue = parts.values().stream()
                .flatMap(List::stream)
                .filter(part -> table.id().equals(part.table()))
                .map(RoutedFile::file)
                .toList();
        try (TablePlanner planner = new TablePlanner(ledger, log, table.id())) {
            readNamed(table, planner.of(queue, Rules.of(table, Instant.now())));
        }
    }

    private void readNamed(TableDocument table, List<PlannedFile> plan) throws IOException {
        BatchSplitter splitter = new BatchSplitter(ledger, new Areas(project.application()));
        List<PlannedFile> loading = new ArrayList<>();
        for (PlannedFile unchecked : plan) {
            PlannedFile planned = splitter.checked(unchecked, table.id());
            if (!named.contains(planned.file().landed())) {
                continue;
            }
            if (planned.file().isGap()) {
                outcomes.put(planned.file(), new Outcome(table, null, noticesOf(planned, table)));
            } else if (planned.loads()) {
                loading.add(planned);
            } else {
                read(table, List.of(planned));
            }
        }
        if (!loading.isEmpty()) {
            read(table, loading);
        }
    }

    private void read(TableDocument table, List<PlannedFile> files) throws IOException {
        for (BatchPreviewer.Read read : reader.read(table, files)) {
            List<Notice> notices = new ArrayList<>(noticesOf(read.planned(), table));
            notices.addAll(read.notices());
            outcomes.put(read.planned().file(), new Outcome(table, read.preview(), notices));
        }
    }

    private List<Notice> noticesOf(PlannedFile planned, TableDocument table) {
        String reason = planned.verdict().reason();
        if (!planned.loads()) {
            return List.of(Notice.warning(
                    (planned.hold() == null ? "A run would not load it. " : "A run would hold it. ") + reason));
        }
        List<Notice> notices = new ArrayList<>(List.of(Notice.note(reason)));
        if (leftWaiting.contains(planned.file().landed())) {
            notices.add(Notice.warning(
                    "The next run would leave it waiting, behind an unresolved file or under maxFilesPerRun."));
        }
        int others = unnamedCounts.getOrDefault(table.id(), 0);
        if (others > 0 && !table.exists()) {
            notices.add(Notice.note("A run takes the new table's types from " + Words.count(others, "other file")
                    + " too. To see those types, name the files together."));
        }
        return notices;
    }
}
