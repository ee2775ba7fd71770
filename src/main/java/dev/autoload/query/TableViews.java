package dev.autoload.query;

import static dev.autoload.type.DuckDbSyntax.nameOf;
import static dev.autoload.type.DuckDbSyntax.quote;
import static java.util.stream.Collectors.joining;

import dev.autoload.io.Location;
import dev.autoload.spark.ComputedTable;
import dev.autoload.spec.TableId;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the views that stand for one query's tables in DuckDB, and the files that they read. Each table is opened once,
 * so the query sees it as of one moment.
 */
final class TableViews {
    /** DuckDB has schemas or catalogs of its own by these names. */
    private static final Set<String> RESERVED_DOMAINS =
            Set.of("information_schema", "pg_catalog", "memory", "system", "temp");

    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[\\\\]");

    private final QueryCatalog catalog;
    private final Location scratch;
    private final Map<TableId, String> queryOfTable = new HashMap<>();
    private final Map<String, TableId> tableOfView = new HashMap<>();
    private final List<Path> files = new ArrayList<>();
    private final List<String> statements = new ArrayList<>();

    /** @param scratch takes links and computed rows, and must outlast the query */
    TableViews(QueryCatalog catalog, Location scratch) {
        this.catalog = catalog;
        this.scratch = scratch;
    }

    List<Path> files() {
        return files;
    }

    List<String> statements() {
        return statements;
    }

    /**
     * Adds a view for a table as the query spells it. Returns what the query must put before the domain to reach the view.
     * That is empty unless DuckDB reserves the domain, or takes the name for that of another table, since it ignores case.
     */
    String add(TableId name) throws IOException {
        TableId table = catalog.resolve(name);
        String prefix = RESERVED_DOMAINS.contains(name.domain().toLowerCase(Locale.ROOT)) ? "_" : "";
        while (!table.equals(tableOfView.getOrDefault(foldedName(prefix, name), table))) {
            prefix += "_";
        }
        tableOfView.put(foldedName(prefix, name), table);
        String schema = quote(prefix + name.domain());
        statements.add("CREATE SCHEMA IF NOT EXISTS " + schema);
        statements.add("CREATE VIEW IF NOT EXISTS " + schema + "." + quote(name.table()) + " AS " + queryOf(table));
        return prefix;
    }

    private static String foldedName(String prefix, TableId name) {
        return (prefix + name).toLowerCase(Locale.ROOT);
    }

    private String queryOf(TableId table) throws IOException {
        String query = queryOfTable.get(table);
        if (query == null) {
            Optional<ComputedTable> computed = catalog.computed(table);
            query = computed.isPresent() ? readComputed(computed.get()) : readStored(table, catalog.scan(table));
            queryOfTable.put(table, query);
        }
        return query;
    }

    private String readComputed(ComputedTable table) throws IOException {
        Location file = scratch.resolve(files.size() + ".jsonl");
        try (OutputStream out = new BufferedOutputStream(file.create())) {
            table.rows().writeTo(out);
        }
        String columns = table.schema().fields().stream()
                .map(field -> Literals.text(field.name()) + ": " + Literals.text(nameOf(field.type())))
                .collect(joining(", "));
        return "FROM read_json(%s, format = 'newline_delimited', hive_partitioning = false, columns = {%s})"
                .formatted(Literals.text(allow(table.id(), file)), columns);
    }

    /**
     * The files are read with the table's schema, so a column or member that a file lacks is null. Columns are numbered
     * while they are read, so that none of them can hide DuckDB's {@code file_index}.
     */
    private String readStored(TableId table, StoredFiles stored) throws IOException {
        List<Field> fields = stored.schema().fields();
        if (stored.files().isEmpty()) {
            return fields.stream()
                    .map(field -> "NULL::" + nameOf(field.type()) + " AS " + quote(field.name()))
                    .collect(joining(", ", "SELECT ", " WHERE false"));
        }
        List<String> paths = new ArrayList<>();
        for (Location file : stored.locations()) {
            paths.add(allow(table, file));
        }
        List<String> schema = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (Field field : fields) {
            String numbered = "c" + schema.size();
            schema.add("%s: {name: '%s', type: %s, default_value: NULL}"
                    .formatted(Literals.text(field.name()), numbered, Literals.text(nameOf(field.type()))));
            boolean isPartition = stored.partitionColumns().stream().anyMatch(field.name()::equalsIgnoreCase);
            columns.add((isPartition ? partitionValue(field, stored) : numbered) + " AS " + quote(field.name()));
        }
        return "SELECT %s FROM read_parquet(%s, hive_partitioning = false, schema = MAP {%s})"
                .formatted(String.join(", ", columns), Literals.list(paths), String.join(", ", schema));
    }

    /** Returns the expression that picks, from the values that the log lists, that of the file being read. */
    private static String partitionValue(Field column, StoredFiles stored) {
        List<@Nullable String> values = new ArrayList<>();
        for (StoredFiles.File file : stored.files()) {
            // By the Delta protocol, an empty partition value is null.
            String value = file.partitionValues().get(column.name());
            values.add("".equals(value) ? null : value);
        }
        String texts = Literals.list(values) + "::VARCHAR[]";
        String typed = column.type() == DataType.Scalar.BINARY
                ? "list_transform(" + texts + ", lambda text: encode(text))"
                : texts + "::" + nameOf(column.type()) + "[]";
        return "(" + typed + ")[file_index::BIGINT + 1]";
    }

    /** Lets DuckDB open the file, and returns the path to give it. */
    private String allow(TableId table, Location file) throws IOException {
        Path path = file.localPath().orElseThrow(() -> QueryErrors.notLocal(table));
        if (!Files.exists(path)) {
            // DuckDB would look for a folder of that name, and report that it may not.
            throw new NoSuchFileException(path.toString());
        }
        files.add(path);
        // DuckDB would take such a path for a pattern, and its escapes do not pass the check of allowed paths.
        if (GLOB_CHARACTER.matcher(path.toString()).find()) {
            Path link = scratch.resolve("link-" + files.size()).localPath().orElseThrow();
            return Files.createSymbolicLink(link, path.toAbsolutePath()).toString();
        }
        return path.toString();
    }
}
