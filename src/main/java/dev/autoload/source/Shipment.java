package dev.autoload.source;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.spec.TableId;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Commits deliveries together with a new state, so that a kill leaves both or neither. It may commit many times;
 * closing it discards what it has not committed. Threads may each have their own.
 */
public final class Shipment implements Closeable {
    /** Names the steps of a commit. The next extract recovers from a kill at any of them. */
    public enum Step {
        /** Files and hidden manifests are on disk. */
        WRITTEN,
        /** The state names them, so they count. */
        RECORDED,
        /** One more manifest has got its real name. */
        REVEALED,
        DONE
    }

    private final Extraction extraction;
    private final SourceStore store;
    private final List<OpenDelivery> open = new ArrayList<>();

    Shipment(Extraction extraction, SourceStore store) {
        this.extraction = extraction;
        this.store = store;
    }

    /**
     * A table's deliveries load in the order in which they were opened. Throws when another table, of this source or of
     * another, has landed in the target, unless a {@code rename} asks for that.
     *
     * @param stream the source's name for the table
     * @param target from {@link SourceSpec#targetOf}
     */
    public OpenDelivery open(String stream, String target, Manifest.Strategy strategy) throws IOException {
        TableId table = extraction.claim(stream, target);
        String path = store.begin(table);
        OpenDelivery delivery = new OpenDelivery(table, stream, strategy, path, store.locate(path));
        open.add(delivery);
        return delivery;
    }

    /** Takes back one delivery that is not committed. */
    public void discard(OpenDelivery delivery) throws IOException {
        open.remove(delivery);
        delivery.abandon();
        store.discard(delivery.path());
    }

    /** The change is given the checkpoint as it is then, which other threads may have moved. It may be applied twice. */
    public void commit(UnaryOperator<Checkpoint> change) throws IOException {
        if (open.isEmpty() && change.apply(extraction.checkpoint()).equals(extraction.checkpoint())) {
            return;
        }
        List<StateFile.Target> targets = new ArrayList<>();
        Map<OpenDelivery, Manifest> sealed = new LinkedHashMap<>();
        for (OpenDelivery delivery : open) {
            Manifest manifest = delivery.seal(extraction.spec(), extraction.application());
            targets.add(new StateFile.Target(delivery.target(), manifest.table(), manifest.cursor(), Instant.now()));
            sealed.put(delivery, manifest);
        }
        extraction.listener().reached(Step.WRITTEN);
        store.commit(open.stream().map(OpenDelivery::path).toList(), targets, change, extraction.listener()::reached);
        open.clear();
        sealed.forEach((delivery, manifest) -> extraction.listener().landed(delivery.target(), manifest));
        extraction.listener().reached(Step.DONE);
    }

    @Override
    public void close() throws IOException {
        for (OpenDelivery delivery : List.copyOf(open)) {
            discard(delivery);
        }
    }
}
