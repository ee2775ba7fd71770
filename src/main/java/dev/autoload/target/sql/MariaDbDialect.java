package dev.autoload.target.sql;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

final class MariaDbDialect extends SqlDialect {
    private static final String EXACT = "utf8mb4_nopad_bin";
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int UNSAFE_FOR_BINARY_LOG = 1592;
    private static final int NO_DEFAULT_VALUE = 1364;
    private static final int ROW_TOO_LARGE = 1118;
    private static final int LONGEST_COMMENT = 1000;

    private final MariaDbTypes types = new MariaDbTypes();

    @Override
    List<String> mappingKeys() {
        return List.of("mariadb", "mysql");
    }

    @Override
    Connection connect(String url, Properties options, Access access) throws SQLException {
        // It would log each refused statement, with the values that it quotes.
        System.setProperty("mariadb.logging.disable", "true");
        options.put("allowLocalInfile", String.valueOf(access == Access.WRITE));
        Connection connection =
                new org.mariadb.jdbc.Driver().connect(url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), options);
        if (!connection.getMetaData().getDatabaseProductName().equals("MariaDB")) {
            connection.close();
            throw new SQLException("The server is MySQL, and only MariaDB is supported");
        }
        Session session = new Session(connection, this);
        // InnoDB's strict mode refuses a table whose widest possible row would not fit a page. Without that mode, a row
        // that really does not fit still fails.
        session.execute(
                "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO',"
                        + " innodb_strict_mode = OFF, sql_notes = ON, max_error_count = 64");
        session.execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED"
                + (access == Access.WRITE ? "" : ", READ ONLY"));
        return connection;
    }

    @Override
    void checkServer(Session session) throws SQLException {
        if (!session.finds("SELECT 1 FROM DUAL WHERE @@local_infile")) {
            throw new SQLException("Loading needs local_infile = ON on the server");
        }
    }

    @Override
    String nativeType(DataType type) {
        if (!(type instanceof Scalar scalar)) {
            return type instanceof Decimal ? type.toString() : "json";
        }
        return switch (scalar) {
            case STRING -> "longtext CHARACTER SET utf8mb4 COLLATE " + EXACT;
            case BYTE -> "tinyint";
            case SHORT -> "smallint";
            case LONG -> "bigint";
            // Its own float is read back with six digits.
            case FLOAT, DOUBLE -> "double";
            case TIMESTAMP -> "datetime(6)";
            case BINARY -> "longblob";
            case BOOLEAN, INT, DATE -> type.toString();
        };
    }

    @Override
    SqlType parse(String type) {
        return MariaDbTypes.parse(type);
    }

    @Override
    SqlType lookUp(Session session, String type) throws SQLException {
        return types.lookUp(session, type);
    }

    @Override
    ColumnMapping fittedTo(ColumnMapping plan, ParquetFiles incoming) throws IOException {
        return MariaDbRowSize.fitted(plan, incoming, nativeType(Scalar.STRING));
    }

    /**
     * Reads a bit field or a {@code tinyint(1)} as a number. The driver would read the former as bytes, and any number
     * in the latter as a boolean.
     */
    @Override
    String readable(String column, SqlType type) {
        return (type.has(Trait.BIT_FIELD) || type.text().startsWith("tinyint(1)")) ? column + " + 0" : column;
    }

    @Override
    Optional<CatalogTable> find(Session session, TableId table) throws SQLException {
        for (List<String> found : session.query(
                "SELECT table_comment, engine, (SELECT transactions FROM information_schema.engines e WHERE e.engine = t.engine)"
                        + " FROM information_schema.tables t WHERE table_schema = ? AND table_name = ?",
                table.domain(),
                table.table())) {
            if (found.get(2).equals("NO")) {
                throw new AutoloadException(
                        ErrorCode.NOT_SUPPORTED,
                        "%s uses the engine %s, which has no transactions, so a load could not be undone. Alter it to InnoDB."
                                .formatted(table, found.get(1)));
            }
            return Optional.of(new CatalogTable(stampIn(found.get(0)), found.get(0), columnsOf(session, table)));
        }
        return Optional.empty();
    }

    private List<CatalogTable.Column> columnsOf(Session session, TableId table) throws SQLException {
        List<List<String>> checks = session.query(
                "SELECT check_clause FROM information_schema.check_constraints WHERE constraint_schema = ? AND table_name = ?",
                table.domain(),
                table.table());
        List<CatalogTable.Column> columns = new ArrayList<>();
        for (List<String> column : session.query("""
                SELECT column_name, CONCAT_WS(' CHARACTER SET ', column_type, character_set_name), generation_expression,
                  extra, CONCAT(data_type, ' ', is_nullable)
                FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position
                """, table.domain(), table.table())) {
            SqlType type = types.lookUp(session, column.get(1))
                    .withIf(column.get(3).contains("auto_increment"), Trait.NUMBERS_NULLS)
                    .withIf(column.get(4).equals("timestamp NO"), Trait.STAMPS_NULLS)
                    .withIf(checks.contains(List.of("json_valid(" + quote(column.get(0)) + ")")), Trait.ONLY_JSON);
            columns.add(
                    new CatalogTable.Column(column.get(0), type, !column.get(2).isEmpty()));
        }
        return columns;
    }

    @Override
    List<List<String>> foreignKeysTo(Session session, TableId table) throws SQLException {
        List<List<String>> columns = new ArrayList<>();
        for (List<String> column : session.query("""
                SELECT constraint_name, table_schema, table_name, column_name, referenced_column_name
                FROM information_schema.key_column_usage
                WHERE table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')
                  AND referenced_table_schema = BINARY ? AND referenced_table_name = BINARY ?
                ORDER BY table_schema, table_name, constraint_name, ordinal_position
                """, table.domain(), table.table())) {
            // A user who may not see the rules is taken to have those that act.
            List<String> rules = session.query("""
                    SELECT IF(delete_rule IN ('RESTRICT', 'NO ACTION'), '', 'acts'),
                      IF(update_rule IN ('RESTRICT', 'NO ACTION'), '', 'acts')
                    FROM information_schema.referential_constraints
                    WHERE constraint_name = ? AND constraint_schema = ? AND table_name = ?
                    """, column.subList(0, 3).toArray()).stream()
                    .findFirst()
                    .orElse(List.of("acts", "acts"));
            List<String> row = new ArrayList<>(column);
            row.set(0, column.subList(0, 3).toString());
            row.addAll(rules);
            columns.add(row);
        }
        return columns;
    }

    @Override
    List<List<String>> uniqueKeys(Session session, TableId table) throws SQLException {
        return session.query("""
                SELECT index_name, column_name FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND non_unique = 0
                ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index
                """, table.domain(), table.table());
    }

    /** A named lock, since it has to outlast the commits that changes of schema bring. */
    @Override
    void lock(Session session, TableId table) throws SQLException {
        if (!session.finds("SELECT 1 FROM DUAL WHERE GET_LOCK(CONCAT('autoload ', SHA1(?)), 60)", table(table))) {
            throw new SQLException("Another session is still committing to " + table, "40001");
        }
    }

    /** LOCAL turns every error into a warning and carries on, so a warning is a failure. */
    @Override
    long load(Session session, Load load) throws SQLException, IOException {
        List<String> fields = new ArrayList<>();
        Map<String, String> decoded = new LinkedHashMap<>();
        for (Load.Column column : load.columns()) {
            String variable = "@field" + column.index();
            if (column.type().kind() == Kind.BINARY) {
                decoded.put(column.name(), "UNHEX(" + variable + ")");
            } else if (column.type().has(Trait.BIT_FIELD)) {
                decoded.put(column.name(), "CAST(" + variable + " AS UNSIGNED)");
            }
            fields.add(decoded.containsKey(column.name()) ? variable : column.name());
        }
        try (Statement statement = session.statement();
                RowStream rows = new TextRows(load, "", "\\0")) {
            statement.unwrap(org.mariadb.jdbc.Statement.class).setLocalInfileInputStream(rows);
            long count = statement.executeLargeUpdate(
                    "LOAD DATA LOCAL INFILE 'rows' INTO TABLE %s CHARACTER SET utf8mb4 (%s) %s"
                            .formatted(
                                    load.table(),
                                    String.join(", ", fields),
                                    decoded.isEmpty() ? "" : "SET " + assignments("", decoded)));
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (warning.getErrorCode() != UNSAFE_FOR_BINARY_LOG) {
                    throw new SQLException(warning.getMessage(), "23000");
                }
            }
            return count;
        }
    }

    @Override
    Fault faultOf(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case LOCK_WAIT_TIMEOUT -> Fault.PASSING;
            case NO_DEFAULT_VALUE, ROW_TOO_LARGE -> Fault.ROWS;
            default -> super.faultOf(failure);
        };
    }

    @Override
    String messageOf(SQLException failure) {
        return super.messageOf(failure).replaceFirst("^\\(conn=\\d+\\) ", "");
    }

    @Override
    String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    String literal(String text) {
        return super.literal(withoutEmoji(text).replace("\\", "\\\\"));
    }

    @Override
    String storedName(String name) {
        return fitted(name, withoutEmoji(name).stripTrailing());
    }

    /** Names and comments are kept in a character set that ends at three bytes. */
    private static String withoutEmoji(String text) {
        return text.replaceAll("[^\\x{1}-\\x{FFFF}]", "_");
    }

    @Override
    boolean rollsBackSchemaChanges() {
        return false;
    }

    @Override
    void createSchema(Session session, TableId table) throws SQLException {
        if (!session.finds("SELECT 1 FROM information_schema.schemata WHERE schema_name = ?", table.domain())) {
            session.execute("CREATE SCHEMA IF NOT EXISTS " + schema(table) + " CHARACTER SET utf8mb4");
        }
    }

    @Override
    String tableOptions(String comment) {
        return " ENGINE InnoDB CHARACTER SET utf8mb4 COLLATE " + EXACT + " COMMENT " + literal(comment);
    }

    @Override
    String columnOptions(@Nullable String comment) {
        return comment == null ? "" : " COMMENT " + literal(cut(comment));
    }

    private static String cut(String comment) {
        String kept = withoutEmoji(comment);
        return kept.substring(0, Math.min(kept.length(), LONGEST_COMMENT));
    }

    @Override
    String stamped(String comment, String identity) {
        return super.stamped(cut(comment), identity);
    }

    @Override
    void comment(Session session, String table, String comment) throws SQLException {
        session.execute("ALTER TABLE " + table + " COMMENT " + literal(comment));
    }

    @Override
    void commentColumn(Session session, String table, String column, String comment) {}

    @Override
    String retype(String column, String type, boolean keepsValues, boolean byText) {
        return "MODIFY " + column + " " + type;
    }

    @Override
    String exactText(String column) {
        return "CONVERT(" + column + " USING utf8mb4) COLLATE " + EXACT;
    }

    /** Long text is sorted by its start only and cannot be indexed whole, and many collations ignore case and spaces. */
    @Override
    Optional<String> digest(List<String> keyColumns) {
        return Optional.of(keyColumns.stream()
                .map(column -> "COALESCE(HEX(CONCAT(" + column + ")), 'null')")
                .collect(Collectors.joining(", ", "CAST(UNHEX(SHA2(CONCAT_WS(',', ", "), 256)) AS BINARY(32))")));
    }

    @Override
    String differs(String left, String right) {
        return "NOT (HEX(CONCAT(" + left + ")) <=> HEX(CONCAT(" + right + ")))";
    }

    @Override
    String same(String left, String right, boolean mayBeNull) {
        return left + " <=> " + right;
    }

    @Override
    void createTemporary(Session session, TableId table, String name, String query, @Nullable String indexed)
            throws SQLException {
        session.execute("USE " + schema(table));
        session.execute("CREATE TEMPORARY TABLE %s %s ENGINE InnoDB AS %s"
                .formatted(name, indexed == null ? "" : "(INDEX (" + indexed + "))", query));
    }

    @Override
    String deleteJoined(String table, String source, String condition) {
        return "DELETE t FROM %s AS t JOIN %s AS s ON %s".formatted(table, source, condition);
    }

    @Override
    String updateJoined(String table, String source, Map<String, String> values, String condition) {
        return "UPDATE %s AS t JOIN %s AS s ON %s SET %s"
                .formatted(table, source, condition, assignments("t.", values));
    }
}
