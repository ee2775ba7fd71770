package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.spec.source.LogKeys;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;

/** Checks that a PostgreSQL server lets the user read its log. */
record PostgresChecks(Connection connection, CheckFindings findings) {
    private static final int OLDEST_VERSION = 14;
    private static final String RESTART = " and restart the server.";

    static String value(Connection connection, String expression, String... parameters) throws SQLException {
        return SourceSql.first(
                connection,
                "SELECT (" + expression + ")::text",
                row -> Objects.toString(row.getString(1), ""),
                parameters);
    }

    static boolean holds(Connection connection, String condition, String... parameters) throws SQLException {
        return value(connection, condition, parameters).equals("true");
    }

    /** Returns false when the server is too old for any other check. */
    boolean checkServer(ReplicationSlot slot, boolean mayTakeSlot, String command) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            findings.server("The method LOG needs PostgreSQL " + OLDEST_VERSION + " or later, and this is " + version
                    + ". Use KEY or FULL.");
            return false;
        }
        if (holds(connection, "pg_is_in_recovery()")) {
            findings.server(
                    "The server is a standby, and the method LOG needs the primary. Name that in the connection's url.");
        }
        String level = value(connection, "current_setting('wal_level')");
        if (!level.equals("logical")) {
            findings.server(
                    "The server's wal_level is " + level + ". Run: ALTER SYSTEM SET wal_level = logical;" + RESTART);
        }
        // Amazon RDS grants a role in place of the attribute.
        if (!holds(
                connection,
                "EXISTS (SELECT FROM pg_roles WHERE CASE rolname WHEN current_user THEN rolsuper OR rolreplication WHEN 'rds_replication' THEN pg_has_role(oid, 'USAGE') END)")) {
            findings.server("The user may not read the log. Run: ALTER ROLE "
                    + value(connection, "quote_ident(current_user)") + " REPLICATION;");
        }
        Optional<ReplicationSlot.Status> status = slot.status(connection);
        if (status.isEmpty()) {
            checkRoom("max_replication_slots", "pg_replication_slots", "replication slot");
        } else if (!status.get().isUsable()) {
            findings.server("The slot " + slot.name()
                    + " serves another database or another kind of reader. Choose another name in '" + LogKeys.SLOT
                    + "'.");
        } else if (!mayTakeSlot) {
            findings.server("The slot " + slot.name()
                    + " was not made from this data directory, and two readers cannot share one. Choose another name in '"
                    + LogKeys.SLOT + "', or take it over with `" + command + " --full-refresh`.");
        }
        // The sender of a killed extract is about to go.
        if (status.filter(ReplicationSlot.Status::isActive).isEmpty()) {
            checkRoom("max_wal_senders", "pg_stat_replication", "log sender");
        }
        return true;
    }

    private void checkRoom(String setting, String view, String noun) throws SQLException {
        int most = Integer.parseInt(value(connection, "current_setting(?)", setting));
        if (Integer.parseInt(value(connection, "SELECT count(*) FROM " + view)) >= most) {
            findings.server(
                    "The server has no free %s: %s is %s, and %s lists those in use. Run: ALTER SYSTEM SET %s = %s;%s"
                            .formatted(noun, setting, most, view, setting, most + 4, RESTART));
        }
    }
}
