package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Manages a replication slot, which makes PostgreSQL keep its log from a position on. */
record ReplicationSlot(String name, SourceDatabase database, BoundedWaits waits) {
    /**
     * Says how the slot stands.
     *
     * @param isUsable it is of this database, and decodes with {@code pgoutput}
     * @param isLost the server has discarded log that it needed
     */
    record Status(
            boolean isUsable,
            boolean isActive,
            boolean isLost,
            @Nullable Position confirmed) {}

    Optional<Status> status(Connection connection) throws SQLException {
        return SourceSql.firstIfAny(
                connection,
                """
                SELECT database = current_database() AND plugin = 'pgoutput', active, wal_status = 'lost', confirmed_flush_lsn
                FROM pg_replication_slots WHERE slot_name = ?""",
                row -> new Status(
                        row.getBoolean(1),
                        row.getBoolean(2),
                        row.getBoolean(3),
                        row.getString(4) == null ? null : Position.of(row.getString(4))),
                name);
    }

    /** Returns why the log cannot be read from the position, if it cannot. The server would silently start later. */
    Optional<String> loss(Connection connection, Position position) throws SQLException {
        Status status = status(connection).orElse(null);
        if (status == null) {
            return Optional.of("The server has no replication slot " + name);
        }
        if (status.isLost() || status.confirmed() == null) {
            return Optional.of(
                    "The server has discarded the log that the slot " + name + " held (see max_slot_wal_keep_size)");
        }
        Position end = Position.of(SourceSql.text(connection, "SELECT pg_current_wal_insert_lsn()"));
        if (!position.isLsn() || end.isBefore(position)) {
            return Optional.of("The server's log ends at " + end + " and has no position " + position);
        }
        return position.isBefore(status.confirmed())
                ? Optional.of("The slot " + name + " has moved past " + position + ", to " + status.confirmed())
                : Optional.empty();
    }

    void create() throws SQLException {
        waits.run(
                "open transactions to end, as a new slot must",
                connection ->
                        SourceSql.texts(connection, "SELECT pg_create_logical_replication_slot(?, 'pgoutput')", name));
    }

    /** The server takes a moment to notice that a reader has gone. */
    void awaitIdle() throws SQLException {
        try (Connection connection = database.connect()) {
            awaitIdle(connection);
        }
    }

    private void awaitIdle(Connection connection) throws SQLException {
        waits.until(
                "another reader to leave the slot " + name,
                () -> status(connection).filter(Status::isActive).isEmpty());
    }

    void advance(Position position) throws SQLException {
        try (Connection connection = database.connect()) {
            awaitIdle(connection);
            SourceSql.execute(connection, "SET statement_timeout = 0");
            SourceSql.texts(connection, "SELECT pg_replication_slot_advance(?, ?::pg_lsn)", name, position.toString());
        }
    }

    /** Drops the slot, and returns false when this database has none. */
    boolean drop() throws SQLException {
        try (Connection connection = database.connect()) {
            if (status(connection).filter(Status::isUsable).isEmpty()) {
                return false;
            }
            awaitIdle(connection);
            String drop = "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ?";
            return !SourceSql.texts(connection, drop, name).isEmpty();
        }
    }
}
