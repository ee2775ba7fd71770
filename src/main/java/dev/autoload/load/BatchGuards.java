package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.TablePlanner;
import dev.autoload.intake.Hold;
import dev.autoload.intake.PrivacyGuard;
import dev.autoload.intake.RowGuards;
import dev.autoload.intake.Verdict;
import dev.autoload.io.Location;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.Problem;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds the files of a batch that, once read, turn out to lose or double rows, or to leak a value. */
record BatchGuards(Workspace workspace, OpenTable table) {
    private static final Set<FileFormat> NOT_TEXT = Set.of(FileFormat.PARQUET, FileFormat.AVRO, FileFormat.XLSX);

    /** The holds of those among the items that had loaded. The spec is the one that they were read under. */
    Map<LoadItem, Hold> holdsOf(List<LoadItem> read, TableSpec spec) throws IOException {
        Map<LoadItem, Hold> holds = new HashMap<>();
        RerunDetector reruns = new RerunDetector(workspace, spec, read);
        for (List<LoadItem> unit : read.stream()
                .collect(Collectors.groupingBy(item -> item.admission.unit()))
                .values()) {
            List<LoadItem> loaded =
                    unit.stream().filter(item -> item.outcome == Outcome.LOADED).toList();
            if (!loaded.isEmpty()) {
                holdOf(unit, loaded, spec, reruns).ifPresent(hold -> loaded.forEach(item -> holds.put(item, hold)));
            }
        }
        return holds;
    }

    /** Returns the holds of a new table's files, if that table would store another's private column in the clear. */
    Map<LoadItem, Hold> exposuresAmong(List<LoadItem> read, TableSpec spec) {
        Map<LoadItem, Hold> holds = new HashMap<>();
        if (!table.document().exists()) {
            PrivacyGuard.by(
                            spec,
                            workspace
                                    .specs()
                                    .project()
                                    .domain(table.id().domain())
                                    .tables())
                    .ifPresent(hold -> read.stream()
                            .filter(item -> item.outcome != Outcome.NO_DATA
                                    && item.admission.file().described() == null
                                    && !isForcedPastHold(item.admission.file().arrival()))
                            .forEach(item -> holds.put(item, hold)));
        }
        return holds;
    }

    /** Forcing counts only after a hold, since a user who forces a file past {@code maxRejected} has not been told of the exposure. */
    private boolean isForcedPastHold(Arrival arrival) {
        return arrival.isForced()
                && TablePlanner.wasInDoubt(
                        workspace.ledger(), workspace.ledger().files().everOf(arrival.id()));
    }

    /** Returns the failed files of a new table beside a private one. No spec names their columns, so any may be private. */
    List<LoadItem> maybePrivateAmong(List<LoadItem> read) {
        boolean isBesidePrivateTable = !table.document().exists()
                && workspace.specs().project().domain(table.id().domain()).tables().stream()
                        .anyMatch(TableSpec::hasPrivacy);
        return read.stream()
                .filter(item -> isBesidePrivateTable && item.outcome == Outcome.FAILED)
                .toList();
    }

    private static Optional<Hold> againstDoubling(
            PlannedFile file, Verdict.Load load, long rows, TableSpec spec, RerunDetector reruns) throws IOException {
        Optional<Hold> sameBytes =
                Optional.ofNullable(load.twin()).flatMap(twin -> RowGuards.againstDoubling(twin, rows, spec));
        return sameBytes.isPresent() ? sameBytes : reruns.holdOf(file.facts(), load.lookalikes());
    }

    private Optional<Hold> holdOf(List<LoadItem> unit, List<LoadItem> loaded, TableSpec spec, RerunDetector reruns)
            throws IOException {
        for (LoadItem item : unit) {
            if (item.problem != null) {
                return Optional.of(Hold.of(new Problem(
                        item.problem.code(),
                        "It replaces stored rows together with " + item.name() + ", which failed.")));
            }
        }
        PlannedFile first = loaded.get(0).admission;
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
        if (first.strategy() == Type.OVERWRITE && !first.isLate()) {
            Optional<Hold> loss = OtherFeeders.lossBy(workspace, table.id(), first.file());
            return loss.isPresent()
                    ? loss
                    : againstLoss(first, workspace.ledger().files().lastLive(table.id()), table.rowCount(), rows);
        }
        List<LedgerFile> replaced = first.replaces().stream()
                .filter(file -> !file.isPlanned())
                .map(file -> workspace.ledger().files().get(file.id()))
                .toList();
        long before = replaced.stream()
                .flatMap(file -> workspace.ledger().entries().firstOf(file.id()).stream())
                .mapToLong(entry -> entry.counts().accepted())
                .sum();
        return againstLoss(first, replaced.stream().findFirst(), before, rows);
    }

    private Optional<Hold> againstLoss(PlannedFile file, Optional<LedgerFile> earlier, long before, long after)
            throws IOException {
        RowGuards.Ending ending = file.file().described() != null
                ? RowGuards.Ending.PROVEN
                : earlier.isPresent() && isCut(file, earlier.get()) ? RowGuards.Ending.CUT : RowGuards.Ending.USUAL;
        return RowGuards.againstLoss(before, after, ending, table.spec());
    }

    /** An archive or a compressed file that is cut fails by itself, and a closing bracket ends a record. */
    private boolean isCut(PlannedFile file, LedgerFile earlier) throws IOException {
        if (file.identity().sizeBytes() >= earlier.identity().sizeBytes()
                || file.identity().member() != null
                || earlier.identity().member() != null
                || table.spec()
                        .metadata()
                        .find(MetadataKeys.FORMAT)
                        .filter(NOT_TEXT::contains)
                        .isPresent()
                || !file.file().name().compression().isEmpty()) {
            return false;
        }
        Location archived =
                ArchivedFiles.placeOf(workspace, workspace.ledger().deliveries().get(earlier.deliveryId()));
        return archived.exists()
                && endingOf(archived).matches("(?s).*[\r\n]\0*")
                && !endingOf(file.file().content()).matches("(?s).*[\r\n}\\]>]\0*");
    }

    /** Enough bytes for one character of any encoding. */
    private static String endingOf(Location file) throws IOException {
        try (InputStream end = file.open(Math.max(0, file.size() - Integer.BYTES))) {
            return new String(end.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
