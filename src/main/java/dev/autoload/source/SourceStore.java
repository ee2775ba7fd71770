package dev.autoload.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.format.delivery.ManifestJson;
import dev.autoload.io.Drafts;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.ProcessLock;
import dev.autoload.io.Sleep;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a source's state and its unfinished deliveries, under its lock. Opening it finishes the last commit, and
 * discards what a killed extract wrote after that. Threads may share it.
 */
public final class SourceStore implements Closeable {
    static final String HIDDEN_MANIFEST = "." + DeliveryFolder.MANIFEST;

    private static final Duration LOCK_POLL = Duration.ofMillis(50);
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Application application;
    private final SourceFolder folder;
    private final ProcessLock lock;
    /** This folder has a file for each delivery that was begun and not revealed, which contains the delivery's path. */
    private final Location begun;

    private StateFile stored;
    private long stamp;
    private boolean isInDoubt;

    private SourceStore(Application application, SourceFolder folder, ProcessLock lock) throws IOException {
        this.application = application;
        this.folder = folder;
        this.lock = lock;
        this.begun = Location.of(folder.folder("begun"));
        this.stored = StateFile.read(folder);
        this.stamp = stored.stamp();
    }

    public static SourceStore open(Application application, String source, Duration patience, BooleanSupplier wantsStop)
            throws IOException {
        SourceFolder folder = SourceFolder.of(application, source);
        folder.create();
        Path file = folder.path().toRealPath().resolve("lock");
        long start = System.nanoTime();
        ProcessLock lock;
        while ((lock = ProcessLock.tryAcquire(file).orElse(null)) == null) {
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0 || wantsStop.getAsBoolean()) {
                throw ErrorCode.LOCKED.exception("Another run holds the source " + source
                        + ", so nothing was touched. Try again later, or use --wait SECONDS.");
            }
            Sleep.of(LOCK_POLL);
        }
        try {
            SourceStore store = new SourceStore(application, folder, lock);
            store.recover();
            return store;
        } catch (IOException | RuntimeException failure) {
            lock.close();
            throw failure;
        }
    }

    private void recover() throws IOException {
        for (String path : stored.pending()) {
            for (Location zone : application.incomingFolders()) {
                finishReveal(zone.resolve(path));
            }
        }
        for (FileInfo marker : begun.list()) {
            String path = marker.location().readText();
            if (!stored.pending().contains(path) && path.endsWith(marker.name())) {
                for (Location zone : application.incomingFolders()) {
                    zone.resolve(path).deleteTree();
                }
            }
            marker.location().delete();
        }
        begun.sync();
        Location.of(folder.path().resolve("scratch")).deleteTree();
        Drafts.deleteIn(Location.of(folder.path()));
    }

    /** On an object store an interrupted move leaves both names, and a load may have taken the delivery since. */
    private static void finishReveal(Location delivery) throws IOException {
        Location hidden = delivery.resolve(HIDDEN_MANIFEST);
        if (!hidden.exists()) {
            return;
        }
        boolean isOwed = !delivery.resolve(DeliveryFolder.MANIFEST).exists();
        for (Manifest.DataFile file : ManifestJson.read(hidden.readText()).files()) {
            isOwed &= delivery.resolve(file.name()).exists();
        }
        if (isOwed) {
            reveal(delivery);
        } else {
            hidden.delete();
        }
    }

    private static void reveal(Location delivery) throws IOException {
        delivery.resolve(HIDDEN_MANIFEST).moveTo(delivery.resolve(DeliveryFolder.MANIFEST));
        try {
            delivery.sync();
        } catch (NoSuchFileException loadedAlready) {
            // A watcher has taken it.
        }
    }

    public SourceFolder folder() {
        return folder;
    }

    public synchronized StateFile stored() {
        return stored;
    }

    /** Replaces the state. Null also forgets which tables the source has landed in. */
    public synchronized void setState(@Nullable JsonNode state) throws IOException {
        Map<String, StateFile.Target> targets = new TreeMap<>();
        if (state != null) {
            stored.targets()
                    .forEach((key, old) ->
                            targets.put(key, new StateFile.Target(old.table(), old.stream(), null, old.landed())));
        }
        write(new StateFile(stored.checkpoint().withState(state), stamp, List.of(), targets));
    }

    /** Records that a new delivery has begun, and returns its path under the landing zone. */
    synchronized String begin(TableId target) throws IOException {
        stamp = Math.max(stamp + 1, System.currentTimeMillis());
        // The random part keeps apart the deliveries of sources that share a table.
        String name = STAMP.format(Instant.ofEpochMilli(stamp))
                + "-%06x".formatted(ThreadLocalRandom.current().nextInt(1 << 24))
                + DeliveryFolder.ENDING;
        String path = target.domain() + "/" + target.table() + "/" + name;
        try (OutputStream marker = begun.resolve(name).create()) {
            marker.write(path.getBytes(StandardCharsets.UTF_8));
        }
        return path;
    }

    Location locate(String path) {
        return application.landingZone().resolve(path);
    }

    /** After a commit that failed halfway only the next extract can tell what to keep. */
    synchronized void discard(String path) throws IOException {
        if (!isInDoubt) {
            locate(path).deleteTree();
            begun.resolve(locate(path).name()).delete();
        }
    }

    synchronized void commit(
            List<String> paths,
            List<StateFile.Target> landed,
            UnaryOperator<Checkpoint> change,
            Consumer<Shipment.Step> steps)
            throws IOException {
        if (isInDoubt) {
            throw new IOException("An earlier commit of this extract failed");
        }
        Checkpoint checkpoint = change.apply(stored.checkpoint());

        Map<String, StateFile.Target> targets = new TreeMap<>(stored.targets());
        landed.forEach(target -> targets.put(StateFile.Target.keyOf(target.table()), target));
        isInDoubt = true;
        write(new StateFile(checkpoint, stamp, paths, targets));
        steps.accept(Shipment.Step.RECORDED);
        for (String path : paths) {
            reveal(locate(path));
            steps.accept(Shipment.Step.REVEALED);
        }
        for (String path : paths) {
            begun.resolve(locate(path).name()).delete();
        }
        begun.sync();
        isInDoubt = false;
    }

    private void write(StateFile next) throws IOException {
        next.write(folder);
        stored = next;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Location.of(folder.path().resolve("scratch")).deleteTree();
        }
    }
}
