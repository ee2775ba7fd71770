package dev.autoload.source.jdbc;

import dev.autoload.spec.Wildcard;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads any database whose driver is on the class path, through JDBC's own interfaces alone. */
final class GenericSourceDialect implements SourceDialect {
    private static final Pattern SYSTEM_SCHEMA =
            Pattern.compile("(?i)information_schema|pg_catalog|sys|system|sysibm|syscat");

    private volatile String quoteMark = "\"";

    @Override
    public Connection connect(String url, Properties options) throws SQLException {
        try {
            DriverManager.getDriver(url);
        } catch (SQLException none) {
            throw new SQLException("No driver takes its url. Put the driver's jar in lib/ext");
        }
        Connection connection = DriverManager.getConnection(url, options);
        quoteMark = connection.getMetaData().getIdentifierQuoteString().strip();
        return connection;
    }

    @Override
    public List<CatalogTable> tables(Connection connection, List<Wildcard> schemas) throws SQLException {
        DatabaseMetaData catalog = connection.getMetaData();
        String database = connection.getCatalog();
        String own = Objects.toString(connection.getSchema(), "");
        List<CatalogRow> rows = new ArrayList<>();
        for (CatalogTable table : SourceSql.list(
                catalog.getTables(database, null, "%", new String[] {"TABLE", "BASE TABLE", "VIEW"}),
                row -> tableOf(row, own))) {
            if (schemas.isEmpty()
                    ? !SYSTEM_SCHEMA.matcher(table.schema()).matches()
                    : schemas.stream().anyMatch(pattern -> pattern.matches(table.schema()))) {
                rows.addAll(rowsOf(catalog, database, table));
            }
        }
        return CatalogRow.gather(rows);
    }

    private static CatalogTable tableOf(ResultSet row, String defaultSchema) throws SQLException {
        String schema = Objects.toString(row.getString("TABLE_SCHEM"), "");
        return new CatalogTable(
                schema,
                row.getString("TABLE_NAME"),
                row.getString("TABLE_TYPE").equals("VIEW") ? CatalogTable.Kind.VIEW : CatalogTable.Kind.TABLE,
                schema.isEmpty() || schema.equals(defaultSchema),
                SourceSql.comment(row.getString("REMARKS")));
    }

    private static List<CatalogRow> rowsOf(DatabaseMetaData catalog, @Nullable String database, CatalogTable table)
            throws SQLException {
        String schema = table.schema().isEmpty() ? null : table.schema();
        Map<String, Integer> keyPlaces = SourceSql.toMap(SourceSql.list(
                catalog.getPrimaryKeys(database, schema, table.name()),
                row -> Map.entry(row.getString("COLUMN_NAME"), row.getInt("KEY_SEQ"))));
        List<CatalogRow> rows = new ArrayList<>();
        try (ResultSet row = catalog.getColumns(database, schema, table.name(), "%")) {
            while (row.next()) {
                // The names were taken as patterns, in which _ matches anything.
                if (Objects.toString(row.getString("TABLE_SCHEM"), "").equals(table.schema())
                        && row.getString("TABLE_NAME").equals(table.name())) {
                    CatalogColumn column = columnOf(row);
                    rows.add(new CatalogRow(table, column, keyPlaces.getOrDefault(column.name(), 0)));
                }
            }
        }
        return rows;
    }

    /** Whole numbers and floats get the widest type, since drivers do not tell signs and sizes alike. */
    private static CatalogColumn columnOf(ResultSet row) throws SQLException {
        String name = row.getString("COLUMN_NAME");
        int kind = row.getInt("DATA_TYPE");
        String typeName = row.getString("TYPE_NAME");
        int size = row.getInt("COLUMN_SIZE");
        int scale = row.getInt("DECIMAL_DIGITS");
        DataType type =
                switch (kind) {
                    case Types.BOOLEAN -> Scalar.BOOLEAN;
                    case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Scalar.LONG;
                    case Types.REAL, Types.FLOAT, Types.DOUBLE -> Scalar.DOUBLE;
                    case Types.NUMERIC, Types.DECIMAL -> CatalogColumn.decimalOrText(size, scale);
                    case Types.DATE -> Scalar.DATE;
                    case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Scalar.TIMESTAMP;
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Scalar.BINARY;
                    default -> Scalar.STRING;
                };
        boolean isNullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        String comment = SourceSql.comment(row.getString("REMARKS"));
        return new CatalogColumn(name, typeName, type, isNullable, kind == Types.TIMESTAMP_WITH_TIMEZONE, comment);
    }

    @Override
    public String quote(String name) {
        return quoteMark + name.replace(quoteMark, quoteMark + quoteMark) + quoteMark;
    }

    @Override
    public String select(String value, CatalogColumn column) {
        return value;
    }

    @Override
    public byte @Nullable [] read(ResultSet row, int index, CatalogColumn column) throws SQLException {
        if (column.type() == Scalar.BINARY) {
            return row.getBytes(index);
        }
        Object value;
        if (column.type() == Scalar.TIMESTAMP) {
            value = column.isZoned()
                    ? row.getObject(index, OffsetDateTime.class)
                    : row.getObject(index, LocalDateTime.class);
        } else if (column.type() == Scalar.DATE) {
            value = row.getObject(index, LocalDate.class);
        } else {
            value = column.type() == Scalar.STRING ? row.getString(index) : row.getObject(index);
        }
        return value == null ? null : value.toString().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void begin(Connection connection, CatalogTable table) throws SQLException {
        // Some drivers stream only inside a transaction.
        connection.setAutoCommit(!connection.getMetaData().supportsTransactions());
    }

    @Override
    public String count(CatalogTable table, long limit) {
        return "SELECT COUNT(*) FROM " + from(table);
    }

    @Override
    public void bindText(PreparedStatement statement, int index, CatalogColumn column, String text)
            throws SQLException {
        statement.setString(index, text);
    }

    @Override
    public void bindTime(PreparedStatement statement, int index, CatalogColumn column, LocalDateTime time)
            throws SQLException {
        if (column.type() == Scalar.DATE) {
            statement.setObject(index, time.toLocalDate());
        } else {
            statement.setObject(index, column.isZoned() ? time.atOffset(ZoneOffset.UTC) : time);
        }
    }
}
