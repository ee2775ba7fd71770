package dev.autoload.target.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.Connection;
import dev.autoload.spec.setting.Origin;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.ConnectionCheck;
import dev.autoload.target.Filter;
import dev.autoload.target.HistoryEraser;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Queryable;
import dev.autoload.target.Removal;
import dev.autoload.target.RowExpiry;
import dev.autoload.target.StatementRunner;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TargetContract;
import dev.autoload.target.TestTable;
import dev.autoload.target.ValueLimits;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every database must do beyond the contract of all targets. */
public abstract class SqlTargetContract extends TargetContract
        implements SyncContract, ChildTablesContract, JointCommitsContract, PrimaryKeysContract {
    protected static Connection jdbc(Map<String, String> options) {
        return new Connection("dwh", "jdbc", options, List.of(), Origin.DEFAULT, Map.of());
    }

    @Override
    protected Set<Class<?>> abilities() {
        return Set.of(
                ValueLimits.class,
                StatementRunner.class,
                Queryable.class,
                ConnectionCheck.class,
                RowExpiry.class,
                HistoryEraser.class);
    }

    @Override
    protected boolean filtersExactly() {
        return true;
    }

    @Override
    public final TestDatabase database() {
        return new TestDatabase((SqlTarget) target, table, connection().jdbcUrl());
    }

    /** Runs statements in which {@code %s} is the test's table. */
    protected final void execute(String... statements) throws IOException {
        ((StatementRunner) target)
                .execute(Stream.of(statements).map(this::onTable).toList());
    }

    protected final void createTable(String declarations) throws IOException {
        execute("CREATE SCHEMA " + table.id().domain(), "CREATE TABLE %s (" + declarations + ")");
    }

    @Test
    void aColumnThatSomeoneElseMadeLimitsItsValues() throws IOException {
        createTable("id SMALLINT, name TEXT");
        TableDefinition definition = table.change(ITEM)
                .describedBy("Items", itemAttributes())
                .build()
                .definition();

        assertThat(table.describe().orElseThrow().foreignTextColumns()).containsExactly("name");
        assertThat(((ValueLimits) target).limits(table.id(), definition)).hasEntrySatisfying("id", limit -> {
            assertThat(limit.ofLong(DataType.Scalar.LONG, Short.MAX_VALUE)).isNull();
            assertThat(limit.ofLong(DataType.Scalar.LONG, Short.MAX_VALUE + 1)).contains("too small");
        });
    }

    @Test
    void aScanForNullsFindsTheNullOfJsonToo() throws IOException {
        createTable("id BIGINT, tags TEXT");
        DataType.Struct schema = new DataType.Struct(List.of(
                new Field("id", DataType.Scalar.LONG), new Field("tags", new DataType.ListOf(DataType.Scalar.STRING))));
        ParquetFiles none = new ParquetFiles(schema, List.of());
        target.commit(new TableChange(
                        table.id(),
                        TestTable.WRITER,
                        1,
                        TableDefinition.plain(schema),
                        Removal.NONE,
                        none,
                        null,
                        List.of(),
                        List.of(),
                        table.newFolder()))
                .growthOrThrow();
        execute("INSERT INTO %s VALUES (1, 'null')");

        assertThat(table.scan(Projection.of(List.of("id")), new Filter.IsNull("tags")))
                .containsExactly("1");
    }

    @Test
    void aRemovalOfVeryManyFilesIsScannedAndCommitted() throws IOException {
        table.append(FROM_FILES, "1|f0", "2|f2499", "3|other");
        Removal many =
                Removal.ofFiles(IntStream.range(0, 2500).mapToObj(i -> "f" + i).toList());

        assertThat(table.scan(Projection.ALL, new Filter.RemovedBy(many))).contains("1|f0", "2|f2499");
        assertThat(table.change(FROM_FILES).removing(many).commit()).isEqualTo(-2);
    }

    @Test
    void aChangeThatIsSentTwiceIsAppliedOnce() throws IOException {
        TestTable.Change change = table.change(ITEM).file("1|a");
        change.commit();

        assertThat(target.commit(change.build())).isNotInstanceOf(CommitOutcome.Committed.class);
        assertThat(table.describe().orElseThrow().lastNumber()).isEqualTo(1);
        assertThat(table.rows()).containsExactly("1|a");
    }
}
