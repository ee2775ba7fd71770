package dev.autoload.source.jdbc;

import dev.autoload.spec.Wildcard;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

final class PostgresSourceDialect implements SourceDialect {
    /** The driver would log a URL that it cannot parse, with the password. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    private static final Pattern NUMERIC = Pattern.compile("numeric\\((\\d+),(-?\\d+)\\)");

    private static final String COLUMNS = """
            WITH RECURSIVE resolved(oid, base, typmod) AS (
                SELECT oid, oid, -1 FROM pg_type WHERE typtype <> 'd'
                UNION ALL
                SELECT d.oid, r.base, greatest(d.typtypmod, r.typmod)
                FROM pg_type d JOIN resolved r ON r.oid = d.typbasetype WHERE d.typtype = 'd')
            SELECT n.nspname, c.relname, c.relkind, n.nspname = current_schema() AS is_default,
                obj_description(c.oid, 'pg_class') AS table_comment, a.attname, a.attnotnull,
                format_type(r.base, greatest(a.atttypmod, r.typmod)) AS type_name,
                a.attndims <= 1 AND t.typdelim = ',' AS is_flat, col_description(c.oid, a.attnum) AS comment,
                (SELECT array_position(conkey, a.attnum) FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p') AS key_place,
                scale(0::money::numeric) AS money_scale
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            JOIN resolved r ON r.oid = a.atttypid JOIN pg_type t ON t.oid = r.base
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
                AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
                AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
            ORDER BY n.nspname, c.relname, a.attnum""";

    @Override
    public Connection connect(String url, Properties options) throws SQLException {
        DRIVER_LOG.setLevel(Level.OFF);
        options.putIfAbsent("ApplicationName", "autoload");
        options.putIfAbsent("tcpKeepAlive", "true");
        options.putIfAbsent("loginTimeout", "30");
        // Values are parsed from their text. Only the URL's last word beats the URL.
        Connection connection = new org.postgresql.Driver()
                .connect(url + (url.contains("?") ? "&" : "?") + "binaryTransfer=false&binaryTransferEnable=", options);
        if (connection == null) {
            throw new SQLException("Its url is not valid");
        }
        SourceSql.execute(
                connection,
                "SET TIME ZONE 'UTC'; SET extra_float_digits = 3; SET intervalstyle = 'iso_8601'; SET bytea_output = 'hex';"
                        + " SET standard_conforming_strings = on; SET idle_in_transaction_session_timeout = 0; SET jit = off");
        return connection;
    }

    @Override
    public List<CatalogTable> tables(Connection connection, List<Wildcard> schemas) throws SQLException {
        return CatalogRow.gather(SourceSql.list(connection, COLUMNS, PostgresSourceDialect::catalogRow)).stream()
                .filter(table ->
                        schemas.isEmpty() || schemas.stream().anyMatch(schema -> schema.matches(table.schema())))
                .toList();
    }

    private static CatalogRow catalogRow(ResultSet row) throws SQLException {
        CatalogTable.Kind kind =
                switch (row.getString("relkind")) {
                    case "r" -> CatalogTable.Kind.TABLE;
                    case "p" -> CatalogTable.Kind.PARTITIONED;
                    case "v" -> CatalogTable.Kind.VIEW;
                    default -> CatalogTable.Kind.OTHER;
                };
        String typeName = row.getString("type_name");
        int moneyScale = row.getInt("money_scale");
        DataType type = typeName.endsWith("[]") && row.getBoolean("is_flat")
                ? new DataType.ListOf(typeOf(typeName.substring(0, typeName.length() - 2), moneyScale))
                : typeOf(typeName, moneyScale);
        return new CatalogRow(
                new CatalogTable(
                        row.getString("nspname"),
                        row.getString("relname"),
                        kind,
                        row.getBoolean("is_default"),
                        SourceSql.comment(row.getString("table_comment"))),
                new CatalogColumn(
                        row.getString("attname"),
                        typeName,
                        type,
                        !row.getBoolean("attnotnull"),
                        typeName.endsWith(" with time zone"),
                        SourceSql.comment(row.getString("comment"))),
                row.getInt("key_place"));
    }

    private static DataType typeOf(String name, int moneyScale) {
        Matcher numeric = NUMERIC.matcher(name);
        if (numeric.matches()) {
            return CatalogColumn.decimalOrText(Integer.parseInt(numeric.group(1)), Integer.parseInt(numeric.group(2)));
        }
        return switch (name.replaceFirst("^timestamp\\(\\d\\)", "timestamp")) {
            case "boolean", "bit(1)" -> Scalar.BOOLEAN;
            case "smallint" -> Scalar.SHORT;
            case "integer" -> Scalar.INT;
            case "bigint", "oid" -> Scalar.LONG;
            case "real" -> Scalar.FLOAT;
            case "double precision" -> Scalar.DOUBLE;
            case "money" -> new DataType.Decimal(19, moneyScale);
            case "date" -> Scalar.DATE;
            case "timestamp without time zone", "timestamp with time zone" -> Scalar.TIMESTAMP;
            case "bytea" -> Scalar.BINARY;
            default -> Scalar.STRING;
        };
    }

    @Override
    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The tables that inherit from a table are tables of their own. */
    @Override
    public String from(CatalogTable table) {
        return (table.kind() == CatalogTable.Kind.TABLE ? "ONLY " : "") + nameOf(table);
    }

    @Override
    public String select(String value, CatalogColumn column) {
        return column.typeName().matches("money(\\[])?")
                ? value + "::" + column.typeName().replace("money", "numeric")
                : value;
    }

    @Override
    public void begin(Connection connection, CatalogTable table) throws SQLException {
        begin(connection, table, "");
    }

    // The lock comes before the snapshot, since TRUNCATE and ALTER empty a table for snapshots older than they are.
    private void begin(Connection connection, CatalogTable table, String lockOption) throws SQLException {
        boolean mayLock = table.kind() != CatalogTable.Kind.OTHER
                && SourceSql.first(
                        connection, "SELECT has_table_privilege(?, 'SELECT')", row -> row.getBoolean(1), nameOf(table));
        connection.setAutoCommit(false);
        SourceSql.execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        if (mayLock) {
            SourceSql.execute(connection, "LOCK TABLE " + from(table) + " IN ACCESS SHARE MODE" + lockOption);
        }
    }

    @Override
    public boolean sharesSnapshots() {
        return true;
    }

    @Override
    public String share(Connection connection) throws SQLException {
        return SourceSql.text(connection, "SELECT pg_export_snapshot()");
    }

    /** It does not queue behind an ALTER, which waits for the connection that waits for this one. */
    @Override
    public void join(Connection connection, CatalogTable table, String shared) throws SQLException {
        begin(connection, table, " NOWAIT");
        SourceSql.execute(connection, "SET TRANSACTION SNAPSHOT '" + shared + "'");
    }

    @Override
    public boolean hidesRows(Connection connection, CatalogTable table) throws SQLException {
        return SourceSql.first(connection, "SELECT row_security_active(?)", row -> row.getBoolean(1), nameOf(table));
    }

    @Override
    public void bindText(PreparedStatement statement, int index, CatalogColumn column, String text)
            throws SQLException {
        statement.setObject(index, text, Types.OTHER);
    }

    @Override
    public String messageOf(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        return String.valueOf(server == null ? failure.getMessage() : server.getMessage());
    }
}
