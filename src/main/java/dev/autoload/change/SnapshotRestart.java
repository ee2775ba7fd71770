package dev.autoload.change;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.DeliveryOrder;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.feed.Feed;
import dev.autoload.landing.FileName;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChangeKeys.Mode;
import dev.autoload.table.OpenTable;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Whether a log's snapshot starts its table over, as it must when the stored rows have another key or other types. */
public final class SnapshotRestart {
    private SnapshotRestart() {}

    /** Fails the snapshot where that would give up history, unless it is forced. */
    public static boolean isDue(Workspace workspace, OpenTable table, Feed feed, SourceRetypes retypes)
            throws IOException {
        StoredTable stored = table.stored();
        // A late snapshot's truncate knows its place among newer events; starting over would lose them.
        if (stored == null
                || !(feed.source().described() instanceof SourceDelivery snapshot)
                || !snapshot.isLogSnapshot()
                || DeliveryOrder.laterThan(FileName.of(feed.lineageName()), workspace, table.id())
                        .isPresent()) {
            return false;
        }
        ChangeMemory.State before =
                ChangeMemory.of(workspace, table.id()).asOf(stored.lastNumber()).orElse(null);
        Mode wanted = table.spec().get(ChangeKeys.MODE);
        // A new mode is for a rebuild, which has the history that it needs.
        if (before == null
                || !before.sources().equals(snapshot.sourceTables())
                || (before.mode() != wanted && !before.key().isEmpty())) {
            return false;
        }
        if (wanted != Mode.CHANGE_LOG && !before.key().equals(snapshot.key())) {
            return before.mode() != Mode.SOFT_DELETE
                    || isForced(
                            feed,
                            "The source's key is now " + snapshot.key() + ", and the table's deleted rows have "
                                    + before.key() + ". To start the table over without them, retry it with --force.");
        }
        if (retypes.ofSnapshot().isEmpty()) {
            return false;
        }
        if (before.mode() == Mode.COPY) {
            return true;
        }
        Optional<String> misfit = retypes.misfit(List.of(feed));
        return misfit.isPresent()
                && isForced(
                        feed,
                        misfit.get()
                                + " Then retry it. Or, to start the table over without its history, retry it with --force.");
    }

    private static boolean isForced(Feed feed, String otherwise) {
        if (!feed.forced()) {
            throw new AutoloadException(ErrorCode.FILE_SHRINKS_TABLE, otherwise);
        }
        return true;
    }
}
