package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.ConnectionCheck;
import dev.autoload.target.Filter;
import dev.autoload.target.HistoryEraser;
import dev.autoload.target.JointCommits;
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
import dev.autoload.type.Lineage;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** The tables of one database, with a schema for each domain. It holds no connection between calls. */
public final class SqlTarget
        implements Target,
                JointCommits,
                ValueLimits,
                StatementRunner,
                Queryable,
                ConnectionCheck,
                RowExpiry,
                HistoryEraser {
    /** The kind of connection in the {@link TargetProvider.Hint} of every database. */
    public static final String CONNECTION_KIND = "one of type jdbc whose url starts with";

    private record Scan(Projection columns, Filter rows) {}

    /** The copies that were made of one table, and their folders. */
    private record Copies(Map<Scan, StoredFiles> files, List<Location> folders) {}

    private final SqlDatabase database;
    private final SqlDialect dialect;
    private final RowEngine engine;

    /** Holds each table as it was last described, until its next commit, since a batch asks for limits in each pass. */
    private final Map<TableId, Optional<LiveTable>> described = new ConcurrentHashMap<>();

    private final Map<TableId, Copies> copies = new ConcurrentHashMap<>();

    /** Connects to nothing yet. */
    public SqlTarget(Application application, Connection connection, SqlDialect dialect, RowEngine engine) {
        this.database = new SqlDatabase(application, connection, dialect);
        this.dialect = dialect;
        this.engine = engine;
    }

    @Override
    public void check() throws IOException {
        if (!database.isMissing()) {
            database.run(Access.WRITE, dialect::checkServer);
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
        Optional<LiveTable> found = database.isMissing()
                ? Optional.empty()
                : database.with(Access.READ, session -> {
                    dialect.lock(session, dialect.stored(table));
                    return inspect(session, table);
                });
        described.put(dialect.stored(table), found);
        return found.map(
                live -> new StoredTable(live.schema(), live.markerOf(writer).batch(), live.foreignTextColumns()));
    }

    private Optional<LiveTable> inspect(TableId table) throws IOException {
        return database.isMissing() ? Optional.empty() : database.with(Access.READ, session -> inspect(session, table));
    }

    private Optional<LiveTable> inspect(SqlSession session, TableId table) throws SQLException, IOException {
        return new CommitMarkers(session, dialect.stored(table)).inspect().filter(live -> !live.isOnlyPending());
    }

    private LiveTable existing(TableId table) throws IOException {
        return inspect(table).orElseThrow(() -> new IOException(table + " was dropped"));
    }

    private String nameOf(TableId table) {
        return dialect.table(dialect.stored(table));
    }

    @Override
    public Map<String, ValueLimit> limits(TableId table, TableDefinition definition) throws IOException {
        Optional<LiveTable> known = described.get(dialect.stored(table));
        LiveTable live = (known == null ? inspect(table) : known).orElse(null);
        ColumnMapping mapping = ColumnMapping.of(dialect, live, definition);
        if (mapping.needsLookUp()) {
            mapping = database.with(database.isMissing() ? Access.WRITE : Access.READ, mapping::lookedUp);
        }
        mapping.checkTypes();
        KeyColumns columns = new KeyColumns(dialect, mapping);
        if (live != null && columns.limitValues(live.recorded().primaryKey())) {
            mapping = database.with(Access.READ, session -> columns.limited(session, dialect.stored(table), live));
        }
        return mapping.limits();
    }

    @Override
    public long rowCount(TableId table) throws IOException {
        SqlDatabase.Work<Long> count =
                session -> dialect.find(session, dialect.stored(table)).isEmpty() ? 0 : session.rowCount(nameOf(table));
        return database.isMissing() ? 0 : database.with(Access.READ, count);
    }

    @Override
    public OtherWrites otherWrites(TableId table, String writer) throws IOException {
        LiveTable live = existing(table);
        String file = live.column(Lineage.FILE)
                .map(column -> dialect.quote(column.name()))
                .orElse("NULL");
        String query = "SELECT count(*), count(" + file + ") FROM " + nameOf(table);
        List<String> counts =
                database.with(Access.READ, session -> session.query(query)).get(0);
        long rows = Long.parseLong(counts.get(0));
        long ownRows = Objects.requireNonNullElse(live.markerOf(writer).ownRows(), rows);
        return new OtherWrites(rows - ownRows, Long.parseLong(counts.get(1)) < rows, false);
    }

    /** Copies the rows to a temporary folder. The same scan again returns the same copy. */
    @Override
    public StoredFiles scan(TableId table, Projection columns, Filter rows) throws IOException {
        Copies made = copies.computeIfAbsent(
                dialect.stored(table), unused -> new Copies(new ConcurrentHashMap<>(), new CopyOnWriteArrayList<>()));
        Scan scan = new Scan(columns, rows);
        StoredFiles files = made.files().get(scan);
        if (files == null) {
            LiveTable live = existing(table);
            Location folder = Scratch.newFolder("rows");
            made.folders().add(folder);
            files = export(dialect.stored(table), live, scan, folder);
            made.files().put(scan, files);
        }
        return files;
    }

    private StoredFiles export(TableId id, LiveTable live, Scan scan, Location folder) throws IOException {
        // A key that is about to be widened may not fit the stored column, and then all rows are copied.
        if (scan.rows() instanceof Filter.WithKeys wanted
                && live.schema().fields().containsAll(wanted.columns().fields())) {
            ParquetFiles keys = wanted.keys().get();
            return database.with(
                    Access.WRITE,
                    session -> new TableScan(session, id, live).exportWithKeys(scan.columns(), keys, folder));
        }
        return database.with(
                Access.READ, session -> new TableScan(session, id, live).export(scan.columns(), scan.rows(), folder));
    }

    @Override
    public CommitOutcome commit(TableChange change) {
        return commitTogether(List.of(change)).get(0);
    }

    @Override
    public List<CommitOutcome> commitTogether(List<TableChange> changes) {
        if (changes.isEmpty()) {
            return List.of();
        }
        AtomicBoolean mayBeCommitted = new AtomicBoolean();
        try {
            for (TableChange change : changes) {
                forget(change.table());
                for (TableChange child : change.children()) {
                    forget(child.table());
                }
            }
            Map<TableId, Long> growth = database.with(
                    Access.WRITE,
                    session -> new SqlCommit(database, session, engine, changes, () -> mayBeCommitted.set(true)).run());
            return changes.stream()
                    .<CommitOutcome>map(
                            change -> new CommitOutcome.Committed(Objects.requireNonNull(growth.get(change.table()))))
                    .toList();
        } catch (AutoloadException failure) {
            return Collections.nCopies(
                    changes.size(),
                    mayBeCommitted.get() ? new CommitOutcome.Unknown(failure) : new CommitOutcome.Refused(failure));
        } catch (IOException | RuntimeException failure) {
            return Collections.nCopies(changes.size(), new CommitOutcome.Unknown(failure));
        }
    }

    @Override
    public Map<TableId, Set<TableId>> referencesAmong(List<TableId> tables) throws IOException {
        TableReferences references = database.isMissing() || tables.size() < 2
                ? TableReferences.none(tables)
                : database.with(Access.READ, session -> TableReferences.among(session, tables));
        return references.parents();
    }

    /** A name that the database had to shorten is returned as it is stored. */
    @Override
    public List<TableId> childrenOf(TableId table, String writer, List<TableId> besides) throws IOException {
        if (database.isMissing()) {
            return List.of();
        }
        List<TableId> known =
                besides.stream().map(dialect::stored).map(dialect::folded).toList();
        return database
                .with(Access.READ, session -> new ChildTables(session).committedBy(writer, dialect.stored(table)))
                .stream()
                .filter(child -> !known.contains(dialect.folded(child)))
                .map(child -> new TableId(table.domain(), child.table()))
                .toList();
    }

    @Override
    public boolean dropChild(TableId child) throws IOException {
        forget(child);
        return database.isMissing()
                || database.with(Access.WRITE, session -> new ChildTables(session).drop(dialect.stored(child)));
    }

    @Override
    public void discard(TableId table, String writer, long number) throws IOException {
        forget(table);
        if (dialect.hasTransactionalDdl()) {
            return;
        }
        database.run(Access.WRITE, session -> {
            TableId parent = dialect.stored(table);
            Set<TableId> family = new TreeSet<>(new CommitMarkers(session, parent).possibleChildren());
            family.add(parent);
            for (TableId member : family) {
                forget(member);
                dialect.lock(session, member);
                new SchemaChange(session, member).undoPending();
            }
        });
    }

    @Override
    public boolean commitsPostsql() {
        return dialect.hasTransactionalDdl();
    }

    @Override
    public void execute(List<String> statements) throws IOException {
        database.run(Access.WRITE, session -> {
            database.execute(session, statements);
            session.commit();
        });
    }

    @Override
    public Optional<DataType.Struct> columns(TableId table) throws IOException {
        return inspect(table).map(LiveTable::readableSchema);
    }

    @Override
    public void sendFirst(TableId table, int limit, ResultReceiver receiver) throws IOException {
        String columns = inspect(table)
                .map(live -> live.readable().stream()
                        .map(column -> column.expression() + " AS "
                                + dialect.quote(
                                        dialect.storedColumn(column.field().name())))
                        .collect(Collectors.joining(", ")))
                .orElse("*");
        query("SELECT " + columns + " FROM " + nameOf(table) + " LIMIT " + limit, receiver);
    }

    @Override
    public void query(String query, ResultReceiver receiver) throws IOException {
        if (database.isMissing()) {
            throw ErrorCode.USAGE.exception(
                    "Nothing is loaded into '" + database.name() + "' yet: its file does not exist.");
        }
        database.run(
                Access.QUERY,
                session -> database.asUser("The query", session, same -> new QueryResults(same).send(query, receiver)));
    }

    @Override
    public UpkeepPlan planExpiry(TableId table, String column, Instant before, Location workFolder) throws IOException {
        Optional<DeclaredTable.Column> time = inspect(table).flatMap(live -> live.column(column));
        if (time.isEmpty()) {
            return UpkeepPlan.NOTHING;
        }
        String old = nameOf(table) + " WHERE "
                + SqlCondition.before(dialect, time.get(), before).sql();
        return new UpkeepPlan(database.with(Access.READ, session -> session.rowCount(old)), 0, () -> {
            forget(table);
            database.run(Access.WRITE, session -> {
                session.execute("DELETE FROM " + old);
                session.commit();
            });
        });
    }

    @Override
    public List<String> eraseHistory(TableId table) {
        return List.of("the free space, logs and backups of '" + database.name() + "', until the database reuses them");
    }

    @Override
    public List<String> eraseThoroughly(List<TableId> tables) throws IOException {
        List<TableId> existing = new ArrayList<>();
        for (TableId table : tables) {
            if (describe(table, "").isPresent()) {
                existing.add(dialect.stored(table));
            }
        }
        if (existing.isEmpty()) {
            return List.of();
        }
        List<String> remaining = new ArrayList<>();
        try {
            database.run(Access.WRITE, session -> {
                session.connection().setAutoCommit(true);
                dialect.eraseFreeSpace(session, existing);
            });
        } catch (AutoloadException failure) {
            // A lasting refusal, such as a missing privilege, would otherwise fail every later run.
            if (failure.code() == ErrorCode.CONNECTION_FAILED) {
                throw failure;
            }
            remaining.add("the free space of '" + database.name() + "'. "
                    + failure.problem().message());
        }
        if (dialect.file().isEmpty()) {
            remaining.add("the logs, replicas and backups of '" + database.name() + "'");
        }
        return remaining;
    }

    private void forget(TableId table) throws IOException {
        described.remove(dialect.stored(table));
        Copies made = copies.remove(dialect.stored(table));
        for (Location folder : made == null ? List.<Location>of() : made.folders()) {
            folder.deleteTree();
        }
    }

    @Override
    public void close() throws IOException {
        for (TableId table : List.copyOf(copies.keySet())) {
            forget(table);
        }
    }
}
