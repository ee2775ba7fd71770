package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.ContainerFiles.Routed;
import dev.autoload.format.detect.Extensions;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.Failures;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the files that wait by the table that takes them. It moves nothing. */
public final class FileRouter {
    /** A file that no table takes. With no problem it is an archive or workbook that holds nothing. */
    public record Refusal(WaitingFile file, @Nullable Problem problem) {}

    /** The queues are not in order yet. {@code finished} are arrivals whose files an earlier run has all settled. */
    public record Sorted(Map<TableId, List<WaitingFile>> queues, List<Refusal> unrouted, List<Arrival> finished) {}

    public enum NewTables {
        INFER,
        REFUSE
    }

    private final Workspace workspace;
    private final ChangeQueue changeQueue;
    private final ContainerFiles contents;
    private final boolean forced;

    /** {@code forced} lifts the limits of the files that it takes in. */
    public FileRouter(Workspace workspace, ChangeQueue changeQueue, NewTables newTables, boolean forced) {
        this.workspace = workspace;
        this.changeQueue = changeQueue;
        this.contents = new ContainerFiles(workspace, newTables);
        this.forced = forced;
    }

    static Problem unreadable(AccessDeniedException denied) {
        return new Problem(
                ErrorCode.FILE_UNREADABLE, Words.reason(denied) + ". Let the user who runs Autoload read the file.");
    }

    static boolean isWorkbook(FileName name) {
        return Extensions.formatOf(name.extension()) == FileFormat.XLSX
                && name.compression().isEmpty();
    }

    public Sorted sort(List<Landed> files) {
        Map<List<String>, Delivery> known = new HashMap<>();
        for (Delivery.State state : List.of(Delivery.State.WAITING, Delivery.State.OPEN)) {
            workspace
                    .ledger()
                    .deliveries()
                    .in(state)
                    .forEach(each -> known.put(List.of(each.domain(), each.path()), each));
        }
        Sorted sorted = new Sorted(new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
        for (Landed file : changeQueue.ordered(files)) {
            Delivery earlier = known.get(List.of(file.domain(), file.path()));
            if (earlier != null && earlier.state() == Delivery.State.OPEN) {
                workspace
                        .report()
                        .fail(
                                file,
                                new Problem(
                                        ErrorCode.IO_FAILED,
                                        "It waits for an earlier file of its name to leave ingesting."));
                continue;
            }
            try {
                Arrival arrival = new Arrival(file, earlier, forced);
                if (changeQueue.admits(arrival)) {
                    add(arrival, sorted);
                }
            } catch (IOException | RuntimeException failure) {
                Problem problem = Failures.explain(failure, workspace.application());
                workspace.report().fail(file, new Problem(problem.code(), problem.message() + " The file waits."));
            }
        }
        return sorted;
    }

    private void add(Arrival arrival, Sorted sorted) throws IOException {
        Set<FileIdentity> settled = new HashSet<>();
        int settledCount = 0;
        Delivery earlier = arrival.earlier();
        if (earlier != null) {
            for (LedgerFile file : workspace.ledger().files().settledOf(earlier.id())) {
                settled.add(file.identity());
                settledCount++;
            }
        }
        List<Routed> open = new ArrayList<>();
        for (Routed routed : contents.of(arrival)) {
            if (settled.isEmpty() || !settled.contains(routed.file().identify())) {
                open.add(routed);
            }
        }
        arrival.expect(settledCount + open.size());
        changeQueue.routed(
                arrival,
                open.stream()
                        .flatMap(routed -> Stream.ofNullable(routed.table()))
                        .toList());
        if (open.isEmpty()) {
            sorted.finished().add(arrival);
        }
        for (Routed routed : open) {
            if (routed.table() == null) {
                sorted.unrouted().add(new Refusal(routed.file(), routed.problem()));
                if (routed.problem() != null) {
                    changeQueue.refused(arrival.landed());
                }
            } else {
                sorted.queues()
                        .computeIfAbsent(routed.table(), unused -> new ArrayList<>())
                        .add(routed.file());
            }
        }
    }
}
