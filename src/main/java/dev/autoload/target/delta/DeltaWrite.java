package dev.autoload.target.delta;

import dev.autoload.io.Location;
import dev.autoload.parquet.DeltaStats;
import dev.autoload.parquet.Part;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.KeyRanges;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Commits one change to a Delta table, by copy on write. Appends, overwrites, new columns and the removal of whole files only
 * touch the log; the row engine is called when stored rows have to be rewritten.
 */
final class DeltaWrite {
    private final DeltaTable table;
    private final TableChange change;
    private final TableDefinition definition;
    private final List<DataFile> dropped = new ArrayList<>();
    /** Holds the files that may have a row to change. The engine finds out which do. */
    private final List<DataFile> suspects = new ArrayList<>();

    private final Set<Location> rewrittenInAnyCase = new HashSet<>();
    private final List<DataFile> rewritten = new ArrayList<>();

    DeltaWrite(DeltaTable table, TableChange change) {
        this.table = table;
        this.change = change;
        this.definition = change.definition();
    }

    /** Throws only before anything is written to the log. A later failure has an unknown outcome. */
    CommitOutcome commit() throws IOException {
        sortStoredFiles();

        List<Part> parts = new ArrayList<>();
        if (change.merge() != null || bringsExpiredRows()) {
            parts.addAll(checked(rewrite(change)));
        } else {
            parts.addAll(checked(change.incoming()));
            if (!suspects.isEmpty()) {
                parts.addAll(checked(rewrite(change.withoutIncoming())));
            }
        }
        List<DataFile> removed = new ArrayList<>(dropped);
        removed.addAll(rewritten);
        long growth = parts.stream().mapToLong(Part::rowCount).sum() - table.rowCount(removed);
        long ownRows = mirrors() ? change.incoming().rowCount() : Math.max(0, ownRowsBefore() + growth);
        List<DataFile> added = table.adopt(
                parts, definition.schema(), definition.partitionColumns(), DeltaTable.prefixOf(change.number()));
        List<DataFile> restated = table.restated(definition.schema(), definition.partitionColumns(), removed);
        try {
            table.log()
                    .commit(new DeltaLog.Commit(
                            change.writer(), change.number(), ownRows, definition, removed, added, restated, true));
            return new CommitOutcome.Committed(growth);
        } catch (IOException | RuntimeException failure) {
            return new CommitOutcome.Unknown(failure);
        }
    }

    /** Returns the files, once they are known to keep the constraints of the columns that the table will have. */
    private List<Part> checked(ParquetFiles parts) throws IOException {
        for (NotNullConstraint constraint : table.log().notNull()) {
            if (definition.schema().field(constraint.name()).isPresent()) {
                constraint.check(parts, definition.partitionColumns());
            }
        }
        return parts.files();
    }

    private boolean mirrors() {
        return change.merge() != null && change.merge().mirrors();
    }

    private long ownRowsBefore() throws IOException {
        if (change.removal().all()) {
            return table.rowCount(dropped);
        }
        Optional<Long> recorded = table.log().ownRows(change.writer());
        return recorded.isPresent()
                ? recorded.get()
                : table.rowCount(table.log().files());
    }

    private boolean bringsExpiredRows() {
        Removal.Expiry expiry = change.removal().expiry();
        return expiry != null
                && change.incoming().files().stream()
                        .map(part -> DeltaStats.json(part, List.of(expiry.column())))
                        .anyMatch(stats -> new DataFile("", Map.of(), 0, stats).mayHoldExpired(expiry));
    }

    private void sortStoredFiles() throws IOException {
        DeltaLog log = table.log();
        boolean rewritesAll = log.exists()
                && !(Schemas.onlyAdds(log.schema(), definition.schema())
                        && log.partitionColumns().equals(definition.partitionColumns()));
        if (!rewritesAll && change.merge() == null && change.removal().equals(Removal.NONE)) {
            return;
        }
        Merge merge = change.merge();
        KeyRanges keys =
                merge == null || mirrors() ? new KeyRanges(List.of()) : KeyRanges.of(change.incoming(), merge.key());
        List<DataFile> staying = new ArrayList<>();
        for (DataFile file : log.files()) {
            DataFile.Share taken = file.takenBy(change.removal());
            (taken == DataFile.Share.ALL ? dropped : staying).add(file);
            if (taken == DataFile.Share.SOME
                    || (taken == DataFile.Share.NONE
                            && (mirrors()
                                    || file.mayHoldExpired(change.removal().expiry())
                                    || table.mayHoldKeys(file, keys)))) {
                suspects.add(file);
            }
        }
        // A table's one small file takes the merged rows in, and so stays one.
        boolean staysOneFile = !keys.parts().isEmpty()
                && staying.size() == 1
                && staying.get(0).sizeBytes() <= RowEngine.SMALL_BYTES
                && definition.partitionColumns().isEmpty();
        if (rewritesAll || staysOneFile) {
            suspects.clear();
            suspects.addAll(staying);
            staying.forEach(file -> rewrittenInAnyCase.add(table.locate(file)));
        }
    }

    private ParquetFiles rewrite(TableChange applied) throws IOException {
        StoredFiles files = suspects.isEmpty() ? StoredFiles.none(definition.schema()) : table.stored(suspects);
        RowEngine.Rewritten result = table.engine().apply(files, rewrittenInAnyCase, applied);
        suspects.stream()
                .filter(file -> result.replaced().contains(table.locate(file)))
                .forEach(rewritten::add);
        return result.written();
    }
}
