package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnpivotTest {
    private static final String PLAN = "shop.plan";

    @TempDir
    Path root;

    DataDirectory data;

    @BeforeEach
    void writeSpec() throws IOException {
        data = new DataDirectory(root)
                .spec(
                        PLAN,
                        "metadata: {schemaDrift: EVOLVE, lineage: true, unpivot: {keep: [region], name: month, value: amount}}\n");
    }

    @Test
    void laterColumnsBecomeRowsAndATotalDoesNot() throws IOException {
        data.drop("shop/plan_1.csv", "Plan for 2024\n\nRegion;Jan;Feb;Total\nnorth;1,5;2;3,5\nsouth;;4;4\n")
                .run();
        data.drop("shop/plan_2.xlsx", Packed.workbook("Plan", "Mar,REGION\n7,north\n"))
                .run();

        assertThat(data.rows(PLAN, "region, month, amount"))
                .containsExactly("north|Feb|2.0", "north|Jan|1.5", "north|Mar|7.0", "south|Feb|4.0", "south|Jan|null");
        assertThat(data.rows("audit.rejected", "record")).containsExactly("north,Total,\"3,5\"", "south,Total,4");
    }

    @Test
    void yearsAcrossTheTopAreAHeader() throws IOException {
        data.drop("shop/plan_1.csv", "region,2023,2024\n1,2021,2022\n2,2020,2019\n")
                .run();

        assertThat(data.rows(PLAN, "region, month + 1, amount"))
                .containsExactly("1|2024|2021", "1|2025|2022", "2|2024|2020", "2|2025|2019");
    }

    @Test
    void aBadCellOrRowIsReplayedInTheLongForm() throws IOException {
        data.drop("shop/plan_1.csv", "region,Jan\nwest,0\n").run();
        data.drop("shop/plan_2.csv", "region,Jan,Feb\nnorth,1,tbd\nsouth,3,4,5\neast,5,6\n")
                .run();
        String replay = "datasets/replay/shop/plan_2.replay.csv";
        assertThat(data.read(replay))
                .isEqualTo("region,month,amount\nnorth,Feb,tbd\n,Jan,,\"south,3,4,5\"\n,Feb,,\"south,3,4,5\"\n");

        data.edit(replay, "tbd", "2")
                .edit(replay, ",Jan,,\"south,3,4,5\"", "south,Jan,3")
                .run("replay");

        List<String> rows =
                List.of("east|Feb|6", "east|Jan|5", "north|Feb|2", "north|Jan|1", "south|Jan|3", "west|Jan|0");
        assertThat(data.rows(PLAN, "region, month, amount")).isEqualTo(rows);
        data.run("rebuild", PLAN);
        assertThat(data.rows(PLAN, "region, month, amount")).isEqualTo(rows);
    }

    @Test
    void theMembersOfRecordsBecomeRowsToo() throws IOException {
        data.drop("shop/plan_1.jsonl", "{\"Region\":\"north\",\"jan\":1,\"feb\":2}\n{\"region\":\"south\"}\n")
                .run();

        assertThat(data.rows(PLAN, "region, month, amount"))
                .containsExactly("north|feb|2", "north|jan|1", "south|null|null");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "csv|regoin,Jan;north,1|no column 'region'",
                "jsonl|{\"area\":1}|no column 'region'",
                "csv|region;north|only the columns"
            })
    void aFileThatTheKeyCannotApplyToFails(String extension, String lines, String message) throws IOException {
        assertThat(data.drop("shop/plan_1." + extension, lines.replace(';', '\n') + "\n")
                        .run(1)
                        .err())
                .contains(message, "plan.sl.yml:4");
    }
}
