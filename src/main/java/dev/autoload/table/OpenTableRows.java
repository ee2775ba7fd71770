package dev.autoload.table;

import dev.autoload.io.Location;
import dev.autoload.spark.Rows;
import dev.autoload.spark.change.StoredRows;
import dev.autoload.target.TableDefinition;
import java.io.IOException;

/** A table's rows from its sink, with the columns that it is about to have. */
public record OpenTableRows(OpenTable table, TableDefinition definition, Location workFolder) implements StoredRows {
    /** A table that exists is asked for no count, which a database would scan it for. */
    @Override
    public boolean isEmpty() {
        return table.stored() == null || table.replacesSchema();
    }

    @Override
    public Rows all() throws IOException {
        return conformed(table.sink().read(table.target().table()));
    }

    @Override
    public Rows matching(Rows keys) throws IOException {
        return conformed(table.sink().readMatching(table.target().table(), keys, workFolder));
    }

    private Rows conformed(Rows rows) {
        return rows.conformedTo(definition.schema(), definition.zone());
    }
}
