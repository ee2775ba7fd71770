package dev.autoload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.sink.jdbc.Server;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class MariaDbTest extends ServerContract {
    MariaDbTest() throws IOException, InterruptedException {
        super(Server.mariaDb());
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
