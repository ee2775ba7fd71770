package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.correct.UnresolvedFiles;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.NaturalOrder;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides which of the change files that wait are taken in by one run. Skipping one would corrupt its domain's tables. */
public final class ChangeQueue {
    private final Workspace workspace;
    private final Routers routers;
    private final Map<String, Optional<String>> blockers = new HashMap<>();
    private final Scope scope;

    /** By domain. A run may come by a file twice, and it counts once. */
    private final Map<String, Set<Landed>> taken = new HashMap<>();

    private final Map<String, Set<String>> held = new TreeMap<>();

    public ChangeQueue(Workspace workspace, Scope scope) {
        this.workspace = workspace;
        this.routers = new Routers(workspace.specs().project());
        this.scope = scope;
    }

    public static boolean holdsChanges(Landed file, Routers routers) {
        return !file.domain().isEmpty()
                && ChangeKeys.areIn(routers.domain(file.domain()).metadata())
                && !DeliveryFolder.isManifest(file.path());
    }

    /** The domain's unresolved files whose events reached no table. */
    public static List<Landed> blockersOf(Workspace workspace, Domain domain) throws IOException {
        return stopsOnError(domain)
                ? new UnresolvedFiles(workspace).failuresOf(new TableId(domain.name(), ""))
                : List.of();
    }

    private static boolean stopsOnError(Domain domain) {
        return ChangeKeys.areIn(domain.metadata())
                && domain.metadata().find(MetadataKeys.ON_ERROR).orElse(MetadataKeys.OnError.STOP)
                        == MetadataKeys.OnError.STOP;
    }

    /** The same files, with the change files last and in the order of their paths, DMS's full loads first. */
    List<Landed> ordered(List<Landed> files) {
        Map<Boolean, List<Landed>> byKind =
                files.stream().collect(Collectors.partitioningBy(file -> holdsChanges(file, routers)));
        List<Landed> ordered = new ArrayList<>(byKind.getOrDefault(false, List.of()));
        byKind.getOrDefault(true, List.of()).stream()
                .sorted(Comparator.comparing(
                                (Landed file) -> !file.location().name().startsWith("LOAD"))
                        .thenComparing(Landed::path, NaturalOrder::compare))
                .forEach(ordered::add);
        return ordered;
    }

    /** If not, the file is reported as waiting. One that an earlier run began, or that is retried, always goes on. */
    boolean admits(Arrival arrival) throws IOException {
        Landed file = arrival.landed();
        if (!holdsChanges(file, routers) || arrival.earlier() != null) {
            return true;
        }
        Domain domain = routers.domain(file.domain());
        if (!blockers.containsKey(domain.name())) {
            blockers.put(
                    domain.name(),
                    blockersOf(workspace, domain).stream().findFirst().map(Landed::path));
        }
        int most = domain.metadata().find(ChangeKeys.MAX_FILES_PER_RUN).orElse(Integer.MAX_VALUE);
        Set<Landed> own = takenOf(file);
        if (blockerOf(domain.name()).isEmpty() && (own.size() < most || own.contains(file))) {
            own.add(file);
            return true;
        }
        if (held.computeIfAbsent(domain.name(), unused -> new HashSet<>()).add(file.path())) {
            workspace
                    .report()
                    .add(new RunReport.FileLine(
                            new TableId(domain.name(), ""), file.path(), Outcome.PENDING, null, RowCounts.NONE, null));
        }
        return false;
    }

    private Set<Landed> takenOf(Landed file) {
        return taken.computeIfAbsent(file.domain(), unused -> new HashSet<>());
    }

    /** A file of which this run will load nothing does not count against the cap, or it would starve the others. */
    void routed(Arrival arrival, List<TableId> tables) {
        if (holdsChanges(arrival.landed(), routers)
                && !tables.isEmpty()
                && tables.stream().allMatch(this::isIdle)) {
            takenOf(arrival.landed()).remove(arrival.landed());
        }
    }

    private boolean isIdle(TableId table) {
        Pipeline.State state = workspace.ledger().pipelines().get(table).state();
        return !scope.has(table) || state == Pipeline.State.STOPPED || state == Pipeline.State.HALTED;
    }

    void refused(Landed file) {
        if (holdsChanges(file, routers) && stopsOnError(routers.domain(file.domain()))) {
            blockers.put(file.domain(), blockerOf(file.domain()).or(() -> Optional.of(file.path())));
        }
    }

    private Optional<String> blockerOf(String domain) {
        return blockers.getOrDefault(domain, Optional.empty());
    }

    /** Says why files wait, at the end of the run. */
    public void report() {
        held.forEach((domain, paths) -> {
            String files = Words.count(paths.size(), "file") + (paths.size() == 1 ? " waits" : " wait");
            blockerOf(domain)
                    .ifPresentOrElse(
                            path -> workspace
                                    .report()
                                    .fail(
                                            domain,
                                            new Problem(
                                                    ErrorCode.FILE_UNREADABLE,
                                                    files + " behind " + path
                                                            + ", which is unresolved, since the tables would be wrong without its events."
                                                            + " Mend it and run `autoload retry`, or give it up with `autoload dismiss "
                                                            + Words.shellWord(domain + "/" + path) + "`.")),
                            () -> workspace
                                    .report()
                                    .tell(domain, Notice.note(files + " for the next run, under maxFilesPerRun.")));
        });
    }
}
