package dev.autoload.convert;

import dev.autoload.format.Split;
import dev.autoload.infer.FilePlan;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

final class SplitState {
    final FileState file;
    Split split;

    @Nullable
    SplitOutcome outcome;

    /** Holds what the outcome's records were judged by, or null when they were only observed. */
    @Nullable
    FilePlan plan;

    /** This is null when no part holds a row of the split. */
    @Nullable
    WrittenParts written;

    SplitState(FileState file, Split split) {
        this.file = file;
        this.split = split;
    }

    void record(SplitOutcome latest, @Nullable FilePlan under, WrittenParts in) throws IOException {
        forget();
        outcome = latest;
        plan = latest.judged() ? under : null;
        written = latest.accepted() > 0 ? in : null;
    }

    /** Returns whether its rows, if it has any, are all in parts that count. */
    boolean isDoneUnder(FilePlan wanted) {
        return wanted.equals(plan) && (written == null || !written.isDropped());
    }

    /** Takes its rows out of the batch, and with them those that share their parts. */
    void dropRows() throws IOException {
        if (written != null) {
            written.drop();
        }
    }

    void forget() throws IOException {
        dropRows();
        if (outcome != null) {
            outcome.rejects().delete();
        }
        outcome = null;
        plan = null;
        written = null;
    }

    long sizeBytes() {
        return Math.max(0, Math.min(split.end(), file.sizeBytes()) - split.start());
    }
}
