package dev.autoload.ledger;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Represents a file as it landed. An archive or a workbook holds several {@link LedgerFile}s, and moves on when all are
 * settled.
 *
 * @param path under the domain's folder in incoming, stage and ingesting
 * @param archivePath under the domain's folder in the archive, once that is chosen
 * @param forced {@code retry --force} lifted its limits
 */
public record Delivery(
        long id,
        String domain,
        String path,
        long sizeBytes,
        Instant modified,
        int fileCount,
        State state,
        @Nullable String archivePath,
        @Nullable String unresolvedPath,
        boolean forced) {
    public enum State {
        /** It is in ingesting, or on its way in or out. */
        OPEN,
        /** It is back in stage, with some of its files still to load. */
        WAITING,
        ARCHIVED,
        UNRESOLVED,
        /** It was deleted: archiving is off, its retention ended, it was purged, or someone took it away. */
        GONE
    }
}
