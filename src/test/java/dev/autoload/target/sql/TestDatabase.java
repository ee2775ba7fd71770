package dev.autoload.target.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.AutoloadException;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.ResultReceiver;
import dev.autoload.target.TableChange;
import dev.autoload.target.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schema of one test, which SQL calls {@code $}, with its table {@code item}. */
public record TestDatabase(SqlTarget target, TestTable item, String url) {
    boolean isDuckDb() {
        return url.startsWith("jdbc:duckdb");
    }

    boolean isPostgres() {
        return url.startsWith("jdbc:postgresql");
    }

    boolean isMariaDb() {
        return url.startsWith("jdbc:mariadb");
    }

    TestTable table(String name) {
        return item.sibling(name);
    }

    String inSchema(String sql) {
        return sql.replace("$", item.id().domain());
    }

    /** Creates the schema if it is missing, and runs each statement in a transaction of its own. */
    void execute(String... statements) throws IOException {
        target.execute(List.of(inSchema("CREATE SCHEMA IF NOT EXISTS $")));
        for (String statement : statements) {
            target.execute(List.of(inSchema(statement)));
        }
    }

    /** Returns the sorted rows, each written as {@code 1|null}. */
    List<String> query(String sql) throws IOException {
        List<String> rows = new ArrayList<>();
        target.query(inSchema(sql), new ResultReceiver() {
            @Override
            public void start(List<Column> columns) {}

            @Override
            public boolean accept(List<@Nullable Object> row) {
                return rows.add(row.stream().map(String::valueOf).collect(Collectors.joining("|")));
            }
        });
        rows.sort(null);
        return rows;
    }

    /** Returns by how many rows each table grew. */
    List<Long> commit(TestTable.Change... changes) throws IOException {
        List<Long> growth = new ArrayList<>();
        for (CommitOutcome outcome : target.commitTogether(built(changes))) {
            growth.add(outcome.growthOrThrow());
        }
        return growth;
    }

    /** Returns why the changes are refused, which all of them must be. */
    AutoloadException refusal(TestTable.Change... changes) throws IOException {
        List<CommitOutcome> outcomes = target.commitTogether(built(changes));
        assertThat(outcomes).hasSize(changes.length).hasOnlyElementsOfType(CommitOutcome.Refused.class);
        return ((CommitOutcome.Refused) outcomes.get(0)).reason();
    }

    static List<TableChange> built(TestTable.Change... changes) throws IOException {
        List<TableChange> built = new ArrayList<>();
        for (TestTable.Change change : changes) {
            built.add(change.build());
        }
        return built;
    }

    /** Returns the rows of several tables, each after its table's name. A table that is absent has none. */
    List<String> rowsOf(TestTable... tables) throws IOException {
        List<String> rows = new ArrayList<>();
        for (TestTable table : tables) {
            Stream<String> own = table.describe().isEmpty() ? Stream.empty() : table.rows().stream();
            own.forEach(row -> rows.add(table.id().table() + " " + row));
        }
        return rows;
    }
}
