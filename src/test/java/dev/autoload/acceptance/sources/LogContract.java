package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What the method LOG does with every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LogContract {
    static final String ALL = "tables: {'*': {method: LOG}}\n";

    private static final ObjectMapper JSON = new ObjectMapper();

    final SourceServer server;
    SourceServer.Database db;
    DataDirectory data;
    Path folder;

    LogContract(SourceServer server) {
        this.server = server;
    }

    @BeforeEach
    void createDatabase(@TempDir Path temporary) throws IOException, SQLException {
        folder = temporary;
        db = server.newDatabase(Files.createDirectory(folder.resolve("data")));
        data = db.data();
    }

    @AfterEach
    void dropSlot() throws IOException {
        db.source(ALL);
        data.run("extract", "shop", "--drop-slot");
    }

    @AfterAll
    void stopServer() throws IOException {
        server.close();
    }

    /** The log's present end, as {@code --start-position} takes it. */
    abstract String position() throws SQLException;

    /** Takes away the part of the log that has not been read. */
    abstract void loseLog() throws Exception;

    void createTable() throws IOException, SQLException {
        db.source(ALL)
                .sql("CREATE TABLE t (id int PRIMARY KEY, v varchar(20));\nINSERT INTO t VALUES (1, 'a'), (2, 'b')");
    }

    /** Extracts without loading, and gives each table's new events as their letters, such as {@code t:trr}. */
    List<String> land(String... options) throws IOException {
        List<String> before = data.files("incoming");
        data.run(Stream.concat(Stream.of("extract", "shop", "--no-load"), Stream.of(options))
                .toArray(String[]::new));
        Map<String, String> letters = new TreeMap<>();
        for (JsonNode event : events(before)) {
            letters.merge(event.at("/source/table").asText(), event.path("op").asText(), String::concat);
        }
        return letters.entrySet().stream()
                .map(table -> table.getKey() + ":" + table.getValue())
                .toList();
    }

    private List<JsonNode> events(List<String> passedOver) throws IOException {
        List<JsonNode> events = new ArrayList<>();
        for (String file : data.files("incoming")) {
            if (file.endsWith(".jsonl") && !passedOver.contains(file)) {
                for (String line : data.read("incoming/" + file).lines().toList()) {
                    JsonNode event = JSON.readTree(line);
                    events.add(event.has("payload") ? event.get("payload") : event);
                }
            }
        }
        return events;
    }

    void assertCopied(String table, String columns) throws IOException, SQLException {
        data.run();
        assertThat(data.rows("shop." + table, columns)).isEqualTo(db.sql("SELECT " + columns + " FROM " + table));
    }

    /** Each row goes through a snapshot and through the log, and must arrive as FULL gives it. */
    void assertTypesAgree(String columns, String... rows) throws IOException, SQLException {
        assertRetypedAgree("{}", columns, rows);
    }

    void assertRetypedAgree(String typeRules, String columns, String... rows) throws IOException, SQLException {
        db.source("tables: {'*': {unfitValues: NULL, types: " + typeRules + "}, t: {method: LOG}}")
                .sql("CREATE TABLE t (id int PRIMARY KEY, %1$s);\nCREATE TABLE f (id int PRIMARY KEY, %1$s)"
                        .formatted(columns));
        for (int first : new int[] {0, 100}) {
            for (int i = 0; i < rows.length; i++) {
                db.sql((db.isPostgres() ? "" : "SET sql_mode = '';\n")
                        + "INSERT INTO t VALUES (%1$s, %2$s);\nINSERT INTO f VALUES (%1$s, %2$s)"
                                .formatted(first + i, rows[i]));
            }
            assertThat(land())
                    .containsExactly("t:" + (first == 0 ? "t" + "r".repeat(rows.length) : "c".repeat(rows.length)));
        }
        data.run();
        List<String> types = data.table("shop.f").columns().stream()
                .filter(column -> !column.startsWith("_"))
                .toList();
        assertThat(data.table("shop.t").columns()).startsWith(types.toArray(String[]::new));
        String all = types.stream().map(column -> column.split(" ")[0]).collect(Collectors.joining(", "));
        List<String> full = data.rows("shop.f", all);
        assertThat(data.rows("shop.t", all))
                .hasSize(2 * rows.length)
                .zipSatisfy(
                        full,
                        (row, expected) -> assertThat(row.split("\\|", -1)).containsExactly(expected.split("\\|", -1)));
    }

    @Test
    void floatsThatARuleMakesTextAreSpeltAsByFull() throws IOException, SQLException {
        String[] rows = Stream.of(
                        "0", "0.1", "100", "-1.5e-7", "1234567", "1e15", "1e-20", "123456789012345678", "1e30")
                .map(number -> number + ", " + number)
                .toArray(String[]::new);
        assertRetypedAgree("{f: string, d: string}", "f float4, d double precision", rows);
    }

    @Test
    void aColumnThatComesBackAfterADropHasNoneOfItsOldValues() throws IOException, SQLException {
        createTable();
        land();
        db.sql("ALTER TABLE t DROP COLUMN v");
        land();
        db.sql("ALTER TABLE t ADD COLUMN v varchar(20)");
        land();
        assertCopied("t", "id, v");
    }

    @Test
    void keepsWhatWasWrittenWhileTheTableHadAnotherName() throws IOException, SQLException {
        createTable();
        land();
        db.sql("ALTER TABLE t RENAME TO aside;\nINSERT INTO aside VALUES (3, 'c');\nALTER TABLE aside RENAME TO t");
        land();
        assertCopied("t", "id, v");
    }

    @Test
    void equalsTheSourceAfterKills() throws Exception {
        db.source(ALL + "log: {eventsPerCommit: 150}");
        KilledExtracts.converge(db, folder.resolve("processes"), 3);
    }

    @Test
    void landsEachRowOnceUnderAWriterThatNeverPausesThoughKilledInSnapshotAndStream() throws Exception {
        String spec = ALL + "log: {eventsPerCommit: 500}\n";
        db.source(spec + "select: [early]")
                .sql("CREATE TABLE early (id int PRIMARY KEY);\nCREATE TABLE late (id int PRIMARY KEY)");
        AtomicBoolean isDone = new AtomicBoolean();
        FutureTask<Integer> writer = new FutureTask<>(() -> {
            int count = 0;
            try (Connection connection = db.connect();
                    Statement sql = connection.createStatement()) {
                connection.setAutoCommit(false);
                for (; !isDone.get(); count++) {
                    sql.execute("INSERT INTO early VALUES (" + count + ")");
                    sql.execute("INSERT INTO late VALUES (" + count + ")");
                    Thread.sleep(1);
                    connection.commit();
                }
            }
            return count;
        });
        new Thread(writer).start();
        try {
            land();
            db.source(spec);
            KilledExtracts.killIn("Replication", data, folder.resolve("processes"));
            KilledExtracts.killIn("LogFollower", data, folder.resolve("processes"));
            land();
        } finally {
            isDone.set(true);
        }
        List<Integer> ids = IntStream.range(0, writer.get()).boxed().toList();
        land();
        for (String table : List.of("early", "late")) {
            List<JsonNode> events = events(List.of()).stream()
                    .filter(event -> event.at("/source/table").asText().equals(table))
                    .toList();
            assertThat(events.stream().map(event -> event.path("op").asText()).collect(Collectors.joining()))
                    .matches(table.equals("late") ? "tr+c+" : "tr*c+");
            assertThat(events.stream()
                            .skip(1)
                            .map(event -> event.at("/after/id").asInt())
                            .sorted()
                            .toList())
                    .isEqualTo(ids);
        }
    }

    @Test
    void followsTruncatesKeyChangesAndSelection() throws IOException, SQLException {
        db.source(ALL + "select: ['*.*', '!*.secret']").sql("""
                CREATE TABLE t (id int PRIMARY KEY, v varchar(20) DEFAULT 'default', secret varchar(20));
                CREATE TABLE nothing (id int PRIMARY KEY, v varchar(20));
                INSERT INTO t VALUES (1, 'a', 'hush')""");
        assertThat(land()).containsExactly("nothing:t", "t:tr");
        assertThat(land()).isEmpty();
        db.sql("""
                TRUNCATE TABLE t;
                INSERT INTO t VALUES (2, 'b', 'hush'), (3, NULL, 'hush'), (4, 'd', 'hush');
                UPDATE t SET id = 5 WHERE id = 2;
                DELETE FROM t WHERE id = 4""");
        assertThat(land()).containsExactly("t:tcccud");
        assertThat(events(List.of()).toString()).doesNotContain("hush");
        assertCopied("t", "id, v");
        assertThat(data.table("shop.nothing").columns()).startsWith("id integer", "v string");

        db.source(ALL);
        assertThat(land()).containsExactly("t:trr");
        assertCopied("t", "id, v, secret");

        db.source(ALL + "select: ['*.*', '!*.secret']").sql("INSERT INTO t VALUES (6, 'f', 'hush')");
        data.run("extract", "shop");
        assertThat(data.rows("shop.t", "secret")).containsOnly("null");
    }

    @Test
    void followsAnAddedColumnAndTakesASnapshotWhenRowsChangeWithoutEvents() throws IOException, SQLException {
        createTable();
        land();
        db.sql("""
                INSERT INTO t VALUES (3, 'c');
                ALTER TABLE t ADD COLUMN plain int;
                CREATE INDEX by_v ON t (v);
                CREATE TABLE other_t (id int);
                DROP TABLE other_t;
                UPDATE t SET plain = 7 WHERE id = 1""");
        assertThat(land()).containsExactly("t:cu");
        db.sql("UPDATE t SET plain = 8 WHERE id = 2");
        assertThat(land()).containsExactly("t:u");
        assertCopied("t", "id, v, plain");

        db.sql("ALTER TABLE t ADD COLUMN filled int DEFAULT 5");
        assertThat(land()).containsExactly("t:trrr");
        db.sql("""
                CREATE TABLE copy (id int PRIMARY KEY, v varchar(20), plain int, filled int);
                INSERT INTO copy VALUES (8, 'x', 1, 1);
                DROP TABLE t;
                ALTER TABLE copy RENAME TO t;
                INSERT INTO t VALUES (9, 'y', 2, 2)""");
        assertThat(land()).containsExactly("t:trr");
        assertCopied("t", "id, v, plain, filled");
    }

    @Test
    void aLostLogIsAnErrorUntilAFullRefresh() throws Exception {
        createTable();
        land();
        db.sql("DELETE FROM t WHERE id = 1");
        loseLog();
        assertThat(data.run(2, "extract", "shop", "--no-load").err())
                .contains("changes may be missing", "`autoload extract shop --full-refresh`");
        assertThat(land("--full-refresh")).containsExactly("t:tr");
        data.run("state", "clear", "shop");
        db.sql("UPDATE t SET id = 3");
        assertThat(land()).containsExactly("t:tr");
        List<Long> runs = events(List.of()).stream()
                .map(event -> event.at("/position/0").asLong())
                .distinct()
                .toList();
        assertThat(runs).hasSize(3).isSorted();
        assertCopied("t", "id, v");
    }

    @Test
    void startsAtAGivenPosition() throws IOException, SQLException {
        createTable();
        assertThat(data.run(2, "extract", "shop", "--start-position", "soon").err())
                .contains("takes `now`, or");
        assertThat(land("--start-position", "now")).isEmpty();
        db.sql("INSERT INTO t VALUES (3, 'passed over')");
        String position = position();
        db.sql("INSERT INTO t VALUES (4, 'd')");
        assertThat(data.run(2, "extract", "shop", "--start-position", db.isPostgres() ? "0/1" : position + "1")
                        .err())
                .contains("Nothing was read");
        assertThat(land("--start-position", position)).containsExactly("t:c");
        data.run();
        assertThat(data.rows("shop.t", "id, v")).containsExactly("4|d");
    }

    @Test
    void aValueThatDoesNotFitLosesNothing() throws IOException, SQLException {
        String spec = "tables: {'*': {method: LOG, types: {v: int}}}";
        createTable();
        db.source(spec).sql("CREATE TABLE u (id int PRIMARY KEY, v varchar(20))");
        assertThat(data.run(2, "extract", "shop", "--no-load").err())
                .contains("The column 'v' of", "unfitValues: NULL");
        db.sql("DELETE FROM t;\nINSERT INTO u VALUES (1, '1'), (2, 'two')");
        assertThat(data.run(2, "extract", "shop", "--no-load").err())
                .contains("All LOG tables wait at this event", "--full-refresh --tables u`");
        db.source(spec.replace("LOG", "LOG, unfitValues: NULL"));
        assertThat(land()).containsExactly("u:cc");
    }

    @Test
    void takesOddNames() throws IOException, SQLException {
        UnaryOperator<String> quoted =
                name -> db.isPostgres() ? '"' + name.replace("\"", "\"\"") + '"' : '`' + name.replace("`", "``") + '`';
        String name = "Od.d, \"n`a'me\" (1)";
        db.source(ALL)
                .sql("CREATE TABLE %s (%s int PRIMARY KEY, %s int)"
                        .formatted(quoted.apply(name), quoted.apply("I d"), quoted.apply("a.\"b`,'é")));
        land();
        db.sql("INSERT INTO " + quoted.apply(name) + " VALUES (1, 2)");
        db.sql("TRUNCATE " + quoted.apply(name));
        assertThat(land()).containsExactly(name + ":ct");
        assertThat(events(List.of()).get(1).path("after"))
                .isEqualTo(JSON.createObjectNode().put("I d", 1).put("a.\"b`,'é", 2));
    }
}
