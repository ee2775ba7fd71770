package dev.autoload.target.duckdb;

import dev.autoload.io.Location;
import dev.autoload.io.Permissions;
import dev.autoload.io.Scratch;
import dev.autoload.parquet.Part;
import dev.autoload.spec.TableId;
import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.DeclaredTable;
import dev.autoload.target.sql.IdentityStamp;
import dev.autoload.target.sql.PrimaryKeys;
import dev.autoload.target.sql.SqlFragments;
import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.TransactionalDdlDialect;
import dev.autoload.type.DataType;
import dev.autoload.type.DuckDbSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.duckdb.DuckDBStruct;

/** DuckDB runs inside this process, and reads and writes Parquet itself. */
final class DuckDbDialect implements TransactionalDdlDialect {
    static final String URL_PREFIX = "jdbc:duckdb:";

    private static final String NAMED =
            " WHERE database_name = ? AND lower(schema_name) = lower(?) AND lower(table_name) = lower(?)";

    private static final String KEY_LIMITS =
            "DuckDB cannot delete such a row, or change its lists or indexed columns, even if the same load removes the rows"
                    + " that refer to it. Remove those in an earlier load, or drop the foreign key.";

    private final Path file;
    /** The catalog is named after the file. A name without it would be ambiguous if a schema had that name too. */
    private volatile String catalog = "";

    DuckDbDialect(Path file) {
        this.file = file;
    }

    @Override
    public Optional<Path> file() {
        return Optional.of(file);
    }

    @Override
    public List<String> mappingKeys() {
        return List.of("duckdb");
    }

    @Override
    public Connection connect(String url, Properties options, Access access) throws SQLException, IOException {
        if (access == Access.WRITE && file.getParent() != null) {
            Files.createDirectories(file.getParent());
        }
        options.keySet().removeAll(Set.of("user", "password"));
        options.put("autoinstall_known_extensions", "false");
        options.put("duckdb.read_only", String.valueOf(access != Access.WRITE));
        options.put("jdbc_stream_results", String.valueOf(access == Access.QUERY));
        if (access == Access.QUERY) {
            options.putIfAbsent("enable_external_access", "false");
        }
        int settings = url.indexOf(';');
        Connection connection = new org.duckdb.DuckDBDriver()
                .connect(URL_PREFIX + file + (settings < 0 ? "" : url.substring(settings)), options);
        SqlSession session = new SqlSession(connection, this);
        session.execute("SET TimeZone = 'UTC'");
        catalog = session.value("SELECT current_database()");
        return connection;
    }

    @Override
    public String nativeType(DataType type) {
        return DuckDbSyntax.nameOf(type);
    }

    @Override
    public SqlType parse(String type) {
        return DuckDbTypes.parse(type);
    }

    @Override
    public SqlType lookUp(SqlSession session, String type) throws SQLException {
        String query = "SELECT column_type FROM (DESCRIBE SELECT CAST(NULL AS " + type + "))";
        return parse(session.value(query)).spelt(type);
    }

    @Override
    public Optional<DeclaredTable> find(SqlSession session, TableId table) throws SQLException {
        Object[] name = {catalog, table.domain(), table.table()};
        for (List<String> found : session.query("SELECT comment FROM duckdb_tables()" + NAMED, name)) {
            List<DeclaredTable.Column> columns =
                    session.query("SELECT column_name, column_type FROM (DESCRIBE " + table(table) + ")").stream()
                            .map(row -> new DeclaredTable.Column(row.get(0), parse(row.get(1)), false))
                            .toList();
            return Optional.of(new DeclaredTable(IdentityStamp.in(found.get(0)), found.get(0), columns));
        }
        return Optional.empty();
    }

    /** DuckDB's foreign keys stay within a schema, and have no actions. */
    @Override
    public List<List<String>> foreignKeysTo(SqlSession session, TableId table) throws SQLException {
        return session.query("""
                SELECT table_oid || ' ' || constraint_index, schema_name, table_name, unnest(constraint_column_names),
                  unnest(referenced_column_names), '', ''
                FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY' AND database_name = ?
                  AND lower(schema_name) = lower(?) AND lower(referenced_table) = lower(?)
                """, catalog, table.domain(), table.table());
    }

    @Override
    public List<List<String>> foreignKeysIn(SqlSession session, String schema) throws SQLException {
        return session.query("""
                SELECT table_name, schema_name, referenced_table FROM duckdb_constraints()
                WHERE constraint_type = 'FOREIGN KEY' AND database_name = ? AND lower(schema_name) = lower(?)
                """, catalog, schema);
    }

    @Override
    public boolean checksReferencesToDeletedRows() {
        return false;
    }

    /** DuckDB does not record what a view reads, so any view counts that has the table's name as a word. */
    @Override
    public boolean wouldBreakViews(SqlSession session, TableId table) throws SQLException {
        return session.hasRows(
                "duckdb_views() WHERE NOT internal AND regexp_matches(sql, '\\W' || regexp_escape(?) || '\\W', 'i')",
                table.table().replace("\"", "\"\""));
    }

    @Override
    public PrimaryKeys primaryKeys() {
        return new DuckDbPrimaryKeys();
    }

    @Override
    public List<List<String>> uniqueKeys(SqlSession session, TableId table) throws SQLException {
        return session.query(
                "SELECT constraint_index, unnest(constraint_column_names) FROM (FROM duckdb_constraints()" + NAMED
                        + " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE') ORDER BY constraint_type)",
                catalog,
                table.domain(),
                table.table());
    }

    /** Returns the columns that have an index, and those that hold a list. */
    @Override
    public Set<String> updatedByReinserting(SqlSession session, TableId table) throws SQLException {
        String query = """
                SELECT column_name FROM duckdb_columns() c %s AND (data_type LIKE '%%]%%' OR data_type LIKE '%%MAP(%%'
                  OR EXISTS (FROM duckdb_constraints() k WHERE k.table_oid = c.table_oid
                    AND constraint_type NOT IN ('NOT NULL', 'CHECK') AND list_contains(constraint_column_names, column_name))
                  OR EXISTS (FROM duckdb_indexes() i WHERE i.table_oid = c.table_oid
                    AND contains(lower(CAST(expressions AS VARCHAR)), lower(column_name))))
                """.formatted(NAMED);
        return session.query(query, catalog, table.domain(), table.table()).stream()
                .map(row -> quote(row.get(0)))
                .collect(Collectors.toSet());
    }

    /** No lock is needed, since the file has one session at a time. */
    @Override
    public void lock(SqlSession session, TableId table) {}

    @Override
    public long load(SqlSession session, BulkLoad load) throws SQLException, IOException {
        List<String> files = new ArrayList<>();
        Location copies =
                load.columns().stream().allMatch(DuckDbParquet::isCastExactly) ? null : Scratch.newFolder("parts");
        try {
            BulkLoad exact = copies == null ? load : DuckDbParquet.converted(load, copies);
            for (Part part : exact.files().files()) {
                Path path = part.file().localPath().orElse(null);
                if (path == null) {
                    copies = copies == null ? Scratch.newFolder("parts") : copies;
                    path = copies.resolve(files.size() + ".parquet").localPath().orElseThrow();
                    try (InputStream in = part.file().open(0)) {
                        Files.copy(in, path);
                    }
                }
                files.add(literal(path.toString().replaceAll("[\\[*?]", "[$0]")));
            }
            String values = exact.columns().stream()
                    .map(column -> "#" + (column.index() + 1))
                    .collect(Collectors.joining(", "));
            return session.execute("INSERT INTO %s (%s) SELECT %s FROM read_parquet([%s], hive_partitioning = false)"
                    .formatted(load.table(), String.join(", ", load.columnNames()), values, String.join(", ", files)));
        } finally {
            if (copies != null) {
                copies.deleteTree();
            }
        }
    }

    @Override
    public boolean export(SqlSession session, String query, List<String> parameters, Path target) throws SQLException {
        session.update("COPY (" + query + ") TO " + literal(target.toString()) + " (FORMAT parquet)", parameters);
        return true;
    }

    /** The driver gives no SQL state, but each message starts with its kind. */
    @Override
    public Cause causeOf(SQLException failure) {
        String message = messageOf(failure);
        if (message.matches("(?s).*(Constraint|Conversion|Out of Range) Error.*|.*constraint violation.*")) {
            return Cause.BAD_ROWS;
        }
        return message.matches("(?s)(IO|Out of Memory) Error.*") ? Cause.TRANSIENT : Cause.PERMANENT;
    }

    @Override
    public String messageOf(SQLException failure) {
        return TransactionalDdlDialect.super
                .messageOf(failure)
                .replaceFirst("(?s)^.*pending query result\\s*Error: ", "")
                .replaceFirst(
                        "(?s)(is still referenced by a foreign key in a different table\\.).*", "$1 " + KEY_LIMITS)
                .replaceFirst("(?s)\\s*LINE \\d+:.*", "")
                .replaceFirst(
                        "(?s)IO Error: Could not set lock on file (\".*?\"): Conflicting lock is held in (.*?\\(PID \\d+\\)).*",
                        "IO Error: the file $1 is locked by $2");
    }

    @Override
    public String schema(TableId table) {
        return quote(catalog) + "." + quote(table.domain());
    }

    @Override
    public String storedName(String name) {
        return name;
    }

    @Override
    public TableId folded(TableId table) {
        return new TableId(
                table.domain().toLowerCase(Locale.ROOT), table.table().toLowerCase(Locale.ROOT));
    }

    @Override
    public String differsAsStored(SqlType type, String left, String right) {
        String bytes = "encode(CAST(%s AS VARCHAR))";
        return differs(left, right)
                + (type.hasExactEquality() ? "" : " OR " + differs(bytes.formatted(left), bytes.formatted(right)));
    }

    @Override
    public boolean altersAfterDeleting() {
        return false;
    }

    @Override
    public boolean altersReferencedTables() {
        return false;
    }

    /** DuckDB has no CASE for an array of fixed size, but has one for a list that holds such an array. */
    @Override
    public String choose(SqlType type, Map<String, String> valuesByCondition, String otherwise) {
        if (!type.hasFixedList()) {
            return SqlFragments.caseOf(valuesByCondition, otherwise);
        }
        Map<String, String> lists = new LinkedHashMap<>(valuesByCondition);
        lists.replaceAll((condition, value) -> "[" + value + "]");
        return "(" + SqlFragments.caseOf(lists, "[" + otherwise + "]") + ")[1]";
    }

    @Override
    public Optional<Map<String, Object>> membersOf(Struct struct) throws SQLException {
        return Optional.of(((DuckDBStruct) struct).getMap());
    }

    /** When a streamed query fails after its first rows, the driver just ends them. Only the aborted transaction tells. */
    @Override
    public void requireQueryCompleted(SqlSession session) throws SQLException {
        try {
            session.execute("SELECT 1");
        } catch (SQLException aborted) {
            throw new SQLException("It stopped before its last row. Put EXPLAIN ANALYZE before it to see why", aborted);
        }
    }

    /** DuckDB can only copy a whole database. The session's lock keeps other processes out of the file meanwhile. */
    @Override
    public void eraseFreeSpace(SqlSession session, List<TableId> tables) throws SQLException, IOException {
        if (session.hasRows("duckdb_databases() WHERE database_name = ? AND encrypted", catalog)) {
            throw new SQLException("Autoload does not copy an encrypted database");
        }
        Path original = file.toRealPath();
        Location folder = Location.of(original.resolveSibling("." + original.getFileName() + ".autoload-copy"));
        folder.deleteTree();
        folder.createFolder(Permissions.OWNERS_FOLDER);
        Path copy = folder.resolve("copy.duckdb").localPath().orElseThrow();
        try {
            session.execute("CHECKPOINT");
            session.execute("ATTACH " + literal(copy.toString()) + " AS autoload_copy");
            session.execute("COPY FROM DATABASE " + quote(catalog) + " TO autoload_copy");
            session.execute("DETACH autoload_copy");
            Permissions.copy(original, copy);
            Location.of(copy).sync();
            Files.move(copy, original, StandardCopyOption.ATOMIC_MOVE);
            Location.of(original).parent().sync();
        } finally {
            folder.deleteTree();
        }
    }
}
