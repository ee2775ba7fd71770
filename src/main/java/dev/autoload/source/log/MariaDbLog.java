package dev.autoload.source.log;

import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.source.LogKeys;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads MariaDB's binlog. Nothing is made or written on the server. */
record MariaDbLog(Extraction extraction, SourceDatabase database) implements DatabaseLog {
    private static final String HIDDEN = "DB_ROW_HASH_";
    static final int FIRST_EVENT = 4;

    /** The binlog's rows end with a column for each unique index that is too long for a tree. */
    static boolean isHidden(String column) {
        return column.startsWith(HIDDEN);
    }

    @Override
    public void check(List<TablePlan> tables, CheckFindings findings) throws SQLException {
        try (Connection connection = database.connect()) {
            new MariaDbChecks(connection, database, findings)
                    .check(tables, extraction.spec().settings().find(LogKeys.SERVER_ID));
        }
    }

    @Override
    public Position resume(LogState state, String advice) throws SQLException {
        Position position = state.position();
        try (Connection connection = database.connect()) {
            List<String> files = SourceSql.texts(connection, "SHOW BINARY LOGS");
            Optional<String> gtids = Optional.of(state.gtids());
            if (files.contains(position.file())) {
                if (gtidsAt(connection, position).equals(gtids)) {
                    return position;
                }
                throw ErrorCode.SOURCE_NOT_READY.exception("The binlog has no position " + position
                        + ", or other transactions before it than were read" + advice);
            }
            // If only files without unread transactions have expired, nothing is missing.
            Position oldest = new Position(files.get(0), FIRST_EVENT);
            if (!position.isLsn()
                    && position.isBefore(oldest)
                    && !state.gtids().isEmpty()
                    && gtidsAt(connection, oldest).equals(gtids)) {
                return oldest;
            }
            throw ErrorCode.SOURCE_NOT_READY.exception("The server no longer has the binlog " + position.file()
                    + " (its oldest is " + oldest.file() + "; see binlog_expire_logs_seconds)" + advice);
        }
    }

    @Override
    public Position restart() throws SQLException {
        return end();
    }

    /** It holds up no writer. The tables are opened at once, so that none is altered before it is read. */
    @Override
    public String beginSnapshot(Connection connection, List<TablePlan> tables) throws SQLException {
        SourceSql.execute(connection, "SET max_statement_time = 0");
        Position position = begin(connection);
        for (TablePlan table : tables) {
            SourceSql.execute(connection, "SELECT 1 FROM " + database.nameOf(table.table()) + " LIMIT 0");
        }
        return position.toString();
    }

    // SHOW MASTER STATUS can be ahead of what a query sees.
    private static Position begin(Connection connection) throws SQLException {
        SourceSql.execute(connection, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        SourceSql.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        Map<String, String> status = MariaDbChecks.pairs(connection, "SHOW STATUS LIKE 'binlog_snapshot_%'");
        return Position.of(status.get("binlog_snapshot_file") + ":" + status.get("binlog_snapshot_position"));
    }

    @Override
    public Optional<TableState> describe(Connection connection, TablePlan table) throws SQLException {
        String name = database.nameOf(table.table());
        List<String> layout = new ArrayList<>(SourceSql.texts(connection, "SHOW COLUMNS FROM " + name));
        if (!layout.equals(table.table().columnNames())) {
            return Optional.empty();
        }
        List<Boolean> startsHash = SourceSql.list(
                connection,
                "SHOW INDEX FROM " + name,
                row -> row.getString("Index_type").equals("HASH") && row.getInt("Seq_in_index") == 1);
        int hashes = Collections.frequency(startsHash, true);
        IntStream.rangeClosed(1, hashes).forEach(number -> layout.add(HIDDEN + number));
        return Optional.of(TableState.of(table, Map.of(), layout));
    }

    /** The binlog has the statements themselves. */
    @Override
    public Optional<String> whyOutdated(Connection connection, TablePlan table, TableState old, TableState now) {
        return Optional.empty();
    }

    @Override
    public Optional<Position> startOf(TableState table) {
        return Position.parse(table.snapshot());
    }

    @Override
    public Position end() throws SQLException {
        try (Connection connection = database.connect()) {
            return begin(connection);
        }
    }

    @Override
    public String gtidsAt(Position position) throws SQLException {
        try (Connection connection = database.connect()) {
            return gtidsAt(connection, position).orElse("");
        }
    }

    /** Returns nothing when no event starts at the position. */
    private static Optional<String> gtidsAt(Connection connection, Position position) throws SQLException {
        return SourceSql.first(
                        connection,
                        "SELECT BINLOG_GTID_POS(?, ?)",
                        row -> Optional.ofNullable(row.getString(1)),
                        position.file(),
                        Long.toString(position.offset()))
                .map(gtids -> Stream.of(gtids.split(",")).sorted().collect(Collectors.joining(",")));
    }

    @Override
    public Reading read(Position from, List<TablePlan> tables, Map<String, TableState> states) throws SQLException {
        // Nothing depends on the id staying the same, and a fixed one would cut off whoever else has it.
        long serverId = extraction
                .spec()
                .settings()
                .find(LogKeys.SERVER_ID)
                .orElseGet(() -> ThreadLocalRandom.current().nextInt(1 << 24, Integer.MAX_VALUE));
        return new MariaDbReading(database, serverId, from, tables, states);
    }

    @Override
    public String drop() {
        return "MariaDB keeps nothing for a reader, so only the position was forgotten.";
    }
}
