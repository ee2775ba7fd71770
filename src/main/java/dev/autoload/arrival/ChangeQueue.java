package dev.autoload.arrival;

import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.landing.NaturalOrder;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Decides which of the waiting change files one run takes in. Skipping one would corrupt its domain's tables. */
public final class ChangeQueue {
    private final Ledger ledger;
    private final Areas areas;
    private final RunReport report;
    private final ProjectCache cache;
    private final Map<String, Optional<String>> blockers = new HashMap<>();
    private final Scope scope;

    /** Holds each domain's files that this run takes. A run may come by a file twice, and it counts once. */
    private final Map<String, Set<Landed>> taken = new HashMap<>();

    private final Map<String, Set<String>> held = new TreeMap<>();

    ChangeQueue(Project project, Ledger ledger, RunReport report, Scope scope) {
        this.ledger = ledger;
        this.areas = new Areas(project.application());
        this.report = report;
        this.cache = new ProjectCache(project);
        this.scope = scope;
    }

    /** Returns the domain's unresolved files whose events reached no table. */
    public static List<Landed> blockersOf(Domain domain, Ledger ledger, Areas areas) throws IOException {
        return stopsOnError(domain) ? new FailedFiles(ledger, areas).of(new TableId(domain.name(), "")) : List.of();
    }

    private static boolean stopsOnError(Domain domain) {
        return ChangeKeys.areIn(domain.metadata())
                && domain.metadata().find(MetadataKeys.ON_ERROR).orElse(MetadataKeys.OnError.STOP)
                        == MetadataKeys.OnError.STOP;
    }

    /** Returns the same files, with the change files last and in the order of their paths, DMS's full loads first. */
    public List<Landed> ordered(List<Landed> files) {
        Comparator<Landed> fullLoadsFirst =
                Comparator.comparing(file -> !file.location().name().startsWith("LOAD"));
        Stream<Landed> changes = files.stream()
                .filter(cache::holdsChanges)
                .sorted(fullLoadsFirst.thenComparing(Landed::path, NaturalOrder::compare));
        return Stream.concat(files.stream().filter(file -> !cache.holdsChanges(file)), changes)
                .toList();
    }

    /** Returns whether this run takes the file, or else reports it as waiting. A begun or retried file always goes on. */
    public boolean takes(Arrival arrival) throws IOException {
        Landed file = arrival.landed();
        if (!cache.holdsChanges(file) || arrival.earlier() != null) {
            return true;
        }
        Domain domain = cache.domain(file.domain());
        if (!blockers.containsKey(domain.name())) {
            List<Landed> unresolved = blockersOf(domain, ledger, areas);
            blockers.put(domain.name(), unresolved.stream().findFirst().map(Landed::path));
        }
        int most = domain.metadata().find(ChangeKeys.MAX_FILES_PER_RUN).orElse(Integer.MAX_VALUE);
        Set<Landed> own = takenOf(file);
        if (blockerOf(domain.name()).isEmpty() && (own.size() < most || own.contains(file))) {
            own.add(file);
            return true;
        }
        if (held.computeIfAbsent(domain.name(), unused -> new HashSet<>()).add(file.path())) {
            report.add(new RunReport.FileLine(new TableId(domain.name(), ""), file.path(), Outcome.PENDING));
        }
        return false;
    }

    private Set<Landed> takenOf(Landed file) {
        return taken.computeIfAbsent(file.domain(), unused -> new HashSet<>());
    }

    /** Notes where a file's parts go. If one is refused, the domain's later files wait behind it. */
    public void routed(Landed file, List<RoutedFile> parts) {
        if (!cache.holdsChanges(file)) {
            return;
        }
        List<TableId> tables =
                parts.stream().flatMap(part -> Stream.ofNullable(part.table())).toList();
        // A file of which this run loads nothing does not count against the cap, or it would starve the others.
        if (!tables.isEmpty() && tables.stream().allMatch(this::isIdle)) {
            takenOf(file).remove(file);
        }
        if (parts.stream().anyMatch(part -> part.problem() != null) && stopsOnError(cache.domain(file.domain()))) {
            blockers.put(file.domain(), blockerOf(file.domain()).or(() -> Optional.of(file.path())));
        }
    }

    private boolean isIdle(TableId table) {
        Pipeline.State state = ledger.pipelines().get(table).state();
        return !scope.has(table) || state == Pipeline.State.STOPPED || state == Pipeline.State.HALTED;
    }

    private Optional<String> blockerOf(String domain) {
        return blockers.getOrDefault(domain, Optional.empty());
    }

    /** Says why files wait, at the end of the run. */
    public void report() {
        held.forEach((domain, paths) -> {
            String files = Words.count(paths.size(), "file") + (paths.size() == 1 ? " waits" : " wait");
            String blocker = blockerOf(domain).orElse(null);
            if (blocker == null) {
                report.note(domain, files + " for the next run, under maxFilesPerRun.");
            } else {
                String message = files + " behind " + blocker
                        + ", which is unresolved, since the tables would be wrong without its events."
                        + " Mend it and run `autoload retry`, or give it up with `autoload dismiss "
                        + Words.shellWord(domain + "/" + blocker) + "`.";
                report.fail(domain, ErrorCode.FILE_UNREADABLE.problem(message));
            }
        });
    }
}
