package dev.autoload.target.sql;

import static dev.autoload.spec.WriteStrategy.Type.SYNC;
import static dev.autoload.spec.WriteStrategy.Type.UPSERT_BY_KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.Removal;
import dev.autoload.target.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a database commits to several tables at once. */
public interface JointCommitsContract {
    String LINKED = "id long, parent long";

    TestDatabase database();

    /** A line refers to a sale, and a sale to a customer. */
    record Shop(TestTable line, TestTable customer, TestTable sale) {
        /** Creates the tables with two customers, each of which has a sale with a line. */
        static Shop in(TestDatabase database, String action) throws IOException {
            String referring = "CREATE TABLE $.%s (id BIGINT PRIMARY KEY, parent BIGINT,"
                    + " FOREIGN KEY (parent) REFERENCES $.%s (id) " + action + ")";
            database.execute(
                    "CREATE TABLE $.customer (id BIGINT PRIMARY KEY, parent BIGINT)",
                    referring.formatted("sale", "customer"),
                    referring.formatted("line", "sale"));
            Shop shop = new Shop(database.table("line"), database.table("customer"), database.table("sale"));
            database.commit(
                    shop.line.change(LINKED).file("100|10", "200|20"),
                    shop.sale.change(LINKED).file("10|1", "20|2"),
                    shop.customer.change(LINKED).file("1|null", "2|null"));
            return shop;
        }

        List<String> rows(TestDatabase database) throws IOException {
            return database.rowsOf(customer, sale, line);
        }
    }

    static TestTable.Change synced(TestTable table, String... rows) {
        return table.change(LINKED).merging(SYNC, "id").file(rows);
    }

    private static TestTable.Change replaced(TestTable table, String strategy, String gone, String... rows) {
        return switch (strategy) {
            case "SYNC" -> synced(table, rows);
            case "OVERWRITE" -> table.change(LINKED).removing(Removal.ALL).file(rows);
            default ->
                table.change(LINKED).merging(UPSERT_BY_KEY, "id").file(rows).file("-" + gone + "|null");
        };
    }

    @ParameterizedTest
    @CsvSource({"SYNC,''", "OVERWRITE,''", "UPSERT,''", "SYNC,ON DELETE CASCADE", "OVERWRITE,ON DELETE SET NULL"})
    default void relatedTablesLoadWhileARowMovesFromAParentThatGoes(String strategy, String action) throws IOException {
        TestDatabase database = database();
        assumeFalse(database.isDuckDb());
        Shop shop = Shop.in(database, action);

        List<Long> growth = database.commit(
                replaced(shop.line(), strategy, "200", "100|10", "300|30", "301|30"),
                replaced(shop.customer(), strategy, "1", "2|null", "3|null"),
                replaced(shop.sale(), strategy, "20", "10|3", "30|2"));

        assertThat(growth).containsExactly(1L, 0L, 0L);
        assertThat(shop.rows(database))
                .containsExactly(
                        "customer 2|null",
                        "customer 3|null",
                        "sale 10|3",
                        "sale 30|2",
                        "line 100|10",
                        "line 300|30",
                        "line 301|30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SYNC", "OVERWRITE", "UPSERT"})
    default void relatedTablesGainRowsAndLoseThoseThatNothingReferredTo(String strategy) throws IOException {
        TestDatabase database = database();
        Shop shop = Shop.in(database, "");
        shop.customer().append(LINKED, "9|null");

        database.commit(
                replaced(shop.line(), strategy, "200", "100|30"),
                replaced(shop.sale(), strategy, "90", "10|1", "20|2", "30|3"),
                shop.customer()
                        .change(LINKED + ", name string")
                        .merging(SYNC, "id")
                        .file("1|7|a", "2|null|b", "3|null|c"));

        assertThat(shop.rows(database))
                .containsExactly(
                        "customer 1|7|a",
                        "customer 2|null|b",
                        "customer 3|null|c",
                        "sale 10|1",
                        "sale 20|2",
                        "sale 30|3",
                        "line 100|30");
    }

    @Test
    default void duckDbSaysThatItCannotDeleteARowTogetherWithItsReferences() throws IOException {
        TestDatabase database = database();
        assumeTrue(database.isDuckDb());
        Shop shop = Shop.in(database, "");
        List<String> before = shop.rows(database);

        assertThat(database.refusal(synced(shop.sale(), "10|1"), synced(shop.line(), "100|10")))
                .hasMessageContainingAll(database.inSchema("In $.sale: "), "in an earlier load");
        assertThat(shop.rows(database)).isEqualTo(before);
    }

    @Test
    default void aNewRowCannotReferToOneThatGoes() throws IOException {
        TestDatabase database = database();
        Shop shop = Shop.in(database, "");
        shop.customer().append(LINKED, "3|null");
        List<String> before = shop.rows(database);

        assertThat(database.refusal(
                        synced(shop.customer(), "1|null", "2|null"),
                        shop.sale().change(LINKED).file("30|3")))
                .hasMessageContaining(database.inSchema("$.sale"));
        assertThat(shop.rows(database)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ON DELETE CASCADE", "ON DELETE SET NULL"})
    default void aCascadeToARowThatStaysIsRefused(String action) throws IOException {
        TestDatabase database = database();
        assumeFalse(database.isDuckDb());
        Shop shop = Shop.in(database, action);
        List<String> before = shop.rows(database);

        assertThat(database.refusal(synced(shop.customer(), "1|null"), synced(shop.sale(), "10|1", "20|2")))
                .hasMessageContaining(database.inSchema("rows of $.sale that stay"))
                .matches(refusal -> refusal.code() == ErrorCode.FILE_BREAKS_REFERENCES);
        assertThat(shop.rows(database)).isEqualTo(before);
    }

    @Test
    default void aCascadeIsFollowedThroughATableOutsideTheCommit() throws IOException {
        TestDatabase database = database();
        assumeFalse(database.isDuckDb());
        Shop shop = Shop.in(database, "ON DELETE CASCADE");

        assertThat(database.refusal(synced(shop.line(), "100|10", "200|20"), synced(shop.customer(), "1|null")))
                .hasMessageContaining(database.inSchema("rows of $.line that stay"));
        database.commit(synced(shop.customer(), "1|null"), synced(shop.line(), "100|10", "200|10"));

        assertThat(shop.rows(database)).containsExactly("customer 1|null", "sale 10|1", "line 100|10", "line 200|10");
    }

    @Test
    default void tablesThatReferToEachOtherLoad() throws IOException {
        TestDatabase database = database();
        assumeFalse(database.isDuckDb());
        Shop shop = Shop.in(database, "");
        database.execute("ALTER TABLE $.customer ADD FOREIGN KEY (parent) REFERENCES $.sale (id)");

        database.commit(synced(shop.customer(), "1|10", "2|20"), synced(shop.sale(), "10|2", "20|1"));
        assertThat(database.refusal(
                        shop.customer().change(LINKED).file("3|30"),
                        shop.sale().change(LINKED).file("30|3")))
                .hasMessageContaining("foreign key");

        assertThat(database.rowsOf(shop.customer(), shop.sale()))
                .containsExactly("customer 1|10", "customer 2|20", "sale 10|2", "sale 20|1");
    }

    @Test
    default void aColumnIsWidenedOnlyTogetherWithTheOtherTables() throws IOException {
        TestDatabase database = database();
        TestTable item = database.item();
        TestTable fresh = database.table("fresh");
        TestTable strict = database.table("strict");
        database.execute("CREATE TABLE $.strict (id BIGINT NOT NULL)");
        item.append("id int", "1");
        strict.append("id long", "1");

        database.refusal(
                item.change("id long").file("2"),
                fresh.change("id long").file("2"),
                strict.change("id long").file("null"));
        assertThat(database.rowsOf(item, fresh, strict)).containsExactly("item 1", "strict 1");
        assertThat(item.describe().orElseThrow().schema()).isEqualTo(TestTable.schema("id int"));

        database.commit(
                item.change("id long").file("3000000000"),
                fresh.change("id long").file("3"),
                strict.change("id long").file("3"));
        assertThat(database.rowsOf(item, fresh, strict))
                .containsExactly("item 1", "item 3000000000", "fresh 3", "strict 1", "strict 3");
    }

    @Test
    default void eachTablesStatementsRunAroundAllRows() throws IOException {
        TestDatabase database = database();
        Shop shop = Shop.in(database, "");
        database.execute("CREATE TABLE $.seen (n BIGINT)");

        database.commit(
                shop.sale()
                        .change(LINKED)
                        .presql(database.inSchema("INSERT INTO $.seen SELECT count(*) FROM $.customer"))
                        .file("30|3"),
                shop.customer()
                        .change(LINKED)
                        .postsql(database.inSchema("INSERT INTO $.seen SELECT count(*) FROM $.sale"))
                        .file("3|null"));

        assertThat(database.query("SELECT n FROM $.seen"))
                .isEqualTo(database.target().commitsPostsql() ? List.of("2", "3") : List.of("2"));
    }

    @Test
    default void theReferencesAmongTablesAreListed() throws IOException {
        TestDatabase database = database();
        Shop shop = Shop.in(database, "");
        TableId line = shop.line().id();
        TableId sale = shop.sale().id();
        TableId absent = new TableId("nowhere", "absent");

        assertThat(database.target().referencesAmong(List.of(line, sale, absent)))
                .isEqualTo(Map.of(line, Set.of(sale), sale, Set.of(), absent, Set.of()));
    }
}
