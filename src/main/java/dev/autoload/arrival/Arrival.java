package dev.autoload.arrival;

import dev.autoload.io.BackgroundHash;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Readiness;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A staged file on its way through this run. The tables that its members feed may claim it from several threads. */
public final class Arrival {
    private static final AtomicLong UNRECORDED = new AtomicLong();

    private final long provisionalId = UNRECORDED.decrementAndGet();
    private final Landed landed;
    private final @Nullable Delivery earlier;
    private final boolean forced;
    private int fileCount = 1;
    private long deliveryId;
    private Location location;
    private @Nullable String hash;
    private @Nullable BackgroundHash backgroundHash;

    /** The delivery is the one that an earlier run, or {@code retry}, left waiting under this name. */
    public Arrival(Landed landed, @Nullable Delivery earlier, boolean forced) {
        this.forced = forced || (earlier != null && earlier.forced());
        this.landed = landed;
        this.earlier = earlier;
        this.location = landed.location();
    }

    public Landed landed() {
        return landed;
    }

    @Nullable
    Delivery earlier() {
        return earlier;
    }

    /** Returns the delivery's id or, while the ledger has none, a negative number that no other arrival has. */
    public synchronized long id() {
        return deliveryId != 0 ? deliveryId : earlier != null ? earlier.id() : provisionalId;
    }

    public boolean isForced() {
        return forced;
    }

    /** Sets how many files must be settled before the delivery moves on. */
    synchronized void expect(int files) {
        fileCount = files;
    }

    synchronized Location location() {
        return location;
    }

    /** Returns the hash of the file's bytes, which are read once for all the tables that it feeds. */
    public synchronized String hash() throws IOException {
        if (hash == null) {
            hash = backgroundHash == null ? Hashes.of(location) : backgroundHash.await();
        }
        return hash;
    }

    /** Starts to hash the file on another thread, unless that was done. The caller closes the result. */
    synchronized BackgroundHash hashInBackground() throws IOException {
        if (backgroundHash == null) {
            backgroundHash = new BackgroundHash(location);
        }
        return backgroundHash;
    }

    synchronized boolean isHashed() {
        return hash != null;
    }

    /** Records the delivery unless that is done, and returns its id. */
    public synchronized long register(Ledger ledger) {
        Deliveries deliveries = ledger.deliveries();
        FileInfo info = landed.info();
        if (deliveryId == 0 && earlier != null) {
            deliveryId = earlier.id();
            deliveries.reopen(deliveryId, info.sizeBytes(), info.modified(), fileCount);
        } else if (deliveryId == 0) {
            deliveryId = deliveries.open(landed.domain(), landed.path(), info.sizeBytes(), info.modified(), fileCount);
        }
        if (forced) {
            deliveries.setForced(deliveryId, true);
        }
        return deliveryId;
    }

    /** Moves the file to ingesting, once. The ledger must have it by then. */
    public synchronized void claim(Areas areas) throws IOException {
        Location ingesting = areas.in(Area.INGESTING, landed.domain(), landed.path());
        if (!location.equals(ingesting)) {
            DeliveryFolder.move(location, ingesting);
            location = ingesting;
        }
    }

    public boolean isUnchanged() throws IOException {
        return Readiness.isUnchanged(landed.info(), location());
    }
}
