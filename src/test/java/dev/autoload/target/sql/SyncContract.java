package dev.autoload.target.sql;

import static dev.autoload.spec.WriteStrategy.Type.SYNC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.autoload.target.TestTable;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a database mirrors a batch. The column {@code _file} is not compared, so it shows which rows were written. */
public interface SyncContract {
    String SYNCED = "id long, name string, _file string";

    TestDatabase database();

    private long sync(String columns, String... rows) throws IOException {
        return database().item().change(columns).merging(SYNC, "id").file(rows).commit();
    }

    @Test
    default void aSyncWritesOnlyTheRowsThatDiffer() throws IOException {
        TestTable item = database().item();
        item.append(SYNCED, "1|same|a", "2|case|a", "3|space|a", "4|null|a", "5|gone|a", "6|x|null", "null|x|a");
        item.append(SYNCED, "7|twin|a", "7|twin|a", "8|null|a");
        database().execute("INSERT INTO $.item VALUES (20, 'foreign', NULL)");

        long growth =
                sync(SYNCED, "1|same|b", "2|CASE|b", "3|space |b", "4||b", "6|x|b", "7|twin|b", "8|null|b", "9|new|b");

        assertThat(item.rows())
                .containsExactly(
                        "1|same|a", "2|CASE|b", "3|space |b", "4||b", "6|x|b", "7|twin|b", "8|null|a", "9|new|b");
        assertThat(growth).isEqualTo(-3);
        assertThat(database().target().otherWrites(item.id(), TestTable.WRITER).surplusRows())
                .isZero();
    }

    @Test
    default void aSyncTellsKeysApartExactly() throws IOException {
        sync("id string, _file string", "a|1", "b|1");
        sync("id string, _file string", "a|2", "A|2", "b |2");

        assertThat(database().item().rows()).containsExactly("A|2", "a|1", "b |2");
    }

    @Test
    default void aSyncIgnoresCollationsAndKeepsOtherPeoplesColumns() throws IOException {
        TestDatabase database = database();
        String lenient = "VARCHAR(9) COLLATE " + (database.isMariaDb() ? "utf8mb4_general_ci" : "nocase");
        if (database.isPostgres()) {
            database.execute(
                    "CREATE COLLATION $.nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
            lenient = "VARCHAR(9) COLLATE $.nocase";
        }
        database.execute(
                "CREATE TABLE $.item (id BIGINT, name " + lenient + ", _file VARCHAR(9), remark VARCHAR(9))",
                "INSERT INTO $.item VALUES (1, 'a', 'a', 'mine'), (2, 'b', 'a', 'mine')");
        sync(SYNCED, "1|A|b", "2|b|b");

        assertThat(database.item().rows()).containsExactly("1|A|b|mine", "2|b|a|mine");
    }

    @Test
    default void aSyncComparesNanAndTheSignOfZero() throws IOException {
        assumeFalse(database().isMariaDb());
        sync("id long, size double, _file string", "1|NaN|a", "2|0.0|a", "3|0.1|a");
        sync("id long, size double, _file string", "1|NaN|b", "2|-0.0|b", "3|0.10000000000000002|b");

        assertThat(database().query("SELECT id, _file FROM $.item")).containsExactly("1|a", "2|b", "3|b");
    }

    @Test
    default void aSyncComparesJson() throws IOException {
        database().execute("CREATE TABLE $.item (id BIGINT, name JSON, _file VARCHAR(9))");
        sync(SYNCED, "1|{\"a\":[1]}|a", "2|{\"a\":\"x\"}|a");
        sync(SYNCED, "1|{\"a\":[1]}|b", "2|{\"a\":\"X\"}|b");

        assertThat(database().query("SELECT id, _file FROM $.item")).containsExactly("1|a", "2|b");
    }

    @Test
    default void aSyncComparesListsAndStructs() throws IOException {
        String columns = "id long, tags strings, box box, _file string";
        sync(columns, "1|a;null|x|a", "2|a;b|x|a", "3|a|x|a", "4|a;b|x|a");
        sync(columns, "1|a;null|x|b", "2|b;a|x|b", "3|a|X|b", "4|a, b|x|b");

        assertThat(database().query("SELECT id, _file FROM $.item")).containsExactly("1|a", "2|b", "3|b", "4|b");
    }

    @Test
    default void aSyncLeavesTheVersionOfAnUnchangedRow() throws IOException {
        assumeTrue(database().isPostgres());
        sync(SYNCED, "1|a|a", "2|b|a");
        List<String> before = database().query("SELECT id, CAST(xmin AS text) FROM $.item");
        sync(SYNCED, "1|a|b", "2|c|b");

        assertThat(database().query("SELECT id, CAST(xmin AS text) FROM $.item"))
                .contains(before.get(0))
                .doesNotContain(before.get(1));
    }

    @Test
    default void aSyncFiresNoTriggerForAnUnchangedRow() throws IOException {
        assumeTrue(database().isMariaDb());
        sync(SYNCED, "1|a|a", "2|b|a");
        database()
                .execute(
                        "CREATE TABLE $.fired (id BIGINT)",
                        "CREATE TRIGGER $.log AFTER UPDATE ON $.item FOR EACH ROW INSERT INTO $.fired VALUES (NEW.id)");
        sync(SYNCED, "1|a|b", "2|c|b");

        assertThat(database().query("SELECT id FROM $.fired")).containsExactly("2");
    }

    @Test
    default void aSyncFiresNoCascadeForARowThatStays() throws IOException {
        TestDatabase database = database();
        database.execute(
                "CREATE TABLE $.item (id BIGINT PRIMARY KEY, name VARCHAR(9), _file VARCHAR(9))",
                "CREATE TABLE $.sale (item BIGINT, FOREIGN KEY (item) REFERENCES $.item (id)"
                        + (database.isDuckDb() ? ")" : " ON DELETE CASCADE)"));
        sync(SYNCED, "1|a|a", "2|b|a", "3|c|a");
        database.execute("INSERT INTO $.sale VALUES (1), (2)" + (database.isDuckDb() ? "" : ", (3)"));

        assertThat(sync(SYNCED, "1|a|b", "2|B|b", "4|d|b", "5|e|b")).isEqualTo(1);
        assertThat(database.item().rows()).containsExactly("1|a|a", "2|B|b", "4|d|b", "5|e|b");
        assertThat(database.query("SELECT item FROM $.sale")).containsExactly("1", "2");
    }
}
