package dev.autoload.target.sql;

import static dev.autoload.spec.WriteStrategy.Type.DELETE_THEN_INSERT;
import static dev.autoload.spec.WriteStrategy.Type.SCD2;
import static dev.autoload.spec.WriteStrategy.Type.UPSERT_BY_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.Connection;
import dev.autoload.support.Server;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.Target;
import dev.autoload.target.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Shows that a database server loads a batch exactly once, at whichever statement of its commit the connection breaks. */
public abstract class ServerTargetContract extends SqlTargetContract {
    @AutoClose
    private final Server server;

    private final SqlDialect dialect;

    protected ServerTargetContract(Server server, SqlDialect dialect) {
        this.server = server;
        this.dialect = dialect;
    }

    @Override
    protected Connection connection() {
        return jdbc(Map.of("url", server.url(server.port()), "user", Server.USER, "password", Server.PASSWORD));
    }

    @Test
    void aFirstLoadSurvivesABreakAtEachStatement() throws IOException {
        breakAtEachStatement(
                () -> table.change(ITEM).describedBy("Items", itemAttributes()).file("1|a", "1|a"), "1|a", "1|a");
    }

    @Test
    void aLoadIntoSomeoneElsesTableSurvivesABreakAtEachStatement() throws IOException {
        breakAtEachStatement(
                () -> {
                    createTable("id BIGINT");
                    execute("INSERT INTO %s VALUES (1)");
                    return table.change(ITEM)
                            .describedBy("Items", itemAttributes())
                            .file("2|b");
                },
                "1|null",
                "2|b");
    }

    @Test
    void anUpsertWithPresqlARemovalAndANewColumnSurvivesABreakAtEachStatement() throws IOException {
        breakAtEachStatement(
                () -> {
                    table.append("id long, _file string, size long", "1|a|1", "2|b|2", "2|b|3", "3|b|4", "4|b|5");
                    return table.change("id long, _file string, size long, note string")
                            .presql(onTable("UPDATE %s SET size = size * 10"))
                            .removing(Removal.ofFiles(List.of("a")))
                            .merging(UPSERT_BY_KEY, "id")
                            .file("2|c|null|x", "3|c|null|y", "-4|c|null|null", "5|c|null|z")
                            .lacking("size");
                },
                "2|c|30|x",
                "3|c|40|y",
                "5|c|null|z");
    }

    @Test
    void versionsThatWidenAColumnSurviveABreakAtEachStatement() throws IOException {
        breakAtEachStatement(
                () -> {
                    table.append(VERSIONS.replace("seen long", "seen int"), "1|1|a|null|null");
                    return table.change(VERSIONS).merging(SCD2, "id").file("1|2|b|null|null");
                },
                "1|1|a|null|2024-01-01T00:00:00Z",
                "1|2|b|2024-01-01T00:00:00Z|null");
    }

    @Test
    void anAppendThatConvertsTheStoredRowsSurvivesABreakAtEachStatement() throws IOException {
        breakAtEachStatement(
                () -> {
                    table.append("id long, name long", "1|7");
                    return table.change(ITEM).file("2|b");
                },
                "1|7",
                "2|b");
    }

    @Test
    void aMergeIntoATableThatIsReferredToSurvivesABreakAtEachStatement() throws IOException {
        String columns = "id long, parent long, _file string";
        breakAtEachStatement(
                () -> {
                    createTable(
                            "id BIGINT PRIMARY KEY, parent BIGINT, _file TEXT, FOREIGN KEY (parent) REFERENCES %s (id)");
                    table.append(columns, "1|null|a", "2|1|b", "3|null|b");
                    return table.change(columns)
                            .presql(onTable("INSERT INTO %s VALUES (9, 3, 'presql')"))
                            .removing(Removal.ofFiles(List.of("a")))
                            .merging(DELETE_THEN_INSERT, "id")
                            .file("2|4|c", "3|null|c", "4|null|c");
                },
                "2|4|c",
                "3|null|c",
                "4|null|c",
                "9|3|presql");
    }

    @Test
    void relatedTablesSurviveABreakAtEachWrite() throws IOException {
        Shop shop = Shop.in(database(), "");
        TestTable notes = database().table("sale__notes");
        breakJointCommit(
                List.of(shop.customer(), shop.sale(), shop.line(), notes),
                List.of("customer 3|null", "sale 10|3", "line 100|10", "sale__notes 7"),
                shop.line().change(LINKED).removing(Removal.ALL).file("100|10"),
                JointCommitsContract.synced(shop.sale(), "10|3")
                        .with(notes.change("id long").file("7")),
                JointCommitsContract.synced(shop.customer(), "3|null"));
    }

    @Test
    void tablesOfWhichOneIsWidenedSurviveABreakAtEachWrite() throws IOException {
        TestTable other = database().table("other");
        TestTable fresh = database().table("fresh");
        table.append("id int", "1");
        other.append("id long", "1");
        breakJointCommit(
                List.of(table, other, fresh),
                List.of("item 1", "item 2", "other 1|null", "other 2|b", "fresh 2"),
                table.change("id long").file("2"),
                other.change(ITEM).file("2|b"),
                fresh.change("id long").file("2"));
    }

    /** Breaks the commit one write later each time, until its changes show. They must then all show. */
    private void breakJointCommit(List<TestTable> tables, List<String> expected, TestTable.Change... together)
            throws IOException {
        List<TableChange> changes = TestDatabase.built(together);
        TestTable[] all = tables.toArray(TestTable[]::new);
        List<String> before = database().rowsOf(all);
        TableChange first = changes.get(0);
        for (int write = 1; ; write++) {
            FaultyConnections faulty = FaultyConnections.breakingAfterWrite(dialect, write);
            try (SqlTarget breaking = new SqlTarget(application(), connection(), faulty.dialect(), engine())) {
                assertThat(breaking.commitTogether(changes)).hasOnlyElementsOfType(CommitOutcome.Unknown.class);
            }
            assertThat(faulty.ddlAmidRows()).isEmpty();
            if (target.describe(first.table(), first.writer()).orElseThrow().lastNumber() == first.number()) {
                assertThat(database().rowsOf(all)).isEqualTo(expected);
                return;
            }
            for (TableChange change : changes) {
                target.discard(change.table(), change.writer(), change.number());
            }
            assertThat(database().rowsOf(all)).as("after write " + write).isEqualTo(before);
        }
    }

    @FunctionalInterface
    private interface Scenario {
        /** Prepares the test's table, and returns the change that is to be broken. */
        TestTable.Change prepare() throws IOException;
    }

    private void breakAtEachStatement(Scenario scenario, String... expected) throws IOException {
        for (int statement = 1; ; statement++) {
            table = newTable();
            TableChange change = scenario.prepare().build();
            Optional<StoredTable> before = table.describe();
            List<String> rowsBefore = before.isEmpty() ? List.of() : table.rows();

            FaultyConnections faulty = new FaultyConnections(dialect, statement);
            CommitOutcome outcome;
            try (Target breaking = new SqlTarget(application(), connection(), faulty.dialect(), engine())) {
                outcome = breaking.commit(change);
            }
            String where = "after statement " + statement + ": "
                    + faulty.statements().get(faulty.statements().size() - 1);
            assertThat(faulty.ddlAmidRows()).isEmpty();

            // This is what the next run does. It must also cope if the run that discards was itself cut short.
            Optional<StoredTable> found = table.describe();
            if (found.isEmpty() || found.get().lastNumber() < change.number()) {
                assertThat(found).as(where).isEqualTo(before);
                if (statement % 2 == 0) {
                    target.discard(table.id(), TestTable.WRITER, change.number());
                    assertThat(found.isEmpty() ? List.<String>of() : table.rows())
                            .as(where)
                            .isEqualTo(rowsBefore);
                } else {
                    assertThat(target.rowCount(table.id())).as(where).isEqualTo(rowsBefore.size());
                }
                target.commit(change).growthOrThrow();
            }
            assertThat(table.describe().map(StoredTable::schema))
                    .as(where)
                    .contains(change.definition().schema());
            assertThat(table.rows()).as(where).containsExactly(expected);

            if (faulty.statements().size() < statement) {
                assertThat(outcome).isInstanceOf(CommitOutcome.Committed.class);
                assertThat(faulty.statements()).contains("COMMIT");
                return;
            }
            assertThat(outcome).as(where).isInstanceOf(CommitOutcome.Unknown.class);
        }
    }
}
