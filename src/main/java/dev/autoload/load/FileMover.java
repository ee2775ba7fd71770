package dev.autoload.load;

import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.GrownFiles;
import dev.autoload.arrival.Stager;
import dev.autoload.arrival.UnroutedFile;
import dev.autoload.arrival.UnroutedFiles;
import dev.autoload.audit.AuditWriter;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Ledger;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;

/** Moves the files that a load must move outside its batches. A dry run's leaves each where it lies. */
public interface FileMover {
    /** Deals with the archived files whose writers have gone on. */
    void restageGrown(Scope scope, boolean hasWork);

    /** Stages these files, and returns them as they then are. */
    List<Landed> stage(Stager stager, List<Landed> ready) throws IOException;

    /**
     * Stages these files, and returns them along with those that were in stage already.
     *
     * @param makeRoom is run first if a file in stage has the name of a ready one
     */
    List<Landed> stageWithEarlier(Stager stager, List<Landed> ready, IORunnable makeRoom) throws IOException;

    /** Settles and reports the files that need no batch, such as those that no table takes. */
    void settleWithoutBatch(FileRouter.Sorted sorted) throws IOException;

    /** The mover of a real run. */
    record Moving(
            GrownFiles grown,
            UnroutedFiles unrouted,
            AuditWriter audit,
            Ledger ledger,
            Areas areas,
            RunReport report,
            RunListener listener)
            implements FileMover {
        @Override
        public void restageGrown(Scope scope, boolean hasWork) {
            grown.restage(grown.findRecent(scope, hasWork));
        }

        @Override
        public List<Landed> stage(Stager stager, List<Landed> ready) throws IOException {
            return stager.stage(ready, listener);
        }

        @Override
        public List<Landed> stageWithEarlier(Stager stager, List<Landed> ready, IORunnable makeRoom)
                throws IOException {
            if (stager.anyBlocked(ready)) {
                makeRoom.run();
            }
            stager.stage(ready, listener);
            return stager.staged();
        }

        @Override
        public void settleWithoutBatch(FileRouter.Sorted sorted) throws IOException {
            audit.continueNumbering();
            for (UnroutedFile file : sorted.unrouted()) {
                try {
                    unrouted.settle(file);
                    file.reportTo(report, FailedFileAdvice.ofRun(areas.application())::addTo);
                } catch (IOException failure) {
                    report.fail(file.file().label(), Failures.explain(failure, areas.application()));
                }
            }
            for (Arrival finished : sorted.finished()) {
                finished.register(ledger);
                finished.claim(areas);
            }
        }
    }

    /** The mover of a dry run, which only reports. */
    record Listing(GrownFiles grown, FailedFileAdvice advice, RunReport report) implements FileMover {
        @Override
        public void restageGrown(Scope scope, boolean hasWork) {
            grown.announce(grown.findRecent(scope, hasWork));
        }

        @Override
        public List<Landed> stage(Stager stager, List<Landed> ready) {
            return ready;
        }

        @Override
        public List<Landed> stageWithEarlier(Stager stager, List<Landed> ready, IORunnable makeRoom)
                throws IOException {
            return Stream.concat(stager.staged().stream(), ready.stream()).toList();
        }

        @Override
        public void settleWithoutBatch(FileRouter.Sorted sorted) {
            sorted.unrouted().forEach(file -> file.reportTo(report, advice::addTo));
        }
    }
}
