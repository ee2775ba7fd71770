package dev.autoload.target.mariadb;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.sql.AutoCommitDdlDialect;
import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.BulkRows;
import dev.autoload.target.sql.ColumnMapping;
import dev.autoload.target.sql.DeclaredTable;
import dev.autoload.target.sql.IdentityStamp;
import dev.autoload.target.sql.PrimaryKeys;
import dev.autoload.target.sql.SqlFragments;
import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.target.sql.StoredNames;
import dev.autoload.target.sql.TextRows;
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

/** MariaDB is loaded by LOAD DATA. Its DDL commits, and its keys are compared by a digest. */
final class MariaDbDialect implements AutoCommitDdlDialect {
    static final String EXACT = "utf8mb4_nopad_bin";

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int UNSAFE_FOR_BINARY_LOG = 1592;
    private static final int NO_DEFAULT_VALUE = 1364;
    private static final int ROW_TOO_LARGE = 1118;
    private static final int LONGEST_COMMENT = 1000;

    private final MariaDbTypes types = new MariaDbTypes();

    @Override
    public List<String> mappingKeys() {
        return List.of("mariadb", "mysql");
    }

    @Override
    public Connection connect(String url, Properties options, Access access) throws SQLException {
        // It would log each refused statement, with the values that it quotes.
        System.setProperty("mariadb.logging.disable", "true");
        options.put("allowLocalInfile", String.valueOf(access == Access.WRITE));
        Connection connection =
                new org.mariadb.jdbc.Driver().connect(url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), options);
        if (!connection.getMetaData().getDatabaseProductName().equals("MariaDB")) {
            connection.close();
            throw new SQLException("The server is MySQL, and only MariaDB is supported");
        }
        SqlSession session = new SqlSession(connection, this);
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
    public void checkServer(SqlSession session) throws SQLException {
        if (!session.hasRows("DUAL WHERE @@local_infile")) {
            throw new SQLException("Loading needs local_infile = ON on the server");
        }
    }

    @Override
    public String nativeType(DataType type) {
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
    public SqlType parse(String type) {
        return MariaDbTypes.parse(type);
    }

    @Override
    public SqlType lookUp(SqlSession session, String type) throws SQLException {
        return types.lookUp(session, type);
    }

    @Override
    public ColumnMapping fittedTo(ColumnMapping mapping, ParquetFiles incoming) throws IOException {
        return MariaDbRowSize.fitted(mapping, incoming, nativeType(Scalar.STRING));
    }

    /** The driver would read a bit field as bytes, and any number in a {@code tinyint(1)} as a boolean. */
    @Override
    public String readable(String column, SqlType type) {
        return (type.has(Trait.BIT_FIELD) || type.text().startsWith("tinyint(1)")) ? column + " + 0" : column;
    }

    @Override
    public Optional<DeclaredTable> find(SqlSession session, TableId table) throws SQLException {
        for (List<String> found : session.query(
                "SELECT table_comment, engine, (SELECT transactions FROM information_schema.engines e WHERE e.engine = t.engine)"
                        + " FROM information_schema.tables t WHERE table_schema = ? AND table_name = ?",
                table.domain(),
                table.table())) {
            if (found.get(2).equals("NO")) {
                throw ErrorCode.NOT_SUPPORTED.exception(
                        "%s uses the engine %s, which has no transactions, so a load could not be undone. Alter it to InnoDB."
                                .formatted(table, found.get(1)));
            }
            return Optional.of(
                    new DeclaredTable(IdentityStamp.in(found.get(0)), found.get(0), columnsOf(session, table)));
        }
        return Optional.empty();
    }

    private List<DeclaredTable.Column> columnsOf(SqlSession session, TableId table) throws SQLException {
        List<List<String>> checks = session.query(
                "SELECT check_clause FROM information_schema.check_constraints WHERE constraint_schema = ? AND table_name = ?",
                table.domain(),
                table.table());
        List<DeclaredTable.Column> columns = new ArrayList<>();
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
                    new DeclaredTable.Column(column.get(0), type, !column.get(2).isEmpty()));
        }
        return columns;
    }

    @Override
    public List<List<String>> foreignKeysTo(SqlSession session, TableId table) throws SQLException {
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
                    SELECT IF(delete_rule IN ('RESTRICT', 'NO ACTION'), '', delete_rule),
                      IF(update_rule IN ('RESTRICT', 'NO ACTION'), '', 'acts')
                    FROM information_schema.referential_constraints
                    WHERE constraint_name = ? AND constraint_schema = ? AND table_name = ?
                    """, column.subList(0, 3).toArray()).stream()
                    .findFirst()
                    .orElse(List.of("CASCADE", "acts"));
            List<String> row = new ArrayList<>(column);
            row.set(0, column.subList(0, 3).toString());
            row.addAll(rules);
            columns.add(row);
        }
        return columns;
    }

    @Override
    public List<List<String>> foreignKeysIn(SqlSession session, String schema) throws SQLException {
        return session.query("""
                SELECT table_name, referenced_table_schema, referenced_table_name FROM information_schema.key_column_usage
                WHERE table_schema = ? AND referenced_table_name IS NOT NULL
                """, schema);
    }

    /** The server spells every table in a view's definition in full. */
    @Override
    public boolean wouldBreakViews(SqlSession session, TableId table) throws SQLException {
        return session.hasRows("information_schema.views WHERE LOCATE(?, view_definition) > 0", table(table));
    }

    @Override
    public PrimaryKeys primaryKeys() {
        return new MariaDbPrimaryKeys();
    }

    @Override
    public List<List<String>> uniqueKeys(SqlSession session, TableId table) throws SQLException {
        return session.query("""
                SELECT index_name, column_name FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND non_unique = 0
                ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index
                """, table.domain(), table.table());
    }

    /** Takes a named lock, since that outlasts the commits that DDL brings. */
    @Override
    public void lock(SqlSession session, TableId table) throws SQLException {
        if (!session.hasRows("DUAL WHERE GET_LOCK(CONCAT('autoload ', SHA1(?)), 60)", table(table))) {
            throw new SQLException("Another session is still committing to " + table, "40001");
        }
    }

    /** LOCAL turns every error into a warning and carries on, so a warning is a failure. */
    @Override
    public long load(SqlSession session, BulkLoad load) throws SQLException, IOException {
        List<String> fields = new ArrayList<>();
        Map<String, String> decoded = new LinkedHashMap<>();
        for (BulkLoad.Column column : load.columns()) {
            String variable = "@field" + column.index();
            if (column.type().kind() == Kind.BINARY) {
                decoded.put(column.name(), "UNHEX(" + variable + ")");
            } else if (column.type().has(Trait.BIT_FIELD)) {
                decoded.put(column.name(), "CAST(" + variable + " AS UNSIGNED)");
            }
            fields.add(decoded.containsKey(column.name()) ? variable : column.name());
        }
        try (Statement statement = session.statement();
                BulkRows rows = new TextRows(load, "\\0")) {
            statement.unwrap(org.mariadb.jdbc.Statement.class).setLocalInfileInputStream(rows);
            long count = statement.executeLargeUpdate(
                    "LOAD DATA LOCAL INFILE 'rows' INTO TABLE %s CHARACTER SET utf8mb4 (%s) %s"
                            .formatted(
                                    load.table(),
                                    String.join(", ", fields),
                                    decoded.isEmpty() ? "" : "SET " + SqlFragments.assignments("", decoded)));
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (warning.getErrorCode() != UNSAFE_FOR_BINARY_LOG) {
                    throw new SQLException(warning.getMessage(), "23000");
                }
            }
            return count;
        }
    }

    @Override
    public Cause causeOf(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case LOCK_WAIT_TIMEOUT -> Cause.TRANSIENT;
            case NO_DEFAULT_VALUE, ROW_TOO_LARGE -> Cause.BAD_ROWS;
            default -> AutoCommitDdlDialect.super.causeOf(failure);
        };
    }

    @Override
    public String messageOf(SQLException failure) {
        return AutoCommitDdlDialect.super.messageOf(failure).replaceFirst("^\\(conn=\\d+\\) ", "");
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String literal(String text) {
        return AutoCommitDdlDialect.super.literal(withoutEmoji(text).replace("\\", "\\\\"));
    }

    @Override
    public String storedName(String name) {
        return StoredNames.fitted(name, withoutEmoji(name).stripTrailing());
    }

    /** Names and comments are kept in a character set that ends at three bytes. */
    private static String withoutEmoji(String text) {
        return text.replaceAll("[^\\x{1}-\\x{FFFF}]", "_");
    }

    @Override
    public void createSchema(SqlSession session, TableId table) throws SQLException {
        if (!session.hasRows("information_schema.schemata WHERE schema_name = ?", table.domain())) {
            session.execute("CREATE SCHEMA IF NOT EXISTS " + schema(table) + " CHARACTER SET utf8mb4");
        }
    }

    @Override
    public void createTable(SqlSession session, String table, String declarations, String comment) throws SQLException {
        session.execute("CREATE TABLE %s (%s) ENGINE InnoDB CHARACTER SET utf8mb4 COLLATE %s COMMENT %s"
                .formatted(table, declarations, EXACT, literal(comment)));
    }

    @Override
    public void createEmptyCopy(SqlSession session, TableId table, TableId copy) throws SQLException {
        Object[] name = {table.domain(), table.table()};
        String foreignKeys = "information_schema.referential_constraints WHERE ";
        if (session.hasRows(
                        "information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ?", name)
                || session.hasRows(foreignKeys + "constraint_schema = ? AND table_name = ?", name)
                || session.hasRows(foreignKeys + "unique_constraint_schema = ? AND referenced_table_name = ?", name)) {
            throw ErrorCode.NOT_SUPPORTED.exception(
                    "The load has to change a column, which this database can do safely only on copies of the tables, and"
                            + " the copy would lack this table's triggers and foreign keys. Drop them for this one load.");
        }
        session.execute("CREATE TABLE " + table(copy) + " LIKE " + table(table));
    }

    @Override
    public void rename(SqlSession session, Map<TableId, TableId> newNames) throws SQLException {
        session.execute(newNames.entrySet().stream()
                .map(names -> table(names.getKey()) + " TO " + table(names.getValue()))
                .collect(Collectors.joining(", ", "RENAME TABLE ", "")));
    }

    @Override
    public String columnOptions(@Nullable String comment) {
        return comment == null ? "" : " COMMENT " + literal(cut(comment));
    }

    private static String cut(String comment) {
        String kept = withoutEmoji(comment);
        return kept.substring(0, Math.min(kept.length(), LONGEST_COMMENT));
    }

    @Override
    public String stamped(String comment, String identity) {
        return AutoCommitDdlDialect.super.stamped(cut(comment), identity);
    }

    @Override
    public void comment(SqlSession session, String table, String comment) throws SQLException {
        session.execute("ALTER TABLE " + table + " COMMENT " + literal(comment));
    }

    /** A column's comment is part of its declaration. */
    @Override
    public void commentColumn(SqlSession session, String table, String column, String comment) {}

    @Override
    public String retype(String column, String type, String value) {
        return "MODIFY " + column + " " + type;
    }

    @Override
    public String exactText(String column) {
        return "CONVERT(" + column + " USING utf8mb4) COLLATE " + EXACT;
    }

    /** Long text is sorted by its start only and cannot be indexed whole, and many collations ignore case and spaces. */
    @Override
    public Optional<String> digest(List<String> keyColumns) {
        return Optional.of(keyColumns.stream()
                .map(column -> "COALESCE(HEX(CONCAT(" + column + ")), 'null')")
                .collect(Collectors.joining(", ", "CAST(UNHEX(SHA2(CONCAT_WS(',', ", "), 256)) AS BINARY(32))")));
    }

    @Override
    public String differs(String left, String right) {
        return "NOT (HEX(CONCAT(" + left + ")) <=> HEX(CONCAT(" + right + ")))";
    }

    /** A float's text has only six digits, so the values are compared as well. */
    @Override
    public String differsAsStored(SqlType type, String left, String right) {
        String sameBytes = " AND CAST(%s AS BINARY) <=> CAST(%s AS BINARY)".formatted(left, right);
        return "NOT (" + left + " <=> " + right + (type.hasExactEquality() ? "" : sameBytes) + ")";
    }

    @Override
    public String same(String left, String right, boolean mayBeNull) {
        return left + " <=> " + right;
    }

    @Override
    public String createTemporary(
            SqlSession session, TableId beside, String name, String query, @Nullable String indexedColumn)
            throws SQLException {
        String qualified = schema(beside) + "." + name;
        session.execute("CREATE TEMPORARY TABLE %s %s ENGINE InnoDB AS %s"
                .formatted(qualified, indexedColumn == null ? "" : "(INDEX (" + indexedColumn + "))", query));
        return qualified;
    }

    @Override
    public long deleteJoined(SqlSession session, TableId table, String source, String condition) throws SQLException {
        // MariaDB looks the alias up in the current schema, and fails if there is none.
        session.execute("USE " + schema(table));
        return session.execute("DELETE t FROM %s AS t JOIN %s AS s ON %s".formatted(table(table), source, condition));
    }

    @Override
    public String updateJoined(String table, String source, Map<String, String> values, String condition) {
        return "UPDATE %s AS t JOIN %s AS s ON %s SET %s"
                .formatted(table, source, condition, SqlFragments.assignments("t.", values));
    }

    /** The planner's statistics hold some of a column's values, so they are gathered anew as well. */
    @Override
    public void eraseFreeSpace(SqlSession session, List<TableId> tables) throws SQLException {
        for (TableId table : tables) {
            session.execute("ALTER TABLE " + table(table) + " FORCE");
            session.execute("ANALYZE TABLE " + table(table));
        }
    }
}
