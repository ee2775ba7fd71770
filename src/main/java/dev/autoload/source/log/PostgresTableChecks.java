package dev.autoload.source.log;

import dev.autoload.source.jdbc.CatalogTable;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.source.LogKeys;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Checks that PostgreSQL logs all that a table's target needs, and that publishing it leaves its writers working. */
record PostgresTableChecks(
        Connection connection,
        SourceDatabase database,
        Publication publication,
        TablePlan plan,
        CheckFindings findings) {
    /** This lists the table and each of its partitions. A deferrable index is not a replica identity. */
    private static final String PARTS = """
            SELECT c.oid::regclass::text, c.relkind::text, c.relpersistence = 'u', c.relreplident::text,
                   ARRAY(SELECT a.attname::text FROM pg_index i JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = ANY ((i.indkey::int2[])[:i.indnkeyatts - 1])
                         WHERE i.indrelid = c.oid AND i.indisvalid AND i.indimmediate
                           AND CASE c.relreplident WHEN 'd' THEN i.indisprimary WHEN 'i' THEN i.indisreplident END),
                   EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary AND NOT indimmediate)
            FROM pg_class c WHERE c.oid = ?::regclass OR c.oid IN (SELECT relid FROM pg_partition_tree(?::regclass)) ORDER BY 1""";

    private static final int REFUSES_GENERATED_IDENTITY = 18;

    /** Describes a table or a partition. The identity is what the log has of a deleted row, unless it has all of it. */
    private record Part(
            String name, String kind, boolean isUnlogged, boolean isFull, List<String> identity, boolean hasLateKey) {
        static Part of(ResultSet row) throws SQLException {
            boolean isFull = row.getString(4).equals("f");
            List<String> identity = List.of((String[]) row.getArray(5).getArray());
            return new Part(row.getString(1), row.getString(2), row.getBoolean(3), isFull, identity, row.getBoolean(6));
        }
    }

    void check() throws SQLException {
        String name = database.nameOf(plan.table());
        if (!PostgresChecks.holds(
                connection, "has_schema_privilege(?, 'USAGE')", plan.table().schema())) {
            fault("The user may not look into the schema of " + plan.table() + ". Run: GRANT USAGE ON SCHEMA "
                    + database.quote(plan.table().schema()) + " TO " + user() + ";");
            return;
        }
        if (!PostgresChecks.holds(connection, "has_table_privilege(?, 'SELECT')", name)) {
            fault("The user may not read " + plan.table() + " for its snapshot. Run: GRANT SELECT ON " + name + " TO "
                    + user() + ";");
        }
        if (PostgresChecks.holds(connection, "row_security_active(?)", name)) {
            fault("Row security would hide rows of " + plan.table() + " from its snapshot. Run: ALTER ROLE " + user()
                    + " BYPASSRLS;");
        }
        List<Part> parts = SourceSql.list(connection, PARTS, Part::of, name, name);
        checkStorage(parts.stream().filter(part -> !part.kind.equals("p")).toList());
        List<String> generated = SourceSql.texts(
                connection,
                "SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND attgenerated <> '' AND NOT attisdropped",
                name);
        checkWriters(name, parts, generated);
        for (String column : generated) {
            if (plan.columns().stream().anyMatch(selected -> selected.name().equals(column))) {
                fault("The column '" + column + "' of " + plan.table() + " is generated, and so is not in the log. "
                        + CheckFindings.leaveOut(plan, column));
            }
        }
        if (plan.table().columns().stream()
                        .map(column -> column.name().toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < plan.table().columns().size()) {
            fault(
                    plan.table()
                            + " has columns whose names differ only in case, which Debezium refuses. Rename one, or use the method KEY or FULL.");
        }
    }

    /** Publishing can make PostgreSQL refuse updates and deletes even where there is an identity today. */
    private void checkWriters(String name, List<Part> parts, List<String> generated) throws SQLException {
        boolean hasNoKeyToPassOn = plan.table().kind() == CatalogTable.Kind.PARTITIONED
                && !PostgresChecks.holds(
                        connection,
                        "EXISTS (SELECT FROM pg_index WHERE indrelid = ?::regclass AND indisprimary AND indimmediate)",
                        name);
        if (hasNoKeyToPassOn && !publication.isPublishedByOwner(connection, plan)) {
            fault(plan.table()
                    + " has no primary key that a new partition would get as its replica identity, so PostgreSQL would refuse that one's updates and deletes."
                    + " Add one, or use the method KEY or FULL. If every new partition gets REPLICA IDENTITY FULL, make a publication yourself and name it in '"
                    + LogKeys.PUBLICATION + "'.");
        }
        if (connection.getMetaData().getDatabaseMajorVersion() >= REFUSES_GENERATED_IDENTITY
                && parts.stream()
                        .anyMatch(part ->
                                generated.stream().anyMatch(column -> part.isFull || part.identity.contains(column)))
                && !publication.isPublishedByOwner(connection, plan)) {
            fault(
                    "The replica identity of " + plan.table()
                            + " has a generated column, so PostgreSQL would refuse its updates and deletes if it were published."
                            + " Give it a primary key of other columns and REPLICA IDENTITY DEFAULT, or use the method KEY or FULL.");
        }
    }

    private void checkStorage(List<Part> leaves) {
        report(
                leaves,
                part -> part.kind.equals("f"),
                " has a foreign table for a partition, whose rows are not in the log. Use the method KEY or FULL.",
                part -> "");
        List<Part> local =
                leaves.stream().filter(part -> !part.kind.equals("f")).toList();
        report(
                local,
                Part::isUnlogged,
                " is unlogged, so its changes are not in the log. Use the method KEY or FULL, or run:",
                part -> " ALTER TABLE " + part.name + " SET LOGGED;");
        Function<Part, String> full = part -> " ALTER TABLE " + part.name + " REPLICA IDENTITY FULL;";
        report(
                local,
                part -> !part.isFull && part.identity.isEmpty(),
                " has no replica identity, so PostgreSQL would refuse its updates and deletes if it were published. Run:",
                part -> plan.key().isEmpty()
                                || part.hasLateKey
                                || !plan.table().primaryKey().containsAll(plan.key())
                        ? full.apply(part)
                        : " ALTER TABLE " + part.name + " REPLICA IDENTITY DEFAULT;");
        report(
                local,
                part -> !part.isFull && !part.identity.isEmpty() && !part.identity.containsAll(plan.key()),
                " has a replica identity that lacks part of its key (" + String.join(", ", plan.key())
                        + "), so a delete would not say which row it means. Run:",
                full);
    }

    private void report(List<Part> parts, Predicate<Part> isFaulty, String message, Function<Part, String> remedy) {
        if (parts.stream().anyMatch(isFaulty)) {
            fault(plan.table()
                    + message
                    + parts.stream().filter(isFaulty).map(remedy).collect(Collectors.joining()));
        }
    }

    private void fault(String message) {
        findings.fault(plan, message);
    }

    private String user() throws SQLException {
        return PostgresChecks.value(connection, "quote_ident(current_user)");
    }
}
