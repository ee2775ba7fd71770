package dev.autoload.target.postgres;

import dev.autoload.spec.TableId;
import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.BulkRows;
import dev.autoload.target.sql.DeclaredTable;
import dev.autoload.target.sql.PrimaryKeys;
import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.target.sql.TransactionalDdlDialect;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL is loaded by COPY, and tells its tables apart by their ids. */
final class PostgresDialect implements TransactionalDdlDialect {
    // The driver would print a URL that it cannot parse, password and all. A logger that nobody holds loses its level.
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");
    private static final Set<String> SYSTEM_COLUMNS = Set.of("xmin", "xmax", "cmin", "cmax", "ctid", "tableoid");

    @Override
    public List<String> mappingKeys() {
        return List.of("postgres", "postgresql");
    }

    @Override
    public Connection connect(String url, Properties options, Access access) throws SQLException {
        DRIVER_LOG.setLevel(Level.OFF);
        options.putIfAbsent("ApplicationName", "autoload");
        options.putIfAbsent("tcpKeepAlive", "true");
        options.putIfAbsent("loginTimeout", "30");
        Connection connection = new org.postgresql.Driver().connect(url, options);
        new SqlSession(connection, this)
                .execute("SET TIME ZONE 'UTC'; SET standard_conforming_strings = on; SET extra_float_digits = 3;"
                        + " SET IntervalStyle = postgres; SET array_nulls = on;"
                        + " SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED"
                        + (access == Access.WRITE ? "" : ", READ ONLY"));
        return connection;
    }

    @Override
    public String nativeType(DataType type) {
        if (!(type instanceof Scalar scalar)) {
            return type instanceof Decimal ? type.toString().replace("decimal", "numeric") : "jsonb";
        }
        return switch (scalar) {
            case STRING -> "text";
            case BOOLEAN -> "boolean";
            case BYTE, SHORT -> "smallint";
            case INT -> "integer";
            case LONG -> "bigint";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DATE -> "date";
            case TIMESTAMP -> "timestamptz";
            case BINARY -> "bytea";
        };
    }

    @Override
    public SqlType parse(String type) {
        return PostgresTypes.parse(type);
    }

    @Override
    public SqlType lookUp(SqlSession session, String type) throws SQLException {
        return PostgresTypes.lookUp(session, type);
    }

    /** The driver would read the times in an array in this machine's zone, and money as a double. */
    @Override
    public String readable(String column, SqlType type) {
        if (type.text().equals("money")) {
            return "CAST(" + column + " AS numeric)";
        }
        return type.kind() == Kind.LIST && type.element().kind() != Kind.BINARY ? "to_jsonb(" + column + ")" : column;
    }

    @Override
    public Optional<DeclaredTable> find(SqlSession session, TableId table) throws SQLException {
        for (List<String> found : session.query("""
                SELECT c.oid, obj_description(c.oid, 'pg_class') FROM pg_catalog.pg_class c
                JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = ? AND c.relname = ?
                """, table.domain(), table.table())) {
            List<DeclaredTable.Column> columns = new ArrayList<>();
            for (List<String> column : session.query("""
                    SELECT attname, attgenerated, attidentity, atttypid, atttypmod, format_type(atttypid, atttypmod)
                    FROM pg_catalog.pg_attribute
                    WHERE attrelid = CAST(? AS oid) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
                    """, found.get(0))) {
                SqlType type = PostgresTypes.of(session, column.subList(3, 6))
                        .withIf(column.get(2).equals("a"), Trait.ALWAYS_NUMBERED);
                columns.add(new DeclaredTable.Column(
                        column.get(0), type, !column.get(1).isEmpty()));
            }
            return Optional.of(new DeclaredTable(found.get(0), found.get(1), columns));
        }
        return Optional.empty();
    }

    /** A delete from a table also reaches its partitions and the tables that inherit from it. */
    @Override
    public List<List<String>> foreignKeysTo(SqlSession session, TableId table) throws SQLException {
        return session.query("""
                WITH RECURSIVE family AS (
                  SELECT CAST(CAST(? AS regclass) AS oid) AS member
                  UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN family ON inhparent = member
                )
                SELECT k.oid, n.nspname, c.relname, child.attname, parent.attname,
                  CASE WHEN confdeltype = 'c' THEN 'CASCADE' WHEN confdeltype NOT IN ('a', 'r') THEN 'acts' END,
                  CASE WHEN confupdtype NOT IN ('a', 'r') THEN 'acts' END
                FROM pg_catalog.pg_constraint k JOIN family ON confrelid = member
                JOIN pg_catalog.pg_class c ON c.oid = conrelid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS pair (own, referenced, place)
                JOIN pg_catalog.pg_attribute child ON child.attrelid = conrelid AND child.attnum = own
                JOIN pg_catalog.pg_attribute parent ON parent.attrelid = confrelid AND parent.attnum = referenced
                WHERE contype = 'f' AND NOT EXISTS (SELECT FROM pg_catalog.pg_constraint whole
                  JOIN family f ON whole.confrelid = f.member WHERE whole.oid = k.conparentid)
                ORDER BY k.oid, place
                """, table(table));
    }

    @Override
    public List<List<String>> foreignKeysIn(SqlSession session, String schema) throws SQLException {
        return session.query("""
                SELECT child.relname, theirs.nspname, parent.relname FROM pg_catalog.pg_constraint
                JOIN pg_catalog.pg_namespace own ON own.oid = connamespace
                JOIN pg_catalog.pg_class child ON child.oid = conrelid
                JOIN pg_catalog.pg_class parent ON parent.oid = confrelid
                JOIN pg_catalog.pg_namespace theirs ON theirs.oid = parent.relnamespace
                WHERE contype = 'f' AND own.nspname = ?
                """, schema);
    }

    /** PostgreSQL drops no table that a view reads. */
    @Override
    public boolean wouldBreakViews(SqlSession session, TableId table) {
        return false;
    }

    @Override
    public PrimaryKeys primaryKeys() {
        return new PostgresPrimaryKeys();
    }

    @Override
    public List<List<String>> uniqueKeys(SqlSession session, TableId table) throws SQLException {
        return session.query("""
                SELECT indexrelid, attname FROM pg_catalog.pg_index
                CROSS JOIN unnest(CAST(indkey AS smallint[])) WITH ORDINALITY AS part (number, place)
                JOIN pg_catalog.pg_attribute ON attrelid = indrelid AND attnum = number
                WHERE indrelid = CAST(? AS regclass) AND indisunique AND indpred IS NULL AND indexprs IS NULL
                  AND place <= indnkeyatts
                ORDER BY NOT indisprimary, indexrelid, place
                """, table(table));
    }

    @Override
    public boolean altersAfterDeleting() {
        return true;
    }

    @Override
    public boolean altersReferencedTables() {
        return true;
    }

    @Override
    public String inByteOrder(String column) {
        return "CAST(" + column + " AS text) COLLATE \"C\"";
    }

    /** Every type has a text, while some, such as {@code json}, have no equality. */
    @Override
    public String differsAsStored(SqlType type, String left, String right) {
        return type.hasExactEquality() ? differs(left, right) : differs(inByteOrder(left), inByteOrder(right));
    }

    @Override
    public String insert(String table, String columns, String query) {
        return TransactionalDdlDialect.super.insert(table, columns, "OVERRIDING SYSTEM VALUE " + query);
    }

    @Override
    public void lock(SqlSession session, TableId table) throws SQLException {
        String patience = session.value("SHOW lock_timeout");
        session.execute("SET LOCAL lock_timeout = '60s'");
        session.query("SELECT pg_advisory_xact_lock(hashtext('autoload'), hashtext(?))", table(table));
        session.query("SELECT set_config('lock_timeout', ?, true)", patience);
    }

    @Override
    public long load(SqlSession session, BulkLoad load) throws SQLException, IOException {
        boolean binary = load.columns().stream().allMatch(column -> BinaryCopyRows.suits(column) && !mayHoldNul(column))
                && !hasTextOnlyColumn(session, load.table());
        String copy = "COPY %s (%s) FROM STDIN (FORMAT %s)"
                .formatted(load.table(), String.join(", ", load.columnNames()), binary ? "binary" : "text");
        try (BulkRows rows = binary ? new BinaryCopyRows(load) : new TextCopyRows(load)) {
            return session.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(copy, rows);
        }
    }

    /** Tells whether a column has no binary format. A binary load then fails, even if it leaves the column out. */
    private static boolean hasTextOnlyColumn(SqlSession session, String table) throws SQLException {
        return session.hasRows(
                "pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid"
                        + " WHERE attrelid = CAST(? AS regclass) AND typreceive = 0",
                table);
    }

    private static boolean mayHoldNul(BulkLoad.Column column) {
        return column.source().type() == Scalar.STRING && !column.isChecked();
    }

    @Override
    public String messageOf(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        return server == null
                ? TransactionalDdlDialect.super.messageOf(failure)
                : server.getMessage() + (server.getDetail() == null ? "" : ". " + server.getDetail());
    }

    @Override
    public String storedColumn(String name) {
        return SYSTEM_COLUMNS.contains(name) ? name + "_" : storedName(name);
    }

    @Override
    public void createSchema(SqlSession session, TableId table) throws SQLException {
        // IF NOT EXISTS needs the right to create schemas even when there is nothing to create.
        if (!session.hasRows("pg_catalog.pg_namespace WHERE nspname = ?", table.domain())) {
            TransactionalDdlDialect.super.createSchema(session, table);
        }
    }

    @Override
    public void alter(SqlSession session, String table, Map<String, String> clauses) throws SQLException {
        PostgresViews views = PostgresViews.dropUsersOf(session, table, clauses.keySet());
        TransactionalDdlDialect.super.alter(session, table, clauses);
        views.restore();
    }

    @Override
    public String stamped(String comment, String identity) {
        return comment;
    }

    /** A dump holds a {@code regclass} as a name, so markers follow their table into a restored database. */
    @Override
    public String identityType() {
        return "regclass";
    }

    @Override
    public String identityParameter() {
        return "CAST(? AS oid)";
    }

    /** Arrays compare their nulls as equal and, unlike IS NOT DISTINCT FROM, can be joined by hash. */
    @Override
    public String same(String left, String right, boolean mayBeNull) {
        return mayBeNull ? "ARRAY[" + left + "] = ARRAY[" + right + "]" : left + " = " + right;
    }

    @Override
    public void analyse(SqlSession session, String table) throws SQLException {
        session.execute("ANALYZE " + table);
    }

    /** The planner's statistics hold a column's most common values, so they are gathered anew as well. */
    @Override
    public void eraseFreeSpace(SqlSession session, List<TableId> tables) throws SQLException {
        for (TableId table : tables) {
            session.execute("VACUUM (FULL, ANALYZE) " + table(table));
        }
    }
}
