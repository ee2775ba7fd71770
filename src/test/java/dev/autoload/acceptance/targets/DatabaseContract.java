package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.CrashHarness;
import dev.autoload.support.CrashScenario;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What holds in every database, beyond what Delta does. */
abstract class DatabaseContract extends LoadingContract {
    static final String APPLICATION = "metadata/application.sl.yml";
    static final String UPSERT = "metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}\n";

    List<String> sql(String statement) throws IOException {
        return warehouse().query(root, statement);
    }

    void createTable(String columns) throws IOException {
        sql("CREATE SCHEMA IF NOT EXISTS " + warehouse().schema(root, "shop"));
        sql("CREATE TABLE shop.item (" + columns + ")");
    }

    void mapTo(String primitive, String type) throws IOException {
        data.write("metadata/types/types.sl.yml", """
                version: 1
                types:
                  - {name: mapped, primitiveType: %s, pattern: '.+', ddlMapping: {postgres: '%s', duckdb: '%s', mariadb: '%s'}}
                """.formatted(primitive, type, type, type));
    }

    @Nested
    class ForeignRows extends ForeignRowsTest {
        @Override
        Warehouse warehouse() {
            return DatabaseContract.this.warehouse();
        }
    }

    @Nested
    class PartialUpserts extends PartialUpsertTest {
        @Override
        Warehouse warehouse() {
            return DatabaseContract.this.warehouse();
        }
    }

    @Nested
    class ForeignKeys extends ForeignKeysContract {
        @Override
        Warehouse warehouse() {
            return DatabaseContract.this.warehouse();
        }
    }

    @Test
    void someoneElsesTableIsLoadedByNameAndRejectsWhatItWouldChange() throws IOException {
        createTable("kept INT DEFAULT 7, due DATE, PRICE DECIMAL(5,2), id SMALLINT");
        sql("INSERT INTO shop.item (id) VALUES (0)");
        data.drop("shop/item_2024.csv", """
                id,price,due
                1,1.25,2024-01-02 00:00:00
                40000,1,2024-01-02 00:00:00
                3,1.255,2024-01-02 00:00:00
                4,1000,2024-01-02 00:00:00
                5,1,2024-01-02 10:00:00
                six,1,2024-01-02 00:00:00
                """).run();

        assertThat(rows(ITEM, "id, price, due, kept")).containsExactly("0|null|null|7", "1|1.25|2024-01-02|7");
        assertThat(rows("audit.rejected", "line, column_name, error_code"))
                .containsExactly(
                        "3|id|VALUE_NOT_STORABLE",
                        "4|price|VALUE_NOT_STORABLE",
                        "5|price|VALUE_NOT_STORABLE",
                        "6|due|VALUE_NOT_STORABLE",
                        "7|id|VALUE_WRONG_TYPE");
        data.run("rebuild", ITEM, "--force");
        assertThat(rows(ITEM, "id, price, kept")).containsExactly("1|1.25|7");
    }

    @Test
    void someoneElsesTextColumnGetsTheTextAsItWasWritten() throws IOException {
        createTable("id INT, Edition VARCHAR(20), seen VARCHAR(20), flag VARCHAR(20), later VARCHAR(20)");
        data.drop("shop/item_1.csv", "id,edition,seen,flag\n1,1.10,28.2.2024,\n")
                .run();
        data.drop("shop/item_2.csv", "id,edition,seen,flag,later\n2,2,1.3.2024,TRUE,2.50\n")
                .run();

        assertThat(rows(ITEM, "id, edition, seen, flag, later"))
                .containsExactly("1|1.10|28.2.2024|null|null", "2|2|1.3.2024|TRUE|2.50");
    }

    @Test
    void aBrokenConstraintFailsItsFileAloneInTheDatabasesWords() throws IOException {
        createTable("id BIGINT PRIMARY KEY, qty BIGINT");
        DataDirectory.Result result = data.spec(ITEM, ID_AND_QTY)
                .drop("shop/item_1.csv", "id,qty\n1,1\n")
                .drop("shop/item_2.csv", "id,qty\n2,2\n1,2\n")
                .drop("shop/item_3.csv", "id,qty\n3,3\n")
                .run(1);

        assertThat(result.err()).contains("item_2.csv").containsIgnoringCase("duplicate");
        assertThat(rows(ITEM, "id, qty")).containsExactly("1|1", "3|3");
        assertThat(rows("audit.audit", "file_name, error_code")).contains("item_2.csv|ROWS_REFUSED");
    }

    @Test
    void aFileThatIsRefusedEvolvesNothing() throws IOException {
        data.drop("shop/item_2021.csv", "id,qty\n1,1\n").run();
        data.edit(DataDirectory.specPath(ITEM), "  attributes:", "  presql: [no such statement]\n  attributes:");
        data.drop("shop/item_2022.csv", "id,qty,note\n2,2.5,x\n").run(2);

        assertThat(rows(ITEM, "*")).singleElement().asString().matches("1\\|1\\|item_2021.csv\\|\\d+");
        data.edit(DataDirectory.specPath(ITEM), "no such statement", "").run();
        assertThat(rows(ITEM, "id, qty, note")).containsExactly("1|1.0|null", "2|2.5|x");
    }

    @Test
    void anUpsertKeepsColumnsThatTheSpecLacks() throws IOException {
        createTable("id BIGINT PRIMARY KEY, qty BIGINT, remark VARCHAR(9)");
        sql("INSERT INTO shop.item VALUES (1, 1, 'by hand')");
        data.spec(ITEM, "metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}\n" + ID_AND_QTY)
                .drop("shop/item_1.csv", "id,qty\n1,10\n2,20\n")
                .run();

        assertThat(rows(ITEM, "*")).containsExactly("1|10|by hand", "2|20|null");
    }

    @Test
    void anUpdateNeedsNoValueForANotNullColumnThatItsFileLacks() throws IOException {
        createTable("id BIGINT PRIMARY KEY, qty BIGINT, price BIGINT NOT NULL");
        sql("INSERT INTO shop.item VALUES (1, 1, 5)");
        data.spec(
                        ITEM,
                        "metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}\n" + ID_AND_QTY
                                + "  - {name: price, type: long}\n")
                .drop("shop/item_1.csv", "id,qty\n1,10\n")
                .run();

        assertThat(rows(ITEM, "*")).containsExactly("1|10|5");
    }

    @Test
    void aNarrowDdlMappingRejectsRowsUntilItIsWidened() throws IOException {
        mapTo("long", "SMALLINT");
        data.spec(ITEM, ID_AND_QTY.replace("qty, type: long", "qty, type: mapped"))
                .drop("shop/item_1.csv", "id,qty\n1,32767\n2,32768\n")
                .run();
        assertThat(rows("audit.rejected", "line, record")).containsExactly("3|2,32768");

        mapTo("long", "DECIMAL(9,0)");
        data.run("replay");
        assertThat(rows(ITEM, "id, qty")).containsExactly("1|32767", "2|32768");
    }

    @Test
    void aDdlMappingToATypeWithoutACheckIsRefusedByName() throws IOException {
        mapTo("string", refusedType());
        data.spec(ITEM, "attributes: [{name: place, type: mapped}]").drop("shop/item_1.csv", "place\nx\n");

        assertThat(data.run(1, "--format", "json").out()).contains("COLUMN_TYPE_REFUSED", "place is " + refusedType());
        assertThat(data.files("datasets/stage")).hasSize(1);
    }

    String refusedType() {
        return "point";
    }

    @Test
    void aScriptsValueThatWouldBeRoundedFailsTheFile() throws IOException {
        mapTo("double", "DECIMAL(9,2)");
        data.spec(ITEM, ID_AND_QTY + "  - {name: share, type: mapped, script: qty / 8}\n")
                .drop("shop/item_1.csv", "id,qty\n1,2\n")
                .drop("shop/item_2.csv", "id,qty\n2,1\n");

        assertThat(data.run(1).err()).contains("item_2.csv", "would round");
        assertThat(rows(ITEM, "id, share")).containsExactly("1|0.25");
    }

    @Test
    void aViewSurvivesOverwriteAndRebuild() throws IOException {
        data.drop("shop/item.csv", "id,qty\n1,1\n").run();
        sql("CREATE VIEW shop.ids AS SELECT id FROM shop.item");
        data.drop("shop/item.csv", "id,qty\n2,2\n").run();
        data.spec(ITEM, ID_AND_QTY.replace("qty, type: long", "qty, type: string"))
                .run("rebuild", ITEM);

        assertThat(rows("shop.ids", "id")).containsExactly("2");
    }

    @Test
    void aTableThatIsDroppedAndMadeAgainInheritsNoMarker() throws IOException {
        data.drop("shop/item_2021.csv", "id\n1\n").run();
        sql("DROP TABLE shop.item");
        createTable("id BIGINT");

        assertThat(data.drop("shop/item_2022.csv", "id\n2\n").run(1).err()).contains("lacks batch");
        data.run("rebuild", ITEM);
        data.run();
        assertThat(rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void movingFromLocalTablesIsOneEditAndARebuild() throws IOException {
        data.edit(APPLICATION, "connectionRef: dwh", "# here")
                .drop("shop/item_2021.csv", "id\n1\n")
                .run();
        data.edit(APPLICATION, "# here", "connectionRef: dwh").run("rebuild", "--all");
        data.drop("shop/item_2021.csv", "id\n1\n")
                .drop("shop/item_2022.csv", "id\n2\n")
                .run();

        assertThat(rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void sqlReadsAndCannotWrite() throws IOException {
        data.drop("shop/item.csv", "id\n1\n").run();
        String table = warehouse().inStatements(root) + ".item";

        assertThat(data.run("sql", "--connection", "dwh", "SELECT id FROM " + table, "--format", "jsonl")
                        .out())
                .isEqualToIgnoringWhitespace("{\"id\":1}");
        assertThat(data.run(2, "sql", "--connection", "dwh", "DELETE FROM " + table)
                        .err())
                .containsPattern("(?i)read.only");
        assertThat(rows(ITEM, "id")).containsExactly("1");
    }

    @Test
    void validateTriesOnlyTheConnectionsInUse() throws IOException {
        data.spec(ITEM, ID_AND_QTY)
                .edit(APPLICATION, "  connections:\n", "  connections:\n    cloud: {type: bigquery}\n");
        data.run("validate");

        data.spec("shop.other", "metadata: {sink: {connectionRef: cloud}}\n" + ID_AND_QTY);
        assertThat(data.run(2, "validate").out()).contains("cloud (bigquery) is not supported");
        data.drop("shop/item_1.csv", "id,qty\n1,1\n").drop("shop/other_1.csv", "id,qty\n1,1\n");
        assertThat(data.run(2).err()).containsOnlyOnce("is not supported");
        assertThat(rows(ITEM, "id")).containsExactly("1");
    }

    @Test
    void retentionDeletesOldAuditRows() throws IOException {
        data.drop("shop/item_2021.csv", "id\n1\n")
                .drop("shop/item_2022.csv", "id\n2\n")
                .run();
        sql("UPDATE " + warehouse().schema(root, "audit")
                + ".audit SET \"timestamp\" = '2001-01-01 00:00:00' WHERE file_name = 'item_2021.csv'");
        data.edit(APPLICATION, "  connections:", "  retention: {audit: 30 days}\n  connections:")
                .run("maintain");

        assertThat(rows("audit.audit", "file_name")).containsExactly("item_2022.csv");
    }

    List<CrashScenario> crashScenarios() {
        return List.of(CrashScenario.SCHEMA_CHANGE);
    }

    @TestFactory
    List<DynamicTest> aRunAfterAnyCrashLeavesAllAsACleanRunDoes(@TempDir Path folder) throws Exception {
        return CrashHarness.tests(folder, warehouse(), crashScenarios());
    }

    /** Two tables and the audit wait for a database that cannot be opened. */
    void assertOneLineAndFilesWait(String reason) throws IOException {
        data.drop("shop/item_2022.csv", "id\n2\n").drop("shop/other.csv", "id\n3\n");
        assertThat(data.run(1).err().lines())
                .singleElement()
                .asString()
                .contains("'dwh'")
                .containsPattern(reason);
        assertThat(data.files("datasets/stage")).hasSize(2);
    }
}
