package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.sql.ColumnMapping.Change;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings a table's stored rows to the columns of a mapping: in place where DDL is transactional, and else into a copy. */
record Reshape(
        SqlSession session, RowEngine engine, TableChange change, TableId id, LiveTable live, ColumnMapping mapping) {
    private String table() {
        return session.dialect().table(id);
    }

    /** Retypes and drops columns. Returns by how many rows the table grew, since those that the change removes may go. */
    long inPlace(TransactionalDdlDialect dialect, WorkTables work, @Nullable ReferencedTable referenced)
            throws SQLException, IOException {
        SchemaChange schema = new SchemaChange(session, id);
        boolean keepsRows = !change.removal().all() || !change.presql().isEmpty();
        ParquetFiles converted = keepsRows ? convertedRows() : null;
        if (referenced != null) {
            schema.reshape(mapping, true);
            if (converted != null) {
                RowWrite rows = new RowWrite(work, id, referenced, mapping, Removal.ALL, converted, null);
                rows.apply();
                checkUndisturbed(rows.finish());
            }
            return 0;
        }
        boolean empties = !keepsRows || converted != null;
        long deleted = empties && dialect.altersAfterDeleting() ? session.execute("DELETE FROM " + table()) : 0;
        schema.reshape(mapping, !empties);
        deleted += empties ? session.execute("DELETE FROM " + table()) : 0;
        if (converted == null) {
            return -deleted;
        }
        checkUndisturbed(converted.rowCount() - deleted);
        mapping.load(table(), converted).send(session);
        return 0;
    }

    private static void checkUndisturbed(long growthByConverting) throws IOException {
        if (growthByConverting != 0) {
            throw new IOException("Another session changed the table while its rows were being converted");
        }
    }

    /** Fills a copy that already has the mapping's columns. */
    void into(String copy) throws SQLException, IOException {
        ParquetFiles converted = convertedRows();
        if (converted != null) {
            mapping.load(copy, converted).send(session);
            return;
        }
        List<String> lost = mapping.losingValues();
        String kept = live.declared().columns().stream()
                .filter(column -> !column.isGenerated())
                .map(column -> session.dialect().quote(column.name()))
                .filter(column -> !lost.contains(column))
                .collect(Collectors.joining(", "));
        session.execute("INSERT INTO %s (%s) SELECT %s FROM %s".formatted(copy, kept, kept, table()));
    }

    /** Returns the stored rows under their new types, or null when the database can bring every value there itself. */
    private @Nullable ParquetFiles convertedRows() throws SQLException, IOException {
        List<ColumnMapping.Column> columns = mapping.changed(Change.CONVERT);
        String anyValue =
                columns.stream().map(column -> column.quoted() + " IS NOT NULL").collect(Collectors.joining(" OR "));
        if (columns.isEmpty() || !session.hasRows(table() + " WHERE " + anyValue)) {
            return null;
        }
        if (live.written().size() < live.declared().columns().size()) {
            throw ErrorCode.SPEC_NO_LONGER_FITS.exception(
                    ("The type of %s has to become %s, which rewrites the rows and would lose the columns that the spec"
                                    + " lacks. Rebuild the table.")
                            .formatted(
                                    columns.get(0).field().name(),
                                    columns.get(0).type().text()));
        }
        Location folder = Scratch.newFolder("rows");
        try {
            StoredFiles stored = new TableScan(session, id, live).export(Projection.ALL, Filter.ALL, folder);
            ParquetFiles converted = engine.convert(stored, change.definition(), change.workFolder());
            ColumnMapping.firstMisfit(converted, columns).ifPresent(reason -> {
                throw ErrorCode.SPEC_NO_LONGER_FITS.exception("A stored value does not fit the new type of " + reason
                        + " Choose a wider ddlMapping, or rebuild the table.");
            });
            return converted;
        } finally {
            folder.deleteTree();
        }
    }
}
