package dev.autoload.source.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.source.ExactJson;
import dev.autoload.source.ExternalSorter;
import dev.autoload.source.Extraction;
import dev.autoload.source.Fingerprints;
import dev.autoload.source.OpenDelivery;
import dev.autoload.source.RecordFile;
import dev.autoload.source.Shipment;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Extracts a KEY table: a snapshot at first, and from then on the rows that changed or went. */
final class IncrementalExtract {
    private static final int MOST_KEY_FILES = 32;

    private final TableExtract run;
    private final Extraction extraction;
    private final TablePlan plan;
    private final TableReader reader;
    private final KeyEncoder keys;
    private final boolean keepsKeys;
    private final ExternalSorter landedKeys;
    private final ExternalSorter nextWindow;
    private final String shape;
    private Instant compared = Instant.now();

    IncrementalExtract(TableExtract run, Extraction extraction) throws SQLException, IOException {
        this.run = run;
        this.extraction = extraction;
        this.plan = run.plan;
        this.reader = run.reader();
        this.keys = new KeyEncoder(plan);
        this.keepsKeys = plan.rules().get(SourceKeys.DETECT_DELETES);
        this.landedKeys = new ExternalSorter(extraction.scratch());
        this.nextWindow = new ExternalSorter(extraction.scratch());
        this.shape = KeyMemory.shapeOf(plan, extraction, Objects.toString(run.lead.getCatalog(), ""));
    }

    void run(Shipment shipment) throws SQLException, IOException {
        checkLookback();
        Optional<KeyMemory> memory = KeyMemory.of(plan, extraction);
        Optional<Cursor> last = lastCursor(memory);
        // Read before the rows, so that what is written meanwhile lies beyond it.
        Cursor next = Cursor.of(reader);
        OpenDelivery delivery =
                plan.open(shipment, last.isEmpty() ? Manifest.Strategy.OVERWRITE : Manifest.Strategy.UPSERT_BY_KEY);
        delivery.setCursor(next.toJson());
        List<Path> keyFiles =
                last.isEmpty() ? readAll(delivery, next) : readChanges(delivery, last.get(), next, memory);
        if (last.isPresent() && delivery.rowCount() == 0) {
            shipment.discard(delivery);
        }
        JsonNode note = new KeyMemory(
                        shape, keyFiles, fileOf(nextWindow), next.toJson(), compared, next.unstatedLookback())
                .seal();
        run.commit(shipment, ExactJson.object().set("cursor", next.toJson()), note);
    }

    private void checkLookback() {
        plan.rules()
                .find(SourceKeys.LOOKBACK)
                .filter(lookback -> lookback.count() > 0 || !lookback.time().isZero())
                .filter(lookback -> plan.cursor().stream()
                        .allMatch(column -> Cursor.lookbackOf(plan, column).signum() == 0))
                .ifPresent(
                        lookback -> run.warn(
                                "'lookback: " + lookback
                                        + "' suits no column of its cursor. Give a duration for a date or time, and a number for a number."));
    }

    /** Returns the cursor to go on from, or nothing when the table has to start over. */
    private Optional<Cursor> lastCursor(Optional<KeyMemory> memory) throws IOException {
        JsonNode stored = extraction.checkpoint().member("tables", plan.name(), "cursor");
        if (extraction.request().isFullRefresh() || stored.isMissingNode()) {
            return Optional.empty();
        }
        if (memory.filter(known -> !known.isWhole()).isPresent()) {
            run.warn("Its files in the state folder are missing, so it is read in full.");
            return Optional.empty();
        }
        // Rows before the cursor that are in no window would land twice, so a cursor that was set by hand is taken as
        // it is.
        Duration unstatedLookback = memory.filter(known -> known.cursor().equals(stored))
                .map(KeyMemory::unstatedLookback)
                .orElse(Duration.ZERO);
        Optional<Cursor> cursor =
                memory.filter(known -> !known.shape().equals(shape)).isPresent()
                        ? Optional.empty()
                        : Cursor.in(stored, plan, unstatedLookback);
        if (cursor.isEmpty()) {
            run.note("Its columns, key, cursor, database or target have changed, so it is read in full.");
        }
        return cursor;
    }

    private List<Path> readAll(OpenDelivery delivery, Cursor next) throws SQLException, IOException {
        boolean needsKeys = keepsKeys || !plan.key().equals(plan.table().primaryKey());
        new TableSnapshot(run, delivery, next.since(reader), (row, isReadAgain) -> {
                    if (needsKeys) {
                        landedKeys.add(keys.ofRow(row));
                    }
                    if (isReadAgain) {
                        nextWindow.add(Fingerprints.of(row));
                    }
                })
                .take();
        Path file = fileOf(landedKeys);
        keys.checkUnique(file);
        return keepsKeys ? List.of(file) : List.of();
    }

    private List<Path> readChanges(OpenDelivery delivery, Cursor last, Cursor next, Optional<KeyMemory> memory)
            throws SQLException, IOException {
        // Whoever sets the cursor back wants every row since then, also those that were landed already.
        Fingerprints window = memory.isPresent() && memory.get().cursor().equals(last.toJson())
                ? Fingerprints.in(memory.get().window())
                : Fingerprints.NONE;
        delivery.setDeleteColumn(plan.deleteColumn());
        try (RowWriter writer = new RowWriter(plan, delivery, run.unfit, true)) {
            reader.readRows(toReadAgain(last, next), next.since(reader), (row, isReadAgain) -> {
                byte[] fingerprint = Fingerprints.of(row);
                if (!window.has(fingerprint)) {
                    writer.write(row);
                    landedKeys.add(keys.ofRow(row));
                }
                if (isReadAgain) {
                    nextWindow.add(fingerprint);
                }
            });
            List<Path> keyFiles = keepsKeys ? keptKeys(memory, writer) : List.<Path>of();
            writer.finish();
            return keyFiles;
        }
    }

    private QueryCondition toReadAgain(Cursor last, Cursor next) throws SQLException, IOException {
        if (last.unstatedLookback().equals(next.unstatedLookback())) {
            // The cursor goes back when its newest row is deleted, and the next window must then hold older rows.
            return QueryCondition.any(List.of(last.since(reader), next.since(reader)));
        }
        // The next window reaches further back than the last. The rows in between count as landed, and only join it.
        reader.readRows(next.since(reader), last.since(reader), (row, isSinceLast) -> {
            if (!isSinceLast) {
                nextWindow.add(Fingerprints.of(row));
            }
        });
        return last.since(reader);
    }

    private List<Path> keptKeys(Optional<KeyMemory> memory, RowWriter writer) throws SQLException, IOException {
        List<Path> files = new ArrayList<>(memory.map(KeyMemory::keys).orElse(List.of()));
        if (!landedKeys.isEmpty()) {
            files.add(fileOf(landedKeys));
        }
        Duration interval = plan.rules().get(SourceKeys.DELETE_INTERVAL);
        if (memory.isPresent()
                && Duration.between(memory.get().compared(), compared).abs().compareTo(interval) < 0) {
            compared = memory.get().compared();
            return files.size() <= MOST_KEY_FILES
                    ? files
                    : List.of(files.get(0), merged(files.subList(1, files.size())));
        }
        KeyComparison comparison = new KeyComparison(reader, writer);
        Path sourceKeys = KeyMemory.newFile(extraction);
        comparison.readKeys(sourceKeys, extraction.scratch());
        // With a cursor that was set by hand and no memory, the rows before it count as landed.
        if (memory.isPresent()) {
            comparison.landDifference(files, sourceKeys);
            comparison.warning().ifPresent(run::warn);
        }
        return List.of(sourceKeys);
    }

    private Path merged(List<Path> files) throws IOException {
        Path file = KeyMemory.newFile(extraction);
        RecordFile.write(file, RecordFile.merged(files));
        return file;
    }

    private Path fileOf(ExternalSorter sorter) throws IOException {
        Path file = KeyMemory.newFile(extraction);
        sorter.finish(file);
        return file;
    }
}
