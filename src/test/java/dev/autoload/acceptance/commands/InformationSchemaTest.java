package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InformationSchemaTest {
    @TempDir
    static Path folder;

    private static DataDirectory data;

    @BeforeAll
    static void makeHistory() throws IOException {
        data = new DataDirectory(folder.resolve("history"))
                .with("DB_PASSWORD", "s3\"cret")
                .write("metadata/application.sl.yml", """
                        version: 1
                        application:
                          connections:
                            db: {type: fs, options: {password: '{{DB_PASSWORD}}'}}
                        """)
                .spec("shop.order", """
                        metadata: {lineage: true, sink: {connectionRef: db}}
                        attributes:
                          - {name: id, type: long}""");
        data.drop("shop/order_1.csv", "id\n1\n2\ns3\"cret\n")
                .drop("shop/order_2.csv", "id\n3\n")
                .run();
        data.drop("shop/order_2.csv", "id\n3\n").run();
        data.drop("shop/order_3.csv", "id\nx\n").drop("stray.csv", "a\n1\n").run(1);
        data.run("unload", "shop.order", "order_2.csv");
        data.run("rebuild", "shop.order");
        data.run("pipeline", "stop", "shop.order");
        data.drop("shop/order_4.csv", "id\n4\n");
    }

    @Test
    void pipelinesHaveStateAndSettingsWithoutSecrets() {
        assertThat(select(
                        "database_name, pipeline_name, state, skipped_batches, get_json_object(config_json, '$.columns.id'), config_json LIKE '%cret%', config_json LIKE '%****%'",
                        "pipelines"))
                .containsExactly("shop,order,Stopped,0,long,false,true");
    }

    @Test
    void batchesAreSummedUpAndSplit() {
        assertThat(select(
                        "batch_kind, batch_state, rows_streamed, num_partitions, num_partitions_finished, start_time <= now()",
                        "pipelines_batches_summary ORDER BY batch_id"))
                .containsExactly(
                        "LOAD,Succeeded,3,2,2,true",
                        "LOAD,No Data,0,1,1,true",
                        "LOAD,Failed,0,1,1,true",
                        "UNLOAD,Succeeded,0,1,1,true",
                        "REBUILD,Succeeded,2,1,1,true");
        assertThat(select(
                        "partition, batch_source_partition_id, batch_rows_written, batch_partition_state, batch_partition_parsed_rows, batch_latest_offset",
                        "pipelines_batches WHERE batch_id = 1"))
                .containsExactly("0,order_1.csv,3,Succeeded,3,15", "1,order_2.csv,3,Succeeded,1,5");
    }

    @Test
    void errorsHoldEachRejectedRowOnceAndEachFailedFile() {
        assertThat(select(
                        "pipeline_name, batch_source_partition_id, error_code, error_kind, load_data_line_number, load_data_line",
                        "pipelines_errors WHERE error_type = 'Error' AND NOT (load_data_line <=> 'x')"))
                .containsExactlyInAnyOrder(
                        "order,order_1.csv,VALUE_WRONG_TYPE,Load,4,********",
                        "order,order_3.csv,FILE_ALL_REJECTED,Load,,",
                        ",stray.csv,FILE_NO_DOMAIN,Extract,,");
    }

    @Test
    void filesAndCursorsIncludeWhatWaits() {
        assertThat(select("file_name, file_size, file_state", "pipelines_files"))
                .containsExactlyInAnyOrder(
                        "order_1.csv,15,Loaded",
                        "order_2.csv,5,Removed",
                        "order_2.csv,5,Skipped",
                        "order_3.csv,5,Skipped",
                        "stray.csv,4,Skipped",
                        "order_4.csv,5,Unloaded");
        assertThat(select(
                        "source_type, source_partition_id, earliest_offset, cursor_offset, successful_cursor_offset",
                        "pipelines_cursors"))
                .containsExactly("FS,shop,order_1.csv,order_4.csv,order_1.csv");
    }

    @Test
    void aBatchCountsOnlyOnceItIsCommitted() throws IOException {
        DataDirectory busy = new DataDirectory(folder.resolve("busy"))
                .spec("shop.order", "attributes:\n  - {name: id, type: long}")
                .drop("shop/order_1.csv", "id\n1\nx\n");
        List<String> seen = new ArrayList<>();
        RunListener looksMidway = new RunListener() {
            @Override
            public void reached(Step step) {
                if (step == Step.PREPARED || step == Step.BATCH_DONE) {
                    seen.addAll(select(
                            busy,
                            "batch_state, rows_streamed, file_state, (SELECT count(*) FROM information_schema.pipelines_errors)",
                            "pipelines_batches_summary JOIN information_schema.pipelines_files USING (batch_id)"));
                }
            }
        };
        assertThat(busy.attempt(looksMidway).exitCode()).isZero();
        assertThat(seen).containsExactly("In Progress,0,Unloaded,0", "Succeeded,1,Loaded,1");
    }

    private static List<String> select(String columns, String from) {
        return select(data, columns, from);
    }

    private static List<String> select(DataDirectory data, String columns, String from) {
        return data.run("sql", "SELECT " + columns + " FROM information_schema." + from, "--format", "csv")
                .out()
                .lines()
                .skip(1)
                .toList();
    }
}
