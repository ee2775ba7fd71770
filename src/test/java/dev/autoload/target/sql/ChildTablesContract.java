package dev.autoload.target.sql;

import static dev.autoload.spec.WriteStrategy.Type.SYNC;
import static dev.autoload.spec.WriteStrategy.Type.UPSERT_BY_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.TableId;
import dev.autoload.target.Removal;
import dev.autoload.target.TestTable;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a database commits, lists and drops the child tables of a table. */
public interface ChildTablesContract {
    String PARENT = "id long";
    String CHILD = "_row_id string, value string, _file string";

    TestDatabase database();

    private long commitWith(TestTable.Change... children) throws IOException {
        return database().item().change(PARENT).file("1").with(children).commit();
    }

    private static TestTable.Change changeOf(TestTable child) {
        return child.change(CHILD).keyedBy("_row_id");
    }

    private List<TableId> children(TableId... besides) throws IOException {
        return database().target().childrenOf(database().item().id(), TestTable.WRITER, List.of(besides));
    }

    @Test
    default void aChildTableTakesEachKindOfChangeWithItsParent() throws IOException {
        TestTable lines = database().table("item__lines");
        assertThat(commitWith(changeOf(lines).file("a|1|f", "b|1|f", "c|1|g"))).isEqualTo(1);
        commitWith(changeOf(lines).removing(Removal.ofFiles(List.of("g"))).file("c|2|g", "d|2|g"));
        commitWith(changeOf(lines)
                .merging(UPSERT_BY_KEY, "_row_id")
                .file("-a|null|null", "-b|null|null")
                .file("b|3|h", "e|3|h"));
        assertThat(lines.rows()).containsExactly("b|3|h", "c|2|g", "d|2|g", "e|3|h");

        commitWith(changeOf(lines).merging(SYNC, "_row_id").file("b|3|i", "c|4|i"));
        assertThat(lines.rows()).containsExactly("b|3|h", "c|4|i");

        commitWith(changeOf(lines).removing(Removal.ALL).file("b|5|j"));
        commitWith();
        assertThat(lines.rows()).containsExactly("b|5|j");
        assertThat(lines.describe().orElseThrow().lastNumber()).isEqualTo(5);
        assertThat(database().item().describe().orElseThrow().lastNumber()).isEqualTo(6);
    }

    @Test
    default void nothingOfAnUndoneBatchShowsInAChildTable() throws IOException {
        TestDatabase database = database();
        TestTable lines = database.table("item__lines");
        TestTable tags = database.table("item__tags");
        commitWith(changeOf(lines).file("a|1|f"));
        database.execute("CREATE UNIQUE INDEX one_each ON $.item (id)");

        TestTable.Change refused = database.item()
                .change(PARENT)
                .file("1")
                .with(
                        lines.change(CHILD + ", size long").file("b|2|g|7"),
                        changeOf(tags).file("c|3|g"));
        assertThat(database.refusal(refused)).hasMessageStartingWith(database.inSchema("In $.item: "));
        assertThat(children()).containsExactly(lines.id());
        database.target().discard(database.item().id(), TestTable.WRITER, 2);

        assertThat(database.query("SELECT * FROM $.item__lines")).containsExactly("a|1|f");
        assertThat(database.query("SELECT table_name FROM information_schema.tables WHERE table_schema = '$'"))
                .containsExactly("_autoload_commits", "item", "item__lines");
    }

    @Test
    default void childTablesAreListedAndDroppedEvenUnderShortenedNames() throws IOException {
        TestDatabase database = database();
        TestTable lines = database.table("item__" + "x".repeat(70));
        TestTable tags = database.table(lines.id().table() + "__tags");
        database.table("item__unrelated").append(PARENT, "1");
        commitWith(changeOf(lines).file("a|1|f"), changeOf(tags).file("b|2|f"));

        assertThat(children()).hasSize(2);
        assertThat(database.target().childrenOf(database.item().id(), "other", List.of()))
                .isEmpty();
        List<TableId> others = children(lines.id());
        assertThat(others).hasSize(1);
        TestTable found = database.table(others.get(0).table());
        assertThat(found.rows()).containsExactly("b|2|f");
        assertThat(database.target().dropChild(found.id())).isFalse();

        commitWith(changeOf(found).removing(Removal.ALL));
        assertThat(database.target().dropChild(found.id())).isTrue();
        assertThat(tags.describe()).isEmpty();
        assertThat(children(lines.id())).isEmpty();
        assertThat(database.query("SELECT DISTINCT table_name FROM $._autoload_commits"))
                .hasSize(3);
    }

    @Test
    default void aChildTableThatSomethingDependsOnStays() throws IOException {
        TestDatabase database = database();
        TestTable lines = database.table("item__lines");
        TestTable tags = database.table("item__tags");
        database.execute("CREATE TABLE $.item__tags (id BIGINT PRIMARY KEY)");
        commitWith(changeOf(lines), tags.change(PARENT));
        database.execute(
                "CREATE VIEW $.report AS SELECT * FROM $.item__lines",
                "CREATE TABLE $.note (tag BIGINT, FOREIGN KEY (tag) REFERENCES $.item__tags (id))");

        assertThat(database.target().dropChild(lines.id())).isFalse();
        assertThat(database.target().dropChild(tags.id())).isFalse();
        assertThat(children()).containsExactly(lines.id(), tags.id());
    }
}
