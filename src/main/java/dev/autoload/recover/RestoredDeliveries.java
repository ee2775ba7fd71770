package dev.autoload.recover;

import dev.autoload.audit.AuditDetail;
import dev.autoload.audit.AuditedFile;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.JournalRows;
import dev.autoload.ledger.Ledger;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts the deliveries of audited files back in the ledger. The parts of an archive or a workbook may have loaded in
 * different runs, so only its last row says where it went.
 */
final class RestoredDeliveries {
    /** The id alone will not do: a ledger that came back from a backup gives ids out again. */
    private record Key(long id, String domain, String path) {
        static Key of(AuditedFile row) {
            return new Key(
                    row.detail().delivery(), row.table().domain(), row.detail().deliveryPath());
        }
    }

    private record Placed(Key key, @Nullable String archivePath) {
        Placed(AuditedFile last) {
            this(Key.of(last), last.detail().archivePath());
        }
    }

    private final Deliveries deliveries;
    private final JournalRows journal;
    private final Map<Key, AuditedFile> lastRows = new HashMap<>();
    private final Map<Key, String> unresolvedPaths = new HashMap<>();
    private final Map<Placed, Long> ids = new HashMap<>();

    /** The rows are oldest first. */
    RestoredDeliveries(Areas areas, Ledger ledger, List<AuditedFile> rows) throws IOException {
        this.deliveries = ledger.deliveries();
        this.journal = ledger.journal();
        Map<String, Key> lastAtPlace = new HashMap<>();
        for (AuditedFile row : rows) {
            if (row.kind() == Batch.Kind.LOAD) {
                lastRows.put(Key.of(row), row);
                lastAtPlace.put(row.displayPath(), Key.of(row));
            }
        }
        for (Landed file : areas.list(Area.UNRESOLVED)) {
            Key key = lastAtPlace.get(areas.application().displayPath(file.location()));
            if (key != null) {
                unresolvedPaths.put(key, file.path());
            }
        }
    }

    long restore(AuditedFile row) {
        AuditedFile last = lastRowOf(row);
        return ids.computeIfAbsent(new Placed(last), unused -> add(last));
    }

    /** Returns nothing unless a file of the row's delivery has been restored. */
    Optional<Long> find(AuditedFile row) {
        return Optional.ofNullable(ids.get(new Placed(lastRowOf(row))));
    }

    private AuditedFile lastRowOf(AuditedFile row) {
        return row.detail().archivePath() == null ? lastRows.getOrDefault(Key.of(row), row) : row;
    }

    private long add(AuditedFile last) {
        Key key = Key.of(last);
        AuditDetail detail = last.detail();
        String unresolvedPath = detail.archivePath() == null ? unresolvedPaths.get(key) : null;
        if (unresolvedPath != null) {
            for (Delivery known : deliveries.in(Delivery.State.UNRESOLVED)) {
                if (known.domain().equals(key.domain()) && unresolvedPath.equals(known.unresolvedPath())) {
                    return known.id();
                }
            }
        }
        Instant modified = Instant.ofEpochMilli(detail.modified());
        // The journal may have restored it for another table.
        if (journal.hasDelivery(key.id(), key.domain(), key.path(), modified)) {
            return key.id();
        }
        long id = deliveries.restore(key.id(), key.domain(), key.path(), detail.deliverySize(), modified);
        if (unresolvedPath == null) {
            deliveries.setArchivePath(id, Objects.requireNonNullElse(detail.archivePath(), key.path()));
            deliveries.setState(id, Delivery.State.ARCHIVED);
        } else {
            deliveries.setUnresolvedPath(id, unresolvedPath);
            deliveries.setState(id, Delivery.State.UNRESOLVED);
        }
        deliveries.setForced(id, detail.forced());
        return id;
    }
}
