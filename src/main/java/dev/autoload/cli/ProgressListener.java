package dev.autoload.cli;

import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.report.ProgressBar;
import dev.autoload.source.Shipment;
import dev.autoload.spec.TableId;

/** Draws a run's progress, and leaves the rest to the process's own listener. */
record ProgressListener(ProgressBar bar, RunListener outside) implements RunListener {
    @Override
    public void reached(Step step) {
        outside.reached(step);
    }

    @Override
    public void shipping(Shipment.Step step) {
        outside.shipping(step);
    }

    @Override
    public void progress(TableId table, long doneBytes, long totalBytes) {
        bar.update(table, doneBytes, totalBytes);
    }

    @Override
    public void progressEnded(TableId table) {
        bar.end(table);
    }

    @Override
    public boolean wantsStop() {
        return outside.wantsStop();
    }
}
