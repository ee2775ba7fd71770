package dev.autoload.target.delta;

import dev.autoload.io.Location;
import dev.autoload.parquet.DeltaStats;
import dev.autoload.parquet.Part;
import dev.autoload.spark.Rows;
import dev.autoload.spark.StoredFile;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.Schemas;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One write to a Delta table, by copy on write. Appends, overwrites, new columns and the removal of whole files only
 * touch the log; Spark SQL starts when stored rows have to be rewritten.
 */
final class DeltaWrite {
    private final DeltaTable table;
    private final TableChange write;
    private final TableDefinition definition;
    private final List<DataFile> dropped = new ArrayList<>();
    private final List<DataFile> rewritten = new ArrayList<>();
    private final List<DataFile> untouched = new ArrayList<>();

    DeltaWrite(DeltaTable table, TableChange write) {
        this.table = table;
        this.write = write;
        this.definition = write.definition();
    }

    /** Returns by how many rows the table grew. */
    long commit() throws IOException {
        sortStoredFiles();
        Merge merge = write.merge();
        List<Part> parts = new ArrayList<>();
        if (merge != null || bringsExpiredRows()) {
            Rows batch = Rows.of(table.engine(), write.incoming()).asBatchFor(definition.schema(), definition.zone());
            if (merge != null) {
                touchFilesWithKeysOf(batch, merge);
            }
            parts.addAll(checked(rewrite(batch, merge)));
        } else {
            parts.addAll(checked(write.incoming()));
            if (!rewritten.isEmpty()) {
                parts.addAll(checked(rewrite(null, null)));
            }
        }
        List<DataFile> removed = new ArrayList<>(dropped);
        removed.addAll(rewritten);
        long growth = parts.stream().mapToLong(Part::rowCount).sum() - table.rowCount(removed);
        long ownRows = Math.max(0, ownRowsBefore() + growth);
        List<DataFile> added = table.adopt(
                parts, definition.schema(), definition.partitionColumns(), DeltaTable.prefixOf(write.number()));
        List<DataFile> restated = table.restated(definition.schema(), definition.partitionColumns(), removed);
        table.log()
                .commit(new DeltaLog.Commit(
                        write.writer(), write.number(), ownRows, definition, removed, added, restated, true));
        return growth;
    }

    /** Returns the files, once they are known to keep the constraints of the columns that the table will have. */
    private List<Part> checked(ParquetFiles parts) throws IOException {
        for (NotNull constraint : table.log().notNull()) {
            if (definition.schema().field(constraint.name()).isPresent()) {
                constraint.check(parts, definition.partitionColumns());
            }
        }
        return parts.files();
    }

    private long ownRowsBefore() throws IOException {
        if (write.removal().all()) {
            return table.rowCount(dropped);
        }
        Optional<Long> recorded = table.log().ownRows(write.writer());
        return recorded.isPresent()
                ? recorded.get()
                : table.rowCount(table.log().files());
    }

    private boolean bringsExpiredRows() {
        Removal.Expiry expiry = write.removal().expiry();
        return expiry != null
                && write.incoming().files().stream()
                        .map(part -> new DataFile(
                                part.file().name(),
                                Map.of(),
                                part.sizeBytes(),
                                DeltaStats.json(part, List.of(expiry.column()))))
                        .anyMatch(file -> file.mayHoldExpired(expiry));
    }

    private void sortStoredFiles() throws IOException {
        DeltaLog log = table.log();
        boolean rewritesAll = log.exists()
                && !(Schemas.onlyAdds(log.schema(), definition.schema())
                        && log.partitionColumns().equals(definition.partitionColumns()));
        if (!rewritesAll && write.merge() == null && write.removal().equals(Removal.NONE)) {
            return;
        }
        for (DataFile file : log.files()) {
            List<DataFile> fate =
                    switch (file.takenBy(write.removal())) {
                        case ALL -> dropped;
                        case SOME -> rewritten;
                        case NONE ->
                            rewritesAll || file.mayHoldExpired(write.removal().expiry()) ? rewritten : untouched;
                    };
            fate.add(file);
        }
    }

    private void touchFilesWithKeysOf(Rows batch, Merge merge) throws IOException {
        if (untouched.isEmpty() || write.incoming().rowCount() == 0) {
            return;
        }
        // Looking into a table's one small file takes as long as rewriting it, and this way it stays one.
        if (untouched.size() == 1
                && untouched.get(0).sizeBytes() <= Rows.SMALL_BYTES
                && definition.partitionColumns().isEmpty()) {
            rewritten.addAll(untouched);
            return;
        }
        Set<Location> holding = StoredFile.holdingKeys(
                table.engine(),
                definition.schema(),
                definition.partitionColumns(),
                table.stored(untouched),
                batch,
                merge);
        untouched.stream().filter(file -> holding.contains(table.locate(file))).forEach(rewritten::add);
    }

    private ParquetFiles rewrite(@Nullable Rows batch, @Nullable Merge merge) throws IOException {
        Rows kept = rewritten.isEmpty()
                ? Rows.empty(table.engine(), definition.schema())
                : table.read(rewritten)
                        .conformedTo(definition.schema(), definition.zone())
                        .without(write.removal());
        return (batch == null ? kept : kept.with(batch, merge))
                .without(write.removal().expiry())
                .write(definition.partitionColumns(), write.workFolder());
    }
}
