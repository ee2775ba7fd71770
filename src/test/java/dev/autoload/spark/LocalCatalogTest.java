package dev.autoload.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.target.LocalTables;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.ResultReceiver;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProviders;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalCatalogTest {
    private static final DataType.Struct IDS = new DataType.Struct(List.of(new Field("id", DataType.Scalar.LONG)));
    private static final TableId ORDER = new TableId("shop", "order");

    @TempDir
    static Path folder;

    private static SparkEngine engine;
    private static long batch;

    @BeforeAll
    static void loadTables() throws IOException {
        engine = engineAt("données 100%25 [a] #1");
        commit(engine, ORDER, 1, 4);
        commit(engine, new TableId("my shop-2", "größe"), 7, 8);
    }

    @Test
    void findsAnyNameThatAFolderCanHave() throws IOException {
        assertThat(query("SELECT sum(id) FROM SHOP.Order JOIN (SELECT 1) ON id IN (SELECT id FROM shop.order)"))
                .containsExactly("[6]");
        assertThat(query("SELECT id FROM `My Shop-2`.`GRÖßE`")).containsExactly("[7]");
        assertThat(query("SHOW DATABASES")).contains("[shop]", "[`my shop-2`]");
        assertThat(query("SHOW TABLES")).anyMatch(row -> row.contains("größe"));
        assertThat(query("SHOW TABLES IN shop")).containsExactly("[shop, order, false]");
        assertThat(query("DESCRIBE shop.order")).containsExactly("[id, bigint, null]");
        assertThat(query("DESCRIBE HISTORY shop.order")).hasSize(1);
        assertThat(query("SELECT count(*) FROM shop.order VERSION AS OF 0")).containsExactly("[3]");
    }

    @Test
    void enginesKeepTheirTablesApart() throws IOException {
        SparkEngine other = engineAt("other");
        commit(other, ORDER, 100, 101);
        assertThat(query(other, "SELECT id FROM shop.order")).containsExactly("[100]");
        assertThat(query("SELECT max(id) FROM shop.order")).containsExactly("[3]");
    }

    @Test
    void statementsAndLoadsTakeTurnsOnOneTable() throws IOException {
        TableId table = new TableId("turns", "order");
        commit(engine, table, 1, 4);
        engine.rowEngine().execute("DELETE FROM turns.order WHERE id = 1");
        commit(engine, table, 10, 11);
        engine.rowEngine().execute("UPDATE turns.order SET id = id + 1 WHERE id >= 10");
        engine.rowEngine().execute("CREATE TABLE `new domain`.`größe` AS SELECT id * 10 AS id FROM turns.order");
        engine.rowEngine().execute("INSERT INTO turns.order VALUES (20)");
        engine.rowEngine()
                .execute(
                        "MERGE INTO turns.order t USING `new domain`.`größe` s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *");
        engine.rowEngine().execute("OPTIMIZE turns.order");

        assertThat(query("SELECT array_sort(collect_list(id)) FROM turns.order"))
                .containsExactly("[[2, 3, 11, 20, 30, 110]]");
        // The sink refuses a table whose protocol was raised.
        assertThat(localTarget(engine).rowCount(table)).isEqualTo(6);
        assertThat(localTarget(engine).rowCount(new TableId("new domain", "größe")))
                .isEqualTo(3);
        assertThat(engine.application().datasets().walk())
                .extracting(FileInfo::name)
                .noneMatch(name -> name.endsWith(".crc"));

        engine.rowEngine().execute("CREATE OR REPLACE TABLE `new domain`.`größe` AS SELECT 5 AS n");
        assertThat(query("SELECT n FROM `new domain`.`größe`")).containsExactly("[5]");
        engine.rowEngine().execute("DROP TABLE `new domain`.`größe`");
        assertThat(new LocalTables(engine.application())
                        .folderOf(new TableId("new domain", "größe"))
                        .exists())
                .isFalse();
    }

    @Test
    void aStatementCannotRaiseTheProtocol() throws IOException {
        assertThatThrownBy(() -> engine.rowEngine()
                        .execute("ALTER TABLE shop.order SET TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')"))
                .hasMessageContainingAll("ALTER TABLE shop.order", "past reader 1 and writer 2");
        assertThat(localTarget(engine).rowCount(ORDER)).isEqualTo(3);
    }

    @Test
    void aStatementCannotCreateATableOutsideItsFolder() {
        assertThatThrownBy(() -> engine.rowEngine().execute("CREATE TABLE shop.`../x` AS SELECT 1 AS a"))
                .hasMessageContaining("cannot be the name of a table");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM shop.order",
                "/* SELECT */ update shop.order SET id = 0",
                "WITH t AS (SELECT 9) INSERT INTO shop.order SELECT * FROM t",
                "FROM range(1) INSERT INTO shop.order SELECT id INSERT INTO shop.order SELECT id",
                "INSERT INTO IDENTIFIER('shop.' || 'order') VALUES (9)",
                "INSERT OVERWRITE DIRECTORY 'OUT' USING csv SELECT 1",
                "MERGE INTO shop.order t USING shop.order s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *",
                "CREATE TABLE shop.copy AS SELECT 1 AS a",
                "CREATE TABLE shop.copy SHALLOW CLONE shop.order",
                "DROP TABLE shop.order",
                "ALTER TABLE shop.order ADD COLUMN a INT",
                "RESTORE TABLE shop.order TO VERSION AS OF 0",
                "OPTIMIZE shop.order",
                "VACUUM shop.order",
                "EXECUTE IMMEDIATE 'DELETE FROM shop.order'",
                "EXPLAIN EXECUTE IMMEDIATE 'DELETE FROM shop.order'",
                "BEGIN DELETE FROM shop.order; END",
                "SET",
                "SELECT TRANSFORM(id) USING 'cat' FROM shop.order",
                "SELECT (SELECT try_reflect('java.lang.Math', 'abs', 1))"
            })
    void aQueryCannotWrite(String statement) throws IOException {
        List<FileInfo> before = Location.of(folder).walk();
        assertThatThrownBy(() -> query(statement.replace("OUT", folder + "/out")))
                .isInstanceOf(AutoloadException.class)
                .hasMessageStartingWith("sql only reads");
        assertThat(Location.of(folder).walk()).isEqualTo(before);
    }

    @Test
    void streamsPartitionsInOrder() throws IOException {
        assertThat(query("SELECT id FROM range(0, 20000, 1, 3)"))
                .hasSize(20000)
                .startsWith("[0]")
                .endsWith("[19999]");
    }

    private static SparkEngine engineAt(String name) throws IOException {
        Location root = Location.of(Files.createDirectories(folder.resolve(name)));
        return new SparkEngine(Project.load(root, null, Map.of(), Map.of()).application());
    }

    private static void commit(SparkEngine engine, TableId table, long firstId, long endId) throws IOException {
        Location work = Scratch.newFolder("test");
        ParquetFiles parts =
                SparkSql.write(engine.session().range(firstId, endId, 1, 1).toDF(), IDS, work);
        localTarget(engine)
                .commit(new TableChange(
                        table,
                        "test",
                        ++batch,
                        TableDefinition.plain(IDS),
                        Removal.NONE,
                        parts,
                        null,
                        List.of(),
                        List.of(),
                        work))
                .growthOrThrow();
    }

    private static Target localTarget(SparkEngine engine) {
        return TargetProviders.open(engine.application(), Connection.LOCAL, engine.rowEngine());
    }

    private static List<String> query(String query) throws IOException {
        return query(engine, query);
    }

    private static List<String> query(SparkEngine engine, String query) throws IOException {
        List<String> rows = new ArrayList<>();
        new Queries(engine, localTarget(engine), List.of()).run(query, OptionalInt.empty(), new ResultReceiver() {
            @Override
            public void start(List<Column> columns) {}

            @Override
            public boolean accept(List<Object> row) {
                return rows.add(row.toString());
            }
        });
        return rows;
    }
}
