package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What differs between databases. The defaults are standard SQL. A {@link TableId} holds {@linkplain #stored stored}
 * names, and tables and columns that are given as text are already quoted.
 *
 * <p>A dialect states whether its DDL can be rolled back by the one of the two subtypes that it implements.
 */
public sealed interface SqlDialect permits TransactionalDdlDialect, AutoCommitDdlDialect {
    /** What a session is opened for. */
    enum Access {
        READ,
        WRITE,
        /** The session runs a query that a user typed. */
        QUERY
    }

    /** Why a statement failed. */
    enum Cause {
        BAD_ROWS,
        /** Another try may succeed. */
        TRANSIENT,
        PERMANENT
    }

    default boolean hasTransactionalDdl() {
        return this instanceof TransactionalDdlDialect;
    }

    // Connections

    /** Opens a connection whose time zone is UTC. */
    Connection connect(String url, Properties options, Access access) throws SQLException, IOException;

    /** Returns the file of a database that runs inside this process, and shuts others out while it is open. */
    default Optional<Path> file() {
        return Optional.empty();
    }

    /** Throws when the server is set up so that loads would fail. */
    default void checkServer(SqlSession session) throws SQLException {}

    /** Waits until no other session is committing to the table, and keeps others out until this one has committed. */
    void lock(SqlSession session, TableId table) throws SQLException;

    default Cause causeOf(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        if (state.matches("(22|23|45|P0)...|54000")) {
            return Cause.BAD_ROWS;
        }
        return state.matches("(08|40|53|57|58|70)...|55P03") ? Cause.TRANSIENT : Cause.PERMANENT;
    }

    /** Returns the database's own words for the failure. */
    default String messageOf(SQLException failure) {
        return String.valueOf(failure.getMessage());
    }

    // Names and literals

    default String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Quotes a comment or a path, for the statements that take no parameter. */
    default String literal(String text) {
        return "'" + text.replace("\0", "").replace("'", "''") + "'";
    }

    default String timestamp(Instant time) {
        return "CAST('%s' AS %s)"
                .formatted(SqlText.of(time.truncatedTo(ChronoUnit.MICROS)), nativeType(Scalar.TIMESTAMP));
    }

    default String schema(TableId table) {
        return quote(table.domain());
    }

    default String table(TableId table) {
        return schema(table) + "." + quote(table.table());
    }

    /** Returns the names under which the database keeps a table of the specs. */
    default TableId stored(TableId table) {
        return new TableId(storedName(table.domain()), storedName(table.table()));
    }

    /** Returns stored names in a spelling that is equal for all that mean the same table. */
    default TableId folded(TableId table) {
        return table;
    }

    default String storedName(String name) {
        return StoredNames.fitted(name, name);
    }

    default String storedColumn(String name) {
        return storedName(name);
    }

    // Types

    /** Returns the keys of {@code ddlMapping} that are meant for this database, the best first. */
    List<String> mappingKeys();

    /** Returns the database's type that holds every value of ours. */
    String nativeType(DataType type);

    /** Reads a type's name without asking the database, which leaves more types unknown than {@link #lookUp} does. */
    SqlType parse(String type);

    /** Asks the database about a {@code ddlMapping} that {@link #parse} does not know. */
    SqlType lookUp(SqlSession session, String type) throws SQLException;

    /** Returns the mapping with the types that these rows need, where the database limits a row's size. */
    default ColumnMapping fittedTo(ColumnMapping mapping, ParquetFiles incoming) throws IOException {
        return mapping;
    }

    // The catalog

    /** Returns the table as the catalog lists it, or nothing when there is no such table. */
    Optional<DeclaredTable> find(SqlSession session, TableId table) throws SQLException;

    /**
     * Returns a row for each column of each foreign key that refers to the table, in the key's order. A row holds an id
     * of the key, the referring schema, table and column, the table's own column, any text if the key acts on a delete
     * ({@code CASCADE} if it deletes), and any text if it acts on an update.
     */
    List<List<String>> foreignKeysTo(SqlSession session, TableId table) throws SQLException;

    /** Returns, for each foreign key of a schema's tables, its table and the schema and table that it refers to. */
    List<List<String>> foreignKeysIn(SqlSession session, String schema) throws SQLException;

    /** Tells whether the database refuses a new row that refers to one which the same transaction has deleted. */
    default boolean checksReferencesToDeletedRows() {
        return true;
    }

    /** Tells whether the database would drop the table although a view may read it. */
    boolean wouldBreakViews(SqlSession session, TableId table) throws SQLException;

    /** Returns an id of the key and a column's name for each column of each unique key, the primary key first. */
    List<List<String>> uniqueKeys(SqlSession session, TableId table) throws SQLException;

    /** Returns the quoted columns that the database updates by deleting the row and inserting it again. */
    default Set<String> updatedByReinserting(SqlSession session, TableId table) throws SQLException {
        return Set.of();
    }

    /** Returns the comment with the table's identity in it, for a database that gives a table no id of its own. */
    default String stamped(String comment, String identity) {
        return IdentityStamp.put(comment, identity);
    }

    /** Returns the type of the marker table's column for {@link DeclaredTable#identity}. */
    default String identityType() {
        return "VARCHAR(8)";
    }

    default String identityParameter() {
        return "?";
    }

    // DDL

    PrimaryKeys primaryKeys();

    default void createSchema(SqlSession session, TableId table) throws SQLException {
        session.execute("CREATE SCHEMA IF NOT EXISTS " + schema(table));
    }

    /** Creates a table with its comment, which may be empty. */
    void createTable(SqlSession session, String table, String declarations, String comment) throws SQLException;

    /** Returns what follows a column's type in its declaration. */
    default String columnOptions(@Nullable String comment) {
        return "";
    }

    default void comment(SqlSession session, String table, String comment) throws SQLException {
        session.execute("COMMENT ON TABLE " + table + " IS " + literal(comment));
    }

    default void commentColumn(SqlSession session, String table, String column, String comment) throws SQLException {
        session.execute("COMMENT ON COLUMN " + table + "." + column + " IS " + literal(comment));
    }

    /** Returns the clause of ALTER TABLE that changes a column's type, and casts this expression to its new values. */
    default String retype(String column, String type, String value) {
        return "ALTER COLUMN %s TYPE %s USING CAST(%s AS %s)".formatted(column, type, value, type);
    }

    /** Runs the clauses of ALTER TABLE, each of which retypes or drops the column that it is listed under. */
    default void alter(SqlSession session, String table, Map<String, String> clauses) throws SQLException {
        for (String clause : clauses.values()) {
            session.execute("ALTER TABLE " + table + " " + clause);
        }
    }

    /** Creates a temporary table from a query, in the schema of {@code beside} if it needs one, and returns its name. */
    default String createTemporary(
            SqlSession session, TableId beside, String name, String query, @Nullable String indexedColumn)
            throws SQLException {
        session.execute("CREATE TEMPORARY TABLE " + name + " AS " + query);
        return name;
    }

    // Comparing values

    /** Returns an expression for a text column that compares byte for byte. */
    default String exactText(String column) {
        return column;
    }

    /** Returns an expression that sorts a column of text or of nested values by its bytes. */
    default String inByteOrder(String column) {
        return exactText(column);
    }

    /** Returns the condition that two values of a key are equal, or both null. */
    default String same(String left, String right, boolean mayBeNull) {
        return left + (mayBeNull ? " IS NOT DISTINCT FROM " : " = ") + right;
    }

    /** Returns a condition that holds unless both values are exactly the same, or both null. */
    default String differs(String left, String right) {
        return left + " IS DISTINCT FROM " + right;
    }

    /**
     * Returns a condition that holds unless two columns of this type would be read back alike. It takes any type, and
     * heeds no collation.
     */
    String differsAsStored(SqlType type, String left, String right);

    /** Returns one value for a whole key, where the columns themselves cannot be grouped and joined exactly and fast. */
    default Optional<String> digest(List<String> keyColumns) {
        return Optional.empty();
    }

    /** Returns an expression of this type for the value of the first condition that holds, or else the last argument. */
    default String choose(SqlType type, Map<String, String> valuesByCondition, String otherwise) {
        return SqlFragments.caseOf(valuesByCondition, otherwise);
    }

    // Changing rows

    /** Loads the rows by the database's bulk route, and returns how many went in. */
    long load(SqlSession session, BulkLoad load) throws SQLException, IOException;

    /** Gathers the planner's statistics on a temporary table that was just filled. This must not commit. */
    default void analyse(SqlSession session, String table) throws SQLException {}

    /** Returns an INSERT that stores the given values even where the table would number its rows itself. */
    default String insert(String table, String columns, String query) {
        return "INSERT INTO %s (%s) %s".formatted(table, columns, query);
    }

    /** Deletes the rows {@code t} of the table that join a row {@code s} of the source, and returns how many. */
    default long deleteJoined(SqlSession session, TableId table, String source, String condition) throws SQLException {
        return session.execute("DELETE FROM %s AS t USING %s AS s WHERE %s".formatted(table(table), source, condition));
    }

    /** Returns an UPDATE of the rows {@code t} of the table that join a row {@code s} of the source. */
    default String updateJoined(String table, String source, Map<String, String> values, String condition) {
        return "UPDATE %s AS t SET %s FROM %s AS s WHERE %s"
                .formatted(table, SqlFragments.assignments("", values), source, condition);
    }

    /**
     * Writes the tables anew, since a database keeps deleted rows in its files until it needs their space. The session
     * commits each statement. This must be safe to cut short, and may make other users of the tables wait.
     */
    void eraseFreeSpace(SqlSession session, List<TableId> tables) throws SQLException, IOException;

    // Reading rows

    /** Returns an expression for the column whose value the driver reads exactly. */
    default String readable(String column, SqlType type) {
        return column;
    }

    /** Returns a struct's members by name, or nothing if the driver does not tell their names. */
    default Optional<Map<String, Object>> membersOf(Struct struct) throws SQLException {
        return Optional.empty();
    }

    /** Throws if the query whose rows have just ended did in fact fail. Most drivers say so themselves. */
    default void requireQueryCompleted(SqlSession session) throws SQLException {}

    /** Has the database write a query's rows as Parquet. Returns false when it cannot. */
    default boolean export(SqlSession session, String query, List<String> parameters, Path file) throws SQLException {
        return false;
    }
}
