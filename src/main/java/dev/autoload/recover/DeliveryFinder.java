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

    private record Place(Area area, Landed file) {}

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
            Optional<Place> place = findUnchanged(delivery);
            if (place.isPresent()) {
                record(delivery, place.get());
            } else {
                missing.add(delivery);
            }
        }
        for (Delivery archived : ledger.deliveries().in(Delivery.State.ARCHIVED)) {
            taken.add(ArchivedFiles.placeOf(areas, archived));
        }
        for (Delivery delivery : missing) {
            Optional<Place> place = findChanged(delivery);
            if (place.isPresent()) {
                record(delivery, place.get());
            } else {
                ledger.deliveries().setState(delivery.id(), Delivery.State.GONE);
            }
        }
    }

    /** Looks for a file with the delivery's name, size and time. */
    private Optional<Place> findUnchanged(Delivery delivery) throws IOException {
        List<LedgerFile> parts = ledger.files().everOf(delivery.id());
        Optional<String> hash = hashOf(parts);
        boolean isFinished =
                parts.stream().filter(part -> part.outcome() != Outcome.FAILED).count() >= delivery.fileCount();
        for (Area area : AREAS) {
            // A file that has yet to load must never be taken for one that has. A rebuild checks
            // the hash of an archived one.
            Optional<Place> place = first(
                    area,
                    delivery,
                    namesOf(delivery, area),
                    file -> !(area == Area.STAGE && isFinished)
                            && hasSizeAndTimeOf(delivery, file)
                            && (area == Area.ARCHIVE
                                    || hash.isEmpty()
                                    || hashOf(file).equals(hash.get())));
            if (place.isPresent()) {
                return place;
            }
        }
        return Optional.empty();
    }

    /** Looks for a failed file that a person mended, and for an archived one whose time or name has changed. */
    private Optional<Place> findChanged(Delivery delivery) throws IOException {
        List<LedgerFile> parts = ledger.files().everOf(delivery.id());
        Optional<String> hash = hashOf(parts);
        boolean failed = parts.stream().anyMatch(part -> part.outcome() == Outcome.FAILED && part.ending() == null);
        Optional<Place> place = first(Area.UNRESOLVED, delivery, namesOf(delivery, Area.UNRESOLVED), file -> failed);
        if (place.isEmpty()) {
            place = first(
                    Area.ARCHIVE,
                    delivery,
                    namesOf(delivery, Area.ARCHIVE),
                    file -> file.info().sizeBytes() == delivery.sizeBytes()
                            && (hash.isEmpty() || hashOf(file).equals(hash.get())));
        }
        // A long name is cut short, and a number that is taken gives way to the next.
        return place.isPresent()
                ? place
                : first(
                        Area.ARCHIVE,
                        delivery,
                        List.of(new Size(delivery.sizeBytes())),
                        file -> hash.isEmpty()
                                ? hasSizeAndTimeOf(delivery, file)
                                : hashOf(file).equals(hash.get()));
    }

    private static List<Object> namesOf(Delivery delivery, Area area) {
        String chosen = area == Area.UNRESOLVED ? delivery.unresolvedPath() : delivery.archivePath();
        return area == Area.INGESTING || area == Area.STAGE
                ? List.of(delivery.path())
                : List.of(delivery.id(), Objects.requireNonNullElse(chosen, delivery.path()), delivery.path());
    }

    private Optional<Place> first(Area area, Delivery delivery, List<Object> keys, IOPredicate<Landed> test)
            throws IOException {
        for (Object key : keys) {
            for (Landed file : index.getOrDefault(List.of(area, delivery.domain(), key), List.of())) {
                if (!taken.contains(file.location()) && test.test(file)) {
                    return Optional.of(new Place(area, file));
                }
            }
        }
        return Optional.empty();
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

    private String hashOf(Landed file) throws IOException {
        String hash = hashes.get(file.location());
        if (hash == null) {
            hash = Hashes.of(file.location());
            hashes.put(file.location(), hash);
        }
        return hash;
    }

    private void record(Delivery delivery, Place place) {
        Deliveries deliveries = ledger.deliveries();
        long id = delivery.id();
        taken.add(place.file().location());
        deliveries.setUnresolvedPath(
                id, place.area() == Area.UNRESOLVED ? place.file().path() : null);
        deliveries.setState(
                id,
                switch (place.area()) {
                    case INGESTING -> Delivery.State.OPEN;
                    case STAGE -> Delivery.State.WAITING;
                    case UNRESOLVED -> Delivery.State.UNRESOLVED;
                    case ARCHIVE, REPLAY -> Delivery.State.ARCHIVED;
                });
        if (place.area() == Area.ARCHIVE) {
            deliveries.setArchivePath(id, place.file().path());
            ledger.journal().backdate(id);
        }
    }
}
