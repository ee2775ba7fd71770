package dev.autoload.arrival;

import dev.autoload.landing.Areas;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;

/** Records what becomes of files that are in no batch. */
public record UnroutedFiles(Ledger ledger, Areas areas) {
    /** Moves the file to ingesting and records its outcome, so that it is archived or goes to unresolved. */
    public void settle(UnroutedFile unrouted) throws IOException {
        Arrival arrival = unrouted.file().arrival();
        long delivery = arrival.register(ledger);
        arrival.claim(areas);
        record(delivery, unrouted);
    }

    /** Records that a person has given the file up. The caller then claims it. */
    public void recordDismissal(Arrival arrival, TableId table) throws IOException {
        record(arrival.register(ledger), new UnroutedFile(WaitingFile.whole(arrival), table, Outcome.DISMISSED, null));
    }

    private void record(long delivery, UnroutedFile file) throws IOException {
        FileIdentity identity = identify(file.file());
        Problem problem = file.problem();
        ErrorCode code = problem == null ? null : problem.code();
        String message = problem == null ? "success" : problem.message();
        ledger.transaction(() -> {
            long id = ledger.files().add(delivery, null, file.table(), identity);
            ledger.files().setOutcome(id, file.outcome(), null);
            Entry entry = new Entry(0, id, Instant.now(), file.outcome(), file.counts(), code, message, null, null);
            ledger.entries().add(entry);
            if (code != null) {
                ledger.events().add(Events.Kind.ERROR, file.table(), null, identity.name(), code, message);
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
