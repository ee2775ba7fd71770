package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.acceptance.changes.ChangeModelTest;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class DuckDbTest extends DatabaseContract {
    @Override
    Warehouse warehouse() {
        return Warehouse.DUCKDB;
    }

    @Nested
    class Changes extends ChangeModelTest {
        @Override
        protected Warehouse warehouse() {
            return Warehouse.DUCKDB;
        }
    }

    @Nested
    class Shaping extends ShapingContract {
        @Override
        Warehouse warehouse() {
            return Warehouse.DUCKDB;
        }
    }

    @Nested
    class RelatedTables extends RelatedTablesContract {
        @Override
        Warehouse warehouse() {
            return Warehouse.DUCKDB;
        }
    }

    @Nested
    class Strategies extends WriteStrategyModelTest {
        @Override
        Warehouse warehouse() {
            return Warehouse.DUCKDB;
        }
    }

    @Nested
    class ColumnTypes extends DuckDbColumnTypes {
        @Override
        Warehouse warehouse() {
            return Warehouse.DUCKDB;
        }
    }

    @Test
    void structsAndListsAreNative() throws IOException {
        data.drop("shop/item.jsonl", "{\"box\": {\"w\": 2}, \"tags\": [\"a\"]}\n")
                .run();

        assertThat(rows(ITEM, "box.w + 1, tags[1], typeof(tags)")).containsExactly("3|a|VARCHAR[]");
    }

    @Test
    void aQueryThatFailsAfterItsFirstRowsIsReported() throws IOException {
        data.drop("shop/item.csv", "id\n1\n").run();
        String query = "SELECT CASE WHEN range = 900000 THEN error('late') ELSE 1 END FROM range(%s)";

        assertThat(data.run("sql", "--connection", "dwh", "--format", "csv", query.formatted(3))
                        .out())
                .hasLineCount(4);
        assertThat(data.run(2, "sql", "--connection", "dwh", "--format", "csv", query.formatted(1_000_000))
                        .err())
                .contains("The query failed");
    }

    @Override
    String refusedType() {
        return "VARIANT";
    }

    @Test
    void aMemberThatTheStructLacksAndAListOfAnotherLengthAreRejectedRows() throws IOException {
        createTable("id BIGINT, box STRUCT(w DECIMAL(4,1), h INT), pair INT[2], tags INT[]");
        data.drop("shop/item_1.jsonl", """
                {"id":1,"box":{"w":1.5},"pair":[1,2],"tags":"[1, null]"}
                {"id":2,"box":{"w":1.5,"depth":3}}
                {"id":3,"pair":[1]}
                {"id":4,"tags":"[1.5]"}
                """).run();

        assertThat(rows(ITEM, "id, box.w, pair[2], tags")).containsExactly("1|1.5|2|[1, NULL]");
        assertThat(rows("audit.rejected", "column_name")).containsExactly("box", "pair", "tags");
    }

    @Test
    void aBareDecimalMappingDoesNotRoundInSilence() throws IOException {
        mapTo("decimal", "DECIMAL");
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: price, type: mapped}]")
                .drop("shop/item_1.csv", "id,price\n1,1.125\n2,1.1255\n")
                .run();

        assertThat(rows(ITEM, "price")).containsExactly("1.125");
        assertThat(rows("audit.rejected", "record")).containsExactly("2,1.1255");
    }

    @Test
    void lookingCreatesNoFile() throws IOException {
        data.drop("shop/item.csv", "id\n1\n").run("--dry-run");
        data.run("validate");

        assertThat(data.files("datasets")).noneMatch(file -> file.contains("duckdb"));
    }

    @Test
    void aLockedFileGetsOneLine() throws Exception {
        data.drop("shop/item_2021.csv", "id\n1\n").run();
        Process shell = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Shell.class.getName(),
                        root.toString())
                .start();
        try {
            assertThat(shell.getInputStream().read()).isEqualTo('!');
            assertOneLineAndFilesWait("is locked by .*PID " + shell.pid());
        } finally {
            shell.getOutputStream().close();
            shell.waitFor();
        }
        data.run();
        assertThat(rows(ITEM, "id")).containsExactly("1", "2");
    }

    /** Holds the file until its input ends. */
    static final class Shell {
        private Shell() {}

        public static void main(String[] root) throws IOException, SQLException {
            try (Connection open = Warehouse.DUCKDB.connect(Path.of(root[0]))) {
                System.out.println(open.isClosed() ? "" : "!");
                System.in.readAllBytes();
            }
        }
    }
}
