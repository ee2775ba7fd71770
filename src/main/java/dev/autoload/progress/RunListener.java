package dev.autoload.progress;

import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Shipment;
import dev.autoload.spec.TableId;

/** Follows a run as it goes, and may ask it to stop. Called from several threads. */
public interface RunListener {
    RunListener NONE = new RunListener() {};

    /** The moments between which a run changes something durable. A crash at any of them is recovered from. */
    enum Step {
        STAGED,
        BATCH_OPENED,
        FILES_CLAIMED,
        CONVERTED,
        PREPARED,
        TARGET_COMMITTED,
        COMMIT_RECORDED,
        SPEC_WRITTEN,
        REPLAY_FILE_WRITTEN,
        BATCH_DONE,
        FLUSH_BEGUN,
        REJECTS_AUDITED,
        AUDITED,
        DESTINATIONS_CHOSEN,
        FILE_MOVED,
        UNDOING
    }

    default void reached(Step step) {}

    default void shipping(Shipment.Step step) {}

    /** Reading a batch may take more than one pass, so {@code doneBytes} can pass the total. */
    default void progress(TableId table, long doneBytes, long totalBytes) {}

    default void progressEnded(TableId table) {}

    /** Returns whether to stop. If so, the batch being read is given up and no other starts. One that is being committed is finished. */
    default boolean wantsStop() {
        return false;
    }

    default void checkNotStopped() {
        if (wantsStop()) {
            throw ErrorCode.INTERRUPTED.exception("The run was stopped.");
        }
    }
}
