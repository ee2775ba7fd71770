package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Shipped;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads into a table that foreign keys refer to. DuckDB has no actions, so there the keys are plain ones. */
abstract class ForeignKeysContract {
    private static final String ITEM = "shop.item";
    private static final String COLUMNS = """
            attributes:
              - {name: id, type: long}
              - {name: code, type: string}
              - {name: qty, type: long}
            """;

    @TempDir
    Path root;

    private DataDirectory data;

    abstract Warehouse warehouse();

    @BeforeEach
    void createSchema() throws IOException {
        data = warehouse().open(root).edit(DatabaseContract.APPLICATION, "audit: {", "audit: {active: false, ");
        sql("CREATE SCHEMA " + warehouse().schema(root, "shop"));
    }

    private boolean hasActions() {
        return warehouse() != Warehouse.DUCKDB;
    }

    private boolean isPostgres() {
        return warehouse().options().contains("postgresql");
    }

    private List<String> sql(String statement) throws IOException {
        return warehouse().query(root, statement);
    }

    private List<String> rows(String columns) throws IOException {
        return warehouse().rows(root, ITEM, columns);
    }

    private void createItem() throws IOException {
        sql("CREATE TABLE shop.item (id BIGINT PRIMARY KEY, code VARCHAR(9) UNIQUE, qty BIGINT, remark VARCHAR(9))");
    }

    private void spec(String strategy, String columns) throws IOException {
        data.spec(
                ITEM,
                "metadata: {lineage: true, onResend: REPLACE, sink: {partition: [%s]}, writeStrategy: {type: %s}}\n%s"
                        .formatted(strategy.contains("PARTITION") ? "code" : "", strategy, columns));
    }

    /** Makes a table whose rows refer to these values of a column. */
    private void refer(String column, String action, String values) throws IOException {
        sql("CREATE TABLE shop.sale (item %s, FOREIGN KEY (item) REFERENCES shop.item (%s) %s)"
                .formatted(column.equals("code") ? "VARCHAR(9)" : "BIGINT", column, hasActions() ? action : ""));
        sql("INSERT INTO shop.sale VALUES " + values);
    }

    private List<String> sales() throws IOException {
        return sql("SELECT item FROM shop.sale");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OVERWRITE",
                "APPEND",
                "UPSERT_BY_KEY, key: [id]",
                "DELETE_THEN_INSERT, key: [id]",
                "OVERWRITE_BY_PARTITION"
            })
    void aNextFileAResendAndARebuildUpdateRowsInPlace(String strategy) throws IOException {
        assumeTrue(hasActions() || strategy.equals("APPEND") || strategy.startsWith("UPSERT"));
        createItem();
        spec(strategy, COLUMNS);
        data.drop("shop/item_20240101.csv", "id,code,qty\n1,a,1\n2,b,1\n").run();
        refer("id", "ON DELETE CASCADE", "(1), (2)");
        sql("UPDATE shop.item SET remark = 'mine'");
        String next = strategy.equals("APPEND") ? "shop/item_20240101.csv" : "shop/item_20240102.csv";

        data.drop(next, "id,code,qty\n1,a,2\n2,b,2\n3,c,2\n").run();
        data.drop(next, "id,code,qty\n1,a,3\n2,b,3\n4,d,3\n").run();
        assertThat(rows("id, qty, remark")).containsExactly("1|3|mine", "2|3|mine", "4|3|null");
        data.run("rebuild", ITEM);

        assertThat(rows("id, qty, remark")).containsExactly("1|3|mine", "2|3|mine", "4|3|null");
        assertThat(sales()).containsExactly("1", "2");
    }

    @Test
    void aKeyActsOnlyForARowThatLeaves() throws IOException {
        assumeTrue(hasActions());
        createItem();
        spec("OVERWRITE", COLUMNS);
        data.drop("shop/item.csv", "id,code,qty\n1,a,1\n2,b,1\n").run();
        refer("id", "ON DELETE SET NULL", "(1), (2)");
        data.drop("shop/item.csv", "id,code,qty\n1,a,2\n3,b,2\n");
        assertThat(data.run(1).err()).contains("under another key");
        data.drop("shop/item.csv", "id,code,qty\n1,a,2\n3,c,2\n").run();

        assertThat(rows("id, code")).containsExactly("1|a", "3|c");
        assertThat(sales()).containsExactly("1", "null");
    }

    @Test
    void aPlainKeyStopsOnlyARowThatLeaves() throws IOException {
        sql("CREATE TABLE shop.item (id BIGINT, code VARCHAR(9), qty BIGINT, PRIMARY KEY (id, code))");
        spec("OVERWRITE", COLUMNS);
        data.drop("shop/item.csv", "id,code,qty\n1,a,1\n1,b,1\n").run();
        sql(
                "CREATE TABLE shop.sale (item BIGINT, code VARCHAR(9), FOREIGN KEY (item, code) REFERENCES shop.item (id, code))");
        sql("INSERT INTO shop.sale VALUES (1, 'a')");
        data.drop("shop/item.csv", "id,code,qty\n1,a,2\n2,b,2\n").run();
        data.drop("shop/item.csv", "id,code,qty\n2,b,3\n").run(1);
        data.drop("shop/item.csv", "id,code,qty\n1,a,4\n1,a,5\n").run(1);

        assertThat(rows("id, code, qty")).containsExactly("1|a|2", "2|b|2");
    }

    @Test
    void aValueThatIsReferredToIsNotChanged() throws IOException {
        assumeTrue(hasActions());
        createItem();
        spec("UPSERT_BY_KEY, key: [id]", COLUMNS);
        data.drop("shop/item_20240101.csv", "id,code,qty\n1,a,1\n2,b,1\n").run();
        refer("code", "ON UPDATE SET NULL", "('a')");
        data.drop("shop/item_20240102.csv", "id,code,qty\n1,a,2\n2,c,2\n").run();
        data.drop("shop/item_20240103.csv", "id,code,qty\n1,A,3\n");

        assertThat(data.run(1).err()).contains("sale refers to", "another value");
        assertThat(data.read("datasets/unresolved/shop/item_20240103.csv.why.txt"))
                .contains("FILE_BREAKS_REFERENCES");
        assertThat(rows("id, code, qty")).containsExactly("1|a|2", "2|c|2");
        assertThat(sales()).containsExactly("a");
    }

    @ParameterizedTest(name = "code is ''{0}''")
    @ValueSource(strings = {"UNIQUE", ""})
    void aKeyThatTheFilesLackSurvivesWhereRowsCanBeTold(String unique) throws IOException {
        assumeTrue(hasActions());
        sql("CREATE TABLE shop.item (id %s PRIMARY KEY, code VARCHAR(9) %s, qty BIGINT)"
                .formatted(isPostgres() ? "BIGINT GENERATED ALWAYS AS IDENTITY" : "BIGINT AUTO_INCREMENT", unique));
        spec("OVERWRITE", COLUMNS.replace("  - {name: id, type: long}\n", ""));
        data.drop("shop/item.csv", "code,qty\na,1\nb,\n").run();
        refer("id", "ON DELETE CASCADE", "(1), (2)");
        data.run("rebuild", ITEM);
        data.drop("shop/item.csv", "code,qty\nb,\na,2\n").run(unique.isEmpty() ? 1 : 0);

        assertThat(rows("id, code, qty")).containsExactly(unique.isEmpty() ? "1|a|1" : "1|a|2", "2|b|null");
        assertThat(sales()).containsExactly("1", "2");
    }

    @Test
    void aRowThatStaysByTheSpecsKeyIsNotTakenForGone() throws IOException {
        assumeTrue(isPostgres());
        sql("CREATE TABLE shop.item (id BIGSERIAL PRIMARY KEY, code VARCHAR(9) UNIQUE, qty BIGINT)");
        spec("DELETE_THEN_INSERT, key: [qty]", COLUMNS.replace("  - {name: id, type: long}\n", ""));
        data.drop("shop/item_20240101.csv", "code,qty\na,1\n").run();
        refer("id", "ON DELETE CASCADE", "(1)");
        data.drop("shop/item_20240102.csv", "code,qty\nb,1\n").run(1);

        assertThat(sales()).containsExactly("1");
    }

    @Test
    void rowsThatReferToEachOtherFollowTheFile() throws IOException {
        assumeTrue(hasActions());
        sql("CREATE TABLE shop.item (id BIGINT PRIMARY KEY, code VARCHAR(9), qty BIGINT,"
                + " FOREIGN KEY (qty) REFERENCES shop.item (id) ON DELETE CASCADE)");
        spec("OVERWRITE", COLUMNS);
        data.drop("shop/item.csv", "id,code,qty\n1,a,\n2,b,1\n3,c,2\n").run();
        data.drop("shop/item.csv", "id,code,qty\n4,d,\n2,b,4\n3,c,2\n").run();
        assertThat(rows("id, qty")).containsExactly("2|4", "3|2", "4|null");

        assertThat(data.drop("shop/item.csv", "id,code,qty\n2,b,4\n3,c,2\n")
                        .run(1)
                        .err())
                .contains("rows of it that stay");
        assertThat(rows("id, qty")).containsExactly("2|4", "3|2", "4|null");
    }

    @Test
    void versionsKeepTheirReferencesThroughARebuild() throws IOException {
        assumeTrue(hasActions());
        sql("CREATE TABLE shop.item (id BIGINT PRIMARY KEY, code VARCHAR(9), due DATE)");
        spec("SCD2, key: [code], timestamp: due", COLUMNS.replace("qty, type: long", "due, type: date"));
        data.drop("shop/item_20240101.csv", "id,code,due\n1,a,2024-01-01\n").run();
        refer("id", "ON DELETE CASCADE", "(1)");
        data.drop("shop/item_20240102.csv", "id,code,due\n2,a,2024-01-02\n").run();
        data.run("rebuild", ITEM);

        assertThat(rows("id, CASE WHEN sl_end_ts IS NULL THEN 'open' END")).containsExactly("1|null", "2|open");
        assertThat(sales()).containsExactly("1");
    }

    @Test
    void aSourcesDeletesAndSnapshotsLeaveTheOtherRowsAlone() throws IOException {
        sql("CREATE TABLE shop.item (id BIGINT PRIMARY KEY, qty BIGINT NOT NULL)");
        Shipped source = new Shipped(data);
        source.land(Manifest.Strategy.OVERWRITE, "{'id':1,'qty':10}\n{'id':2,'qty':20}\n");
        data.run();
        refer("id", "ON DELETE CASCADE", "(1)");
        source.land(Manifest.Strategy.UPSERT_BY_KEY, "{'id':2,'_gone':true}\n{'id':1,'qty':11}\n{'id':3,'qty':30}\n");
        data.run();
        assertThat(rows("id, qty")).containsExactly("1|11", "3|30");
        source.land(Manifest.Strategy.OVERWRITE, "{'id':1,'qty':12}\n{'id':4,'qty':40}\n");
        data.run();

        assertThat(rows("id, qty")).containsExactly("1|12", "4|40");
        assertThat(sales()).containsExactly("1");
    }

    @Test
    void aColumnChangesItsTypeInPlaceOrNotAtAll() throws IOException {
        sql("CREATE TABLE shop.item (id BIGINT PRIMARY KEY)");
        data.drop("shop/item_20240101.jsonl", "{\"id\":1,\"qty\":1,\"box\":{\"w\":1}}\n")
                .run();
        refer("id", "ON DELETE CASCADE", "(1)");
        data.drop("shop/item_20240102.jsonl", "{\"id\":2,\"qty\":1,\"box\":{\"w\":1.5}}\n");

        if (isPostgres()) {
            data.run();
            data.edit(DataDirectory.specPath(ITEM), "qty\n      type: long", "qty\n      type: string")
                    .run("rebuild", ITEM);
            assertThat(rows("id, qty || '!', box->>'w'")).containsExactly("1|1!|1.0", "2|1!|1.5");
        } else {
            assertThat(data.run(1).err()).contains("Drop the foreign key");
        }
        assertThat(sales()).containsExactly("1");
    }
}
