package dev.autoload.arrival;

import dev.autoload.landing.Areas;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Records what becomes of files that are in no batch. */
public record UnroutedFiles(Ledger ledger, Areas areas) {
    /** Moves the file to ingesting and records its outcome, so that it is archived or goes to unresolved. */
    public void settle(UnroutedFile unrouted) throws IOException {
        Arrival arrival = unrouted.file().arrival();
        long delivery = arrival.register(ledger);
        arrival.claim(areas);
        record(
                delivery,
                unrouted.table(),
                identify(unrouted.file()),
                unrouted.outcome(),
                unrouted.counts(),
                unrouted.problem());
    }

    /** Records that a person has given the file up. The caller then claims it. */
    public void recordDismissal(Arrival arrival, TableId table) throws IOException {
        record(
                arrival.register(ledger),
                table,
                identify(WaitingFile.whole(arrival)),
                Outcome.DISMISSED,
                RowCounts.NONE,
                null);
    }

    private void record(
            long delivery,
            TableId table,
            FileIdentity identity,
            Outcome outcome,
            RowCounts counts,
            @Nullable Problem problem)
            throws IOException {
        ledger.transaction(() -> {
            long id = ledger.files().add(delivery, null, table, identity);
            ledger.files().setOutcome(id, outcome, null);
            ledger.entries()
                    .add(new Entry(
                            0,
                            id,
                            Instant.now(),
                            outcome,
                            counts,
                            problem == null ? null : problem.code(),
                            problem == null ? "success" : problem.message(),
                            null,
                            null));
            if (problem != null) {
                ledger.events().add(Events.Kind.ERROR, table, null, identity.name(), problem.code(), problem.message());
            }
        });
    }

    private static FileIdentity identify(WaitingFile file) throws IOException {
        try {
            return file.identify();
        } catch (AccessDeniedException unreadable) {
            return file.identity("", file.sizeBytes());
        }
    }
}
