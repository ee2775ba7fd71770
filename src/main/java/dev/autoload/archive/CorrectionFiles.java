package dev.autoload.archive;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.autoload.directory.WorkFolder;
import dev.autoload.format.ReplayForm;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Correction;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/**
 * Keeps what each replay loaded in the archive, beside its source: {@code item.csv.corrections-12.jsonl} for batch 12. The
 * first line is a header, and each other line a {@link Correction}, in the source's order. A replay records its
 * corrections in the ledger, and they move here before its commit. Only those of a source that is gone stay there.
 */
public record CorrectionFiles(Areas areas, Ledger ledger, WorkFolder workFolder) {
    private static final int VERSION = 1;

    /** With the ending, this many characters stay within the 255 bytes that a name may have. */
    private static final int LONGEST_STEM = 50;

    /** The form says how the corrections' texts make a file that can be read. */
    record Header(int version, String source, ReplayForm form) {}

    public Location locate(LedgerFile file, long batchId) {
        Delivery delivery = ledger.deliveries().get(file.deliveryId());
        // A file inside a delivery's folder would be taken for one of its data files.
        String path =
                DeliveryFolder.isManifest(delivery.path()) ? DeliveryFolder.folderOf(delivery.path()) : delivery.path();
        int start = path.lastIndexOf('/') + 1;
        int end = path.offsetByCodePoints(start, Math.min(LONGEST_STEM, path.codePointCount(start, path.length())));
        return areas.in(Area.ARCHIVE, delivery.domain(), path.substring(0, end) + ".corrections-" + batchId + ".jsonl");
    }

    /** Returns where the corrections of the file's replays are, if they are archived. */
    public List<Location> placesOf(LedgerFile file) {
        return ledger.rejects().corrections(file.id()).stream()
                .map(batchId -> locate(file, batchId))
                .toList();
    }

    /** Moves the batch's corrections from the ledger to the archive. It is safe to repeat. */
    public void archive(long batchId) throws IOException {
        LedgerFile file = ledger.rejects().correctedBy(batchId).orElse(null);
        if (file != null
                && ledger.rejects().holdsCorrections(batchId)
                && ledger.deliveries().get(file.deliveryId()).state() != Delivery.State.GONE) {
            locate(file, batchId).replace(contentOf(file, batchId), ArchivedFiles.readableAs(areas, ledger, file));
            ledger.rejects().dropCorrections(batchId);
        }
    }

    /** Archives the corrections that an earlier release kept in the ledger. */
    public void archiveInherited() throws IOException {
        List<Long> batches = ledger.rejects().inheritedCorrections();
        for (long batchId : batches) {
            archive(batchId);
        }
        if (!batches.isEmpty()) {
            ledger.rejects().markInheritedCorrectionsArchived();
        }
    }

    /** Deletes the corrections of a batch that is being undone. */
    public void discard(long batchId) throws IOException {
        Optional<LedgerFile> file = ledger.rejects().correctedBy(batchId);
        if (file.isPresent()) {
            locate(file.get(), batchId).delete();
        }
    }

    private Location.Content contentOf(LedgerFile file, long batchId) throws IOException {
        ReplayForm form =
                ReplayFiles.formIn(ledger.entries().of(batchId, file.id())).orElseThrow();
        return out -> {
            JsonLines.write(out, new Header(VERSION, file.name(), form));
            ledger.rejects().eachCorrection(batchId, correction -> JsonLines.write(out, correction));
        };
    }

    /** Returns the file of one replay's corrections, which is a copy in the work folder if the ledger has them. */
    public Location fetch(LedgerFile file, long batchId) throws IOException {
        if (!ledger.rejects().holdsCorrections(batchId)) {
            return locate(file, batchId);
        }
        Location copy = workFolder.newPath("corrections");
        copy.publish(contentOf(file, batchId));
        return copy;
    }

    /** Visits the file's corrections, and returns their form. */
    public ReplayForm read(Location place, IOConsumer<Correction> visitor) throws IOException {
        try (JsonLines lines = new JsonLines(place, VERSION)) {
            Header header = lines.header(Header.class);
            lines.forEach(Correction.class, visitor);
            return header.form();
        } catch (JsonProcessingException damaged) {
            throw incomplete(place);
        }
    }

    /** Throws unless the file has as many corrections as the batch loaded. */
    public ReplayForm check(Location place, LedgerFile file, long batchId) throws IOException {
        if (!place.exists()) {
            throw incomplete(place);
        }
        long[] count = {0};
        ReplayForm form = read(place, correction -> count[0]++);
        Entry replay = ledger.entries().of(batchId, file.id()).orElseThrow();
        if (count[0] != replay.counts().read()) {
            throw incomplete(place);
        }
        return form;
    }

    private AutoloadException incomplete(Location place) {
        return ErrorCode.ARCHIVE_INCOMPLETE.exception(
                "Nothing was changed: the replayed rows in "
                        + areas.application().displayPath(place)
                        + " are missing or damaged. Put the file back as it was, or `autoload unload` their source and send it again.");
    }
}
