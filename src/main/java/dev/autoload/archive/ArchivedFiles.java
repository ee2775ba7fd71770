package dev.autoload.archive;

import dev.autoload.app.Workspace;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** Finds the content of files that were loaded, unpacking each archive once. */
public final class ArchivedFiles {
    private final Workspace workspace;
    private final Limits limits;
    private final Map<Long, List<Containers.Member>> unpacked = new HashMap<>();

    public ArchivedFiles(Workspace workspace, Limits limits) {
        this.workspace = workspace;
        this.limits = limits;
    }

    /** Where the delivery should be. An archive with a member that failed or waits is not in the archive folder. */
    public static Location placeOf(Workspace workspace, Delivery delivery) {
        Area area =
                switch (delivery.state()) {
                    case OPEN -> Area.INGESTING;
                    case WAITING -> Area.STAGE;
                    case UNRESOLVED -> Area.UNRESOLVED;
                    case ARCHIVED, GONE -> Area.ARCHIVE;
                };
        String path =
                switch (area) {
                    case UNRESOLVED -> delivery.unresolvedPath();
                    case ARCHIVE -> delivery.archivePath();
                    case STAGE, INGESTING, REPLAY -> null;
                };
        return workspace.areas().in(area, delivery.domain(), Objects.requireNonNullElse(path, delivery.path()));
    }

    /** Empty when the file is missing, or its bytes are not those that were loaded. */
    public Optional<Location> contentOf(LedgerFile file, Delivery delivery) throws IOException {
        Optional<Location> content = uncheckedContentOf(file, delivery);
        return content.isPresent()
                        && Hashes.of(content.get()).equals(file.identity().hash())
                ? content
                : Optional.empty();
    }

    /** Finds a loaded file in the archive, without checking that its bytes are still those that were loaded. */
    public Optional<Location> uncheckedContentOf(LedgerFile file, Delivery delivery) throws IOException {
        Location place = placeOf(workspace, delivery);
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
            try {
                members = Containers.unpack(
                        new Input(place, name, limits),
                        workspace.workFolder().location().resolve("unpacked-" + UUID.randomUUID()));
            } catch (AutoloadException damagedSince) {
                members = List.of();
            }
            unpacked.put(delivery.id(), members);
        }
        return members;
    }
}
