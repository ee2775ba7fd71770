package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Server;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class MariaDbTest extends ServerContract {
    MariaDbTest() throws IOException, InterruptedException {
        super(Server.mariaDb());
    }

    @Nested
    class ColumnTypes extends MariaDbColumnTypes {
        @Override
        Warehouse warehouse() {
            return MariaDbTest.this.warehouse();
        }
    }

    @Test
    void nanALostFractionAndACharacterOutsideTheCharsetAreRejectedRows() throws IOException {
        createTable("price DOUBLE, seen DATETIME, note VARCHAR(9) CHARACTER SET latin1");
        data.spec(ITEM, "attributes: [{name: price, type: double}, {name: seen, type: timestamp}, {name: note}]")
                .drop(
                        "shop/item_1.csv",
                        "price,seen,note\n1,2024-01-02 03:04:05,é\nNaN,,\n1,2024-01-02 03:04:05.5,\n1,,😀\n")
                .run();

        assertThat(rows(ITEM, "*")).containsExactly("1.0|2024-01-02 03:04:05|é");
        assertThat(rows("audit.rejected", "line, column_name")).containsExactly("3|price", "4|seen", "5|note");
    }

    @Test
    void aZeroStaysInAnAutoIncrementColumnAndANullIsNotReplaced() throws IOException {
        createTable("id INT AUTO_INCREMENT PRIMARY KEY, seen TIMESTAMP NOT NULL DEFAULT '2000-01-01'");
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: seen, type: timestamp}]")
                .drop("shop/item_1.csv", "id,seen\n0,2024-01-02 03:04:05\n,2024-01-02 03:04:05\n7,\n")
                .drop("shop/item_2.csv", "seen\n2024-02-02 03:04:05\n")
                .run();

        assertThat(rows(ITEM, "id, MONTH(seen)")).containsExactly("0|1", "1|2");
        assertThat(rows("audit.rejected", "line, column_name")).containsExactly("3|id", "4|seen");
    }

    @Test
    void aNewKeyThatLacksANotNullTimestampFailsItsFile() throws IOException {
        createTable("id BIGINT, qty BIGINT, seen TIMESTAMP NOT NULL DEFAULT '2000-01-01'");
        sql("INSERT INTO shop.item (id) VALUES (1)");
        data.spec(ITEM, UPSERT + ID_AND_QTY + "  - {name: seen, type: timestamp}\n")
                .drop("shop/item_1.csv", "id,qty\n1,10\n")
                .drop("shop/item_2.csv", "id,qty\n2,20\n");

        assertThat(data.run(1).err()).contains("item_2.csv", "current time");
        assertThat(rows(ITEM, "id, qty, LEFT(seen, 4)")).containsExactly("1|10|2000");
    }

    @Test
    void aTableOf250TextColumnsTakesLongerValuesLaterAndMergesThem() throws IOException {
        String header = IntStream.range(0, 250).mapToObj(i -> ",c" + i).collect(Collectors.joining("", "id", "\n"));
        String uuid = "123e4567-e89b-12d3-a456-426655440000";
        data.write(
                        "metadata/load/shop/_config.sl.yml",
                        "version: 1\nload:\n  name: shop\n  rename: '{{schema}}'\n  " + UPSERT)
                .drop("shop/item_1.csv", header + 1 + ",é😀".repeat(250) + "\n" + 2 + ",old".repeat(250) + "\n")
                .run();
        data.drop("shop/item_2.csv", header + 2 + ("," + uuid).repeat(250) + "\n")
                .run();
        data.drop("shop/item_3.csv", header + 3 + ("," + "x".repeat(40)).repeat(250) + "\n")
                .run();

        assertThat(rows(ITEM, "id, c0, c249"))
                .containsExactly("1|é😀|é😀", "2|" + uuid + "|" + uuid, "3" + ("|" + "x".repeat(40)).repeat(2));
    }

    @Test
    void aMappingsCharacterSetIsCheckedBeforeItsColumnExists() throws IOException {
        mapTo("string", "VARCHAR(9) CHARACTER SET cp1251");
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: note, type: mapped}]")
                .drop("shop/item_1.csv", "id,note\n1,Ж\n2,é\n")
                .run();

        assertThat(rows(ITEM, "note")).containsExactly("Ж");
    }

    @Test
    void keysAreExactUnderACollationThatIsNot() throws IOException {
        createTable("id VARCHAR(9) COLLATE utf8mb4_general_ci, qty BIGINT");
        data.spec(
                        ITEM,
                        "metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}\n"
                                + ID_AND_QTY.replaceFirst("long", "string"))
                .drop("shop/item_1.csv", "id,qty\na,1\nA,2\n")
                .run();
        data.drop("shop/item_2.csv", "id,qty\na,3\n\"a \",4\n").run();

        assertThat(rows(ITEM, "id, qty")).containsExactly("A|2", "a |4", "a|3");
    }

    @Test
    void aTableWithoutTransactionsIsRefused() throws IOException {
        createTable("id BIGINT");
        sql("ALTER TABLE shop.item ENGINE MyISAM");

        assertThat(data.drop("shop/item_1.csv", "id\n1\n").run(2).err()).contains("no transactions");
    }
}
