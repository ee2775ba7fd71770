package dev.autoload.archive;

import dev.autoload.directory.WorkFolder;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the files that the ledger knows, in whichever area they are now. */
public record ArchivedFiles(Areas areas, Ledger ledger, WorkFolder workFolder) {
    /** Returns where the delivery should be. A zip with a member that failed or waits is not in the archive folder. */
    public static Location placeOf(Areas areas, Delivery delivery) {
        String domain = delivery.domain();
        String path = delivery.path();
        return switch (delivery.state()) {
            case OPEN -> areas.in(Area.INGESTING, domain, path);
            case WAITING -> areas.in(Area.STAGE, domain, path);
            case UNRESOLVED ->
                areas.in(Area.UNRESOLVED, domain, Objects.requireNonNullElse(delivery.unresolvedPath(), path));
            case ARCHIVED, GONE ->
                areas.in(Area.ARCHIVE, domain, Objects.requireNonNullElse(delivery.archivePath(), path));
        };
    }

    /** Returns where the delivery that brought the file should be. */
    public Location placeOf(LedgerFile file) {
        return placeOf(areas, ledger.deliveries().get(file.deliveryId()));
    }

    /** Returns the file whose permissions go to one that quotes this file's records, so that it is no more readable. */
    static Location readableAs(Areas areas, Ledger ledger, LedgerFile file) throws IOException {
        Location source = placeOf(areas, ledger.deliveries().get(file.deliveryId()));
        if (!source.exists() && file.replayPath() != null) {
            source = areas.in(Area.REPLAY, file.table().domain(), file.replayPath());
        }
        // With both gone, the ledger is what is left of the records.
        return source.exists() ? source : areas.application().stateDir().resolve("ledger.db");
    }

    public Reader reader(Limits limits) {
        return new Reader(limits);
    }

    /** Finds the content of loaded files for one thread. It unpacks each zip or tar file only once. */
    public final class Reader {
        private final Limits limits;
        private final Map<Long, List<Containers.Member>> unpacked = new HashMap<>();

        private Reader(Limits limits) {
            this.limits = limits;
        }

        /** Returns nothing when the file is missing, or its bytes are not those that were loaded. */
        public Optional<Location> contentOf(LedgerFile file, Delivery delivery) throws IOException {
            Optional<Location> content = uncheckedContentOf(file, delivery);
            boolean isIntact = content.isPresent()
                    && Hashes.of(content.get()).equals(file.identity().hash());
            return isIntact ? content : Optional.empty();
        }

        /** Finds the file without checking that its bytes are still those that were loaded. */
        public Optional<Location> uncheckedContentOf(LedgerFile file, Delivery delivery) throws IOException {
            Location place = placeOf(areas, delivery);
            if (!place.exists()) {
                return Optional.empty();
            }
            String member = file.identity().member();
            return member == null
                    ? Optional.of(place)
                    : membersOf(delivery, place).stream()
                            .filter(each -> each.path().equals(member))
                            .map(Containers.Member::content)
                            .findFirst();
        }

        private List<Containers.Member> membersOf(Delivery delivery, Location place) throws IOException {
            List<Containers.Member> members = unpacked.get(delivery.id());
            if (members == null) {
                String name = delivery.path().substring(delivery.path().lastIndexOf('/') + 1);
                Location folder = workFolder.newPath("unpacked");
                try {
                    members = Containers.unpack(new Input(place, name, limits), folder);
                } catch (AutoloadException damagedSince) {
                    members = List.of();
                }
                unpacked.put(delivery.id(), members);
            }
            return members;
        }
    }
}
