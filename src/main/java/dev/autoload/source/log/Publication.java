package dev.autoload.source.log;

import dev.autoload.source.jdbc.CatalogTable;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Manages the set of tables whose changes PostgreSQL sends. One that Autoload did not make is only read. */
record Publication(String name, SourceDatabase database) {
    private static final String OURS = "Kept by Autoload, which adds and removes its tables.";
    private static final String OPTIONS =
            "publish = 'insert, update, delete, truncate', publish_via_partition_root = true";

    private record Status(boolean isOurs, boolean hasAllChanges, boolean isViaRoot) {}

    private Optional<Status> status(Connection connection) throws SQLException {
        return SourceSql.firstIfAny(
                connection,
                """
                SELECT obj_description(oid, 'pg_publication') = ? AND pg_has_role(pubowner, 'USAGE'),
                       pubinsert AND pubupdate AND pubdelete AND pubtruncate, pubviaroot
                FROM pg_publication WHERE pubname = ?""",
                row -> new Status(row.getBoolean(1), row.getBoolean(2), row.getBoolean(3)),
                OURS,
                name);
    }

    /** Returns the quoted names of the published tables. */
    private Set<String> members(Connection connection) throws SQLException {
        return new LinkedHashSet<>(SourceSql.list(
                connection,
                "SELECT schemaname, tablename FROM pg_publication_tables WHERE pubname = ?",
                row -> database.quote(row.getString(1)) + "." + database.quote(row.getString(2)),
                name));
    }

    void check(Connection connection, List<TablePlan> tables, CheckFindings findings) throws SQLException {
        Status status = status(connection).orElse(null);
        String user = PostgresChecks.value(connection, "quote_ident(current_user)");
        if (status == null
                && !PostgresChecks.holds(connection, "has_database_privilege(current_database(), 'CREATE')")) {
            findings.server("The user may not create the publication " + name + ". Run: GRANT CREATE ON DATABASE "
                    + PostgresChecks.value(connection, "quote_ident(current_database())") + " TO " + user
                    + "; or have the tables' owner create it.");
        }
        if (status != null
                && (!status.hasAllChanges
                        || (!status.isViaRoot && tables.stream().anyMatch(Publication::isPartitioned)))) {
            findings.server("The publication " + name + " leaves changes out. Run: ALTER PUBLICATION " + quoted()
                    + " SET (" + OPTIONS + ");");
            return;
        }
        Set<String> members = members(connection);
        String creation = status == null ? "CREATE PUBLICATION " + quoted() + " WITH (" + OPTIONS + "); " : "";
        for (TablePlan table : tables) {
            String tableName = database.nameOf(table.table());
            if (!PostgresChecks.holds(
                    connection,
                    "has_schema_privilege(?, 'USAGE')",
                    table.table().schema())) {
                continue;
            }
            if (members.contains(tableName)) {
                if (isFiltered(connection, tableName)) {
                    findings.fault(
                            table,
                            "The publication " + name + " has only some rows or columns of " + table.table()
                                    + ". Run: ALTER PUBLICATION " + quoted() + " DROP TABLE " + tableName
                                    + "; ALTER PUBLICATION " + quoted() + " ADD TABLE " + tableName + ";");
                }
            } else if (status != null && !status.isOurs) {
                findings.fault(
                        table,
                        "The publication " + name + ", which Autoload does not keep, lacks " + table.table() + ". "
                                + afterOtherFaults(table, findings) + "ALTER PUBLICATION " + quoted()
                                + " ADD TABLE ONLY " + tableName + ";");
            } else if (!PostgresChecks.holds(
                    connection,
                    "(SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = ?::regclass)",
                    tableName)) {
                String owner = PostgresChecks.value(
                        connection, "(SELECT relowner::regrole FROM pg_class WHERE oid = ?::regclass)", tableName);
                findings.fault(
                        table,
                        "Only its owner, " + owner + ", may publish " + table.table() + ". "
                                + afterOtherFaults(table, findings)
                                + creation
                                + "ALTER PUBLICATION " + quoted() + " ADD TABLE ONLY " + tableName
                                + "; Or make the user a member of that role: GRANT " + owner + " TO " + user + ";");
                creation = "";
            }
        }
    }

    // Published without a replica identity, it would refuse its writers.
    private static String afterOtherFaults(TablePlan table, CheckFindings findings) {
        return findings.isReady(table)
                ? "Have the owner run: "
                : "Mend its other faults first, and then have the owner run: ";
    }

    // PostgreSQL 14 has neither column.
    private boolean isFiltered(Connection connection, String table) throws SQLException {
        return PostgresChecks.holds(connection, """
                EXISTS (SELECT FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid
                        WHERE p.pubname = ? AND r.prrelid = ?::regclass AND coalesce(to_jsonb(r) ->> 'prqual', to_jsonb(r) ->> 'prattrs') IS NOT NULL)""", name, table);
    }

    /** Tells whether the table is in a publication that Autoload does not keep, so reading it cannot affect its writers. */
    boolean isPublishedByOwner(Connection connection, TablePlan table) throws SQLException {
        return status(connection).filter(status -> !status.isOurs).isPresent()
                && PostgresChecks.holds(
                        connection,
                        "EXISTS (SELECT FROM pg_publication_tables WHERE pubname = ? AND schemaname = ? AND tablename = ?)",
                        name,
                        table.table().schema(),
                        table.table().name());
    }

    private static boolean isPartitioned(TablePlan table) {
        return table.table().kind() == CatalogTable.Kind.PARTITIONED;
    }

    /** Publishes exactly these tables, which must have passed the checks, unless someone else keeps the publication. */
    void set(Connection connection, List<TablePlan> tables) throws SQLException {
        Optional<Status> status = status(connection);
        if (status.isPresent() ? !status.get().isOurs : tables.isEmpty()) {
            return;
        }
        connection.setAutoCommit(false);
        if (status.isEmpty()) {
            SourceSql.execute(connection, "CREATE PUBLICATION " + quoted() + " WITH (" + OPTIONS + ")");
            SourceSql.execute(connection, "COMMENT ON PUBLICATION " + quoted() + " IS '" + OURS + "'");
        }
        Set<String> surplus = members(connection);
        for (TablePlan table : tables) {
            if (!surplus.remove(database.nameOf(table.table()))) {
                SourceSql.execute(
                        connection,
                        "ALTER PUBLICATION " + quoted() + " ADD TABLE ONLY " + database.nameOf(table.table()));
            }
        }
        for (String table : surplus) {
            SourceSql.execute(connection, "ALTER PUBLICATION " + quoted() + " DROP TABLE ONLY " + table);
        }
        connection.commit();
    }

    /** Drops the publication if Autoload keeps it, and tells whether it did. */
    boolean drop(Connection connection) throws SQLException {
        boolean isOurs = status(connection).filter(Status::isOurs).isPresent();
        if (isOurs) {
            SourceSql.execute(connection, "DROP PUBLICATION " + quoted());
        }
        return isOurs;
    }

    private String quoted() {
        return database.quote(name);
    }
}
