package dev.autoload.target.sql;

import static dev.autoload.spec.WriteStrategy.Type.SYNC;
import static dev.autoload.spec.WriteStrategy.Type.UPSERT_BY_KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.autoload.target.Removal;
import dev.autoload.target.TestTable;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the primary key of a table that Autoload creates follows the table's definition. */
public interface PrimaryKeysContract {
    String KEYED = "name string, id long";

    TestDatabase database();

    private TestTable.Change upsert(String columns, String... key) {
        return database().item().change(columns).keyedBy(key).merging(UPSERT_BY_KEY, key);
    }

    private List<String> primaryKey() throws IOException {
        return database().query("""
                SELECT k.column_name FROM information_schema.table_constraints c
                JOIN information_schema.key_column_usage k ON k.constraint_name = c.constraint_name
                  AND k.table_schema = c.table_schema AND k.table_name = c.table_name
                WHERE c.constraint_type = 'PRIMARY KEY' AND c.table_schema = '$' AND c.table_name = 'item'
                """);
    }

    @Test
    default void aNewTableHasAKeyThatComparesExactlyAndCanBeReferredTo() throws IOException {
        TestDatabase database = database();
        upsert(KEYED, "name").file("a|1", "A|2", "a |3").commit();
        database.execute(
                "CREATE TABLE $.sale (item VARCHAR(9) %s, FOREIGN KEY (item) REFERENCES $.item (name))"
                        .formatted(database.isMariaDb() ? "COLLATE utf8mb4_nopad_bin" : ""),
                "INSERT INTO $.sale VALUES ('A')");
        upsert(KEYED, "name").merging(SYNC, "name").file("A|4", "a |3", "b|5").commit();

        assertThat(primaryKey()).containsExactly("name");
        assertThat(database.item().rows()).containsExactly("A|4", "a |3", "b|5");
    }

    @Test
    default void aTableThatWasCreatedWithoutAKeyGetsNone() throws IOException {
        database().item().append(KEYED, "a|1");
        upsert(KEYED, "id").removing(Removal.ALL).file("b|1").commit();

        assertThat(primaryKey()).isEmpty();
    }

    @Test
    default void someoneElsesKeyStays() throws IOException {
        TestDatabase database = database();
        if (database.isDuckDb()) {
            database.execute("CREATE TABLE $.item (name VARCHAR, id BIGINT PRIMARY KEY)");
        }
        upsert(KEYED, "id").file("a|1").commit();
        if (database.isPostgres()) {
            String name = database.query("SELECT conname FROM pg_constraint WHERE conrelid = CAST('$.item' AS regclass)"
                            + " AND contype = 'p'")
                    .get(0);
            database.execute("ALTER TABLE $.item DROP CONSTRAINT " + name + ", ADD PRIMARY KEY (id)");
        } else if (database.isMariaDb()) {
            database.execute("ALTER TABLE $.item DROP PRIMARY KEY", "ALTER TABLE $.item ADD PRIMARY KEY (id)");
        }
        database.item().append(KEYED, "b|2");

        assertThat(primaryKey()).containsExactly("id");
    }

    @Test
    default void theKeyGoesWhenTheStrategyNoLongerKeepsIt() throws IOException {
        TestDatabase database = database();
        upsert(KEYED, "name", "id").file("a|1").commit();
        database.execute(
                "ALTER TABLE $.item ADD COLUMN remark VARCHAR(9) DEFAULT 'mine'",
                "CREATE INDEX by_remark ON $.item (remark)",
                "CREATE VIEW $.report AS SELECT id, remark FROM $.item");
        database.item().append(KEYED, "a|1", "null|null", "x".repeat(5000) + "|2");

        assertThat(primaryKey()).isEmpty();
        assertThat(database.query("SELECT * FROM $.report")).containsExactly("1|mine", "1|mine", "2|mine", "null|mine");
        assertThat(database.item().describe().orElseThrow().lastNumber()).isEqualTo(2);
        database.execute(database.isMariaDb() ? "DROP INDEX by_remark ON $.item" : "DROP INDEX $.by_remark");
    }

    @Test
    default void theKeyGoesFromATableThatRefersToAnotherByIt() throws IOException {
        TestDatabase database = database();
        assumeFalse(database.isDuckDb());
        database.table("kind").change("name string").keyedBy("name").file("a").commit();
        upsert(KEYED, "name", "id").file("a|1").commit();
        database.execute("ALTER TABLE $.item ADD FOREIGN KEY (name) REFERENCES $.kind (name)");
        database.item().append(KEYED, "a|1", "null|2");

        assertThat(database.item().rows()).containsExactly("a|1", "a|1", "null|2");
    }

    @Test
    default void aKeyThatIsReferredToStaysUntilItNoLongerIs() throws IOException {
        TestDatabase database = database();
        upsert(KEYED, "id").file("a|1").commit();
        database.execute("CREATE TABLE $.sale (item BIGINT, FOREIGN KEY (item) REFERENCES $.item (id))");
        database.item().append(KEYED, "b|2");
        assertThat(primaryKey()).containsExactly("id");

        database.execute("DROP TABLE $.sale");
        database.item().append(KEYED, "c|2");
        assertThat(primaryKey()).isEmpty();
    }

    @Test
    default void anotherKeyDoesNotStopStoredRowsThatBreakIt() throws IOException {
        upsert(KEYED, "id").file("a|1", "a|2", "null|3").commit();
        upsert(KEYED, "name").file("b|1").commit();

        assertThat(primaryKey()).isEmpty();
        assertThat(database().item().rows()).containsExactly("a|1", "a|2", "b|1", "null|3");
    }

    @Test
    default void aRebuildUnderAnotherKeyMovesTheKeyWhereThatIsAtomic() throws IOException {
        upsert(KEYED + ", size long", "id").file("a|1|7", "a|2|7").commit();
        database().execute("CREATE INDEX by_size ON $.item (size)");
        upsert(KEYED + ", size long", "name")
                .removing(Removal.ALL)
                .file("a|1|8", "b|1|8")
                .commit();

        assertThat(primaryKey()).isEqualTo(database().isMariaDb() ? List.of() : List.of("name"));
        assertThat(database().item().rows()).containsExactly("a|1|8", "b|1|8");
    }

    @ParameterizedTest
    @CsvSource({"long,1,3000000000,true", "decimal,1.00,2.50,true", "string,1,x,true", "double,1.0,2.5,false"})
    default void theKeyFollowsItsColumnToAnotherType(String type, String one, String other, boolean stays)
            throws IOException {
        upsert("name string, id int", "id").file("a|1").commit();
        upsert("name string, id " + type, "id").file("b|" + other).commit();
        upsert("name string, id " + type, "id").file("c|" + one).commit();

        assertThat(primaryKey()).isEqualTo(stays ? List.of("id") : List.of());
        assertThat(database().item().rows()).containsExactly("b|" + other, "c|" + one);
    }

    @Test
    default void theKeyOutlastsOtherColumnsButNotItsOwn() throws IOException {
        upsert("size int, note string, " + KEYED, "name").file("1|n|a|1").commit();
        upsert("size long, " + KEYED, "name").file("3000000000|b|2").commit();
        upsert("size long, " + KEYED + ", tags strings", "name").file("2|a|3|x").commit();
        assertThat(primaryKey()).containsExactly("name");
        assertThat(database().query("SELECT size, name FROM $.item")).containsExactly("2|a", "3000000000|b");

        database().item().change("id long").removing(Removal.ALL).file("1", "1").commit();
        assertThat(database().item().rows()).containsExactly("1", "1");
    }

    @Test
    default void aRefusedBatchLeavesTheKeyAsItWas() throws IOException {
        TestDatabase database = database();
        upsert("name string, id int", "id").file("a|1").commit();
        database.refusal(upsert(KEYED, "id").presql("SELECT nothing").file("b|2"));

        assertThat(primaryKey()).containsExactly("id");
        assertThat(database.item().rows()).containsExactly("a|1");
    }

    @Test
    default void theKeyGoesOnlyForAValueThatItsIndexHasNoRoomFor() throws IOException {
        TestDatabase database = database();
        // These characters take four bytes each, and do not compress.
        int[] points = new Random(1)
                .ints(database.isPostgres() ? 320 : 384, 0x10000, 0x100000)
                .toArray();
        String longest = new String(points, 0, points.length);
        String columns = "name string, id string";
        upsert(columns, "name", "id").file(longest + "|" + longest).commit();
        assertThat(primaryKey()).containsExactly("id", "name");

        TestTable.Change longer = upsert(columns, "name", "id").file(longest + "x|1");
        assertThat(reasonFor(longest + "x", longer)).isNull();
        longer.commit();

        assertThat(primaryKey()).hasSize(database.isDuckDb() ? 2 : 0);
        assertThat(database.item().rows()).containsExactly(longest + "x|1", longest + "|" + longest);
    }

    @Test
    default void aKeyThatIsReferredToRejectsAValueThatIsTooLong() throws IOException {
        TestDatabase database = database();
        assumeFalse(database.isDuckDb());
        upsert(KEYED, "name").file("a|1").commit();
        database.table("sale").change(KEYED).keyedBy("name").commit();
        database.execute("ALTER TABLE $.sale ADD FOREIGN KEY (name) REFERENCES $.item (name)");

        assertThat(reasonFor("x".repeat(768), upsert(KEYED, "name"))).isNull();
        assertThat(reasonFor("x".repeat(2561), upsert(KEYED, "name"))).contains("primary key");
    }

    /** Returns why a row with this name would be rejected, or null. */
    private @Nullable String reasonFor(String name, TestTable.Change change) throws IOException {
        Map<String, ValueLimit> limits = database()
                .target()
                .limits(database().item().id(), change.build().definition());
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        return Objects.requireNonNull(limits.get("name")).ofBytes(Scalar.STRING, bytes, 0, bytes.length);
    }
}
