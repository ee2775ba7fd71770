package dev.autoload.ledger;

import dev.autoload.spec.TableId;
import org.jspecify.annotations.Nullable;

/**
 * Represents a plain file, a member of an archive or a sheet of a workbook. Ids rise in commit order within a table.
 *
 * @param batchId 0, and the table's name empty, when no table takes the file
 * @param strategy the write strategy that loaded it
 * @param ending why its rows, or its failure, no longer count
 * @param replayHash of the replay file as we last wrote it
 */
public record LedgerFile(
        long id,
        long deliveryId,
        long batchId,
        TableId table,
        FileIdentity identity,
        Outcome outcome,
        @Nullable String strategy,
        @Nullable Ending ending,
        @Nullable String replayPath,
        @Nullable String replayHash) {
    public enum Ending {
        REPLACED,
        OVERWRITTEN,
        UNLOADED,
        /** Its table was deleted. */
        FORGOTTEN,
        /** It failed, and was then tried again or dismissed. */
        RESOLVED
    }

    public String name() {
        return identity.name();
    }

    /** Returns whether its rows are in the table, as far as merges have kept them. */
    public boolean isLive() {
        return outcome == Outcome.LOADED && ending == null;
    }
}
