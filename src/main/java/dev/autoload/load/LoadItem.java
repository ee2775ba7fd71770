package dev.autoload.load;

import dev.autoload.arrival.PlannedFile;
import dev.autoload.convert.FileResult;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file's part in a load. It changes as the batch goes. */
public final class LoadItem {
    public final PlannedFile admission;
    final List<Notice> notices;
    long fileId;
    public Outcome outcome;
    RowCounts counts = RowCounts.NONE;

    @Nullable
    Problem problem;

    @Nullable
    FileResult result;

    /** Whether the problem says itself what to do with the file. */
    boolean hasAdvice;

    LoadItem(PlannedFile admission) {
        this.admission = admission;
        this.notices = new ArrayList<>(admission.notices());
        this.outcome = admission.outcome();
    }

    String name() {
        return admission.identity().name();
    }

    /** Drops the rejected records and the notices, which may quote the file's values. */
    void forgetContent() {
        result = null;
        counts = RowCounts.NONE;
        notices.clear();
    }

    void fail(Problem why) {
        outcome = Outcome.FAILED;
        problem = why;
    }
}
