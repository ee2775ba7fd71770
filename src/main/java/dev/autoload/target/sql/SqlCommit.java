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
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One commit to a database. Where DDL is transactional, one transaction holds the change of schema, the presql, the
 * rows, the marker and the postsql. Elsewhere all DDL comes first, and one transaction then holds the presql, the rows
 * and the marker. If that one fails, the next commit takes back what the DDL did.
 */
final class SqlCommit {
    private final SqlDatabase database;
    private final SqlSession session;
    private final SqlDialect dialect;
    private final RowEngine engine;
    private final TableChange change;
    private final Runnable beforeLastStep;
    private final TableId id;
    private final String table;
    private final CommitMarkers markers;
    private final SchemaChange schema;
    private final WorkTables work;

    private @Nullable ReferencedTable referenced;

    /** The writer's count of the table's rows before this commit. It is null if none was recorded. */
    private @Nullable Long ownRowsBefore;

    private long growth;

    /** Takes an action to run just before the statement after which the change may be in the table. */
    SqlCommit(SqlDatabase database, SqlSession session, RowEngine engine, TableChange change, Runnable beforeLastStep) {
        this.database = database;
        this.session = session;
        this.dialect = session.dialect();
        this.engine = engine;
        this.change = change;
        this.beforeLastStep = beforeLastStep;
        this.id = dialect.stored(change.table());
        this.table = dialect.table(id);
        this.markers = new CommitMarkers(session, id);
        this.schema = new SchemaChange(session, id);
        this.work = new WorkTables(session, id);
    }

    /** Returns by how many rows the table grew. */
    long run() throws SQLException, IOException {
        markers.createIfMissing();
        dialect.lock(session, id);
        LiveTable live = schema.undoPending().orElse(null);
        ColumnMapping mapping = plan(live);

        String comment = change.definition().comment();
        String identity = live == null ? schema.create(mapping, comment) : schema.extend(live, mapping, comment);
        if (dialect instanceof TransactionalDdlDialect transactional) {
            commitWithDdl(transactional, live, identity, mapping);
        } else if (live != null && mapping.reshapes()) {
            commitToCopy(new TableCopy(session, (AutoCommitDdlDialect) dialect, id), live, identity, mapping);
        } else {
            commitAfterDdl(identity, mapping);
        }
        return growth;
    }

    /** Works out what has to change, and throws if the change cannot be made. It writes nothing. */
    private ColumnMapping plan(@Nullable LiveTable live) throws SQLException, IOException {
        if (live != null
                && change.number() > 0
                && live.markerOf(change.writer()).batch() >= change.number()) {
            throw new IOException("The table already holds batch " + change.number());
        }
        ownRowsBefore =
                live == null ? Long.valueOf(0) : live.markerOf(change.writer()).ownRows();
        ColumnMapping mapping = dialect.fittedTo(
                ColumnMapping.of(dialect, live, change.definition()).lookedUp(session), change.incoming());
        List<ColumnMapping.Column> computed = mapping.columns().stream()
                .filter(ColumnMapping.Column::isComputed)
                .toList();
        ColumnMapping.firstMisfit(change.incoming(), computed).ifPresent(reason -> {
            throw ErrorCode.ROWS_REFUSED.exception("A script gave a value that cannot be stored in " + reason);
        });
        boolean onlyAppends = !mapping.reshapes()
                && change.merge() == null
                && change.removal().equals(Removal.NONE);
        if (live != null && !onlyAppends) {
            referenced = ReferencedTable.find(session, id, live.declared()).orElse(null);
        }
        if (referenced != null && mapping.reshapes()) {
            referenced.checkReshape(mapping);
        }
        return mapping;
    }

    private RowWrite prepareRows(TableId written, ColumnMapping mapping) throws SQLException {
        return new RowWrite(work, written, referenced, mapping, change.removal(), change.incoming(), change.merge());
    }

    private void commitWithDdl(
            TransactionalDdlDialect transactional, @Nullable LiveTable live, String identity, ColumnMapping mapping)
            throws SQLException, IOException {
        if (live != null && mapping.reshapes()) {
            reshapeInPlace(transactional, live, mapping);
        }
        markers.keepOnly(identity);
        database.execute(session, change.presql());
        growth += prepareRows(id, mapping).apply();
        saveMarkers(table, identity, mapping);
        database.execute(session, change.postsql());
        beforeLastStep.run();
        session.commit();
    }

    private void commitAfterDdl(String identity, ColumnMapping mapping) throws SQLException, IOException {
        RowWrite rows = prepareRows(id, mapping);

        markers.keepOnly(identity);
        database.execute(session, change.presql());
        growth += rows.apply();
        saveMarkers(table, identity, mapping);
        beforeLastStep.run();
        session.commit();
    }

    private void reshapeInPlace(TransactionalDdlDialect transactional, LiveTable live, ColumnMapping mapping)
            throws SQLException, IOException {
        boolean keepsRows = !change.removal().all() || !change.presql().isEmpty();
        ParquetFiles converted = keepsRows ? convertedRows(live, mapping) : null;
        if (referenced != null) {
            schema.reshape(mapping, true);
            if (converted != null) {
                checkUndisturbed(new RowWrite(work, id, referenced, mapping, Removal.ALL, converted, null).apply());
            }
            return;
        }
        boolean empties = !keepsRows || converted != null;
        long deleted = empties && transactional.altersAfterDeleting() ? session.execute("DELETE FROM " + table) : 0;
        schema.reshape(mapping, !empties);
        deleted += empties ? session.execute("DELETE FROM " + table) : 0;
        if (converted == null) {
            growth -= deleted;
        } else {
            checkUndisturbed(converted.rowCount() - deleted);
            mapping.load(table, converted).send(session);
        }
    }

    private static void checkUndisturbed(long growthByConverting) throws IOException {
        if (growthByConverting != 0) {
            throw new IOException("Another session changed the table while its rows were being converted");
        }
    }

    /** The copy has markers of its own, which count once it has taken the table's place. */
    private void commitToCopy(TableCopy copy, LiveTable live, String oldIdentity, ColumnMapping mapping)
            throws SQLException, IOException {
        String identity = copy.create();
        new SchemaChange(session, copy.id()).reshape(mapping, false);
        RowWrite rows = prepareRows(copy.id(), mapping);

        markers.keepOnly(oldIdentity);
        database.execute(session, change.presql());
        String copyName = dialect.table(copy.id());
        if (change.removal().all()) {
            growth -= session.rowCount(table);
        } else {
            copyRows(live, mapping, copyName);
        }
        growth += rows.apply();
        for (Map.Entry<String, LiveTable.Marker> writer : live.markers().entrySet()) {
            markers.saveBatch(identity, writer.getKey(), writer.getValue());
        }
        saveMarkers(copyName, identity, mapping);
        session.commit();
        beforeLastStep.run();
        copy.swapIn();
    }

    private void copyRows(LiveTable live, ColumnMapping mapping, String copy) throws SQLException, IOException {
        ParquetFiles converted = convertedRows(live, mapping);
        if (converted != null) {
            mapping.load(copy, converted).send(session);
            return;
        }
        List<String> lost = mapping.losingValues();
        String kept = live.declared().columns().stream()
                .filter(column -> !column.isGenerated())
                .map(column -> dialect.quote(column.name()))
                .filter(column -> !lost.contains(column))
                .collect(Collectors.joining(", "));
        session.execute("INSERT INTO %s (%s) SELECT %s FROM %s".formatted(copy, kept, kept, table));
    }

    /** Returns the stored rows under their new types, or null when the database can bring every value there itself. */
    private @Nullable ParquetFiles convertedRows(LiveTable live, ColumnMapping mapping)
            throws SQLException, IOException {
        List<ColumnMapping.Column> columns = mapping.changed(Change.CONVERT);
        String anyValue =
                columns.stream().map(column -> column.quoted() + " IS NOT NULL").collect(Collectors.joining(" OR "));
        if (columns.isEmpty() || !session.hasRows(table + " WHERE " + anyValue)) {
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

    private void saveMarkers(String written, String identity, ColumnMapping mapping) throws SQLException {
        markers.saveColumns(identity, mapping.recorded());
        markers.saveBatch(identity, change.writer(), new LiveTable.Marker(change.number(), ownRows(written)));
    }

    /** Counts the table only where the change itself does not tell. */
    private long ownRows(String written) throws SQLException {
        if (change.removal().equals(Removal.ALL) && change.merge() == null) {
            return change.incoming().rowCount();
        }
        return change.removal().all() || ownRowsBefore == null ? session.rowCount(written) : ownRowsBefore + growth;
    }
}
