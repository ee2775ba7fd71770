package dev.autoload.arrival;

import dev.autoload.directory.SpecStore;
import dev.autoload.directory.WorkFolder;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sorts the files that wait by the table that takes them. It moves nothing. */
public record FileRouter(SpecStore specs, Ledger ledger, WorkFolder workFolder, RunReport report) {
    /**
     * The files of one call, sorted.
     *
     * @param queues each table's files, which are not in order yet
     * @param finished the arrivals whose files an earlier run has all settled
     */
    public record Sorted(Map<TableId, List<WaitingFile>> queues, List<UnroutedFile> unrouted, List<Arrival> finished) {}

    /** What becomes of a file for a table that has no spec. */
    public enum NewTables {
        INFER,
        REFUSE
    }

    /** Returns the queue that all calls of {@link #sort} in one run must share. */
    public ChangeQueue newChangeQueue(Scope scope) {
        return new ChangeQueue(specs.project(), ledger, report, scope);
    }

    /** Returns a router for one set of files, since it remembers which tables it has given out. */
    public PartRouter newPartRouter(NewTables newTables) {
        return new PartRouter(specs.project(), ledger, workFolder, report, newTables);
    }

    /** With {@code forced}, the files' holds and limits are lifted. */
    public Sorted sort(List<Landed> files, ChangeQueue changeQueue, NewTables newTables, boolean forced) {
        PartRouter parts = newPartRouter(newTables);
        Map<List<String>, Delivery> known = new HashMap<>();
        for (Delivery.State state : List.of(Delivery.State.WAITING, Delivery.State.OPEN)) {
            ledger.deliveries().in(state).forEach(each -> known.put(List.of(each.domain(), each.path()), each));
        }
        Sorted sorted = new Sorted(new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
        for (Landed file : changeQueue.ordered(files)) {
            Delivery earlier = known.get(List.of(file.domain(), file.path()));
            if (earlier != null && earlier.state() == Delivery.State.OPEN) {
                String message = "It waits for an earlier file of its name to leave ingesting.";
                report.fail(file, ErrorCode.IO_FAILED.problem(message));
                continue;
            }
            try {
                Arrival arrival = new Arrival(file, earlier, forced);
                if (changeQueue.takes(arrival)) {
                    List<RoutedFile> open = unsettled(arrival, parts.of(arrival));
                    changeQueue.routed(arrival.landed(), open);
                    add(arrival, open, sorted);
                }
            } catch (IOException | RuntimeException failure) {
                Problem problem = Failures.explain(failure, specs.project().application());
                report.fail(file, problem.followedBy(" The file waits."));
            }
        }
        return sorted;
    }

    /** Leaves out the parts that an earlier run has settled, and tells the arrival how many parts it has in all. */
    private List<RoutedFile> unsettled(Arrival arrival, List<RoutedFile> parts) throws IOException {
        Delivery earlier = arrival.earlier();
        List<LedgerFile> settled = earlier == null ? List.of() : ledger.files().settledOf(earlier.id());
        Set<FileIdentity> identities =
                settled.stream().map(LedgerFile::identity).collect(Collectors.toSet());
        List<RoutedFile> open = new ArrayList<>();
        for (RoutedFile part : parts) {
            if (settled.isEmpty() || !identities.contains(part.file().identify())) {
                open.add(part);
            }
        }
        arrival.expect(settled.size() + open.size());
        return open;
    }

    private static void add(Arrival arrival, List<RoutedFile> parts, Sorted sorted) {
        if (parts.isEmpty()) {
            sorted.finished().add(arrival);
        }
        for (RoutedFile part : parts) {
            if (part.table() == null) {
                sorted.unrouted().add(new UnroutedFile(part.file(), part.problem()));
            } else {
                sorted.queues()
                        .computeIfAbsent(part.table(), unused -> new ArrayList<>())
                        .add(part.file());
            }
        }
    }
}
