package dev.autoload.load;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.convert.FileResult;
import dev.autoload.directory.SpecStore;
import dev.autoload.intake.Hold;
import dev.autoload.intake.PrivacyGuard;
import dev.autoload.intake.RowGuards;
import dev.autoload.intake.Verdict;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.Problem;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;

/** Holds the files of a batch that, once read, turn out to lose or double rows, or to leak a value. */
public record BatchGuards(SpecStore specs, Ledger ledger, Areas areas, ArchivedFiles archive) {
    private static final Set<FileFormat> NOT_TEXT = Set.of(FileFormat.PARQUET, FileFormat.AVRO, FileFormat.XLSX);

    /** The table before the batch. Its rows are counted only for a file that overwrites them. */
    public record TableBefore(TableDocument document, IOSupplier<Long> rows) {}

    /** Returns the holds of files that were read outside a batch, each with its result, under this spec. */
    public Map<WaitingFile, Hold> holdsOf(
            TableBefore table, List<PlannedFile> files, List<FileResult> results, TableSpec spec) throws IOException {
        List<LoadItem> read = files.stream().map(LoadItem::new).toList();
        for (int i = 0; i < read.size(); i++) {
            FileResult result = results.get(i);
            RowCounts counts = new RowCounts(result.read(), result.accepted(), result.rejected(), result.filtered());
            read.get(i).takeResult(result, counts, !spec.attributes().isEmpty());
        }
        Map<WaitingFile, Hold> holds = new HashMap<>();
        holdsOf(table, read, spec).forEach((item, hold) -> holds.put(item.planned.file(), hold));
        return holds;
    }

    Map<LoadItem, Hold> holdsOf(LoadBatch load, TableSpec spec) throws IOException {
        return holdsOf(new TableBefore(load.table.document(), load.table::rowCount), load.read, spec);
    }

    /**
     * Returns the holds of files that were read under this spec. Files that may be another table's private ones are made to
     * forget their content, so that no message or reject shows it.
     */
    private Map<LoadItem, Hold> holdsOf(TableBefore table, List<LoadItem> read, TableSpec spec) throws IOException {
        Map<LoadItem, Hold> holds = againstLossOrDoubling(table, read, spec);
        if (table.document().exists()) {
            return holds;
        }
        List<TableSpec> neighbours = specs.project().domain(spec.id().domain()).tables();
        Optional<Hold> exposure = PrivacyGuard.by(spec, neighbours);
        boolean isBesidePrivateTable = neighbours.stream().anyMatch(TableSpec::hasPrivacy);
        for (LoadItem item : read) {
            if (exposure.isPresent() && mayExpose(item)) {
                holds.put(item, exposure.get());
                item.forgetContent();
            } else if (isBesidePrivateTable && item.outcome == Outcome.FAILED) {
                // No spec names the columns of a new table's failed file, so any of them may be private.
                item.forgetContent();
            }
        }
        return holds;
    }

    /** Forcing counts only after a hold, since a user who forces a file past {@code maxRejected} has not been told of the exposure. */
    private boolean mayExpose(LoadItem item) {
        Arrival arrival = item.arrival();
        return item.outcome != Outcome.NO_DATA
                && !item.planned.file().kind().isSelfDescribed()
                && !(arrival.isForced()
                        && TablePlanner.wasInDoubt(ledger, ledger.files().everOf(arrival.id())));
    }

    private Map<LoadItem, Hold> againstLossOrDoubling(TableBefore table, List<LoadItem> read, TableSpec spec)
            throws IOException {
        Map<LoadItem, Hold> holds = new HashMap<>();
        RerunDetector reruns = new RerunDetector(ledger, archive, spec, read);
        for (List<LoadItem> unit : read.stream()
                .collect(Collectors.groupingBy(item -> item.planned.unit()))
                .values()) {
            List<LoadItem> loaded = unit.stream().filter(LoadItem::isLoaded).toList();
            if (!loaded.isEmpty()) {
                holdOf(table, unit, loaded, spec, reruns)
                        .ifPresent(hold -> loaded.forEach(item -> holds.put(item, hold)));
            }
        }
        return holds;
    }

    private static Optional<Hold> againstDoubling(
            PlannedFile file, Verdict.Load load, long rows, TableSpec spec, RerunDetector reruns) throws IOException {
        Optional<Hold> sameBytes =
                Optional.ofNullable(load.twin()).flatMap(twin -> RowGuards.againstDoubling(twin, rows, spec));
        return sameBytes.isPresent() ? sameBytes : reruns.holdOf(file.facts(), load.lookalikes());
    }

    private Optional<Hold> holdOf(
            TableBefore table, List<LoadItem> unit, List<LoadItem> loaded, TableSpec spec, RerunDetector reruns)
            throws IOException {
        for (LoadItem item : unit) {
            if (item.problem != null) {
                return Optional.of(Hold.of(new Problem(
                        item.problem.code(),
                        "It replaces stored rows together with " + item.name() + ", which failed.")));
            }
        }
        PlannedFile first = loaded.get(0).planned;
        if (first.file().arrival().isForced()) {
            return Optional.empty();
        }

        long rows = loaded.stream().mapToLong(item -> item.counts.accepted()).sum();
        if (first.verdict() instanceof Verdict.Load load) {
            Optional<Hold> hold = againstDoubling(first, load, rows, spec, reruns);
            if (hold.isPresent()) {
                return hold;
            }
        }
        if (first.strategy().overwrites() && !first.isLate()) {
            Optional<Hold> loss = new OtherFeeders(ledger, areas).lossBy(spec.id(), first.file());
            Optional<LedgerFile> last = ledger.files().lastLive(spec.id());
            return loss.isPresent()
                    ? loss
                    : againstLoss(table, first, last, table.rows().get(), rows);
        }
        List<LedgerFile> replaced = first.replaces().stream()
                .filter(file -> !file.isPlanned())
                .map(file -> ledger.files().get(file.id()))
                .toList();
        long before = replaced.stream()
                .flatMap(file -> ledger.entries().firstOf(file.id()).stream())
                .mapToLong(entry -> entry.counts().accepted())
                .sum();
        return againstLoss(table, first, replaced.stream().findFirst(), before, rows);
    }

    private Optional<Hold> againstLoss(
            TableBefore table, PlannedFile file, Optional<LedgerFile> earlier, long before, long after)
            throws IOException {
        RowGuards.Ending ending = file.file().kind().isSelfDescribed()
                ? RowGuards.Ending.PROVEN
                : earlier.isPresent() && isCut(table.document().spec(), file, earlier.get())
                        ? RowGuards.Ending.CUT
                        : RowGuards.Ending.USUAL;
        return RowGuards.againstLoss(before, after, ending, table.document().spec());
    }

    /** An archive or a compressed file that is cut fails by itself, and a closing bracket ends a record. */
    private boolean isCut(TableSpec spec, PlannedFile file, LedgerFile earlier) throws IOException {
        if (file.identity().sizeBytes() >= earlier.identity().sizeBytes()
                || file.identity().member() != null
                || earlier.identity().member() != null
                || spec.metadata()
                        .find(MetadataKeys.FORMAT)
                        .filter(NOT_TEXT::contains)
                        .isPresent()
                || !file.file().name().compression().isEmpty()) {
            return false;
        }
        Location archived = archive.placeOf(earlier);
        return archived.exists()
                && endingOf(archived).matches("(?s).*[\r\n]\0*")
                && !endingOf(file.file().content()).matches("(?s).*[\r\n}\\]>]\0*");
    }

    /** Returns the last bytes of a file, which are enough for one character of any encoding. */
    private static String endingOf(Location file) throws IOException {
        try (InputStream end = file.open(Math.max(0, file.size() - Integer.BYTES))) {
            return new String(end.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
