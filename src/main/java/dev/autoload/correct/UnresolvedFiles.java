package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.FileArchiver;
import dev.autoload.arrival.Arrival;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.load.Loader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What can be done with the files in unresolved: try them again, or give them up. */
public final class UnresolvedFiles {
    private final Workspace workspace;
    private final Ledger ledger;
    private final Map<Location, Delivery> known = new HashMap<>();

    public UnresolvedFiles(Workspace workspace) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        ledger.deliveries()
                .in(Delivery.State.UNRESOLVED)
                .forEach(delivery -> known.put(ArchivedFiles.placeOf(workspace, delivery), delivery));
    }

    /** {@code forced} lifts every hold, {@code maxShrink} and {@code maxRejected} for these files. */
    public void retry(FileChoice choice, boolean forced) throws IOException {
        List<Landed> left = new ArrayList<>(choice.among(workspace, Area.UNRESOLVED));
        left.sort(Comparator.comparing(this::deliveryIdOf));
        // Two deliveries of one name cannot be in stage together, so they go in turns.
        while (!left.isEmpty()) {
            Set<String> names = new HashSet<>();
            List<Landed> turn = new ArrayList<>();
            for (Landed file : List.copyOf(left)) {
                Landed named = underItsOwnName(file);
                if (names.add(named.toString())) {
                    left.remove(file);
                    (workspace.isDryRun() ? Optional.of(named) : restage(file)).ifPresent(turn::add);
                }
            }
            new Loader(workspace, Scope.ALL, null).retry(turn, forced);
            workspace.specs().reload();
        }
    }

    /** Puts the files back in stage, for the next run. Returns how many it could. */
    int restage(List<Landed> files) throws IOException {
        int count = 0;
        for (Landed file : files) {
            count += restage(file).isPresent() ? 1 : 0;
        }
        return count;
    }

    /** Returns what failed in each chosen file: the file itself, or some of its members or sheets. */
    Map<Landed, List<LedgerFile>> failuresAmong(FileChoice choice) throws IOException {
        Map<Landed, List<LedgerFile>> failures = new LinkedHashMap<>();
        choice.among(workspace, Area.UNRESOLVED).forEach(file -> failures.put(file, failedIn(file)));
        return failures;
    }

    public List<Landed> failuresOf(TableId table) throws IOException {
        return workspace.areas().list(Area.UNRESOLVED).stream()
                .filter(file -> failedIn(file).stream()
                        .anyMatch(failed -> failed.table().equals(table)))
                .toList();
    }

    public void dismiss(FileChoice choice) throws IOException {
        dismiss(choice.among(workspace, Area.UNRESOLVED));
    }

    void dismiss(List<Landed> files) throws IOException {
        Loader.prepareNumbers(workspace);
        for (Landed file : files) {
            Landed named = underItsOwnName(file);
            List<LedgerFile> failed = failedIn(file);
            TableId table = failed.isEmpty()
                    ? new TableId(file.domain(), "")
                    : failed.get(0).table();
            if (!workspace.isDryRun()) {
                Arrival arrival = new Arrival(named, known.get(file.location()), false);

                ledger.transaction(() -> {
                    resolve(failed);
                    workspace.unroutedFiles().recordDismissal(arrival, table);
                });
                arrival.claim(workspace);
                forgetPlace(file);
                FileArchiver.settle(workspace);
            }
            workspace
                    .report()
                    .add(new RunReport.FileLine(table, named.path(), Outcome.DISMISSED, null, RowCounts.NONE, null));
        }
    }

    private Optional<Landed> restage(Landed file) throws IOException {
        Landed named = underItsOwnName(file);
        Location staged = workspace.areas().in(Area.STAGE, named.domain(), named.path());
        if (staged.exists()) {
            workspace
                    .report()
                    .fail(
                            file,
                            new Problem(
                                    ErrorCode.IO_FAILED,
                                    "A later file of its name waits in stage. Run `autoload` first, or dismiss this one."));
            return Optional.empty();
        }
        Delivery delivery = known.get(file.location());
        ledger.transaction(() -> {
            resolve(failedIn(file));
            if (delivery != null) {
                ledger.deliveries().setState(delivery.id(), Delivery.State.WAITING);
            }
        });
        DeliveryFolder.move(file.location(), staged);
        forgetPlace(file);
        return staged.stat().map(info -> new Landed(named.domain(), named.path(), info));
    }

    /** Moves a file that a killed {@code retry} recorded as waiting. False when it is not in unresolved either. */
    public boolean finishRestaging(Delivery waiting) throws IOException {
        String path = waiting.unresolvedPath();
        if (path == null) {
            return false;
        }
        Location place = workspace.areas().in(Area.UNRESOLVED, waiting.domain(), path);
        Optional<FileInfo> file = place.stat().filter(found -> !known.containsKey(place));
        if (file.isPresent()) {
            DeliveryFolder.move(place, workspace.areas().in(Area.STAGE, waiting.domain(), waiting.path()));
            forgetPlace(new Landed(waiting.domain(), path, file.get()));
        }
        return file.isPresent();
    }

    /** Their failure no longer stands, and no longer halts their pipelines. */
    private void resolve(List<LedgerFile> failed) {
        for (LedgerFile file : failed) {
            ledger.files().end(file.id(), LedgerFile.Ending.RESOLVED, null);
            if (ledger.pipelines().get(file.table()).state() == Pipeline.State.HALTED) {
                ledger.pipelines().setState(file.table(), Pipeline.State.RUNNING, null);
            }
        }
    }

    private void forgetPlace(Landed file) throws IOException {
        workspace.areas().reasonFor(file.domain(), file.path()).delete();
        workspace.areas().dropEmptyFolders(Area.UNRESOLVED, file.domain(), file.path());
    }

    private List<LedgerFile> failedIn(Landed file) {
        return ledger.files().settledOf(deliveryIdOf(file)).stream()
                .filter(each -> each.outcome() == Outcome.FAILED)
                .toList();
    }

    private long deliveryIdOf(Landed file) {
        Delivery delivery = known.get(file.location());
        return delivery == null ? 0 : delivery.id();
    }

    /** Without the number that it got if its name was taken in unresolved. */
    private Landed underItsOwnName(Landed file) {
        Delivery delivery = known.get(file.location());
        return delivery == null ? file : new Landed(file.domain(), delivery.path(), file.info());
    }
}
