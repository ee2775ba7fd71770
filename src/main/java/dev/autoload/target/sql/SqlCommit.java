package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.sql.ColumnMapping.Change;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One write to a database: its schema change, presql, removal, rows, marker and postsql, in one transaction. */
final class SqlCommit {
    private final RowEngine engine;
    private final SqlDatabase database;
    private final Session session;
    private final SqlDialect dialect;
    private final TableChange write;
    private final TableId id;
    private final CommitMarkers markers;
    private final SchemaChange schema;
    private final TempTables temps;
    private @Nullable ReferencedTable referenced;
    private long growth;
    private @Nullable Long ownRowsBefore;

    SqlCommit(RowEngine engine, SqlDatabase database, Session session, TableChange write) {
        this.engine = engine;
        this.database = database;
        this.session = session;
        this.dialect = session.dialect();
        this.write = write;
        this.id = dialect.stored(write.table());
        this.markers = new CommitMarkers(session, id);
        this.schema = new SchemaChange(session, id);
        this.temps = new TempTables(session, id);
    }

    /** Returns by how many rows the table grew. */
    long commit() throws SQLException, IOException {
        markers.createIfMissing();
        dialect.lock(session, id);
        LiveTable live = schema.undoPending().orElse(null);
        if (live != null && write.number() > 0 && live.markerOf(write.writer()).batch() >= write.number()) {
            throw new IOException("The table already holds batch " + write.number());
        }
        ownRowsBefore =
                live == null ? Long.valueOf(0) : live.markerOf(write.writer()).ownRows();
        ColumnMapping plan = dialect.fittedTo(
                ColumnMapping.of(dialect, live, write.definition()).lookedUp(session), write.incoming());
        checkComputedValues(plan);
        boolean reshapes = !plan.changed(Change.CAST, Change.CONVERT).isEmpty()
                || !plan.dropped().isEmpty();
        boolean onlyAppends =
                !reshapes && write.merge() == null && write.removal().equals(Removal.NONE);
        referenced = live == null || onlyAppends
                ? null
                : ReferencedTable.find(session, id, live.catalog()).orElse(null);
        if (referenced != null && reshapes) {
            referenced.checkReshape(plan);
        }
        String comment = write.definition().comment();
        String identity = live == null ? schema.create(plan, comment) : schema.extend(live, plan, comment);
        markers.keepOnly(identity);
        if (live != null && reshapes && !dialect.rollsBackSchemaChanges()) {
            commitByCopy(live, plan);
            return growth;
        }
        if (live != null && reshapes) {
            reshapeInPlace(live, plan);
        }
        database.execute(session, write.presql());
        apply(schema.table(), identity, plan);
        if (dialect.rollsBackSchemaChanges()) {
            database.execute(session, write.postsql());
        }
        session.connection().commit();
        return growth;
    }

    private void checkComputedValues(ColumnMapping plan) throws IOException {
        List<ColumnMapping.Column> computed =
                plan.columns().stream().filter(ColumnMapping.Column::isComputed).toList();
        ColumnMapping.misfit(write.incoming(), computed).ifPresent(reason -> {
            throw new AutoloadException(
                    ErrorCode.ROWS_REFUSED, "A script gave a value that cannot be stored in " + reason);
        });
    }

    private void reshapeInPlace(LiveTable live, ColumnMapping plan) throws SQLException, IOException {
        boolean keepsRows = !write.removal().all() || !write.presql().isEmpty();
        ParquetFiles converted = keepsRows ? converted(live, plan) : null;
        if (referenced != null) {
            schema.reshape(schema.table(), plan, true);
            if (converted != null) {
                RowChanges changes = changesTo(schema.table(), plan, null);
                changes.remove(Removal.ALL);
                changes.append(plan.load(schema.table(), converted));
                checkUndisturbed(changes.growth());
            }
            return;
        }
        boolean empties = !keepsRows || converted != null;
        long deleted = empties && dialect.altersAfterDeleting() ? session.execute("DELETE FROM " + schema.table()) : 0;
        schema.reshape(schema.table(), plan, !empties);
        deleted += empties ? session.execute("DELETE FROM " + schema.table()) : 0;
        if (converted == null) {
            growth -= deleted;
        } else {
            checkUndisturbed(converted.rowCount() - deleted);
            plan.load(schema.table(), converted).send(session);
        }
    }

    private static void checkUndisturbed(long growthByConverting) throws IOException {
        if (growthByConverting != 0) {
            throw new IOException("Another session changed the table while its rows were being converted");
        }
    }

    private void commitByCopy(LiveTable live, ColumnMapping plan) throws SQLException, IOException {
        String identity = schema.createCopy(plan);
        database.execute(session, write.presql());
        ParquetFiles converted = write.removal().all() ? null : converted(live, plan);
        if (write.removal().all()) {
            growth -= session.rowCount(schema.table());
        } else if (converted != null) {
            plan.load(schema.copy(), converted).send(session);
        } else {
            List<String> lost = new ArrayList<>(plan.dropped());
            plan.changed(Change.CONVERT).forEach(onlyNulls -> lost.add(onlyNulls.quoted()));
            String kept = live.catalog().columns().stream()
                    .filter(column -> !column.isGenerated())
                    .map(column -> dialect.quote(column.name()))
                    .filter(column -> !lost.contains(column))
                    .collect(Collectors.joining(", "));
            session.execute(
                    "INSERT INTO %s (%s) SELECT %s FROM %s".formatted(schema.copy(), kept, kept, schema.table()));
        }
        for (Map.Entry<String, LiveTable.Marker> other : live.batches().entrySet()) {
            if (!other.getKey().equals(write.writer())) {
                markers.saveBatch(identity, other.getKey(), other.getValue());
            }
        }
        apply(schema.copy(), identity, plan);
        session.connection().commit();
        schema.swapInCopy();
    }

    /** The stored rows under the new types, by Spark. Null when the database can bring every value there itself. */
    private @Nullable ParquetFiles converted(LiveTable live, ColumnMapping plan) throws SQLException, IOException {
        List<ColumnMapping.Column> columns = plan.changed(Change.CONVERT);
        String anyValue =
                columns.stream().map(column -> column.quoted() + " IS NOT NULL").collect(Collectors.joining(" OR "));
        if (columns.isEmpty()
                || !session.finds("SELECT 1 FROM " + schema.table() + " WHERE " + anyValue + " LIMIT 1")) {
            return null;
        }
        String change = "The type of " + columns.get(0).field().name() + " has to become "
                + columns.get(0).type().text();
        if (live.known().size() < live.catalog().columns().size()) {
            throw new AutoloadException(
                    ErrorCode.SPEC_NO_LONGER_FITS,
                    change
                            + ", which rewrites the rows and would lose the columns that the spec lacks. Rebuild the table.");
        }
        TableDefinition definition = write.definition();
        Location folder = Scratch.newFolder("rows");
        try {
            ParquetFiles parts = engine.convert(
                    StoredFiles.of(TableExport.of(session, schema.table(), live, folder)),
                    definition,
                    write.workFolder());
            ColumnMapping.misfit(parts, columns).ifPresent(reason -> {
                throw new AutoloadException(
                        ErrorCode.SPEC_NO_LONGER_FITS,
                        "A stored value does not fit the new type of " + reason
                                + " Choose a wider ddlMapping, or rebuild the table.");
            });
            return parts;
        } finally {
            folder.deleteTree();
        }
    }

    private void apply(String table, String identity, ColumnMapping plan) throws SQLException, IOException {
        Merge merge = write.merge();
        RowChanges changes = changesTo(table, plan, merge);
        changes.remove(write.removal());
        Load load = plan.load(table, write.incoming());
        if (merge == null || write.incoming().rowCount() == 0) {
            changes.append(load);
        } else {
            new SqlMerge(session, temps, plan, merge, load, changes).apply();
        }
        growth += changes.growth();
        Removal.Expiry expiry = write.removal().expiry();
        if (expiry != null) {
            growth -= session.execute(
                    "DELETE FROM " + table + " WHERE " + plan.quoted(expiry.column()) + " < " + expiry.below());
        }
        markers.saveColumns(identity, plan.known());
        markers.saveBatch(identity, write.writer(), new LiveTable.Marker(write.number(), ownRows(table)));
    }

    /** Counts the table only where the write itself does not tell. */
    private long ownRows(String table) throws SQLException {
        if (write.removal().equals(Removal.ALL) && write.merge() == null) {
            return write.incoming().rowCount();
        }
        return write.removal().all() || ownRowsBefore == null ? session.rowCount(table) : ownRowsBefore + growth;
    }

    private RowChanges changesTo(String table, ColumnMapping plan, @Nullable Merge merge) {
        if (referenced == null) {
            return new DirectChanges(session, table, plan);
        }
        List<String> key = new ArrayList<>();
        if (merge != null && merge.type() != WriteStrategy.Type.OVERWRITE_BY_PARTITION) {
            merge.key().forEach(column -> key.add(plan.quoted(column)));
            key.addAll(merge.type() == WriteStrategy.Type.SCD2 ? List.of(plan.quoted(merge.startColumn())) : List.of());
        }
        return new InPlaceChanges(referenced, plan, temps, key);
    }
}
