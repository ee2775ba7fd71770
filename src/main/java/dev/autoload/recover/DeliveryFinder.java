package dev.autoload.recover;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOPredicate;

/**
 * Finds where deliveries went after their journal records were written. Each lies under its own name, or with its id as a
 * number where that name was taken, and its size, time and hash tell it from a namesake.
 */
final class DeliveryFinder {
    private static final Pattern NUMBERED = Pattern.compile(".*\\(#(\\d{1,18})\\)[^/]*");
    private static final List<Area> AREAS = List.of(Area.INGESTING, Area.UNRESOLVED, Area.ARCHIVE, Area.STAGE);

    private record Size(long bytes) {}

    private final Areas areas;
    private final Ledger ledger;

    /** Each key is an area, a domain, and a file's path, number or size. */
    private final Map<List<Object>, List<Landed>> index = new HashMap<>();

    private final Set<Location> taken = new HashSet<>();
    private final Map<Location, String> hashes = new HashMap<>();

    DeliveryFinder(Areas areas, Ledger ledger) throws IOException {
        this.areas = areas;
        this.ledger = ledger;
        for (Area area : AREAS) {
            for (Landed file : areas.list(area)) {
                add(area, file, file.path());
                add(area, file, new Size(file.info().sizeBytes()));
                Matcher numbered = NUMBERED.matcher(file.path());
                if (numbered.matches()) {
                    add(area, file, Long.parseLong(numbered.group(1)));
                }
            }
        }
    }

    private void add(Area area, Landed file, Object key) {
        index.computeIfAbsent(List.of(area, file.domain(), key), unused -> new ArrayList<>())
                .add(file);
    }

    /** Gives each delivery that had not reached the archive its present state and place. */
    void findAll() throws IOException {
        // The latest of a name comes first, since an earlier one with its bytes has moved on.
        List<Delivery> moving = Stream.of(Delivery.State.OPEN, Delivery.State.WAITING, Delivery.State.UNRESOLVED)
                .flatMap(state -> ledger.deliveries().in(state).stream())
                .sorted(Comparator.comparing(Delivery::id).reversed())
                .toList();
        List<Delivery> missing = new ArrayList<>();
        for (Delivery delivery : moving) {
            if (!findUnchanged(delivery)) {
                missing.add(delivery);
            }
        }
        for (Delivery archived : ledger.deliveries().in(Delivery.State.ARCHIVED)) {
            taken.add(ArchivedFiles.placeOf(areas, archived));
        }
        for (Delivery delivery : missing) {
            if (!findChanged(delivery)) {
                ledger.deliveries().setState(delivery.id(), Delivery.State.GONE);
            }
        }
    }

    /** Looks for a file with the delivery's name, size and time. */
    private boolean findUnchanged(Delivery delivery) throws IOException {
        List<LedgerFile> parts = ledger.files().everOf(delivery.id());
        Optional<String> hash = hashOf(parts);
        boolean isFinished =
                parts.stream().filter(part -> part.outcome() != Outcome.FAILED).count() >= delivery.fileCount();
        for (Area area : AREAS) {
            // A file that has yet to load must never be taken for one that has. A rebuild checks
            // the hash of an archived one.
            IOPredicate<Landed> isUnchanged = file -> !(area == Area.STAGE && isFinished)
                    && hasSizeAndTimeOf(delivery, file)
                    && (area == Area.ARCHIVE || hasHash(file, hash));
            if (recordFirst(area, delivery, namesOf(delivery, area), isUnchanged)) {
                return true;
            }
        }
        return false;
    }

    /** Looks for a failed file that a person mended, and for an archived one whose time or name has changed. */
    private boolean findChanged(Delivery delivery) throws IOException {
        List<LedgerFile> parts = ledger.files().everOf(delivery.id());
        Optional<String> hash = hashOf(parts);
        boolean failed = parts.stream().anyMatch(part -> part.outcome() == Outcome.FAILED && part.ending() == null);
        IOPredicate<Landed> hasItsBytes =
                file -> file.info().sizeBytes() == delivery.sizeBytes() && hasHash(file, hash);
        // A long name is cut short, and a number that is taken gives way to the next.
        IOPredicate<Landed> isRenamed = file -> hash.isEmpty() ? hasSizeAndTimeOf(delivery, file) : hasHash(file, hash);
        return recordFirst(Area.UNRESOLVED, delivery, namesOf(delivery, Area.UNRESOLVED), file -> failed)
                || recordFirst(Area.ARCHIVE, delivery, namesOf(delivery, Area.ARCHIVE), hasItsBytes)
                || recordFirst(Area.ARCHIVE, delivery, List.of(new Size(delivery.sizeBytes())), isRenamed);
    }

    private static List<Object> namesOf(Delivery delivery, Area area) {
        String chosen = area == Area.UNRESOLVED ? delivery.unresolvedPath() : delivery.archivePath();
        return area == Area.INGESTING || area == Area.STAGE
                ? List.of(delivery.path())
                : List.of(delivery.id(), Objects.requireNonNullElse(chosen, delivery.path()), delivery.path());
    }

    /** Records the first free file that passes the test as the delivery's, and returns whether there is one. */
    private boolean recordFirst(Area area, Delivery delivery, List<Object> keys, IOPredicate<Landed> test)
            throws IOException {
        for (Object key : keys) {
            for (Landed file : index.getOrDefault(List.of(area, delivery.domain(), key), List.of())) {
                if (!taken.contains(file.location()) && test.test(file)) {
                    record(delivery, area, file);
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean hasSizeAndTimeOf(Delivery delivery, Landed file) throws IOException {
        // A store lists the time of the move, so the file's own has to be asked for.
        return file.info().sizeBytes() == delivery.sizeBytes()
                && file.location().stat().orElse(file.info()).modified().toEpochMilli()
                        == delivery.modified().toEpochMilli();
    }

    /** Returns the hash of the delivery as it was last read. A zip has none, since only its members are hashed. */
    private static Optional<String> hashOf(List<LedgerFile> parts) {
        return parts.stream()
                .map(LedgerFile::identity)
                .filter(identity -> identity.member() == null)
                .map(FileIdentity::hash)
                .reduce((earlier, later) -> later);
    }

    /** Any file passes if no hash is known. */
    private boolean hasHash(Landed file, Optional<String> hash) throws IOException {
        if (hash.isPresent() && !hashes.containsKey(file.location())) {
            hashes.put(file.location(), Hashes.of(file.location()));
        }
        return hash.isEmpty() || hash.get().equals(hashes.get(file.location()));
    }

    private void record(Delivery delivery, Area area, Landed file) {
        Deliveries deliveries = ledger.deliveries();
        long id = delivery.id();
        taken.add(file.location());
        deliveries.setUnresolvedPath(id, area == Area.UNRESOLVED ? file.path() : null);
        deliveries.setState(
                id,
                switch (area) {
                    case INGESTING -> Delivery.State.OPEN;
                    case STAGE -> Delivery.State.WAITING;
                    case UNRESOLVED -> Delivery.State.UNRESOLVED;
                    case ARCHIVE, REPLAY -> Delivery.State.ARCHIVED;
                });
        if (area == Area.ARCHIVE) {
            deliveries.setArchivePath(id, file.path());
            ledger.journal().backdate(id);
        }
    }
}
