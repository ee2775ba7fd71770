package dev.autoload.convert;

import dev.autoload.format.Split;
import dev.autoload.infer.FilePlan;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One split of a file, and its latest reading. */
final class SplitState {
    final FileState file;
    Split split;

    @Nullable
    SplitOutcome outcome;

    /** What the outcome's records were judged by; null when they were only observed. */
    @Nullable
    FilePlan plan;

    /** Null when no part holds a row of this split. */
    @Nullable
    WrittenParts attempt;

    SplitState(FileState file, Split split) {
        this.file = file;
        this.split = split;
    }

    void record(SplitOutcome latest, @Nullable FilePlan under, WrittenParts in) throws IOException {
        forget();
        outcome = latest;
        plan = latest.judged() ? under : null;
        attempt = latest.accepted() > 0 ? in : null;
    }

    /** Whether its rows, if it has any, are all in parts that count. */
    boolean isDoneUnder(FilePlan wanted) {
        return wanted.equals(plan) && (attempt == null || !attempt.isDropped());
    }

    /** Takes its rows out of the batch, and with them those that share their parts. */
    void dropRows() throws IOException {
        if (attempt != null) {
            attempt.drop();
        }
    }

    void forget() throws IOException {
        dropRows();
        if (outcome != null) {
            outcome.rejects().delete();
        }
        outcome = null;
        plan = null;
        attempt = null;
    }

    long sizeBytes() {
        return Math.max(0, Math.min(split.end(), file.sizeBytes()) - split.start());
    }
}
