package dev.autoload.recover;

import dev.autoload.app.Workspace;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.archive.FileArchiver;
import dev.autoload.arrival.AckFiles;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.correct.UnresolvedFiles;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.load.BatchFinisher;
import dev.autoload.load.Loader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finishes or undoes what an earlier run left. It can itself be cut short at any point. */
public record Recovery(Workspace workspace) {
    public void recover(boolean afterKill) throws IOException {
        Ledger ledger = workspace.ledger();
        workspace.workFolder().location().deleteTree();
        if (afterKill) {
            new HalfWrittenFiles(workspace).remove();
        }
        new LedgerRestore(workspace).restoreIfBehind();
        new InterruptedMoves(workspace).dropSecondCopies();
        new AckFiles(workspace.specs().project()).recover();
        List<Batch> unfinished = ledger.batches().unfinished();
        unfinished.forEach(this::resolve);
        if (!unfinished.isEmpty()) {
            workspace.specs().reload();
        }
        for (Delivery waiting : ledger.deliveries().in(Delivery.State.WAITING)) {
            if (workspace
                            .areas()
                            .in(Area.STAGE, waiting.domain(), waiting.path())
                            .stat()
                            .isEmpty()
                    && !new UnresolvedFiles(workspace).finishRestaging(waiting)) {
                ledger.deliveries().setState(waiting.id(), Delivery.State.GONE);
            }
        }
        List<Delivery> leftOpen = ledger.deliveries().in(Delivery.State.OPEN);
        refuseStrays();
        FileArchiver.settle(workspace);
        leftOpen.forEach(this::tellIfFailed);
        archiveInheritedCorrections();
    }

    /** The run in which the file failed did not live to say so. */
    private void tellIfFailed(Delivery delivery) {
        for (LedgerFile file : workspace.ledger().files().settledOf(delivery.id())) {
            Entry entry = workspace.ledger().entries().lastOf(file.id()).orElse(null);
            if (entry != null && entry.errorCode() != null) {
                workspace
                        .report()
                        .fail(
                                delivery.domain() + "/" + file.name(),
                                FileArchiver.withAdvice(workspace, new Problem(entry.errorCode(), entry.message())));
            }
        }
    }

    private void archiveInheritedCorrections() {
        try {
            new CorrectionFiles(workspace).archiveInherited();
        } catch (IOException failure) {
            Problem cause = Failures.explain(failure, workspace.application());
            workspace
                    .report()
                    .tell(
                            "",
                            Notice.warning(cause.message()
                                    + " Replayed rows stay in the ledger until the archive takes them."));
        }
    }

    private void resolve(Batch batch) {
        try {
            boolean counts = new BatchFinisher(workspace).resolve(batch);
            String message = "An earlier run left batch " + batch.id() + " unfinished. "
                    + (counts ? "It was committed, and is now complete." : "It was not committed, and is undone.");
            workspace.report().tell(batch.pipeline(), Notice.note(message));
            if (!counts) {
                workspace
                        .ledger()
                        .events()
                        .add(Events.Kind.ERROR, batch.pipeline(), batch.id(), null, ErrorCode.INTERRUPTED, message);
            }
        } catch (IOException | RuntimeException failure) {
            workspace.log().hold(batch.pipeline(), Failures.explain(failure, workspace.application()));
        }
    }

    /** Whether the rows of a file that no ledger knows are in its table is for a person to find out. */
    private void refuseStrays() throws IOException {
        Set<List<String>> known = workspace.ledger().deliveries().in(Delivery.State.OPEN).stream()
                .map(delivery -> List.of(delivery.domain(), delivery.path()))
                .collect(Collectors.toSet());
        for (Landed file : workspace.areas().list(Area.INGESTING)) {
            if (!known.contains(List.of(file.domain(), file.path()))) {
                Problem problem = new Problem(
                        ErrorCode.FILE_UNKNOWN_TO_LEDGER,
                        "It was in ingesting, and the ledger has no record of it. Look whether its rows are in the table.");
                Loader.prepareNumbers(workspace);
                UnroutedFile unrouted = new UnroutedFile(WaitingFile.whole(new Arrival(file, null, false)), problem);
                workspace.unroutedFiles().settle(unrouted);
                unrouted.reportTo(workspace.report(), FailedFileAdvice.ofRun(workspace.application())::addTo);
            }
        }
    }
}
