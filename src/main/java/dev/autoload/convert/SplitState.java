package dev.autoload.convert;

import dev.autoload.format.Split;
import dev.autoload.infer.FilePlan;
import dev.autoload.type.DataType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

final class SplitState {
    final FileState file;
    Split split;
    /** Counts the lines before the split, where rows get ids. It is a guess until the earlier splits are read. */
    long linesBefore;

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

    /** A file that fails by what its head showed has no plan. It is still read once, since the rest may clear it. */
    boolean isDueUnder(@Nullable FilePlan wanted) {
        return wanted == null ? outcome == null : !wanted.equals(plan) || (written != null && written.isDropped());
    }

    /** Takes its rows out of the batch, with those that share their parts, unless they are as wanted. */
    void keepRowsOnlyFor(@Nullable FilePlan wanted, DataType.Struct schema) throws IOException {
        if (written != null && (wanted == null || !wanted.equals(plan) || !written.schema.equals(schema))) {
            written.drop();
        }
    }

    void forget() throws IOException {
        if (written != null) {
            written.drop();
        }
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
