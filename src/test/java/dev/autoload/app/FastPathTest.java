package dev.autoload.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.task.Task;
import dev.autoload.io.Location;
import dev.autoload.load.Loader;
import dev.autoload.progress.RunListener;
import dev.autoload.spark.SparkRunner;
import dev.autoload.spec.Scope;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastPathTest {
    private static final String SPEC = """
            version: 1
            table:
              name: sale
              comment: Sales
              metadata:
                settleSeconds: 0
                lineage: true
                onResend: REPLACE
                schemaDrift: EVOLVE
                sink: {partition: [region]}
                writeStrategy: {type: BY_SUFFIX}
              attributes:
                - {name: id, type: long, required: true}
                - {name: region, default: none, trim: BOTH}
                - {name: email, privacy: SHA256}
                - {name: secret, ignore: true}
            """;

    @TempDir
    Path root;

    @Test
    void onlyASpecWithSqlStartsASparkSession() throws IOException {
        write("metadata/load/shop/sale.sl.yml", SPEC);

        assertThat(loadStartsSql("sale.csv", "id,region,email,secret\n1,north,a,x\n2,,b,y\n"))
                .isFalse();
        assertThat(loadStartsSql("sale_1.csv", "id,region,email,secret,added\n3,south,c,z,1\n"))
                .isFalse();
        assertThat(loadStartsSql("sale_1.csv", "id,region,email,secret,added\n4,south,c,z,1\n"))
                .isFalse();
        assertThat(loadStartsSql("sale.csv", "id,region,email,secret,added\n5,north,a,x,2\n"))
                .isFalse();

        write("metadata/load/shop/sale.sl.yml", SPEC + "  filter: id > 0\n");
        assertThat(loadStartsSql("sale_2.csv", "id,region,email,secret\n6,north,a,x\n"))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPSERT_BY_KEY",
                "UPSERT_BY_KEY_AND_TIMESTAMP",
                "SCD2",
                "DELETE_THEN_INSERT",
                "OVERWRITE_BY_PARTITION"
            })
    void mergesWideningResendsAndBuiltInExpectationsStartNoSparkSession(String strategy) throws IOException {
        write("metadata/load/shop/sale.sl.yml", """
                version: 1
                table:
                  name: sale
                  pattern: 'sale.*\\.csv'
                  metadata:
                    settleSeconds: 0
                    onResend: REPLACE
                    schemaDrift: EVOLVE
                    lineage: true
                    sink: {partition: [day]}
                    writeStrategy: {type: %s, key: [id], timestamp: day}
                  attributes: [{name: id, type: long}, {name: day, type: date}, {name: qty, type: long}]
                  expectations: [{expect: "not_null('qty')"}, {expect: "unique('id', 'day')"}]
                """.formatted(strategy));

        assertThat(loadStartsSql("sale_1.csv", "id,day,qty\n1,2024-01-01,1\n2,2024-01-01,2\n"))
                .isFalse();
        assertThat(loadStartsSql("sale_2.csv", "id,day,qty\n1,2024-01-02,1.5\n"))
                .isFalse();
        assertThat(loadStartsSql("sale_1.csv", "id,day,qty\n2,2024-01-01,3\n")).isFalse();
    }

    @Test
    void shapingStartsNoSparkSession() throws IOException {
        write("metadata/load/shop/sale.sl.yml", """
        version: 1
        table:
          name: sale
          metadata:
            settleSeconds: 0
            unpivot: {keep: [region], name: month, value: amount}
            writeStrategy: {type: SYNC, key: [region, month]}
          attributes: [{name: region}, {name: month}, {name: amount, type: double, unit: $}, {name: day, from: FILE_DATE}]
        """);

        assertThat(loadStartsSql("sale_20240101.csv", "region,Jan,Feb\nnorth,$1.50,$2\n"))
                .isFalse();
        assertThat(loadStartsSql("sale_20240102.csv", "region,Jan,Feb\nnorth,$1.50,$3\n"))
                .isFalse();
    }

    @Test
    void tasksRunOnSparkWhereAMasterIsSet() throws IOException {
        assertThat(tasksRunOnSpark("sale_1.csv")).isFalse();

        write("metadata/application.sl.yml", "version: 1\napplication: {spark: {master: 'local[*]'}}\n");
        assertThat(tasksRunOnSpark("sale_2.csv")).isTrue();
    }

    private boolean tasksRunOnSpark(String name) throws IOException {
        write("metadata/load/shop/sale.sl.yml", SPEC);
        write("incoming/shop/" + name, "id,region,email,secret\n1,north,a," + name + "\n");
        try (Workspace workspace = open()) {
            workspace.services().loader(Loader.Options.of(Scope.ALL)).stageAndLoad();
            assertThat(workspace.report().tables().get(0).counts().accepted()).isEqualTo(1);
            Task<Boolean> isOnSpark = bytesDone -> TaskContext.get() != null;
            return SparkRunner.of(workspace.services().engine, bytes -> {})
                    .run(List.of(isOnSpark))
                    .get(0);
        }
    }

    private Workspace open() throws IOException {
        return Workspace.open(
                () -> Project.load(Location.of(root), null, Map.of(), Map.of()), Duration.ZERO, RunListener.NONE);
    }

    private boolean loadStartsSql(String name, String text) throws IOException {
        write("incoming/shop/" + name, text);
        try (Workspace workspace = open()) {
            workspace.services().loader(Loader.Options.of(Scope.ALL)).stageAndLoad();
            assertThat(workspace.report().tables().get(0).counts().accepted()).isPositive();
            return workspace.services().engine.hasStartedSql();
        }
    }

    private void write(String path, String text) throws IOException {
        Location.of(root.resolve(path)).replace(Location.Content.of(text));
    }
}
