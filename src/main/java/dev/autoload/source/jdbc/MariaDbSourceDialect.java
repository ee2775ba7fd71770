package dev.autoload.source.jdbc;

import dev.autoload.spec.Wildcard;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class MariaDbSourceDialect implements SourceDialect {
    private static final Set<String> SYSTEM_SCHEMAS =
            Set.of("information_schema", "mysql", "performance_schema", "sys");
    private static final Set<Integer> DENIED = Set.of(1044, 1142, 1143, 1227, 1356);
    private static final Pattern BITS = Pattern.compile("bit\\((\\d+)\\)");

    @Override
    public Connection connect(String url, Properties options) throws SQLException {
        // It would log each refused statement, with the values that it quotes.
        System.setProperty("mariadb.logging.disable", "true");
        options.putIfAbsent("allowLocalInfile", "false");
        Connection connection =
                new org.mariadb.jdbc.Driver().connect(url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), options);
        if (connection == null) {
            throw new SQLException("Its url is not valid");
        }
        // The server gives up on a reader that pauses for a minute, as one does while it syncs a file.
        SourceSql.execute(
                connection,
                "SET time_zone = '+00:00', sql_mode = '', net_write_timeout = 3600, sql_select_limit = 18446744073709551615");
        return connection;
    }

    @Override
    public List<CatalogTable> tables(Connection connection, List<Wildcard> schemas) throws SQLException {
        String own = Objects.requireNonNullElse(connection.getCatalog(), "");
        List<CatalogRow> rows = new ArrayList<>();
        for (String schema :
                SourceSql.texts(connection, "SELECT schema_name FROM information_schema.schemata ORDER BY 1")) {
            boolean isWanted = schemas.isEmpty()
                    ? own.isEmpty() || own.equals(schema)
                    : schemas.stream().anyMatch(pattern -> pattern.matches(schema));
            if (isWanted && (!SYSTEM_SCHEMAS.contains(schema) || own.equals(schema))) {
                rows.addAll(rowsOf(connection, schema, own.equals(schema)));
            }
        }
        return CatalogRow.gather(rows);
    }

    // Joins of these views are slow, and blind to case.
    private static List<CatalogRow> rowsOf(Connection connection, String schema, boolean isDefault)
            throws SQLException {
        Map<String, CatalogTable> tables = SourceSql.map(
                connection,
                "SELECT table_name, table_type = 'VIEW', table_comment FROM information_schema.tables WHERE table_schema = ? AND table_type <> 'SEQUENCE'",
                row -> Map.entry(
                        row.getString(1),
                        new CatalogTable(
                                schema,
                                row.getString(1),
                                row.getBoolean(2) ? CatalogTable.Kind.VIEW : CatalogTable.Kind.TABLE,
                                isDefault,
                                row.getBoolean(2) ? null : SourceSql.comment(row.getString(3)))),
                schema);
        Map<List<String>, Integer> keyPlaces = SourceSql.map(
                connection,
                "SELECT table_name, column_name, seq_in_index FROM information_schema.statistics WHERE table_schema = ? AND index_name = 'PRIMARY'",
                row -> Map.entry(List.of(row.getString(1), row.getString(2)), row.getInt(3)),
                schema);
        List<CatalogRow> rows = new ArrayList<>();
        for (Map.Entry<String, CatalogColumn> column : SourceSql.list(
                connection,
                "SELECT * FROM information_schema.columns WHERE table_schema = ? ORDER BY table_name, ordinal_position",
                row -> Map.entry(row.getString("table_name"), columnOf(row)),
                schema)) {
            CatalogTable table = tables.get(column.getKey());
            if (table != null) {
                List<String> place = List.of(table.name(), column.getValue().name());
                rows.add(new CatalogRow(table, column.getValue(), keyPlaces.getOrDefault(place, 0)));
            }
        }
        return rows;
    }

    private static CatalogColumn columnOf(ResultSet row) throws SQLException {
        String typeName = row.getString("column_type");
        String kind = row.getString("data_type");
        boolean isUnsigned = typeName.contains(" unsigned");
        DataType type =
                switch (kind) {
                    // Not a boolean, since tinyint(1) holds up to 127.
                    case "tinyint" -> isUnsigned ? Scalar.SHORT : Scalar.BYTE;
                    case "smallint" -> isUnsigned ? Scalar.INT : Scalar.SHORT;
                    case "year" -> Scalar.SHORT;
                    case "mediumint" -> Scalar.INT;
                    case "int" -> isUnsigned ? Scalar.LONG : Scalar.INT;
                    case "bigint" -> isUnsigned ? new DataType.Decimal(20, 0) : Scalar.LONG;
                    case "decimal" ->
                        CatalogColumn.decimalOrText(row.getInt("numeric_precision"), row.getInt("numeric_scale"));
                    case "float" -> Scalar.FLOAT;
                    case "double" -> Scalar.DOUBLE;
                    case "bit" -> typeName.equals("bit(1)") ? Scalar.BOOLEAN : Scalar.STRING;
                    case "date" -> Scalar.DATE;
                    case "datetime", "timestamp" -> Scalar.TIMESTAMP;
                    default ->
                        kind.matches(".*(binary|blob|point|linestring|polygon)|geom.*|vector")
                                ? Scalar.BINARY
                                : Scalar.STRING;
                };
        return new CatalogColumn(
                row.getString("column_name"),
                typeName,
                type,
                row.getString("is_nullable").equals("YES"),
                kind.equals("timestamp"),
                SourceSql.comment(row.getString("column_comment")));
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** The driver gives bytes only for text. Text is not cast, since a cast makes a long one null. */
    @Override
    public String select(String value, CatalogColumn column) {
        Matcher bits = BITS.matcher(column.typeName());
        if (bits.matches()) {
            return "LPAD(BIN(" + value + "), " + bits.group(1) + ", '0')";
        }
        if (column.type() == Scalar.FLOAT || column.type() == Scalar.DOUBLE) {
            // A float's own text has six digits.
            return "CAST(CAST(" + value + " AS DOUBLE) AS CHAR)";
        }
        boolean isText = column.typeName().matches("(?s)((var)?char|\\w*text|enum|set|json)\\b.*");
        return isText || column.type() == Scalar.BINARY ? value : "CAST(" + value + " AS CHAR)";
    }

    @Override
    public void begin(Connection connection, CatalogTable table) throws SQLException {
        SourceSql.execute(connection, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        connection.setAutoCommit(false);
    }

    @Override
    public void bindText(PreparedStatement statement, int index, CatalogColumn column, String text)
            throws SQLException {
        if (BITS.matcher(column.typeName()).matches() && text.matches("[01]+")) {
            statement.setBigDecimal(index, new BigDecimal(new BigInteger(text, 2)));
        } else {
            statement.setString(index, text);
        }
    }

    @Override
    public boolean isDenied(SQLException failure) {
        return DENIED.contains(failure.getErrorCode());
    }

    @Override
    public String messageOf(SQLException failure) {
        return SourceDialect.super.messageOf(failure).replaceFirst("^\\(conn=-?\\d+\\) ", "");
    }
}
