package dev.autoload.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.cli.MainInProcess;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DeltaReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main job, through the real command. */
class LoadingTest {
    private static final String SPEC = DataDirectory.specPath("shop.sale");

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root.resolve("données [1] 100% #x"));
    }

    private static String numbered(int rows) {
        return IntStream.rangeClosed(1, rows)
                .mapToObj(id -> id + ",item " + id + "\n")
                .collect(Collectors.joining("", "id,name\n", ""));
    }

    @Test
    void demoLoadsThreeTablesAndRejectsTwoRows() throws IOException {
        data.write("keep", "");
        DataDirectory.Result result = data.run("demo");

        assertThat(result.out()).containsPattern("starbake.order_line +1 +244 +1 ");
        assertThat(data.rows("starbake.product", "count(*), max(len(allergen))"))
                .containsExactly("18|4");
        assertThat(data.rows("starbake.order", "count(*), min(delivery.postcode)"))
                .containsExactly("119|06000");
        assertThat(data.rows("audit.rejected", "file_name, line, error_code"))
                .containsExactly(
                        "order_20240228.json|74|ROW_MALFORMED", "order_line_20240228.csv|89|ROW_TOO_MANY_FIELDS");
        assertThat(data.run("demo").out()).contains("1 duplicate skipped");
        assertThat(data.rows("starbake.order", "count(*)")).containsExactly("119");
    }

    @Test
    void aRejectedRowHasFileLineColumnReasonAndText() throws IOException {
        data.drop("shop/sale_1.csv", "id,qty\n1,5\n").run();
        data.drop("shop/sale_2.csv", "id,qty\n2,6\n3,\"many, really\"\n").run();

        assertThat(data.rows("shop.sale", "id, qty, _file")).containsExactly("1|5|sale_1.csv", "2|6|sale_2.csv");
        assertThat(data.rows(
                        "audit.rejected",
                        "domain, schema, file_name, line, column_name, error_code, record, error LIKE '%many%'"))
                .containsExactly("shop|sale|sale_2.csv|3|qty|VALUE_WRONG_TYPE|3,\"many, really\"|true");
        assertThat(data.rows(
                        "audit.audit",
                        "file_name, success, count, countaccepted, countrejected, outcome, paths, len(file_hash)"))
                .containsExactly(
                        "sale_1.csv|true|1|1|0|LOADED|datasets/archive/shop/sale_1.csv|64",
                        "sale_2.csv|true|2|1|1|LOADED|datasets/archive/shop/sale_2.csv|64");
        assertThat(data.read("datasets/replay/shop/sale_2.replay.csv")).isEqualTo("id,qty\n3,\"many, really\"\n");
    }

    @Test
    void aBadFileIsUnresolvedWithItsReasonWhileTheOthersLoad() throws IOException {
        data.drop("shop/sale_1.json", "[{\"id\": 1}]")
                .drop("shop/sale_2.json", "[{\"id\": 2, \"extra\": true}, {\"id\"")
                .drop("shop/sale_3.json", "[{\"id\": 3}]")
                .drop("stray.csv", "id\n1\n")
                .drop("audit/audit.csv", "id\n1\n");

        assertThat(data.run(1).err())
                .contains("shop/sale_2.json", "stray.csv", "reserved")
                .doesNotContain("Exception");
        assertThat(data.rows("shop.sale", "* EXCLUDE (_batch_id)")).containsExactly("1|sale_1.json", "3|sale_3.json");
        assertThat(data.files("datasets/unresolved"))
                .containsExactly(
                        "audit/audit.csv",
                        "audit/audit.csv.why.txt",
                        "shop/sale_2.json",
                        "shop/sale_2.json.why.txt",
                        "stray.csv",
                        "stray.csv.why.txt");
        assertThat(data.read("datasets/unresolved/shop/sale_2.json.why.txt")).contains("FILE_UNREADABLE", "line 1");
        assertThat(data.rows("audit.audit", "outcome, success"))
                .filteredOn("FAILED|false"::equals)
                .hasSize(3);
        assertThat(data.run().out()).contains("Nothing to load");
    }

    @Test
    void anEditedSpecIsObeyedAndLeftAsItIs() throws IOException {
        data.drop("shop/sale_1.csv", "id,Unit Price\n1,2\n,3\n").run("infer");
        assertThat(data.files("datasets")).isEmpty();
        data.edit(SPEC, "type: long", "type: string\n      required: true # always")
                .edit(SPEC, "rename: unit_price", "rename: price");
        String edited = data.read(SPEC);

        data.run("infer");
        data.run("stage");
        assertThat(data.files("datasets/stage")).containsExactly("shop/sale_1.csv");
        data.run("load");

        assertThat(data.table("shop.sale").columns())
                .containsExactly("id string", "price long", "_file string", "_batch_id long");
        assertThat(data.rows("audit.rejected", "line, error_code")).containsExactly("3|VALUE_REQUIRED");
        assertThat(data.read(SPEC)).isEqualTo(edited);
    }

    @Test
    void inferCleanKeepsABackup() throws IOException {
        data.drop("shop/sale_1.csv", "id\n1\n").run("infer");
        String inferred = data.read(SPEC);
        data.write(SPEC, "broken: [").run("infer", "--clean");

        assertThat(data.read(SPEC)).isEqualTo(inferred);
        assertThat(data.read(SPEC + ".bak")).isEqualTo("broken: [");
        data.run();
    }

    @Test
    void anOverwriteKeepsTheTablesIdAndABAEndsAsA() throws IOException {
        data.drop("shop/sale.csv", "id\n1\n2\n").run();
        JsonNode id = data.table("shop.sale").metadata().get("id");

        assertThat(data.drop("shop/sale.csv", "id\n3\n").run().out()).contains("replaced 2 rows");
        data.drop("shop/sale.csv", "id\n1\n2\n").run();
        assertThat(data.drop("shop/sale (1).csv", "id\n1\n2\n").run().out()).contains("1 duplicate skipped");

        DeltaReader table = data.table("shop.sale");
        assertThat(table.rows("id")).containsExactly("1", "2");
        assertThat(table.commits()).isEqualTo(3);
        assertThat(table.metadata().get("id")).isEqualTo(id);
        assertThat(table.protocol().toString()).isEqualTo("{\"minReaderVersion\":1,\"minWriterVersion\":2}");
        assertThat(data.files("datasets/archive")).hasSize(4);
    }

    @Test
    void aHeaderAloneEmptiesTheTableOnlyByForceAndAnEmptyFileNever() throws IOException {
        data.drop("shop/sale.csv", numbered(3)).run();
        data.drop("shop/sale.csv", "").run();
        data.drop("shop/sale.csv", "\n\n").run();
        assertThat(data.rows("shop.sale", "id")).hasSize(3);

        data.drop("shop/sale.csv", numbered(0)).run(1);
        assertThat(data.rows("shop.sale", "id")).hasSize(3);
        data.run("retry", "--force");

        assertThat(data.rows("shop.sale", "id")).isEmpty();
        assertThat(data.rows("audit.audit", "outcome"))
                .containsExactly("FAILED", "LOADED", "LOADED", "NO_DATA", "NO_DATA");
    }

    @Test
    void aShrinkingOverwriteWaitsForForce() throws IOException {
        data.drop("shop/sale.csv", numbered(100)).run();

        assertThat(data.drop("shop/sale.csv", numbered(49)).run(1).err()).contains("maxShrink", "100 rows", "49 rows");
        data.run(1, "retry");
        data.run("retry", "--force", "--dry-run");
        assertThat(data.rows("shop.sale", "id")).hasSize(100);

        data.run("retry", "sale.csv", "--force");
        assertThat(data.rows("shop.sale", "id")).hasSize(49);
        assertThat(data.files("datasets/unresolved")).isEmpty();
    }

    @Test
    void tooManyRejectedRowsFailTheWholeFile() throws IOException {
        data.drop("shop/sale_1.csv", numbered(1)).run();
        data.drop("shop/sale_2.csv", numbered(20) + "x,y\n".repeat(11));

        assertThat(data.run(1).err()).contains("maxRejected");
        assertThat(data.rows("shop.sale", "id")).containsExactly("1");
        assertThat(data.files("datasets/replay")).isEmpty();

        data.run("dismiss", "datasets/unresolved/shop/sale_2.csv");
        assertThat(data.files("datasets/unresolved")).isEmpty();
        assertThat(data.files("datasets/archive")).containsExactly("shop/sale_1.csv", "shop/sale_2.csv");
        assertThat(data.rows("audit.audit", "outcome")).containsExactly("DISMISSED", "FAILED", "LOADED");
    }

    @Test
    void aResentFileFollowsOnResend() throws IOException {
        data.drop("shop/sale_1.csv", "id\n1\n")
                .drop("shop/sale_2.csv", "id\n2\n")
                .run();

        assertThat(data.drop("shop/sale_1.csv", "id\n11\n").run(1).err()).contains("onResend");
        data.edit(SPEC, "fileOrder: NAME", "onResend: REPLACE");
        assertThat(data.run("retry").out()).contains("replaced 1 row");
        assertThat(data.rows("shop.sale", "id")).containsExactly("11", "2");

        data.edit(SPEC, "onResend: REPLACE", "onResend: APPEND");
        data.drop("shop/sale_1.csv", "id\n111\n").run();
        assertThat(data.drop("shop/sale_3.csv", "id\n2\n").run().err()).contains("same bytes as sale_2.csv");
        assertThat(data.rows("shop.sale", "id")).containsExactly("11", "111", "2");
    }

    @Test
    void aDryRunShowsThePlanAndTheDiffAndWritesNothing() throws IOException {
        data.drop("shop/sale_1.csv", "id\n1\n");
        assertThat(data.run("--dry-run").out()).contains("sale_1.csv", "append", "+version: 1");
        assertThat(data.files("")).containsExactly("incoming/shop/sale_1.csv");
        data.run();
        data.drop("shop/sale_2.csv", "id,note\n2,new\n");
        List<String> files = data.files("");
        String spec = data.read(SPEC);

        assertThat(data.run("--dry-run").out()).contains("+    - name: note");
        assertThat(data.files("")).isEqualTo(files);
        assertThat(data.read(SPEC)).isEqualTo(spec);
    }

    @Test
    void scopeLeavesOtherFilesInIncomingAndJsonTellsAll() throws IOException {
        data.drop("shop/sale_1.csv", "id\n1\n").drop("shop/item.csv", "id\n1\n").drop("hr/sale.csv", "id\n1\n");

        JsonNode report = new ObjectMapper()
                .readTree(data.run("--domains", "shop", "--tables", "sale", "--format", "json")
                        .out());

        assertThat(report.get("tables").findValuesAsText("table")).containsExactly("shop.sale");
        assertThat(report.at("/tables/0/loaded").asInt()).isEqualTo(1);
        assertThat(report.at("/files/0/outcome").asText()).isEqualTo("LOADED");
        assertThat(data.files("incoming")).containsExactly("hr/sale.csv", "shop/item.csv");
    }

    @Test
    void aBrokenSpecHoldsBackItsTableAlone() throws IOException {
        data.spec("shop.sale", "attributes:\n  - {name: id, type: lnog}\n");
        data.drop("shop/sale_1.csv", "id\n1\n").drop("shop/item.csv", "id\n1\n");

        assertThat(data.run(2).err()).contains("sale.sl.yml:5", "long");
        assertThat(data.rows("shop.item", "id")).containsExactly("1");

        data.edit(SPEC, "lnog", "long").run();
        assertThat(data.rows("shop.sale", "id")).containsExactly("1");
    }

    @Test
    void commitsHaveStatisticsAndEveryTenthACheckpoint() throws IOException {
        for (int day = 10; day <= 21; day++) {
            data.drop("shop/sale_202403" + day + ".csv", "id\n" + day + "\n").run();
        }
        data.drop("shop/sale_20240310.csv", "id\n99\n").run();

        assertThat(data.files("datasets/shop.db/sale/_delta_log"))
                .contains("00000000000000000010.checkpoint.parquet", "_last_checkpoint");
        assertThat(data.rows("shop.sale", "count(*), min(id), max(id)")).containsExactly("12|11|99");
        assertThat(data.table("shop.sale").liveFiles().get(0).get("stats").asText())
                .contains("\"minValues\":{\"id\":11");
    }

    @Test
    void aLargeFileGoesThroughSparkTasksWithExactLineNumbers() throws IOException {
        String padding = "x".repeat(150);
        StringBuilder text = new StringBuilder("id,note\n");
        for (int id = 1; id <= 250_000; id++) {
            text.append(id).append(",\"").append(padding).append("\nend\"").append(id == 249_000 ? ",surplus\n" : "\n");
        }
        data.drop("shop/sale_1.csv", text.toString()).run();

        assertThat(data.rows("shop.sale", "count(*), count(DISTINCT id)")).containsExactly("249999|249999");
        assertThat(data.rows("audit.rejected", "line")).containsExactly("498000");
    }

    @Test
    void wrongUsageSaysWhatToDo() throws IOException {
        data.write("keep", "");

        assertThat(data.run(2).err()).contains("incoming");
        assertThat(data.run(2, "rebild").err()).contains("rebuild");
        assertThat(data.files("")).containsExactly("keep");
        for (String command : MainInProcess.commandNames()) {
            assertThat(data.run(command, "--help").out()).containsPattern("Examples:\\R +.*autoload " + command);
        }
        assertThat(data.run("completion").out()).contains("rebuild", "--dry-run");
    }
}
