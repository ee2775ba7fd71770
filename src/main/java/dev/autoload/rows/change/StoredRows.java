package dev.autoload.rows.change;

import dev.autoload.io.Location;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.Filter;
import dev.autoload.target.KeyRanges;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;

/**
 * The rows that a batch of change events meets, with the columns that their table is about to have.
 *
 * @param isEmpty whether the table has no rows, or is about to lose them all, and so is not scanned
 * @param events the batch's parts, whose statistics bound the keys that are looked up
 * @param workFolder where the keys of a look-up are written
 */
public record StoredRows(
        RowJobs jobs,
        TableScanner table,
        boolean isEmpty,
        TableDefinition definition,
        ParquetFiles events,
        Location workFolder) {
    /** Takes the rows of these files for the table's. */
    public static StoredRows of(RowJobs jobs, ParquetFiles files, ParquetFiles events, Location workFolder) {
        TableDefinition plain = TableDefinition.plain(files.schema());
        return new StoredRows(
                jobs, (columns, rows) -> StoredFiles.of(files), files.rowCount() == 0, plain, events, workFolder);
    }

    Rows all() throws IOException {
        return read(Projection.ALL, Filter.ALL);
    }

    /** Returns these columns of at least the rows that have one of the keys, which are among those of the batch. */
    Rows matching(Rows keys, Projection columns) throws IOException {
        DataType.Struct schema = keys.schema();
        IOSupplier<ParquetFiles> distinct = () -> Sorted.distinct(jobs, keys, workFolder);
        return read(columns, new Filter.WithKeys(schema, KeyRanges.of(events, schema.names()), distinct));
    }

    private Rows read(Projection columns, Filter rows) throws IOException {
        return Rows.of(table.scan(columns, rows)).conformedTo(columns.apply(definition.schema()), definition.zone());
    }
}
