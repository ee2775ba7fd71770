package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Seeds;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * For every column type of a database and every scalar type of a spec: a value is stored exactly, or its row is rejected,
 * or the type is refused by name. {@code -Dseed} chooses other random values.
 */
abstract class ColumnTypesContract {
    @RegisterExtension
    final Seeds seeds = new Seeds();

    /**
     * A column type that has a check.
     *
     * @param example a text that it must store, so that rejecting everything does not pass
     * @param reading SQL that gives the value {@code %s} as text
     */
    record Checked(String type, ValueMeaning meaning, String example, String reading) {}

    /** How a value stands in a column: each is a format that takes the type, the attribute's keys, the JSON or the column. */
    record Nesting(String type, String attribute, String json, String reading) {
        static final Nesting NONE = new Nesting("%s", "%s", "%s", "%s");
        static final Nesting LIST = new Nesting("%s[]", "%s, array: true", "[%s]", "(%s)[1]");
    }

    private Path root;
    private DataDirectory data;
    private int tables;

    abstract Warehouse warehouse();

    /** Returns lines of a meaning, an example and the types that go with them, between bars. */
    abstract String checkedTypes() throws IOException;

    abstract String reading(String type, ValueMeaning meaning);

    abstract List<String> refusedTypes();

    /** Returns the names of the database's types, each as the start of one that is listed above. */
    abstract List<String> catalog() throws IOException;

    abstract List<Nesting> nestings();

    /** Returns the statements that create the named types. */
    List<String> setUp() {
        return List.of();
    }

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        root = folder;
        data = warehouse().open(root);
        sql("CREATE SCHEMA " + warehouse().schema(root, "shop"));
        for (String statement : setUp()) {
            sql(statement);
        }
    }

    final List<String> sql(String statement) throws IOException {
        return warehouse().query(root, statement);
    }

    private List<Checked> checked() throws IOException {
        List<Checked> types = new ArrayList<>();
        for (String line : checkedTypes().lines().toList()) {
            List<String> parts = List.of(line.split(" *\\| *", -1));
            ValueMeaning meaning = ValueMeaning.valueOf(parts.get(0));
            parts.subList(2, parts.size())
                    .forEach(type -> types.add(new Checked(type, meaning, parts.get(1), reading(type, meaning))));
        }
        return types;
    }

    @Test
    void everyTypeOfTheCatalogIsListed() throws IOException {
        List<String> listed = new ArrayList<>(refusedTypes());
        checked().forEach(column -> listed.add(column.type()));

        assertThat(catalog())
                .isNotEmpty()
                .filteredOn(name -> listed.stream().noneMatch(type -> type.matches("(?is)\\Q" + name + "\\E([( ].*)?")))
                .isEmpty();
    }

    @Test
    void aTypeWithoutACheckIsRefusedByNameUntilItsColumnIsIgnored() throws IOException {
        List<String> refused = refusedTypes();
        String table = createTable(refused, "%s");
        writeSpec(table, "APPEND", refused.size(), "type: string");
        data.drop("shop/" + table + "_1.jsonl", "{\"id\":1,\"c0\":\"1\"}\n");

        String message = data.run(1).err();
        for (int i = 0; i < refused.size(); i++) {
            assertThat(message).as(refused.get(i)).containsPattern("\\bc" + i + " is \\S");
        }
        writeSpec(table, "APPEND", refused.size(), "ignore: true");
        data.run();
        assertThat(sql("SELECT id FROM shop." + table)).containsExactly("1");
    }

    @Test
    void anAppendStoresEachValueExactlyOrRejectsItsRow() throws IOException, SQLException {
        loadAndCompare(false);
    }

    @Test
    void aMergeStoresEachValueExactlyOrRejectsItsRow() throws IOException, SQLException {
        loadAndCompare(true);
    }

    @Test
    void everyTypeButJsonServesAsAKeyAndCanBeReadBackForAnExpectation() throws IOException {
        List<Checked> columns = checked().stream()
                .filter(column -> column.meaning() != ValueMeaning.JSON)
                .toList();
        for (Nesting nesting : nestings()) {
            String table = createTable(columns.stream().map(Checked::type).toList(), nesting.type());
            String key = nesting.equals(Nesting.NONE) ? joined(columns.size(), i -> "c" + i, ", ") : "id";
            writeSpec(
                    table,
                    "UPSERT_BY_KEY, key: [" + key + "]",
                    columns.size(),
                    nesting.attribute().formatted("type: string"));
            data.edit(
                    DataDirectory.specPath("shop." + table),
                    "  attributes:",
                    "  expectations: [{expect: \"allowed_values('id', 1)\", failOnError: true}]\n  attributes:");
            String row = joined(
                    columns.size(),
                    i -> "\"c" + i + "\":"
                            + nesting.json()
                                    .formatted(new TextNode(columns.get(i).example())),
                    ",");
            data.drop("shop/" + table + "_1.jsonl", "{\"id\":1," + row + "}\n").run();
            data.drop("shop/" + table + "_2.jsonl", "{" + row + ",\"id\":1}\n").run();
            data.run("show", "shop." + table);

            assertThat(sql("SELECT id FROM shop." + table)).containsExactly("1");
        }
    }

    /** A table for each type of a spec, with a column for each type of the database. A row has one value. */
    private record Trial(String table, Nesting nesting, OddValues source, List<Checked> columns) {
        int rowCount() {
            return columns.size() * source.values().size();
        }

        int columnOf(int row) {
            return row % columns.size();
        }

        String valueOf(int row) {
            return source.values().get(row / columns.size());
        }

        String record(int row) {
            String json = source.meaning() == ValueMeaning.JSON ? valueOf(row) : new TextNode(valueOf(row)).toString();
            return "{\"id\":" + row + ",\"c" + columnOf(row) + "\":"
                    + nesting.json().formatted(json) + "}\n";
        }
    }

    private void loadAndCompare(boolean merges) throws IOException, SQLException {
        List<Checked> columns = checked();
        List<Trial> trials = new ArrayList<>();
        for (Nesting nesting : nestings()) {
            List<OddValues> sources = new ArrayList<>(OddValues.of(seeds.one(1)));
            if (nesting.equals(Nesting.NONE)) {
                sources.add(new OddValues(
                        "type: string, array: true",
                        ValueMeaning.JSON,
                        List.of("[]", "[\"é😀\",null]", "[\"" + "x".repeat(300) + "\"]")));
            }
            // A merge is slow, and converts as an append does, so texts alone go into its nested columns.
            for (OddValues source : merges && !nesting.equals(Nesting.NONE) ? sources.subList(0, 1) : sources) {
                String table = createTable(columns.stream().map(Checked::type).toList(), nesting.type());
                trials.add(deliver(new Trial(table, nesting, source, columns), merges));
            }
        }
        data.run();

        Set<String> rejected = new HashSet<>(warehouse().rows(root, "audit.rejected", "file_name, line"));
        List<String> faults = new ArrayList<>();
        for (Trial trial : trials) {
            faults.addAll(faultsOf(trial, rejected));
        }
        assertThat(faults).isEmpty();
    }

    private Trial deliver(Trial trial, boolean merges) throws IOException {
        String attribute = trial.nesting().attribute().formatted(trial.source().declaration());
        writeSpec(
                trial.table(),
                merges ? "UPSERT_BY_KEY, key: [id]" : "APPEND",
                trial.columns().size(),
                attribute);
        data.drop("shop/" + trial.table() + "_1.jsonl", joined(trial.rowCount(), trial::record, ""));
        if (merges) {
            // Some rows are updated and others inserted. A later file without the columns carries the values on.
            sql("INSERT INTO shop." + trial.table() + " (id) VALUES "
                    + joined(trial.rowCount() / 2, half -> "(" + (2 * half + half / 7 % 2) + ")", ","));
            data.drop(
                    "shop/" + trial.table() + "_2.jsonl",
                    joined(trial.rowCount() / 3, third -> "{\"id\":" + (3 * third + third / 5 % 3) + "}\n", ""));
        }
        return trial;
    }

    private List<String> faultsOf(Trial trial, Set<String> rejected) throws SQLException {
        Map<Integer, String> stored = storedValues(trial);
        List<String> faults = new ArrayList<>();
        for (int row = 0; row < trial.rowCount(); row++) {
            Checked column = trial.columns().get(trial.columnOf(row));
            String given = trial.valueOf(row);
            String found = stored.get(row);
            ValueMeaning source = trial.source().meaning();
            boolean isRight = rejected.contains(trial.table() + "_1.jsonl|" + (row + 1))
                    ? found == null && !(source == ValueMeaning.TEXT && given.equals(column.example()))
                    : found != null && column.meaning().isSame(source, given, found);
            if (!isRight) {
                faults.add("%s into %s: '%s' became '%s'%n"
                        .formatted(
                                trial.source().declaration(),
                                trial.nesting().type().formatted(column.type()),
                                given,
                                found));
            }
        }
        return faults;
    }

    private Map<Integer, String> storedValues(Trial trial) throws SQLException {
        String values = joined(
                trial.columns().size(),
                i -> trial.columns()
                        .get(i)
                        .reading()
                        .formatted(trial.nesting().reading().formatted("c" + i)),
                ", ");
        Map<Integer, String> stored = new HashMap<>();
        try (Connection connection = warehouse().connect(root);
                Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery(
                        "SELECT id, " + values + " FROM " + warehouse().schema(root, "shop") + "." + trial.table())) {
            while (rows.next()) {
                int row = rows.getInt(1);
                stored.put(row, rows.getString(trial.columnOf(row) + 2));
            }
        }
        return stored;
    }

    private String createTable(List<String> types, String nesting) throws IOException {
        String table = "t" + (char) ('a' + tables / 26) + (char) ('a' + tables % 26);
        tables++;
        sql("CREATE TABLE shop." + table + " (id BIGINT, "
                + joined(types.size(), i -> "c" + i + " " + nesting.formatted(types.get(i)), ", ") + ")");
        return table;
    }

    private void writeSpec(String table, String strategy, int columns, String attribute) throws IOException {
        data.spec(
                "shop." + table,
                "metadata: {emptyIsNull: false, writeStrategy: {type: " + strategy + "}}\n"
                        + "attributes:\n  - {name: id, type: long}\n"
                        + joined(columns, i -> "  - {name: c" + i + ", " + attribute + "}\n", ""));
    }

    private static String joined(int count, IntFunction<String> item, String separator) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
