package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Ports;
import dev.autoload.support.Server;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What FULL and KEY do with every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SourceContract {
    private static final String KEYED = "tables: {t: {method: KEY, cursor: [rev]}}";

    private final SourceServer server;
    SourceServer.Database db;
    DataDirectory data;
    private Path scratch;

    SourceContract(SourceServer server) {
        this.server = server;
    }

    @BeforeEach
    void createDatabase(@TempDir Path folder) throws IOException, SQLException {
        scratch = folder.resolve("processes");
        db = server.newDatabase(Files.createDirectory(folder.resolve("data")));
        data = db.data();
    }

    @AfterAll
    void stopServer() throws IOException {
        server.close();
    }

    /** Makes a user who may read the table {@code t} and no more. */
    abstract String grantToReader();

    /** Lands without loading, and gives the strategy and row count for each table. */
    List<String> land(String... options) throws IOException {
        String[] command = Stream.concat(
                        Stream.of("extract", "shop", "--no-load", "--format", "json"), Stream.of(options))
                .toArray(String[]::new);
        return new ObjectMapper()
                .readTree(data.run(command).out())
                .path("landed")
                .valueStream()
                .map(table -> table.path("table").asText() + " "
                        + table.path("strategy").asText() + " " + table.path("rows"))
                .toList();
    }

    void assertCopied(String columns) throws IOException, SQLException {
        data.run();
        assertThat(data.rows("shop.t", columns)).isEqualTo(db.sql("SELECT " + columns + " FROM t"));
    }

    private void createKeyed(String source) throws IOException, SQLException {
        db.source(source).sql("""
                CREATE TABLE t (id int PRIMARY KEY, v varchar(20), rev int);
                INSERT INTO t VALUES (1, 'a', 10), (2, 'b', 20), (3, 'c', 20), (4, 'd', NULL)""");
        assertThat(land()).containsExactly("shop.t OVERWRITE 4");
    }

    @Test
    void fullEqualsTheSourceAfterKills() throws Exception {
        db.source("""
                minRowsPerJob: 50
                fetchSize: 40
                tables:
                  line: {splitKey: seq, split: MODULO}
                """);
        KilledExtracts.converge(db, scratch, 1);
    }

    @Test
    void keyEqualsTheSourceAfterKillsAndAfterARebuild() throws Exception {
        db.source("""
                minRowsPerJob: 50
                tables:
                  "*": {method: KEY, cursor: [rev]}
                  line: {splitKey: seq}
                """);
        KilledExtracts.converge(db, scratch, 2);
        data.run("rebuild", "shop.item");
        KilledExtracts.assertEqual(db);
    }

    @Test
    void jobsMissNoNullOrNegativeKey() throws IOException, SQLException {
        String rows = IntStream.range(0, 200)
                .mapToObj(i -> i % 9 == 0
                        ? "(" + i + ", NULL, NULL, NULL)"
                        : "(%s, %s, %s.5, '2020-01-%s')"
                                .formatted(i, (i - 100) * 92_233_720_368_547_757L, i - 150, 10 + i % 20))
                .collect(Collectors.joining(", "));
        db.sql("CREATE TABLE t (id int, n bigint, d decimal(6,1), day date);\nINSERT INTO t VALUES " + rows);
        for (String split : List.of("n", "n, split: MODULO", "d", "day")) {
            db.source("tables: {t: {minRowsPerJob: 10, maxJobs: 7, threads: 3, splitKey: " + split + "}}");
            assertThat(land()).containsExactly("shop.t OVERWRITE 200");
            assertCopied("id, n, d, day");
        }
        db.sql("DELETE FROM t");
        assertThat(land()).containsExactly("shop.t OVERWRITE 0");
        assertCopied("id");
    }

    @Test
    void keyLandsOnlyWhatChangedAlsoOnTheBoundaryAndWithoutACursor() throws IOException, SQLException {
        createKeyed(KEYED);
        assertThat(land()).isEmpty();
        db.sql("""
                INSERT INTO t VALUES (5, 'e', 20), (6, 'f', NULL);
                UPDATE t SET v = 'again' WHERE id IN (2, 4)""");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 4");
        assertThat(land()).isEmpty();
        db.sql("DELETE FROM t WHERE id = 3");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 1");
        db.sql("INSERT INTO t VALUES (3, 'c', 20)");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 1");
        assertCopied("id, v, rev");
        assertThat(data.table("shop.t").columns()).noneMatch(column -> column.contains("deleted"));
        assertThat(data.run(
                                "sql",
                                "--format",
                                "csv",
                                "select source_type, source_partition_id, cursor_offset from information_schema.pipelines_cursors")
                        .out()
                        .lines())
                .containsExactly(
                        "source_type,source_partition_id,cursor_offset",
                        "JDBC,shop/" + (db.isPostgres() ? "public" : db.name()) + ".t,\"{\"\"rev\"\":\"\"20\"\"}\"");
    }

    @Test
    void deletesWaitForTheirIntervalAndIncludeRowsThatCameAndWent() throws IOException, SQLException {
        createKeyed("tables: {t: {method: KEY, cursor: [rev], deleteInterval: 1 day}}");
        for (int id = 10; id < 46; id++) {
            db.sql("INSERT INTO t VALUES (" + id + ", 'brief', " + (20 + id) + ")");
            assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 1");
        }
        db.sql("DELETE FROM t WHERE id = 1 OR id BETWEEN 10 AND 44");
        assertThat(land()).isEmpty();
        db.source(KEYED);
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 36");
        assertThat(data.files("datasets/.autoload/sources/shop/default/kept")).hasSize(2);
        assertCopied("id, v, rev");
    }

    @Test
    void lookbackCatchesALateCommitAndAFutureTimeHidesNothing() throws IOException, SQLException {
        db.source("tables: {t: {method: KEY, cursor: [made, changed], lookback: 10 minutes, detectDeletes: false}}")
                .sql("""
                CREATE TABLE t (id int PRIMARY KEY, v int, made %1$s, changed %1$s);
                INSERT INTO t VALUES (1, 0, '2024-01-01 00:00:00', NULL), (2, 0, '2024-01-02 00:00:00', '2024-03-01 12:00:00'),
                  (3, 0, '2024-01-01 00:00:00', '2999-01-01 00:00:00'), (4, 0, '2023-01-01 00:00:00', NULL)""".formatted(db.isPostgres() ? "timestamptz" : "datetime(6)"));
        try (Connection late = db.connect();
                Statement sql = late.createStatement()) {
            late.setAutoCommit(false);
            sql.execute("UPDATE t SET v = 1, changed = '2024-03-01 11:51:00' WHERE id = 1");
            assertThat(land()).containsExactly("shop.t OVERWRITE 4");
            late.commit();
        }
        db.sql("INSERT INTO t VALUES (5, 0, '2024-01-03 00:00:00', NULL)");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 2");
        assertThat(land()).isEmpty();
        assertCopied("id, v");
    }

    @Test
    void anUpdateThatCommitsLateIsSeenByDefault() throws IOException, SQLException {
        db.source("tables: {t: {method: KEY, cursor: [changed]}}")
                .sql("""
                CREATE TABLE t (id int PRIMARY KEY, v int, changed %s);
                INSERT INTO t VALUES (1, 0, '2024-01-01 00:00:00'), (2, 0, '2024-03-01 12:00:00'), (3, 0, '2024-03-01 11:30:00')""".formatted(db.isPostgres() ? "timestamp" : "datetime"));
        land();
        db.sql("UPDATE t SET v = 1, changed = '2024-03-01 11:01:00' WHERE id = 1");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 1");
        assertCopied("id, v");

        String cursor = "{\"tables\": {\"%s.t\": {\"cursor\": {\"changed\": \"2024-03-01 11:45:00\"}}}}";
        data.run("state", "merge", "shop", cursor.formatted(db.isPostgres() ? "public" : db.name()));
        assertThat(land()).as("only the rows since a cursor that was set").containsExactly("shop.t UPSERT_BY_KEY 1");
        assertThat(land()).isEmpty();
    }

    @Test
    void comparingKeysFetchesRowsThatTheCursorMissed() throws IOException, SQLException {
        db.source("tables: {t: {method: KEY, cursor: [rev], key: [code, day, n]}}")
                .sql("""
                CREATE TABLE t (code varchar(300), day date, n decimal(30,2), rev int);
                INSERT INTO t VALUES ('a', '2024-01-01', 1, 5)""");
        land();
        db.sql(
                "INSERT INTO t VALUES (CONCAT('it''s é?', REPEAT('x', 260)), '2024-02-29', 1234567890123456789012.25, 1), ('', '2024-01-01', -3, 1)");
        assertThat(data.run("extract", "shop").err()).contains("2 new rows that the cursor missed");
        assertCopied("code, day, n");
        db.sql("INSERT INTO t VALUES ('a', '2024-01-01', 1, 6)");
        assertThat(data.run(2, "extract", "shop").err()).contains("several rows share one");
        db.sql("UPDATE t SET day = NULL WHERE rev = 6");
        assertThat(data.run(2, "extract", "shop").err()).contains("'day' is null");
        assertThat(data.run("state", "get", "shop").out()).contains("\"rev\" : \"5\"");
        assertThat(data.files("incoming")).isEmpty();
    }

    @Test
    void aChangedMethodCursorOrSelectionStartsOver() throws IOException, SQLException {
        createKeyed("select: ['*.*', '!t.v']\n" + KEYED);
        for (String changed : List.of(KEYED, "tables: {t: {method: KEY, cursor: [id]}}", "", KEYED)) {
            db.source(changed);
            assertThat(land()).as(changed).containsExactly("shop.t OVERWRITE 4");
        }
        assertThat(land()).isEmpty();
        db.sql("ALTER TABLE t ADD w int DEFAULT 7");
        assertThat(land()).containsExactly("shop.t OVERWRITE 4");
        assertThat(land("--full-refresh")).containsExactly("shop.t OVERWRITE 4");
        data.run("state", "clear", "shop");
        assertThat(land()).containsExactly("shop.t OVERWRITE 4");
        data.run(
                "state",
                "merge",
                "shop",
                "{\"tables\": {\"%s.t\": {\"cursor\": {\"rev\": 0}}}}"
                        .formatted(db.isPostgres() ? "public" : db.name()));
        assertThat(land()).as("a cursor that is set back").containsExactly("shop.t UPSERT_BY_KEY 4");
        assertCopied("id, v, w");
    }

    @Test
    void aTableThatFailsHoldsBackNoOther() throws IOException, SQLException {
        db.source("""
                select: [t, secret, gone, "Same*", "same*", loose]
                tables: {loose: {method: KEY, cursor: [id]}}
                """).sql("""
                CREATE TABLE t (id int);
                INSERT INTO t VALUES (1);
                CREATE TABLE secret (id int);
                CREATE TABLE loose (id int);
                CREATE TABLE same_name (id int);
                CREATE TABLE %s (id int);
                %s""".formatted(db.isPostgres() ? "\"SameName\"" : "SameName", grantToReader()));
        assertThat(data.run(2, "extract", "shop", "--no-load").err())
                .contains("has no table 'gone'", "would land in one table, same_name", "loose has no primary key");
        db.source("select: [t, secret]");
        data.with("SL_CONNECTION_SHOP_DB_USER", "reader").with("SL_CONNECTION_SHOP_DB_PASSWORD", "r3ad-only");
        assertThat(data.run(2, "extract", "shop").err().lines())
                .singleElement()
                .asString()
                .contains("secret", "Grant SELECT");
        assertThat(data.rows("shop.t", "id")).containsExactly("1");
        assertThat(data.run(1, "status", "--check").out()).contains("shop.secret", "Grant SELECT");
        assertThat(data.run("errors", "shop.secret").out()).contains("SOURCE_NOT_READY");
        db.source("select: [t]");
        data.run("extract", "shop");
        data.run("status", "--check");
    }

    @Test
    void anUnreachableSourceGetsOneErrorWithNoSecret() throws IOException, SQLException {
        createKeyed(KEYED);
        String state = data.run("state", "get", "shop").out();
        data.with("SL_CONNECTION_SHOP_DB_URL", server.server().url(Ports.reserve()) + "?password=" + Server.PASSWORD);
        DataDirectory.Result failed = data.run(1, "extract", "shop", "--verbose");
        assertThat(failed.err().lines())
                .singleElement()
                .asString()
                .contains("Cannot open the connection 'shop_db' of the source shop");
        assertThat(data.rows("shop.t", "id")).as("what was landed before").hasSize(4);
        assertThat(data.run("state", "get", "shop").out()).isEqualTo(state);
        assertThat(data.run(2, "validate").out()).contains("Cannot open the connection 'shop_db'");
        assertThat(data.run("sql", "select error_kind, error_code from information_schema.pipelines_errors")
                        .out())
                .contains("Extract", "CONNECTION_FAILED");
        assertThat(data.run("config", "shop").all() + failed.all()).doesNotContain(Server.PASSWORD);
        for (String file : data.files("datasets")) {
            assertThat(Files.readString(data.root().resolve("datasets/" + file), StandardCharsets.ISO_8859_1))
                    .as(file)
                    .doesNotContain(Server.PASSWORD);
        }
    }
}
