package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the tables whose rows MariaDB has changed without row events: by a foreign key's cascade, by a statement that was logged
 * as such, or by the end of an XA transaction. The connector passes over these, so this goes by the server's list of events.
 */
final class UnloggedChanges {
    private static final int EVENTS_PER_QUERY = 20_000;
    private static final Pattern TABLE_ID = Pattern.compile("table_id: (\\d+)(?: \\((.*)\\))?.*", Pattern.DOTALL);
    private static final Pattern XA = Pattern.compile("XA (START|COMMIT|ROLLBACK) (X'\\w*',X'\\w*',\\d+).*");
    private static final Pattern WRITE = Pattern.compile(
            "(?is)(?:use `(?:[^`]|``)*+`; |/\\*.*?\\*/|(?:#|--)[^\\n]*+|\\s|SET STATEMENT .*? FOR )*+(?:INSERT|UPDATE|DELETE|REPLACE|LOAD)\\b");

    private record Entry(long offset, String type, String info) {}

    private final SourceDatabase database;
    private final List<TablePlan> tables;
    private final Map<String, TableState> states;
    private final Map<String, Set<Cascades.Cause>> causes = new HashMap<>();
    private final Map<String, String> tablesById = new HashMap<>();
    private final Set<String> deletedFrom = new HashSet<>();
    private final Set<String> updated = new HashSet<>();
    private final Set<String> withChangedKeys = new HashSet<>();

    /** Maps each XA transaction that has begun to the tables that it wrote to. */
    private final Map<String, Set<String>> prepared = new HashMap<>();

    private final Map<String, String> reasons = new HashMap<>();
    private Set<String> written = new HashSet<>();
    private Position scanned;

    UnloggedChanges(
            SourceDatabase database,
            Connection connection,
            Position from,
            List<TablePlan> tables,
            Map<String, TableState> states)
            throws SQLException {
        this.database = database;
        this.tables = tables;
        this.states = states;
        this.scanned = from;
        Cascades cascades = new Cascades(connection, database);
        for (TablePlan plan : tables) {
            causes.put(
                    plan.name(),
                    cascades.into(plan.table().schema(), plan.table().name()));
        }
    }

    void keyChanged(String table) {
        withChangedKeys.add(table);
    }

    /** Returns why the table's target is wrong at the place to which the list has been read. */
    Optional<String> reasonFor(String table) {
        return Optional.ofNullable(reasons.get(table))
                .or(() -> causes.getOrDefault(table, Set.of()).stream()
                        .filter(this::hasHappened)
                        .findAny()
                        .map(cause -> "a change of " + cause.table()
                                + " may have cascaded to it, which the binlog does not show"));
    }

    /** Tells whether the change may have happened. Only a table that is read shows whether an update changed a key. */
    private boolean hasHappened(Cascades.Cause cause) {
        if (cause.columns().isEmpty()) {
            return deletedFrom.contains(cause.table());
        }
        TableState parent = states.get(cause.table());
        boolean isKey = parent != null && parent.key().containsAll(cause.columns());
        return (isKey ? withChangedKeys : updated).contains(cause.table());
    }

    void readUpTo(Position end) throws SQLException {
        try (Connection connection = database.connect()) {
            for (String file : SourceSql.texts(connection, "SHOW BINARY LOGS")) {
                Position start = file.equals(scanned.file()) ? scanned : new Position(file, MariaDbLog.FIRST_EVENT);
                if (!start.isBefore(scanned) && start.isBefore(end)) {
                    read(connection, start, file.equals(end.file()) ? end.offset() : Long.MAX_VALUE);
                }
            }
        }
        scanned = end;
    }

    /** Each query starts with the last event of the one before, since not every server says where an event ends. */
    private void read(Connection connection, Position start, long end) throws SQLException {
        String file = start.file().replace("'", "''");
        for (long offset = start.offset(); offset < end; ) {
            List<Entry> entries = SourceSql.list(
                    connection,
                    "SHOW BINLOG EVENTS IN '" + file + "' FROM " + offset + " LIMIT " + (EVENTS_PER_QUERY + 1),
                    row -> entryOf(row.getLong("Pos"), row.getString("Event_type"), row.getString("Info")));
            entries.stream()
                    .limit(EVENTS_PER_QUERY)
                    .filter(entry -> entry.offset() < end)
                    .forEach(this::take);
            offset = entries.size() > EVENTS_PER_QUERY
                    ? entries.get(EVENTS_PER_QUERY).offset()
                    : end;
        }
    }

    private static Entry entryOf(long offset, String type, String info) {
        return new Entry(offset, type, type.equals("Annotate_rows") ? "" : Objects.toString(info, ""));
    }

    private void take(Entry entry) {
        if (entry.type().equals("Gtid")) {
            written = new HashSet<>();
        }
        Matcher rows = TABLE_ID.matcher(entry.info());
        Matcher xa = XA.matcher(entry.info());
        if (rows.matches()) {
            takeRows(entry.type(), rows);
        } else if (xa.matches()) {
            takeXa(xa.group(1), xa.group(2));
        } else if (WRITE.matcher(entry.info()).lookingAt()) {
            takeStatement(entry.info());
        }
    }

    private void takeRows(String type, Matcher info) {
        if (type.equals("Table_map")) {
            tablesById.put(info.group(1), info.group(2));
            return;
        }
        String table = tablesById.getOrDefault(info.group(1), "");
        written.add(table);
        if (type.startsWith("Delete")) {
            deletedFrom.add(table);
        } else if (type.startsWith("Update")) {
            updated.add(table);
        }
    }

    /**
     * Follows a statement of an XA transaction, whose rows are logged when it is prepared. So a rollback undoes events,
     * and a snapshot before its commit misses rows.
     */
    private void takeXa(String verb, String id) {
        if (verb.equals("START")) {
            prepared.put(id, written);
            return;
        }
        Set<String> own = prepared.remove(id);
        states.forEach((table, state) -> {
            if (verb.equals("ROLLBACK") && (own == null || own.contains(table))) {
                reasons.put(table, "an XA transaction was rolled back after its rows were logged");
            } else if (own == null && !state.snapshot().isEmpty()) {
                reasons.put(table, "an XA transaction that was prepared before its snapshot was committed after it");
            }
        });
    }

    private void takeStatement(String statement) {
        for (TablePlan plan : tables) {
            if (DdlStatement.mentions(statement, plan.table().name())
                    || causes.getOrDefault(plan.name(), Set.of()).stream()
                            .anyMatch(cause -> DdlStatement.mentions(statement, cause.name()))) {
                reasons.put(plan.name(), "a session logged a statement that may have changed it, and not the rows");
            }
        }
    }
}
