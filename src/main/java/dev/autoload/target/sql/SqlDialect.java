package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** What differs between databases. The defaults are standard SQL. Tables and columns in SQL come quoted. */
abstract class SqlDialect {
    private static final int LONGEST_NAME_BYTES = 63;
    private static final Pattern STAMP = Pattern.compile(" ?\\[autoload (\\p{XDigit}{8})]");

    enum Access {
        READ,
        WRITE,
        /** For SQL that a user typed. */
        QUERY
    }

    /** Who can put a failure right. */
    enum Fault {
        ROWS,
        /** Worth another try. */
        PASSING,
        LASTING
    }

    /** The keys of {@code ddlMapping} that are meant for it, the best first. */
    abstract List<String> mappingKeys();

    /** With its session in UTC. */
    abstract Connection connect(String url, Properties options, Access access) throws SQLException, IOException;

    /** The type that holds every value of ours. */
    abstract String nativeType(DataType type);

    /** Reads a type's name without asking the database, which leaves more types unknown than {@link #lookUp} does. */
    abstract SqlType parse(String type);

    /** Asks the database about a {@code ddlMapping} that {@link #parse} does not know. */
    abstract SqlType lookUp(Session session, String type) throws SQLException;

    /** Returns the plan with the types that these rows need, where the database limits a row's size. */
    ColumnMapping fittedTo(ColumnMapping plan, ParquetFiles incoming) throws IOException {
        return plan;
    }

    /** Returns an expression for the column whose value the driver reads exactly. */
    String readable(String column, SqlType type) {
        return column;
    }

    /** Empty when there is no such table. The name is a {@link #stored} one. */
    abstract Optional<CatalogTable> find(Session session, TableId table) throws SQLException;

    /**
     * A row for each column of each foreign key that refers to the table, in the key's order: an id of the key, the
     * referring schema, table and column, the table's own column, and any text if the key acts on a delete, and on an update.
     */
    abstract List<List<String>> foreignKeysTo(Session session, TableId table) throws SQLException;

    /** A row for each column of each unique key, the primary key first: an id of the key, and the column. */
    abstract List<List<String>> uniqueKeys(Session session, TableId table) throws SQLException;

    /** The columns, quoted, that the database updates by deleting the row and inserting it again. */
    Set<String> updatedByReinserting(Session session, TableId table) throws SQLException {
        return Set.of();
    }

    /** Waits until no other session is committing to the table, and keeps them out until this one ends. */
    abstract void lock(Session session, TableId table) throws SQLException;

    /** By the bulk route. Returns how many rows went in. */
    abstract long load(Session session, Load load) throws SQLException, IOException;

    /** The file, for a database that runs inside this process and shuts others out while it is open. */
    Optional<Path> file() {
        return Optional.empty();
    }

    /** Throws when the server is set up so that loads would fail. */
    void checkServer(Session session) throws SQLException {}

    /** Has the database write a query's rows as Parquet. False when it cannot. */
    boolean export(Session session, String query, Path file) throws SQLException {
        return false;
    }

    Fault faultOf(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        if (state.matches("(22|23|45|P0)...|54000")) {
            return Fault.ROWS;
        }
        return state.matches("(08|40|53|57|58|70)...|55P03") ? Fault.PASSING : Fault.LASTING;
    }

    /** The database's own words. */
    String messageOf(SQLException failure) {
        return String.valueOf(failure.getMessage());
    }

    String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** For comments and paths, where no parameter is allowed. */
    String literal(String text) {
        return "'" + text.replace("\0", "").replace("'", "''") + "'";
    }

    String schema(TableId table) {
        return quote(table.domain());
    }

    final String table(TableId table) {
        return schema(table) + "." + quote(table.table());
    }

    final TableId stored(TableId table) {
        return new TableId(storedName(table.domain()), storedName(table.table()));
    }

    /** The name itself if the database takes it; else a part of it and a checksum of the whole, so that none collide. */
    String storedName(String name) {
        return fitted(name, name);
    }

    String storedColumn(String name) {
        return storedName(name);
    }

    static String fitted(String name, String allowed) {
        if (allowed.equals(name) && utf8(name).length <= LONGEST_NAME_BYTES) {
            return name;
        }
        String suffix = "_" + checksum(name);
        String start = allowed;
        while (utf8(start + suffix).length > LONGEST_NAME_BYTES) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + suffix;
    }

    static String checksum(String text) {
        CRC32 checksum = new CRC32();
        checksum.update(utf8(text));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Whether a change of schema is part of the transaction. If not it commits by itself, and tables are swapped. */
    boolean rollsBackSchemaChanges() {
        return true;
    }

    /** Whether a transaction may alter a table after it has changed its rows. */
    boolean altersAfterDeleting() {
        return true;
    }

    /** Whether columns can be retyped or dropped in a table that a foreign key refers to. */
    boolean altersReferencedTables() {
        return false;
    }

    void createSchema(Session session, TableId table) throws SQLException {
        session.execute("CREATE SCHEMA IF NOT EXISTS " + schema(table));
    }

    /** Ends a CREATE TABLE. */
    String tableOptions(String comment) {
        return "";
    }

    /** Follows a column's type. */
    String columnOptions(@Nullable String comment) {
        return "";
    }

    void comment(Session session, String table, String comment) throws SQLException {
        session.execute("COMMENT ON TABLE " + table + " IS " + literal(comment));
    }

    void commentColumn(Session session, String table, String column, String comment) throws SQLException {
        session.execute("COMMENT ON COLUMN " + table + "." + column + " IS " + literal(comment));
    }

    /** Runs the statements, which retype or drop these columns. */
    void alter(Session session, String table, List<String> columns, List<String> alterations) throws SQLException {
        for (String alteration : alterations) {
            session.execute(alteration);
        }
    }

    /** A clause of ALTER TABLE. The stored values are cast, or else become null. */
    String retype(String column, String type, boolean keepsValues, boolean byText) {
        String value = !keepsValues ? "NULL" : byText ? "CAST(" + column + " AS VARCHAR)" : column;
        return "ALTER COLUMN %s TYPE %s USING CAST(%s AS %s)".formatted(column, type, value, type);
    }

    /** The comment, with what tells this table from a later one of its name where the database has nothing that does. */
    String stamped(String comment, String identity) {
        return (STAMP.matcher(comment).replaceAll("") + " [autoload " + identity + "]").strip();
    }

    static String stampIn(String comment) {
        Matcher stamp = STAMP.matcher(comment);
        return stamp.find() ? stamp.group(1) : "";
    }

    /** The type of a marker's column for {@link CatalogTable#identity}. */
    String identityType() {
        return "VARCHAR(8)";
    }

    String identityParameter() {
        return "?";
    }

    /** A text column as it is compared byte for byte. */
    String exactText(String column) {
        return column;
    }

    /** A column of text or of nested values, as it sorts by its bytes. */
    String inByteOrder(String column) {
        return exactText(column);
    }

    /** True unless both values are exactly the same, or both null. */
    String differs(String left, String right) {
        return left + " IS DISTINCT FROM " + right;
    }

    /** Given values go in even where the table would number the rows itself, as they do by the bulk route. */
    String insert(String table, String columns, String query) {
        return "INSERT INTO %s (%s) %s".formatted(table, columns, query);
    }

    String timestamp(Instant time) {
        return "CAST('" + SqlText.of(time.truncatedTo(ChronoUnit.MICROS)) + "' AS " + nativeType(Scalar.TIMESTAMP)
                + ")";
    }

    /** One value for the whole key, where the columns themselves cannot be grouped and joined exactly and fast. */
    Optional<String> digest(List<String> keyColumns) {
        return Optional.empty();
    }

    String same(String left, String right, boolean mayBeNull) {
        return left + (mayBeNull ? " IS NOT DISTINCT FROM " : " = ") + right;
    }

    /** It lives beside {@code table}, and is named without a schema. */
    void createTemporary(Session session, TableId table, String name, String query, @Nullable String indexed)
            throws SQLException {
        session.execute("CREATE TEMPORARY TABLE " + name + " AS " + query);
    }

    /** Comes after a temporary table is filled. */
    void analyse(Session session, String table) throws SQLException {}

    /** The table is {@code t} and the source {@code s}, as in {@link #updateJoined}. */
    String deleteJoined(String table, String source, String condition) {
        return "DELETE FROM %s AS t USING %s AS s WHERE %s".formatted(table, source, condition);
    }

    String updateJoined(String table, String source, Map<String, String> values, String condition) {
        return "UPDATE %s AS t SET %s FROM %s AS s WHERE %s"
                .formatted(table, assignments("", values), source, condition);
    }

    static String assignments(String prefix, Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> prefix + value.getKey() + " = " + value.getValue())
                .collect(Collectors.joining(", "));
    }
}
