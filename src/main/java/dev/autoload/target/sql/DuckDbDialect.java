package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.parquet.Part;
import dev.autoload.spec.TableId;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;

final class DuckDbDialect extends SqlDialect {
    static final String URL_PREFIX = "jdbc:duckdb:";

    private static final String NAMED =
            " WHERE database_name = ? AND lower(schema_name) = lower(?) AND lower(table_name) = lower(?)";

    private final Path file;
    /** Named after the file. Without it, a schema of the same name would be ambiguous. */
    private volatile String catalog = "";

    DuckDbDialect(Path file) {
        this.file = file;
    }

    @Override
    Optional<Path> file() {
        return Optional.of(file);
    }

    @Override
    List<String> mappingKeys() {
        return List.of("duckdb");
    }

    @Override
    Connection connect(String url, Properties options, Access access) throws SQLException, IOException {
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
        Session session = new Session(connection, this);
        session.execute("SET TimeZone = 'UTC'");
        catalog = session.query("SELECT current_database()").get(0).get(0);
        return connection;
    }

    @Override
    String nativeType(DataType type) {
        if (type instanceof DataType.Struct struct) {
            return struct.fields().stream()
                    .map(field -> quote(field.name()) + " " + nativeType(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        }
        if (!(type instanceof Scalar scalar)) {
            return type instanceof DataType.ListOf list
                    ? nativeType(list.element()) + "[]"
                    : type.toString().toUpperCase(Locale.ROOT);
        }
        return switch (scalar) {
            case STRING -> "VARCHAR";
            case BYTE -> "TINYINT";
            case SHORT -> "SMALLINT";
            case LONG -> "BIGINT";
            case TIMESTAMP -> "TIMESTAMPTZ";
            case BINARY -> "BLOB";
            case BOOLEAN, INT, FLOAT, DOUBLE, DATE -> type.toString().toUpperCase(Locale.ROOT);
        };
    }

    @Override
    SqlType parse(String type) {
        return DuckDbTypes.parse(type);
    }

    @Override
    SqlType lookUp(Session session, String type) throws SQLException {
        String query = "SELECT column_type FROM (DESCRIBE SELECT CAST(NULL AS " + type + "))";
        return parse(session.query(query).get(0).get(0)).spelt(type);
    }

    @Override
    Optional<CatalogTable> find(Session session, TableId table) throws SQLException {
        Object[] name = {catalog, table.domain(), table.table()};
        for (List<String> found : session.query("SELECT comment FROM duckdb_tables()" + NAMED, name)) {
            List<CatalogTable.Column> columns =
                    session.query("SELECT column_name, column_type FROM (DESCRIBE " + table(table) + ")").stream()
                            .map(row -> new CatalogTable.Column(row.get(0), parse(row.get(1)), false))
                            .toList();
            return Optional.of(new CatalogTable(stampIn(found.get(0)), found.get(0), columns));
        }
        return Optional.empty();
    }

    /** Its keys stay within a schema, and have no actions. */
    @Override
    List<List<String>> foreignKeysTo(Session session, TableId table) throws SQLException {
        return session.query("""
                SELECT table_oid || ' ' || constraint_index, schema_name, table_name, unnest(constraint_column_names),
                  unnest(referenced_column_names), '', ''
                FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY' AND database_name = ?
                  AND lower(schema_name) = lower(?) AND lower(referenced_table) = lower(?)
                """, catalog, table.domain(), table.table());
    }

    @Override
    List<List<String>> uniqueKeys(Session session, TableId table) throws SQLException {
        return session.query(
                "SELECT constraint_index, unnest(constraint_column_names) FROM (FROM duckdb_constraints()" + NAMED
                        + " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE') ORDER BY constraint_type)",
                catalog,
                table.domain(),
                table.table());
    }

    /** Those with an index, and those that hold a list. */
    @Override
    Set<String> updatedByReinserting(Session session, TableId table) throws SQLException {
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

    /** The file has one session at a time. */
    @Override
    void lock(Session session, TableId table) {}

    @Override
    long load(Session session, Load load) throws SQLException, IOException {
        List<String> files = new ArrayList<>();
        Location copies =
                load.columns().stream().allMatch(DuckDbParts::isCastExactly) ? null : Scratch.newFolder("parts");
        try {
            Load exact = copies == null ? load : DuckDbParts.converted(load, copies);
            for (Part part : exact.parts().files()) {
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
                    .formatted(load.table(), load.columnNames(), values, String.join(", ", files)));
        } finally {
            if (copies != null) {
                copies.deleteTree();
            }
        }
    }

    @Override
    boolean export(Session session, String query, Path target) throws SQLException {
        session.execute("COPY (" + query + ") TO " + literal(target.toString()) + " (FORMAT parquet)");
        return true;
    }

    /** The driver gives no SQL state, but each message starts with its kind. */
    @Override
    Fault faultOf(SQLException failure) {
        String message = messageOf(failure);
        if (message.matches("(?s).*(Constraint|Conversion|Out of Range) Error.*|.*constraint violation.*")) {
            return Fault.ROWS;
        }
        return message.matches("(?s)(IO|Out of Memory) Error.*") ? Fault.PASSING : Fault.LASTING;
    }

    @Override
    String messageOf(SQLException failure) {
        return super.messageOf(failure)
                .replaceFirst("(?s)^.*pending query result\\s*Error: ", "")
                .replaceFirst("(?s)\\s*LINE \\d+:.*", "")
                .replaceFirst(
                        "(?s)IO Error: Could not set lock on file (\".*?\"): Conflicting lock is held in (.*?\\(PID \\d+\\)).*",
                        "IO Error: the file $1 is locked by $2");
    }

    @Override
    String schema(TableId table) {
        return quote(catalog) + "." + quote(table.domain());
    }

    @Override
    String storedName(String name) {
        return name;
    }

    @Override
    boolean altersAfterDeleting() {
        return false;
    }
}
