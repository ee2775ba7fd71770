package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.ConnectionCheck;
import dev.autoload.target.Filter;
import dev.autoload.target.HistoryEraser;
import dev.autoload.target.Lineage;
import dev.autoload.target.OtherWrites;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Queryable;
import dev.autoload.target.ResultReceiver;
import dev.autoload.target.RowEngine;
import dev.autoload.target.RowExpiry;
import dev.autoload.target.StatementRunner;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.target.UpkeepPlan;
import dev.autoload.target.ValueLimits;
import dev.autoload.target.sql.SqlDialect.Access;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tables in PostgreSQL, DuckDB or MariaDB, with a schema for each domain. It holds no connection between calls. */
public final class SqlTarget
        implements Target, ValueLimits, StatementRunner, Queryable, ConnectionCheck, RowExpiry, HistoryEraser {
    private record Spooled(Location folder, ParquetFiles parts) {}

    private final RowEngine engine;
    private final SqlDatabase database;
    private final SqlDialect dialect;
    /** As last described, until the next write: a batch asks for its limits in each pass. */
    private final Map<TableId, Optional<LiveTable>> described = new ConcurrentHashMap<>();

    private final Map<TableId, Spooled> spooled = new ConcurrentHashMap<>();
    private final Map<TableId, Location> matched = new ConcurrentHashMap<>();

    /** Throws {@code NOT_SUPPORTED} for any other kind of connection. */
    public SqlTarget(Application application, Connection connection, RowEngine engine) {
        this.engine = engine;
        this.database = new SqlDatabase(application, connection);
        this.dialect = database.dialect();
    }

    /** Throws unless the database can be opened and takes loads. */
    @Override
    public void check() throws IOException {
        if (!database.isMissing()) {
            database.with(Access.WRITE, session -> {
                dialect.checkServer(session);
                return session;
            });
        }
    }

    @Override
    public boolean mayExist(TableId table) {
        return !database.isMissing();
    }

    /** Waits for a commit that is still on its way, whose sender may have lost the connection. */
    @Override
    public Optional<StoredTable> describe(TableId table, String writer) throws IOException {
        forget(table);
        Optional<LiveTable> found = inspect(table, true);
        described.put(table, found);
        return found.map(live ->
                new StoredTable(live.schema(), List.of(), live.markerOf(writer).batch(), live.foreignTextColumns()));
    }

    private Optional<LiveTable> inspect(TableId table, boolean waits) throws IOException {
        TableId id = dialect.stored(table);
        return database.isMissing()
                ? Optional.empty()
                : database.with(Access.READ, session -> {
                    if (waits) {
                        dialect.lock(session, id);
                    }
                    return new CommitMarkers(session, id).inspect().filter(live -> !live.isOnlyPending());
                });
    }

    @Override
    public Map<String, ValueLimit> limits(TableId table, TableDefinition definition) throws IOException {
        Optional<LiveTable> known = described.get(table);
        LiveTable live = (known == null ? inspect(table, false) : known).orElse(null);
        ColumnMapping plan = ColumnMapping.of(dialect, live, definition);
        if (plan.needsLookUp()) {
            plan = database.with(database.isMissing() ? Access.WRITE : Access.READ, plan::lookedUp);
        }
        plan.checkTypes();
        Map<String, ValueLimit> limits = new HashMap<>();
        for (ColumnMapping.Column column : plan.columns()) {
            Attribute attribute = column.attribute();
            if (!column.isComputed()) {
                limits.put(attribute == null ? column.field().name() : attribute.finalName(), column.limit());
            }
        }
        return limits;
    }

    @Override
    public boolean commitsPostsql() {
        return dialect.rollsBackSchemaChanges();
    }

    @Override
    public long rowCount(TableId table) throws IOException {
        TableId id = dialect.stored(table);
        return database.isMissing()
                ? 0
                : database.with(
                        Access.READ,
                        session -> dialect.find(session, id).isEmpty() ? 0 : session.rowCount(dialect.table(id)));
    }

    @Override
    public OtherWrites otherWrites(TableId table, String writer) throws IOException {
        LiveTable live = inspect(table, false).orElseThrow(() -> new IOException(table + " was dropped"));
        String file = live.column(Lineage.FILE)
                .map(column -> dialect.quote(column.name()))
                .orElse("NULL");
        List<String> counts = database.with(
                        Access.READ,
                        session -> session.query(
                                "SELECT count(*), count(" + file + ") FROM " + dialect.table(dialect.stored(table))))
                .get(0);
        long rows = Long.parseLong(counts.get(0));
        long ownRows = Objects.requireNonNullElse(live.markerOf(writer).ownRows(), rows);
        return new OtherWrites(rows - ownRows, Long.parseLong(counts.get(1)) < rows, false);
    }

    @Override
    public CommitOutcome commit(TableChange write) {
        try {
            forget(write.table());
            return new CommitOutcome.Committed(
                    database.with(Access.WRITE, session -> new SqlCommit(engine, database, session, write).commit()));
        } catch (IOException | RuntimeException failure) {
            return new CommitOutcome.Unknown(failure);
        }
    }

    @Override
    public void discard(TableId table, long number) throws IOException {
        forget(table);
        if (!dialect.rollsBackSchemaChanges()) {
            database.with(Access.WRITE, session -> {
                dialect.lock(session, dialect.stored(table));
                return new SchemaChange(session, dialect.stored(table)).undoPending();
            });
        }
    }

    @Override
    public void execute(List<String> statements) throws IOException {
        database.with(Access.WRITE, session -> {
            database.execute(session, statements);
            session.connection().commit();
            return session;
        });
    }

    /** A copy, which lasts until the table is next described or written. */
    @Override
    public StoredFiles scan(TableId table, Projection columns, Filter rows) throws IOException {
        return StoredFiles.of(rows instanceof Filter.WithKeys keys ? readMatching(table, keys) : read(table))
                .select(columns);
    }

    private ParquetFiles read(TableId table) throws IOException {
        Spooled copy = spooled.get(table);
        if (copy == null) {
            LiveTable live = inspect(table, false).orElseThrow(() -> new IOException(table + " was dropped"));
            Location folder = Scratch.newFolder("rows");
            copy = new Spooled(
                    folder,
                    database.with(
                            Access.READ,
                            session -> TableExport.of(session, dialect.table(dialect.stored(table)), live, folder)));
            spooled.put(table, copy);
        }
        return copy.parts();
    }

    private ParquetFiles readMatching(TableId table, Filter.WithKeys keys) throws IOException {
        LiveTable live = inspect(table, false).orElseThrow(() -> new IOException(table + " was dropped"));
        // A key that is about to be widened may not fit the stored column.
        if (!live.schema().fields().containsAll(keys.columns().fields())) {
            return read(table);
        }
        ParquetFiles wanted = keys.keys().write();
        forget(table);
        Location folder = Scratch.newFolder("rows");
        ParquetFiles found = database.with(
                Access.WRITE, session -> new KeyLookup(session, dialect.stored(table), live).spool(wanted, folder));
        matched.put(table, folder);
        return found;
    }

    /** Every column, also those that no spec lists. Empty when there is no such table. */
    @Override
    public Optional<DataType.Struct> columns(TableId table) throws IOException {
        return inspect(table, false)
                .map(live -> new DataType.Struct(live.readable().stream()
                        .map(LiveTable.ReadColumn::field)
                        .toList()));
    }

    /** Sends the table's first rows, in the order of {@link #columns}. */
    @Override
    public void sendFirst(TableId table, int limit, ResultReceiver receiver) throws IOException {
        String columns = inspect(table, false)
                .map(live -> live.readable().stream()
                        .map(column -> column.expression() + " AS "
                                + dialect.quote(
                                        dialect.storedColumn(column.field().name())))
                        .collect(Collectors.joining(", ")))
                .orElse("*");
        query("SELECT " + columns + " FROM " + dialect.table(dialect.stored(table)) + " LIMIT " + limit, receiver);
    }

    /** Runs a user's query in the database's own SQL, in a session that cannot write. */
    @Override
    public void query(String query, ResultReceiver receiver) throws IOException {
        if (database.isMissing()) {
            throw new AutoloadException(
                    ErrorCode.USAGE, "Nothing is loaded into '" + database.name() + "' yet: its file does not exist.");
        }
        database.with(
                Access.QUERY,
                session -> database.asUser("The query", session, same -> {
                    Results.send(same, query, receiver);
                    return same;
                }));
    }

    @Override
    public UpkeepPlan planExpiry(TableId table, String column, Instant before, Location workFolder) throws IOException {
        return new UpkeepPlan(
                expireRows(table, column, before, workFolder, true),
                0,
                () -> expireRows(table, column, before, workFolder, false));
    }

    @Override
    public long expireRows(TableId table, String column, Instant before, Location workFolder, boolean isDryRun)
            throws IOException {
        Optional<CatalogTable.Column> time = inspect(table, false).flatMap(live -> live.column(column));
        if (time.isEmpty()) {
            return 0;
        }
        forget(table);
        return database.with(isDryRun ? Access.READ : Access.WRITE, session -> {
            String old = dialect.table(dialect.stored(table)) + " WHERE "
                    + dialect.quote(time.get().name()) + " < " + dialect.timestamp(before);
            long count = isDryRun ? session.rowCount(old) : session.execute("DELETE FROM " + old);
            session.connection().commit();
            return count;
        });
    }

    @Override
    public List<String> eraseHistory(TableId table) {
        return List.of("the free space, logs and backups of '" + database.name() + "', until the database reuses them");
    }

    private void forget(TableId table) throws IOException {
        described.remove(table);
        Spooled copy = spooled.remove(table);
        if (copy != null) {
            copy.folder().deleteTree();
        }
        Location folder = matched.remove(table);
        if (folder != null) {
            folder.deleteTree();
        }
    }

    @Override
    public void close() throws IOException {
        for (TableId table : Stream.concat(spooled.keySet().stream(), matched.keySet().stream())
                .toList()) {
            forget(table);
        }
    }
}
