package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.DataDirectory.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCommandTest {
    private static final String VALUES = """
            SELECT NULL AS none, '' AS empty, 'a,"b"' AS text, 12000000.5D AS big, 1.50 AS price,
              timestamp'2024-02-28 23:30:00.25+01:00' AS at, named_struct('x', array(1, NULL)) AS nested""";

    @TempDir
    static Path folder;

    private static DataDirectory data;

    @BeforeAll
    static void load() throws IOException {
        data = new DataDirectory(folder.resolve("café [1] 50% #2"))
                .drop("shop/order_1.csv", "id,größe\n1,S\n2,\"\u001b[31mM\"\n3,L\n")
                .spec("shop.item", "rename: article\nattributes:\n  - {name: id, type: long}")
                .drop("shop/item.csv", "id\n7\n")
                .spec("shop.later", "attributes:\n  - {name: id, type: long}");
        data.run();
    }

    @Test
    void theTableTellsNullFromEmptyAndShowsUtc() {
        assertThat(data.run("sql", VALUES).out().lines())
                .containsExactly(
                        "none  empty  text          big  price  at (UTC)                nested",
                        "NULL  \"\"     a,\"b\"  12000000.5   1.50  2024-02-28 22:30:00.25  {\"x\":[1,null]}");
    }

    @Test
    void csvAndJsonKeepEveryValue() {
        assertThat(data.run("sql", VALUES, "--format", "csv").out()).isEqualTo("""
                none,empty,text,big,price,at,nested
                ,"","a,""b""\",12000000.5,1.50,2024-02-28T22:30:00.250Z,"{""x"":[1,null]}"
                """);
        assertThat(data.run("sql", VALUES, "--format", "jsonl").out()).isEqualTo("""
                {"none":null,"empty":"","text":"a,\\"b\\"","big":12000000.5,"price":1.50,\
                "at":"2024-02-28T22:30:00.250Z","nested":{"x":[1,null]}}
                """);
        assertThat(data.run("sql", "SELECT 1 AS a, double('NaN') AS a", "--format", "jsonl")
                        .out())
                .isEqualTo("{\"a\":1,\"a_2\":\"NaN\"}\n");
        assertThat(data.run("sql", "SELECT 1L AS a WHERE false", "--format", "json")
                        .out())
                .isEqualTo("{\"columns\":[{\"name\":\"a\",\"type\":\"long\"}],\"rows\":[],\"truncated\":false}\n");
    }

    @Test
    void eachFileIsReadOnceWhenThePathLooksLikeAPattern() throws IOException {
        DataDirectory odd = new DataDirectory(folder.resolve("sales [2024] {a}"));
        odd.drop("shop/sale_1.csv", "id,qty\n1,1\n").run();
        odd.drop("shop/sale_2.csv", "id,qty\n2,1\n").run();

        assertThat(odd.run("sql", "SELECT id FROM shop.sale ORDER BY id", "--format", "csv")
                        .out())
                .isEqualTo("id\n1\n2\n");
    }

    @Test
    void csvMakesFormulasInert() {
        String query = "SELECT '=2+3' AS `@a`, -5 AS b, '-5' AS c, double('-inf') AS d";
        assertThat(data.run("sql", query, "--format", "csv").out()).isEqualTo("'@a,b,c,d\n'=2+3,-5,-5,-Infinity\n");
        assertThat(data.run("sql", query, "--format", "jsonl").out()).startsWith("{\"@a\":\"=2+3\"");
    }

    @Test
    void onlyTheTableIsCutAndSaysSo() {
        String query = "SELECT id, repeat('x', 300) AS long FROM range(150)";
        assertThat(data.run("sql", query).out())
                .contains("100 values cut", "The first 100 rows; there are more")
                .hasLineCount(103);
        assertThat(data.run("sql", query, "--format", "csv").out())
                .hasLineCount(151)
                .endsWith("149," + "x".repeat(300) + "\n");
    }

    @Test
    void readsAQueryFromStandardInput() {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(
                "-- sizes\nSELECT `größe` FROM shop.order WHERE id = 2;\n".getBytes(StandardCharsets.UTF_8)));
        try {
            assertThat(data.run("sql", "-").out().lines()).containsExactly("größe", "\\u001b[31mM");
        } finally {
            System.setIn(before);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM shop.orders         | There is no table shop.orders. The tables are audit.audit, audit.rejected, shop.article, shop.order, information_schema.pipelines,
            SHOW TABLES IN shops              | There is no domain shops.
            SELECT idd FROM shop.order        | `idd` cannot be resolved. Did you mean one of the following? [`id`
            SELECT nosuch(1)                  | There is no function `nosuch`.
            SELECT größe FROM shop.order      | must be back quoted as: `größe`.
            SELEC 1                           | cannot be parsed at line 1, column 1
            SELECT 1; DELETE FROM shop.order  | cannot be parsed
            SELECT id / (id - 1) FROM shop.order | Division by zero
            SELECT CAST(`größe` AS INT) FROM shop.order WHERE id = 1 | cannot be cast to
            DELETE FROM shop.order            | sql only reads
            """)
    void aMistakeGetsOneLine(String query, String message) {
        Result result = data.run(2, "sql", query, "--format", "csv");
        assertThat(result.err()).contains(message).doesNotContain("SQLSTATE").hasLineCount(1);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void showGivesColumnsCountAndFirstRows() {
        assertThat(data.run("show", "shop.order", "--limit", "1").out())
                .startsWith("shop.order: 3 rows, 4 columns\n")
                .containsPattern("größe +string")
                .containsPattern("1  S +order_1.csv")
                .endsWith("The first 1 of 3 rows. --limit N prints more.\n");
    }

    @Test
    void showTakesThePipelinesNameOrItsTarget() {
        String expected =
                "{\"table\":\"shop.article\",\"rowCount\":1,\"columns\":[{\"name\":\"id\",\"type\":\"long\"}],\"rows\":[[7]],\"truncated\":false}\n";
        assertThat(data.run("show", "shop.item", "--format", "json").out()).isEqualTo(expected);
        assertThat(data.run("show", "SHOP.ARTICLE", "--format", "json").out()).isEqualTo(expected);
        assertThat(data.run(2, "show", "shop.later").err()).contains("nothing is loaded into it yet");
        assertThat(data.run(2, "show", "shop.nope").err()).contains("shop.article, shop.order");
    }
}
