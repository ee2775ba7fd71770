package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Readiness;
import dev.autoload.ledger.Delivery;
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

    /** With the delivery that an earlier run, or {@code retry}, left waiting under this name. */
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

    /** That of its delivery or, while the ledger has none, a negative number of its own. */
    public synchronized long id() {
        return deliveryId != 0 ? deliveryId : earlier != null ? earlier.id() : provisionalId;
    }

    public boolean isForced() {
        return forced;
    }

    /** How many files must be settled before the delivery moves on. */
    synchronized void expect(int files) {
        fileCount = files;
    }

    synchronized Location location() {
        return location;
    }

    /** Of its bytes, which are read once for all the tables that it feeds. */
    synchronized String hash() throws IOException {
        if (hash == null) {
            hash = Hashes.of(location);
        }
        return hash;
    }

    /** Records the delivery, once. Its id. */
    public synchronized long register(Workspace workspace) {
        if (deliveryId == 0 && earlier != null) {
            deliveryId = earlier.id();
            workspace
                    .ledger()
                    .deliveries()
                    .reopen(deliveryId, landed.info().sizeBytes(), landed.info().modified(), fileCount);
        } else if (deliveryId == 0) {
            deliveryId = workspace
                    .ledger()
                    .deliveries()
                    .open(
                            landed.domain(),
                            landed.path(),
                            landed.info().sizeBytes(),
                            landed.info().modified(),
                            fileCount);
        }
        if (forced) {
            workspace.ledger().deliveries().setForced(deliveryId, true);
        }
        return deliveryId;
    }

    /** Moves the file to ingesting, once. The ledger must have it by then. */
    public synchronized void claim(Workspace workspace) throws IOException {
        Location ingesting = workspace.areas().in(Area.INGESTING, landed.domain(), landed.path());
        if (!location.equals(ingesting)) {
            DeliveryFolder.move(location, ingesting);
            location = ingesting;
        }
    }

    public boolean isUnchanged() throws IOException {
        return Readiness.isUnchanged(landed.info(), location());
    }
}
