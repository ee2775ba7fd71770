package dev.autoload.report.monitor;

import dev.autoload.ledger.Batch;
import dev.autoload.ledger.BatchHistory;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes how one table stands.
 *
 * @param spec null when there is none, or it is broken
 * @param error why its state is {@code ERROR}
 * @param unfinished its open batch
 * @param openRejects the rejected rows that {@code replay} could still load
 */
public record PipelineStatus(
        Pipeline recorded,
        @Nullable TableSpec spec,
        State state,
        @Nullable Problem error,
        @Nullable Overdue overdue,
        BatchHistory.@Nullable Summary lastLoad,
        @Nullable Batch unfinished,
        List<PendingFile> waiting,
        List<PendingFile> unresolved,
        long openRejects) {
    public enum State {
        RUNNING("Running"),
        ERROR("Error"),
        STOPPED("Stopped");

        private final String label;

        State(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    /** A limit of {@code freshness} that has passed with no file: {@code error} if stale, else {@code warn}. */
    public record Overdue(boolean isStale, Duration limit) {}

    public TableId id() {
        return recorded.id();
    }

    /** Tells whether it is in error only since every file so far has failed. Such files hold back no other. */
    boolean hasOnlyFailedFiles() {
        return recorded.state() == Pipeline.State.RUNNING
                && error != null
                && error.code().owner() == ErrorCode.Owner.DATA;
    }

    public boolean isStale() {
        return overdue != null && overdue.isStale();
    }

    /** Returns {@code stale}, {@code late} or {@code ok}. */
    public String freshness() {
        return overdue == null ? "ok" : overdue.isStale() ? "stale" : "late";
    }
}
