package dev.autoload.change;

import dev.autoload.arrival.DeliveryOrder;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.feed.Feed;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.landing.Areas;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChangeKeys.Mode;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.table.OpenTable;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Makes a table follow its source when that has changed a column's type or the key. */
public record SourceChanges(Ledger ledger, Areas areas) {
    /**
     * Settles whether the table starts over with these new files, and returns what that, or an overwrite, changes in
     * the spec. Throws when the table cannot follow.
     */
    public List<SpecChange> follow(OpenTable table, List<Feed> feeds) throws IOException {
        Feed first = feeds.get(0);
        Manifest manifest = first.kind().sourceManifest().orElse(null);
        table.startOver(manifest != null && startsOver(table, first, manifest));
        if (manifest == null) {
            return List.of();
        }
        if (table.startsOver() || first.strategy().overwrites()) {
            return retypesOf(table).map(found -> found.ofSnapshot(manifest)).orElse(List.of());
        }
        SourceRetypes retypes = first.holdsChanges() ? retypesOf(table).orElse(null) : null;
        if (retypes != null) {
            for (Feed feed : feeds) {
                Optional<String> misfit = feed.kind().sourceManifest().flatMap(retypes::misfit);
                if (misfit.isPresent()) {
                    throw ErrorCode.SPEC_NO_LONGER_FITS.exception(misfit.get());
                }
            }
        }
        return List.of();
    }

    /** Returns nothing unless the table has a spec, and its last delivery's manifest is there to compare with. */
    private Optional<SourceRetypes> retypesOf(OpenTable table) throws IOException {
        LedgerFile last = ledger.files().lastLive(table.id()).orElse(null);
        if (last == null || !table.document().exists()) {
            return Optional.empty();
        }
        return SourceDelivery.archived(areas, ledger.deliveries().get(last.deliveryId()))
                .map(delivery -> new SourceRetypes(table.document(), delivery.manifest()));
    }

    /**
     * Returns whether this is a log's snapshot that starts its table over, as it must when the stored rows have another
     * key or other types. Throws where that would give up history, unless the snapshot is forced.
     */
    private boolean startsOver(OpenTable table, Feed feed, Manifest snapshot) throws IOException {
        StoredTable stored = table.stored();
        // A late snapshot's truncate knows its place among newer events; starting over would lose them.
        if (stored == null
                || snapshot.strategy() != Manifest.Strategy.SNAPSHOT
                || new DeliveryOrder(ledger, areas)
                        .laterThan(FileName.of(feed.lineageName()), table.id())
                        .isPresent()) {
            return false;
        }
        ChangeMemory.State before = ChangeMemory.of(areas.application(), table.id())
                .asOf(stored.lastNumber())
                .orElse(null);
        Mode wanted = table.spec().get(ChangeKeys.MODE);
        // A new mode is for a rebuild, which has the history that it needs.
        if (before == null
                || !before.sources().equals(feed.kind().sourceTables())
                || (before.mode() != wanted && !before.key().isEmpty())) {
            return false;
        }
        if (wanted != Mode.CHANGE_LOG && !before.key().equals(snapshot.key())) {
            if (before.mode() == Mode.SOFT_DELETE && !feed.forced()) {
                throw ErrorCode.FILE_SHRINKS_TABLE.exception(
                        "The source's key is now " + snapshot.key() + ", and the table's deleted rows have "
                                + before.key() + ". To start the table over without them, retry it with --force.");
            }
            return true;
        }
        SourceRetypes retypes = retypesOf(table).orElse(null);
        if (retypes == null || retypes.ofSnapshot(snapshot).isEmpty()) {
            return false;
        }
        if (before.mode() == Mode.COPY) {
            return true;
        }
        Optional<String> misfit = retypes.misfit(snapshot);
        if (misfit.isPresent() && !feed.forced()) {
            String advice = " Then retry it. Or, to start the table over without its history, retry it with --force.";
            throw ErrorCode.FILE_SHRINKS_TABLE.exception(misfit.get() + advice);
        }
        return misfit.isPresent();
    }
}
