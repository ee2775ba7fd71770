package dev.autoload.load;

import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.convert.FileResult;
import dev.autoload.intake.Hold;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file's part in a load. It changes as the batch is prepared. */
final class LoadItem {
    final PlannedFile planned;
    final List<Notice> notices;
    long fileId;
    Outcome outcome;
    RowCounts counts = RowCounts.NONE;

    @Nullable
    Problem problem;

    @Nullable
    FileResult result;

    /** Whether the problem itself says what to do with the file. */
    boolean hasAdvice;

    private @Nullable Hold hold;

    LoadItem(PlannedFile planned) {
        this.planned = planned;
        this.notices = new ArrayList<>(planned.notices());
        this.outcome = planned.outcome();
    }

    String name() {
        return planned.identity().name();
    }

    Arrival arrival() {
        return planned.file().arrival();
    }

    boolean isLoaded() {
        return outcome == Outcome.LOADED;
    }

    /** Returns the name of the strategy by which the file was loaded, or null if it was not. */
    @Nullable
    String strategyUsed() {
        return isLoaded() ? planned.strategy().name() : null;
    }

    /** Takes the result of reading the file. Throws if the file changed while it was read. */
    void takeResult(FileResult read, RowCounts rows, boolean hasColumns) throws IOException {
        // The hash must be complete first, so that the check covers the bytes that it was made of.
        planned.awaitIdentity();
        if (!arrival().isUnchanged()) {
            throw planned.file().changed().toException();
        }
        result = read;
        counts = rows;
        notices.addAll(read.notices());
        if (read.failure() != null) {
            fail(read.failure());
        } else if (read.noBytes()
                || !hasColumns
                || (read.read() == 0 && planned.file().isBlank())) {
            outcome = Outcome.NO_DATA;
            notices.add(Notice.note("It holds no data: archived, and the table is untouched."));
        } else {
            outcome = Outcome.LOADED;
        }
    }

    /** Drops the rejected records and the notices, which may quote the file's values. */
    void forgetContent() {
        result = null;
        counts = RowCounts.NONE;
        notices.clear();
    }

    /** Returns the plan that fails the file as it has failed here, without reading it again. Returns nothing if it has not failed. */
    Optional<PlannedFile> asFailed() {
        return Optional.ofNullable(problem).map(failure -> planned.held(hold != null ? hold : Hold.of(failure)));
    }

    void fail(Problem why) {
        outcome = Outcome.FAILED;
        problem = why;
    }

    /** Fails the file until a person decides. The commands in the message name it as unresolved will, perhaps with a number. */
    void hold(Hold hold, Areas areas) throws IOException {
        Landed landed = arrival().landed();
        String path = areas.freePath(
                Area.UNRESOLVED,
                landed.domain(),
                landed.path(),
                Math.max(arrival().id(), 1));
        this.hold = hold;
        hasAdvice = !hold.ifForced().isEmpty();
        fail(hold.problemOf(landed.domain() + "/" + path));
    }
}
