package dev.autoload.report.monitor;

import dev.autoload.app.Workspace;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.Problem;
import dev.autoload.report.monitor.PipelineStatus.Overdue;
import dev.autoload.report.monitor.PipelineStatus.State;
import dev.autoload.spec.Domain;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a data directory at one moment, with no secret in it. It reads nothing of the history that is settled.
 *
 * @param pipelines the tables that have a spec or that the ledger knows, by name
 * @param waiting also those of no pipeline; likewise {@code unresolved}
 * @param faults what holds back files of no one pipeline
 */
public record Overview(
        Instant time,
        boolean isLoading,
        List<PipelineStatus> pipelines,
        List<PendingFile> waiting,
        List<PendingFile> unresolved,
        List<String> faults,
        List<SourceHistory.Status> sources) {
    public static Overview of(Project project, Ledger ledger, Instant now) throws IOException {
        // Asked before and after, so that a run which starts or ends meanwhile does not seem to have been killed.
        boolean wasLoading = LockHolder.isAlive(project.application());
        Map<TableId, Batch> unfinished = new HashMap<>();
        ledger.batches().unfinished().forEach(batch -> unfinished.put(batch.pipeline(), batch));
        boolean isLoading = wasLoading || LockHolder.isAlive(project.application());

        PendingFiles files = new PendingFiles(project, ledger.history().files());
        List<PendingFile> waiting = files.waiting();
        List<PendingFile> unresolved = files.unresolved();
        Map<TableId, List<PendingFile>> waitingFor =
                waiting.stream().collect(Collectors.groupingBy(PendingFile::table));
        Map<TableId, List<PendingFile>> unresolvedOf =
                unresolved.stream().collect(Collectors.groupingBy(PendingFile::table));
        Map<TableId, Long> openRejects = ledger.history().files().openRejects();

        List<String> faults = new ArrayList<>();
        files.unreadable().forEach(reason -> faults.add(reason + ". Let Autoload's user list that folder."));
        Map<TableId, TableSpec> specs = new HashMap<>();
        Map<TableId, Problem> broken = new HashMap<>();
        for (Domain domain : project.domains()) {
            domain.tables().forEach(table -> specs.put(table.id(), table));
            domain.brokenTables().forEach(table -> broken.put(table.id(), table.problem()));
            if (domain.problem() != null && domain.brokenTables().isEmpty()) {
                faults.add(project.application().redact(domain.problem().message()));
            }
        }
        SortedSet<TableId> ids = new TreeSet<>(specs.keySet());
        ids.addAll(broken.keySet());
        ledger.pipelines().all().forEach(pipeline -> ids.add(pipeline.id()));

        Map<TableId, Problem> held = Workspace.tablesNeedingRebuild(project);
        Map<TableId, Problem> failedFiles = files.lastFailures(unresolved);
        List<PipelineStatus> pipelines = new ArrayList<>();
        for (TableId id : ids) {
            Pipeline recorded = ledger.pipelines().get(id);

            State state = broken.containsKey(id) ? State.ERROR : stateOf(recorded);
            Problem error = state == State.ERROR ? broken.getOrDefault(id, recorded.error()) : null;
            if (held.containsKey(id) && (error == null || recorded.state() == Pipeline.State.FAILING)) {
                state = State.ERROR;
                error = held.get(id);
            } else if (state == State.RUNNING && recorded.target() == null && failedFiles.containsKey(id)) {
                state = State.ERROR;
                error = failedFiles.get(id);
            }
            TableSpec spec = specs.get(id);
            pipelines.add(new PipelineStatus(
                    recorded,
                    spec,
                    state,
                    error == null
                            ? null
                            : new Problem(error.code(), project.application().redact(error.message())),
                    spec == null ? null : overdue(spec, recorded.lastLoaded(), now),
                    ledger.history().batches().lastLoad(id).orElse(null),
                    unfinished.get(id),
                    waitingFor.getOrDefault(id, List.of()),
                    unresolvedOf.getOrDefault(id, List.of()),
                    openRejects.getOrDefault(id, 0L)));
        }
        return new Overview(
                now, isLoading, pipelines, waiting, unresolved, faults, new SourceHistory(project).statuses());
    }

    private static State stateOf(Pipeline pipeline) {
        return switch (pipeline.state()) {
            case RUNNING -> State.RUNNING;
            case FAILING, HALTED -> State.ERROR;
            case STOPPED -> State.STOPPED;
        };
    }

    private static @Nullable Overdue overdue(TableSpec spec, @Nullable Instant lastLoaded, Instant now) {
        Optional<Overdue> stale =
                spec.metadata().find(MetadataKeys.FRESHNESS_ERROR).map(limit -> new Overdue(true, limit));
        Optional<Overdue> late =
                spec.metadata().find(MetadataKeys.FRESHNESS_WARN).map(limit -> new Overdue(false, limit));
        return Stream.concat(stale.stream(), late.stream())
                .filter(overdue ->
                        lastLoaded == null || Duration.between(lastLoaded, now).compareTo(overdue.limit()) > 0)
                .findFirst()
                .orElse(null);
    }

    /** Returns what to do next, the gravest first. */
    public List<Concern> concerns() {
        return new Concerns(this).all();
    }

    /** Tells whether {@code status --check} passes. */
    public boolean isHealthy() {
        return concerns().stream().noneMatch(concern -> concern.level() == Concern.Level.ERROR);
    }
}
