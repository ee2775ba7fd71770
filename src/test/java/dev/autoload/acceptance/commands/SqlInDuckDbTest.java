package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DataDirectory.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlInDuckDbTest {
    private static final String VALUES = """
            SELECT NULL AS "none", '' AS empty, 'a,"b"' AS text, 12000000.5::double AS big, 1.50 AS price,
              timestamptz '2024-02-28 23:30:00.25+01:00' AS "at", {x: [1, NULL]} AS nested""";

    @TempDir
    static Path folder;

    private static DataDirectory data;

    @BeforeAll
    static void load() throws IOException {
        data = new DataDirectory(folder.resolve("café's [1]* 50% #2? id=9"))
                .drop("shop/order_1.csv", "id,größe\n1,S\n2,M\n3,L\n")
                .drop("café/crème.csv", "id\n4\n")
                .drop("temp/reading.csv", "id\n5\n")
                .spec("shop.odd", """
                        attributes:
                          - {name: file_index, type: long}
                          - {name: a, rename: 'it''s"a.b"[*]é', type: string}
                        """)
                .drop("shop/odd.csv", "file_index,a\n7,x\n");
        data.run();
    }

    private static String csv(DataDirectory directory, String query) {
        return directory
                .run("sql", "--engine", "duckdb", "--format", "csv", query)
                .out();
    }

    private static String printed(String query, String format) {
        return data.run("sql", "--engine", "duckdb", "--format", format, query).out();
    }

    private static String mistake(String query) {
        Result result = data.run(2, "sql", "--engine", "duckdb", "--format", "csv", query);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1);
        return result.err();
    }

    @Test
    void printsValuesAsTheDefaultEngineDoes() {
        assertThat(printed(VALUES, "table").lines())
                .containsExactly(
                        "none  empty  text          big  price  at (UTC)                nested",
                        "NULL  \"\"     a,\"b\"  12000000.5   1.50  2024-02-28 22:30:00.25  {\"x\":[1,null]}");
        assertThat(printed(VALUES, "jsonl")).isEqualTo("""
                {"none":null,"empty":"","text":"a,\\"b\\"","big":12000000.5,"price":1.50,\
                "at":"2024-02-28T22:30:00.250Z","nested":{"x":[1,null]}}
                """);
        assertThat(printed("SELECT 1 AS a, 1e999 AS a", "jsonl")).isEqualTo("{\"a\":1,\"a_2\":\"Infinity\"}\n");
        assertThat(printed("SELECT 1::bigint AS a WHERE false", "json"))
                .isEqualTo("{\"columns\":[{\"name\":\"a\",\"type\":\"long\"}],\"rows\":[],\"truncated\":false}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            sum(2)                              | decimal(38,0)                     | 2
            (1, now() + NULL::interval)         | struct<col1:int,col2:timestamp>   | {"col1":1,"col2":null}
            {'a, "b" (😀': ['a'::blob]}         | struct<a, \\"b\\" (😀:array<binary>> | {"a, \\"b\\" (😀":["YQ=="]}
            map {1: [1.5]::double[1]}           | map<int,array<double>>            | {"1":[1.5]}
            interval 1 day                      | interval                          | "1 day"
            [timestamp '2024-09-29 02:50:00']   | array<timestamp>                  | ["2024-09-29T02:50:00Z"]
            timestamptz '2024-09-28 14:10:00'   | timestamp                         | "2024-09-28T14:10:00Z"
            hour(timestamptz '2024-01-01 10:00:00+02') | long                       | 8
            """)
    void namesTypesAsSpecsDoAndKeepsTimesInUtc(String expression, String type, String json) {
        assertThat(printed("SELECT " + expression + " AS v", "json"))
                .contains("\"type\":\"" + type + "\"", "\"rows\":[[" + json + "]]");
    }

    @Test
    void aLimitStopsAQueryThatWouldNeverEnd() {
        String endless = "FROM range(1000000000000000)";
        assertThat(printed(endless, "table"))
                .contains("The first 100 rows; there are more")
                .hasLineCount(102);
        Result two = data.run("sql", "--engine", "duckdb", "--format", "csv", "--limit", "2", endless);
        assertThat(two.out()).isEqualTo("range\n0\n1\n");
        assertThat(two.err()).contains("These are the first 2 rows; there are more.");
    }

    @Test
    void aFailureAfterTheFirstRowsIsReported() {
        String query = "SELECT CASE WHEN range = 900000 THEN error('late') ELSE 1 END FROM range(1000000)";
        Result result = data.attempt(RunListener.NONE, "sql", "--engine", "duckdb", "--format", "csv", query);
        assertThat(result.err()).contains("The query failed: late");
        assertThat(result.exitCode()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT größe FROM SHOP.Order WHERE id = 2;                                | M
            SELECT id FROM "CAFÉ"."CRÈME"                                             | 4
            SELECT 'é' < 'ü' AND a.id = b.id FROM temp.reading a, "TEMP".reading b    | true
            SELECT file_index FROM shop.odd                                           | 7
            SELECT "it's""a.b""[*]é" FROM shop.odd                                    | x
            WITH Few AS (FROM shop.order WHERE id > 1) SELECT count(*) FROM few       | 2
            SELECT (SELECT max(id) FROM shop.order) + (SELECT id FROM café.crème)     | 7
            SELECT count(*) FROM audit.rejected                                       | 0
            SELECT count(*)\u00a0\u00a0FROM information_schema.pipelines              | 4
            SELECT count(*) FROM information_schema.pipelines_cursors WHERE false     | 0
            SELECT column_type FROM (DESCRIBE shop.order) WHERE column_name = 'id'    | BIGINT
            SELECT max FROM (SUMMARIZE shop.order) WHERE column_name = 'id'           | 3
            """)
    void findsTablesAndColumnsByTheirNames(String query, String answer) {
        assertThat(csv(data, query).lines().skip(1)).containsExactly(answer);
    }

    @Test
    void showsAndExplains() {
        assertThat(csv(data, "SHOW TABLES FROM SHOP"))
                .isEqualTo("namespace,tableName,isTemporary\nshop,odd,false\nshop,order,false\n");
        assertThat(csv(data, "SHOW SCHEMAS")).isEqualTo("namespace\naudit\ncafé\ninformation_schema\nshop\ntemp\n");
        assertThat(printed("/* Why? */ -- Slow.\nEXPLAIN SELECT id FROM temp.reading", "table"))
                .contains("READ_PARQUET")
                .doesNotContain("cut at");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM shop.orders         | There is no table shop.orders. The tables are audit.audit, audit.rejected, "café"."crème", shop.odd, shop.order, temp.reading, information_schema.pipelines,
            SELECT * FROM orders              | There is no table orders.
            SHOW TABLES FROM shops            | There is no domain shops.
            FROM (SHOW TABLES)                | SHOW takes TABLES
            SELECT idd FROM shop.order        | The query failed: Referenced column "idd" not found
            SELECT nosuch(1)                  | nosuch does not exist
            SELECT st_point(1, 2)             | in the spatial extension. Autoload loads no extension.
            SELEC 1                           | cannot be parsed at line 1, column 1
            EXPLAIN SELECT 'é' a b            | cannot be parsed at line 1, column 22
            FROM `shop`.`order`               | double quotes
            SELECT 1; SELECT 2                | exactly one statement
            /* nothing */                     | exactly one statement
            SELECT größe::int FROM shop.order | Could not convert string
            """)
    void aMistakeGetsOneLine(String query, String message) {
        assertThat(mistake(query)).contains(message).doesNotContain("pending query", "LINE 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY (FROM shop.order) TO '$file' (USE_TMP_FILE false)",
                "FROM shop.order; COPY (SELECT 1) TO '$file' (USE_TMP_FILE false)",
                "EXPLAIN ANALYZE COPY (FROM shop.order) TO '$file' (USE_TMP_FILE false)",
                "FROM shop.order, enable_profiling(save_location = '$file')",
                "SELECT (FROM enable_logging(storage = 'file', storage_path = '$file')) FROM shop.order",
                "FROM query('SELECT 1')",
                "FROM read_blob('$file')",
                "EXPORT DATABASE '$file'",
                "ATTACH '$file'",
                "INSTALL '$file'",
                "LOAD '$file'",
                "SET enable_external_access = true",
                "PRAGMA version",
                "CALL checkpoint()",
                "CREATE TABLE t AS SELECT 1",
                "DELETE FROM shop.order"
            })
    void refusesWhatCouldWrite(String statement) throws IOException {
        Path file = data.root()
                .resolve("datasets/shop.db/order")
                .resolve(data.files("datasets/shop.db/order").stream()
                        .filter(name -> name.endsWith(".parquet"))
                        .findFirst()
                        .orElseThrow());
        byte[] before = Files.readAllBytes(file);
        assertThat(mistake(statement.replace("$file", file.toString().replace("'", "''"))))
                .contains("sql only reads");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void readsNoOtherFile() throws IOException {
        Path other = Files.writeString(folder.resolve("other.csv"), "secret\n1\n");
        assertThat(mistake("FROM '" + other + "'")).contains("There is no table");
        // A WITH of the same name gets the path past the check of names, so that DuckDB's own guard must refuse it.
        assertThat(mistake("FROM (WITH \"%s\" AS (SELECT 1) SELECT 1), \"%s\"".formatted(other, other)))
                .contains("disabled by configuration");
    }

    @Test
    void loadsNoExtensionAndLocksItsSettings() {
        assertThat(csv(data, """
                        SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions'),
                          current_setting('enable_external_access'), current_setting('lock_configuration')""")).endsWith("\nfalse,false,false,true\n");
    }

    @Test
    void opensOnlyTheTablesThatTheQueryNames(@TempDir Path root) throws IOException {
        DataDirectory two =
                new DataDirectory(root).drop("shop/good.csv", "id\n1\n").drop("shop/bad.csv", "id\n2\n");
        two.run();
        two.write("datasets/shop.db/bad/_delta_log/" + "0".repeat(20) + ".json", "damaged");
        assertThat(csv(two, "SELECT id AS bad FROM shop.good -- not shop.bad")).isEqualTo("bad\n1\n");
        assertThat(csv(two, "SHOW TABLES")).contains("shop,bad");
        two.run(1, "sql", "--engine", "duckdb", "FROM shop.bad");
    }

    @Test
    void aLostDataFileIsAFailureAndNotAMistake(@TempDir Path root) throws IOException {
        DataDirectory lost = new DataDirectory(root).drop("shop/item.csv", "id\n1\n");
        lost.run();
        for (String name : lost.files("datasets/shop.db/item")) {
            if (name.endsWith(".parquet")) {
                Files.delete(root.resolve("datasets/shop.db/item").resolve(name));
            }
        }
        assertThat(lost.run(1, "sql", "--engine", "duckdb", "FROM shop.item").err())
                .contains(".parquet");
    }

    @Test
    void tellsApartTablesWhoseNamesDifferOnlyInCase(@TempDir Path root) throws IOException {
        DataDirectory two =
                new DataDirectory(root).drop("shop/item.csv", "id\n1\n").drop("shop/other.csv", "id\n2\n");
        two.run();
        Files.move(root.resolve("datasets/shop.db/other"), root.resolve("datasets/shop.db/Item"));
        assertThat(csv(two, "SELECT a.id AS a, b.id AS b FROM shop.item a, shop.Item b"))
                .isEqualTo("a,b\n1,2\n");
    }

    @Test
    void anEngineIsOnlyForTheLocalTables(@TempDir Path root) throws IOException {
        DataDirectory withDatabase = new DataDirectory(root).write("metadata/application.sl.yml", """
                version: 1
                application:
                  connections:
                    dwh: {type: jdbc, options: {url: 'jdbc:duckdb:dwh.duckdb'}}
                    files: {type: fs}
                """);
        for (String engine : List.of("duckdb", "spark")) {
            assertThat(withDatabase
                            .run(2, "sql", "--engine", engine, "--connection", "dwh", "SELECT 1")
                            .err())
                    .contains("--engine is for the local tables");
        }
        assertThat(withDatabase
                        .run("sql", "--engine", "duckdb", "--connection", "files", "SELECT 1 AS a")
                        .out())
                .isEqualTo("a\n1\n");
        assertThat(withDatabase.run(2, "sql", "--engine", "trino", "SELECT 1").err())
                .contains("--engine");
    }
}
