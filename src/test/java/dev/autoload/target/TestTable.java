package dev.autoload.target;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a target, written and read as text. Columns are written as {@code "id long, name string"}, and a row as
 * {@code "1|null"}. DuckDB reads the files that a scan returns, so no code of the product does.
 */
public final class TestTable {
    public static final String WRITER = "writer";
    public static final Instant FIRST_LOAD = Instant.parse("2024-01-01T00:00:00Z");

    private static @Nullable Connection reader;

    private final Target target;
    private final TableId id;
    private final Path workFolders;
    private long lastNumber;

    public TestTable(Target target, TableId id, Path workFolders) {
        this.target = target;
        this.id = id;
        this.workFolders = workFolders;
    }

    public TableId id() {
        return id;
    }

    /** Returns another table of the same domain. */
    public TestTable sibling(String name) {
        return new TestTable(target, new TableId(id.domain(), name), workFolders);
    }

    public static DataType.Struct schema(String columns) {
        return new DataType.Struct(Stream.of(columns.split(", ", -1))
                .map(column -> column.split(" ", 2))
                .map(words -> new Field(words[0], typeOf(words[1])))
                .toList());
    }

    /** A value of {@code strings} is written as {@code a;b}, and a {@code box} as the text of its one member. */
    private static DataType typeOf(String name) {
        return switch (name) {
            case "decimal" -> new DataType.Decimal(22, 2);
            case "strings" -> new DataType.ListOf(Scalar.STRING);
            case "box" -> schema("label string");
            default -> Scalar.valueOf(name.toUpperCase(Locale.ROOT));
        };
    }

    /** Starts the next change, after which the table is to have these columns. */
    public Change change(String columns) {
        lastNumber++;
        return new Change(schema(columns), lastNumber);
    }

    public long append(String columns, String... rows) throws IOException {
        return change(columns).file(rows).commit();
    }

    public Optional<StoredTable> describe() throws IOException {
        return target.describe(id, WRITER);
    }

    /** Returns the sorted rows, with all their columns. */
    public List<String> rows() throws IOException {
        return scan(Projection.ALL, Filter.ALL);
    }

    public List<String> scan(Projection columns, Filter filter) throws IOException {
        return rowsOf(target.scan(id, columns, filter));
    }

    public Location newFolder() throws IOException {
        return Location.of(
                Files.createDirectories(workFolders.resolve(UUID.randomUUID().toString())));
    }

    public ParquetFiles write(DataType.Struct schema, List<String> partitionColumns, List<String> rows)
            throws IOException {
        try (PartWriter writer = new PartWriter(schema, partitionColumns, newFolder())) {
            for (String row : rows) {
                List<@Nullable Object> values = new ArrayList<>();
                for (String text : row.split("\\|", -1)) {
                    values.add(
                            text.equals("null")
                                    ? null
                                    : parse(schema.fields().get(values.size()).type(), text));
                }
                writer.writeRow(values);
            }
            return new ParquetFiles(schema, writer.finish());
        }
    }

    private static Object parse(DataType type, String text) {
        if (type instanceof DataType.ListOf || type instanceof DataType.Struct) {
            return Stream.of(text.split(";", -1))
                    .map(element -> element.equals("null") ? null : element)
                    .toList();
        }
        if (!(type instanceof Scalar scalar)) {
            return new BigDecimal(text);
        }
        return switch (scalar) {
            case BYTE, SHORT, INT, LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case BOOLEAN -> Boolean.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> Instant.parse(text);
            case BINARY -> HexFormat.of().parseHex(text);
            case STRING -> text;
        };
    }

    public static synchronized List<String> rowsOf(StoredFiles files) throws IOException {
        List<String> rows = new ArrayList<>();
        try {
            if (reader == null) {
                reader = DriverManager.getConnection("jdbc:duckdb:");
            }
            for (StoredFiles.File file : files.files()) {
                String path = file.location().localPath().orElseThrow().toString();
                try (Statement sql = reader.createStatement();
                        ResultSet found =
                                sql.executeQuery("FROM read_parquet('" + path + "', hive_partitioning = false)")) {
                    while (found.next()) {
                        Map<String, @Nullable String> values = new HashMap<>(file.partitionValues());
                        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                            values.put(found.getMetaData().getColumnLabel(i), textOf(found, i));
                        }
                        rows.add(files.schema().fields().stream()
                                .map(field -> String.valueOf(values.get(field.name())))
                                .collect(Collectors.joining("|")));
                    }
                }
            }
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
        rows.sort(null);
        return rows;
    }

    private static String textOf(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Blob bytes) {
            return HexFormat.of().formatHex(bytes.getBytes(1, (int) bytes.length()));
        }
        return String.valueOf(value instanceof OffsetDateTime time ? time.toInstant() : value);
    }

    /** Builds a {@link TableChange}. The files of its batch count as loaded a day apart, from {@link #FIRST_LOAD}. */
    public final class Change {
        private final DataType.Struct schema;
        private long number;
        private final List<List<String>> files = new ArrayList<>();
        private final Map<String, List<Integer>> absent = new LinkedHashMap<>();
        private String writer = WRITER;
        private Removal removal = Removal.NONE;
        private WriteStrategy.@Nullable Type strategy;
        private List<String> key = List.of();
        private List<String> partitionColumns = List.of();
        private List<Attribute> attributes = List.of();
        private @Nullable String comment;
        private List<String> presql = List.of();
        private List<String> postsql = List.of();
        private List<String> primaryKey = List.of();
        private List<Change> children = List.of();

        private Change(DataType.Struct schema, long number) {
            this.schema = schema;
            this.number = number;
        }

        /** Adds a file to the batch. In a merge, a row that starts with a minus sign deletes its key. */
        public Change file(String... rows) {
            files.add(List.of(rows));
            return this;
        }

        /** Says that the last file lacks this column. Its rows have a null there. */
        public Change lacking(String column) {
            absent.computeIfAbsent(column, unused -> new ArrayList<>()).add(files.size() - 1);
            return this;
        }

        /** The timestamp is the column {@code seen}, and versions last from {@code since} to {@code until}. */
        public Change merging(WriteStrategy.Type type, String... keyColumns) {
            strategy = type;
            key = List.of(keyColumns);
            return this;
        }

        public Change keyedBy(String... primaryKeyColumns) {
            primaryKey = List.of(primaryKeyColumns);
            return this;
        }

        /** Adds the changes of child tables, which get this one's number. */
        public Change with(Change... ofChildren) {
            children = List.of(ofChildren);
            children.forEach(child -> child.number = number);
            return this;
        }

        public Change removing(Removal rows) {
            removal = rows;
            return this;
        }

        public Change by(String otherWriter) {
            writer = otherWriter;
            return this;
        }

        public Change partitionedBy(String column) {
            partitionColumns = List.of(column);
            return this;
        }

        public Change describedBy(String tableComment, List<Attribute> specAttributes) {
            comment = tableComment;
            attributes = specAttributes;
            return this;
        }

        public Change presql(String... statements) {
            presql = List.of(statements);
            return this;
        }

        public Change postsql(String... statements) {
            postsql = List.of(statements);
            return this;
        }

        public TableChange build() throws IOException {
            TableDefinition definition = new TableDefinition(
                    schema, partitionColumns, attributes, comment, List.of(), ZoneOffset.UTC, primaryKey);
            List<TableChange> built = new ArrayList<>();
            for (Change child : children) {
                built.add(child.build());
            }
            if (strategy == null) {
                ParquetFiles rows = write(
                        schema,
                        partitionColumns,
                        files.stream().flatMap(List::stream).toList());
                return new TableChange(
                        id, writer, number, definition, removal, rows, null, presql, postsql, newFolder(), built);
            }
            List<Instant> loadTimes = IntStream.range(0, files.size())
                    .mapToObj(file -> FIRST_LOAD.plus(Duration.ofDays(file)))
                    .toList();
            Merge merge = strategy == WriteStrategy.Type.SYNC
                    ? Merge.mirroring(key, List.of(Lineage.FILE, Lineage.BATCH_ID))
                    : new Merge(MergeRule.of(strategy), key, "seen", "since", "until", loadTimes, absent, List.of());
            return new TableChange(
                    id,
                    writer,
                    number,
                    definition,
                    removal,
                    batchFor(merge),
                    merge,
                    presql,
                    postsql,
                    newFolder(),
                    built);
        }

        private ParquetFiles batchFor(Merge merge) throws IOException {
            boolean hasDeletes = files.stream().flatMap(List::stream).anyMatch(row -> row.startsWith("-"));
            List<Field> fields = new ArrayList<>(schema.fields());
            fields.addAll(merge.isOrdered() ? Lineage.ORDER : List.of());
            fields.addAll(hasDeletes ? List.of(EventColumns.DELETES) : List.of());
            List<String> rows = new ArrayList<>();
            for (int file = 0; file < files.size(); file++) {
                for (String row : files.get(file)) {
                    String order = merge.isOrdered() ? "|" + file + "|" + rows.size() + "|0" : "";
                    String mark = row.startsWith("-") ? "|true" : "|null";
                    rows.add(row.replaceFirst("^-", "") + order + (hasDeletes ? mark : ""));
                }
            }
            return write(new DataType.Struct(fields), List.of(), rows);
        }

        /** Returns by how many rows the table grew. */
        public long commit() throws IOException {
            return target.commit(build()).growthOrThrow();
        }
    }
}
