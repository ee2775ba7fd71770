package dev.autoload.spark.change;

import dev.autoload.io.Location;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/**
 * The rows that a batch of change events meets, with the columns that their table is about to have.
 *
 * @param isEmpty whether the table has no rows, or is about to lose them all, and so is not scanned
 * @param workFolder where the keys of a look-up are written
 */
public record StoredRows(
        SparkEngine engine, TableScanner table, boolean isEmpty, TableDefinition definition, Location workFolder) {
    /** Takes the rows of these files for the table's. */
    public static StoredRows of(SparkEngine engine, ParquetFiles files, Location workFolder) {
        TableDefinition plain = TableDefinition.plain(files.schema());
        return new StoredRows(
                engine, (columns, rows) -> StoredFiles.of(files), files.rowCount() == 0, plain, workFolder);
    }

    SparkRows all() throws IOException {
        return read(Projection.ALL, Filter.ALL);
    }

    /** Returns these columns of at least the rows that have one of the keys. */
    SparkRows matching(SparkRows keys, Projection columns) throws IOException {
        IOSupplier<ParquetFiles> distinct =
                () -> new SparkRows(Datasets.gatheredIfSmall(keys.data()).distinct(), keys.schema())
                        .write(List.of(), workFolder);
        return read(columns, new Filter.WithKeys(keys.schema(), distinct));
    }

    private SparkRows read(Projection columns, Filter rows) throws IOException {
        return SparkRows.read(engine, table.scan(columns, rows))
                .conformedTo(columns.apply(definition.schema()), definition.zone());
    }
}
