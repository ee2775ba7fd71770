package dev.autoload.source.singer;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.format.delivery.ManifestJson;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.source.Extraction;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Learns the rows of a keyless stream from its archived and waiting deliveries, where no stored fingerprints will do.
 *
 * @param withdrawn the folder names of deliveries whose rows are not in the table
 * @param droppedColumns those that the stream no longer has, which are to make no difference
 */
record EarlierDeliveries(Extraction extraction, String target, Set<String> withdrawn, Set<String> droppedColumns) {
    /** Puts the deliveries' rows into the memory, and tells whether there was any delivery to learn from. */
    boolean teach(LandedRows memory) throws IOException {
        boolean isAnyFound = false;
        for (Location file : manifests().values()) {
            Manifest manifest = ManifestJson.read(file.readText());
            if (manifest.source().equals(extraction.spec().name())
                    && manifest.key().isEmpty()) {
                isAnyFound = true;
                if (withdrawn.contains(file.parent().name())) {
                    continue;
                }
                if (manifest.strategy() == Manifest.Strategy.OVERWRITE) {
                    memory.forget();
                }
                memory.declare(manifest.columns().stream()
                        .map(Manifest.Column::name)
                        .filter(name -> !droppedColumns.contains(name))
                        .toList());
                for (Manifest.DataFile rows : manifest.files()) {
                    learn(memory, file.parent().resolve(rows.name()));
                }
                memory.seal(null);
                if (manifest.expiry() != null) {
                    memory.expire(manifest.expiry().below());
                }
            }
        }
        return memory.recall(memory.finish()) && isAnyFound;
    }

    /** Returns the deliveries' manifests by the names of their folders, which sort by time. */
    private Map<String, Location> manifests() throws IOException {
        String domain = extraction.domain().name();
        List<Location> folders = new ArrayList<>();
        // The folders are listed in the order in which a delivery moves, so that a load which runs meanwhile hides
        // none.
        extraction.application().incomingFolders().forEach(zone -> folders.add(zone.resolve(domain + "/" + target)));
        for (Area area : List.of(Area.STAGE, Area.INGESTING, Area.ARCHIVE)) {
            folders.add(new Areas(extraction.application()).in(area, domain, target));
        }
        Map<String, Location> manifests = new TreeMap<>();
        for (Location folder : folders) {
            for (FileInfo file : folder.walk()) {
                String delivery = file.location().parent().name();
                if (DeliveryFolder.isManifest(target + "/" + delivery + "/" + file.name())) {
                    manifests.put(delivery, file.location());
                }
            }
        }
        return manifests;
    }

    private void learn(LandedRows memory, Location rows) throws IOException {
        try (InputStream in = rows.open(0)) {
            ByteLineReader lines = new ByteLineReader(in, Long.MAX_VALUE);
            while (lines.next()) {
                memory.add(KeylessRow.at(lines).without(droppedColumns));
            }
        }
    }
}
