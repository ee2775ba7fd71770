package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.delta.DeltaLog;

/** Does the targets' work on rows with Spark SQL. */
public record SparkRowEngine(SparkEngine engine) implements RowEngine {
    @Override
    public long count(StoredFiles files, Filter.Condition rows) throws IOException {
        return SparkRows.read(engine, files).where(rows).count();
    }

    @Override
    public Set<Location> holdingKeys(StoredFiles files, TableChange change) throws IOException {
        return new FilePaths(engine, files)
                .holdingKeys(
                        batchOf(change, Projection.ALL),
                        Objects.requireNonNull(change.merge()).key());
    }

    @Override
    public ParquetFiles apply(StoredFiles files, TableChange change) throws IOException {
        return after(files, change, Projection.ALL).write(change.definition().partitionColumns(), change.workFolder());
    }

    /** Returns the rows after the change. The projection must have what {@link TableChange#columnsNeededFor} adds. */
    SparkRows after(StoredFiles files, TableChange change, Projection columns) {
        TableDefinition definition = change.definition();
        SparkRows rows =
                SparkRows.read(engine, files).conformedTo(columns.apply(definition.schema()), definition.zone());
        if (!files.files().isEmpty() && !change.removal().equals(Removal.NONE)) {
            rows = rows.without(new Filter.RemovedBy(change.removal()));
        }
        if (!change.incoming().files().isEmpty()) {
            rows = rows.with(batchOf(change, columns), change.merge());
        }
        return rows.without(change.removal().expiry());
    }

    SparkRows batchOf(TableChange change, Projection columns) {
        TableDefinition definition = change.definition();
        return SparkRows.read(engine, change.incoming())
                .asBatchFor(columns.apply(definition.schema()), definition.zone());
    }

    @Override
    public ParquetFiles convert(StoredFiles files, TableDefinition definition, Location folder) throws IOException {
        return SparkRows.read(engine, files)
                .conformedTo(definition.schema(), definition.zone())
                .write(List.of(), folder);
    }

    @Override
    public ParquetFiles without(StoredFiles files, Filter.Condition rows, Location folder) throws IOException {
        return SparkRows.read(engine, files).without(rows).write(files.partitionColumns(), folder);
    }

    @Override
    public ParquetFiles compact(StoredFiles files, Location folder) throws IOException {
        SparkRows rows = SparkRows.read(engine, files);
        return new SparkRows(rows.data().coalesce(1), rows.schema()).write(files.partitionColumns(), folder);
    }

    @Override
    public void execute(String statement) throws IOException {
        String what = "The statement `" + statement.strip() + "` failed";
        try {
            SparkFailures.translate(
                    what,
                    ErrorCode.SQL_INVALID,
                    () -> engine.session().sql(statement).takeAsList(1));
        } catch (AutoloadException failure) {
            String reason = failure.problem().message();
            throw reason.startsWith(what) ? failure : failure.code().exception(what + ": " + reason, failure);
        } finally {
            // Loads commit, and people delete tables, behind the back of Delta's cache.
            DeltaLog.clearCache();
        }
    }
}
