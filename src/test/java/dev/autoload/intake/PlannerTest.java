package dev.autoload.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.intake.Waiting.Attempt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    @TempDir
    Path root;

    private PlannedTable table(String metadata) throws IOException {
        String settings = metadata.replace("SUFFIX", "lineage: true, writeStrategy: {type: BY_SUFFIX}")
                .replace("UPSERT", "writeStrategy: {type: UPSERT_BY_KEY, key: [id]}")
                .replace("SNAPSHOT", "writeStrategy: {type: OVERWRITE}")
                .replace("STATED", "writeStrategy: {type: APPEND}");
        return new PlannedTable(
                PlannedTable.rules(root, "metadata: {" + settings + "}\nattributes: [{name: id, type: long}]"));
    }

    /** Runs are parted by {@code >}, a run's files by {@code +}, and each file is {@code name:content}. */
    private static List<String> play(PlannedTable table, String runs) {
        List<Verdict> last = List.of();
        for (String run : runs.split(" > ", -1)) {
            List<FileFacts> files = new ArrayList<>();
            for (String file : run.split(" \\+ ", -1)) {
                String[] words = file.split("[:!;]", -1);
                files.addAll(
                        words.length == 2
                                ? table.file(words[0], words[1])
                                : table.archive(words[0], Arrays.copyOfRange(words, 1, words.length)));
            }
            last = table.run(files, Attempt.FIRST);
        }
        return last.stream().map(verdict -> verdict.getClass().getSimpleName()).toList();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            SUFFIX   | sale_20240101.csv:a > sale.csv:b                          | Held       | a
            SUFFIX   | sale_1.csv:a > sale.csv:b                                 | Held       | a
            SUFFIX   | sale_20240101.csv:a > sale_7.csv:b                        | Held       | a
            SUFFIX   | sale_2099.csv:a > sale_2100.csv:b                         | Load       | a b
            SUFFIX   | sale.csv:a > sale_20240101.csv:b > sale.csv:c             | Load       | c
            SUFFIX   | sale.csv:a > sale_20240101.csv:b > sale.csv:a             | Duplicate  | a b
            SUFFIX   | sale.csv:a > sale_20240102.csv:b > sale.csv:c > sale_20240101.csv:d | Held | c
            SUFFIX   | sale.csv:a > sale.csv:b > sale.csv:a                      | Load       | a
            SUFFIX   | sale.csv:a + sale (1).csv:b                               | Load Held  | a
            SUFFIX   | sale.csv:a + sale (1).csv:a                               | Load Duplicate | a
            SUFFIX   | sale.csv:a + sale.jsonl:b                                 | Load Held  | a
            SUFFIX   | sale.csv:a > sale.jsonl.gz:b                              | Load       | b
            SUFFIX   | sale+.csv:a > sale#.csv:b                                 | Held       | a
            SUFFIX   | sale_20240301.csv:a + sale_20240301 (1).csv:b             | Load Held  | a
            SUFFIX   | sale_20240301.csv:a > SALE_2024-03-01.CSV.gz:b            | Load       | b
            SUFFIX   | sale_20240301_v2.csv:a > sale_20240301_v1.csv:b           | Superseded | a
            SUFFIX   | sale_20240301_v10.csv:a + sale_20240301_v9.csv:b          | Load Load  | a
            SUFFIX   | sale_20240301.csv:a > sale_20240301_2.csv:a               | Duplicate  | a
            SUFFIX   | sale_20240301_0600.csv:a > sale_20240301_0700.csv:a       | Load       | a a
            SUFFIX   | sale_1.csv:a > sale_2.csv:a                               | Duplicate  | a
            SUFFIX   | sale_1.csv:a > sale_1.csv:b                               | Held       | a
            SUFFIX   | sale/k=1/p.csv:a + sale/k=2/p.csv:a                       | Load Load  | a a
            SUFFIX   | n_20240301.zip!sale.csv:a + s_20240301.zip!sale.csv:b     | Load Load  | a b
            SUFFIX   | n.zip!sale.csv:a > s.zip!sale.csv:b                       | Held       | a
            SUFFIX   | n.zip!x/sale.csv:a;y/sale.csv:b > n.zip!x/sale.csv:c      | Load       | c
            SUFFIX   | d_20240301.zip!sale_1.csv:a;sale_2.csv:b > d_20240301.zip!sale_1.csv:a | Load | a
            SUFFIX   | d_20240301.zip!sale_1.csv:a > d_20240301.zip!sale_1.csv:a;sale_2.csv:b | Duplicate Load | a b
            SUFFIX   | d_20240301.zip!sale.csv:a;sale.jsonl:b                    | Load Held  | a
            SUFFIX   | d.zip!sale_20240301.csv:a > d.zip!sale_20240302.csv:b     | Load       | a b
            SUFFIX   | d.zip!sale_1.csv:a > d.zip!sale_2.csv:b                   | Load       | a b
            SUFFIX   | d_20240302.zip!sale_20240301.csv:a > d_20240303.zip!sale_20240301.csv:a | Duplicate | a
            SUFFIX   | d_20240302.zip!sale_20240301.csv:a > d_20240303.zip!sale_20240301.csv:b | Held | a
            SUFFIX   | sale_2024-02-01.csv:a > sale_01-02-2024.csv:b             | Held       | a
            SUFFIX   | sale_20240301_20240301.csv:a > sale_20240301_20240302.csv:b | Held     | a
            SUFFIX   | sale_20240301_20240307.csv:a > sale_20240305_20240311.csv:b | Held     | a
            SUFFIX   | sale_20240301_20240308.csv:a > sale_20240308_20240315.csv:b | Load     | a b
            SUFFIX   | sale_20240301T12_20240301T18.csv:a > sale_20240301T18_20240302T00.csv:b | Load | a b
            SUFFIX   | sale_20240305.csv:a > sale_March_2024.csv:b               | Held       | a
            SUFFIX   | sale_2024-03.csv:a + sale_20240305.csv:b + sale_20240401.csv:c | Load Held Load | a c
            SUFFIX   | sale_2024-Q1.csv:a > sale_2024.csv:b                      | Held       | a
            SUFFIX   | sale_2026.csv:a > sale_20260110.csv:b                     | Load       | a b
            SUFFIX   | sale_2024_12.csv:a > sale_2024_13.csv:b                   | Load       | a b
            SUFFIX   | sale_2024-W53.csv:a > sale_2025-W01.csv:b                 | Load       | a b
            SUFFIX   | n_2024-03.zip!sale.csv:a > s_20240305.zip!sale.csv:b      | Load       | a b
            UPSERT   | sale_20240301_20240307.csv:a > sale_20240305_20240311.csv:b | Load     | a b
            SUFFIX   | sale_20240301.csv:a > sale_20240301_final.csv:b           | Held       | a
            SUFFIX   | sale_20240301_final.csv:a > sale_20240301_final.csv:b     | Load       | b
            SUFFIX   | sale_20240301_v2.csv:a > sale_20240301_final.csv:b        | Held       | a
            SUFFIX   | sale_20240301_v1.9.csv:a > sale_20240301_v1.10.csv:b      | Load       | b
            SUFFIX   | d_20240301.zip!sale.csv:a > d_20240301_corrected.zip!sale.csv:b | Held | a
            SUFFIX   | d_20240301.zip!sale.csv:a > sale_20240301.csv:b           | Held       | a
            SUFFIX   | sale_20240301.csv:a > 2024-03-01/sale.csv:b               | Held       | a
            SUFFIX   | sale_20240301.csv:a > sale_20240301_part1.csv:b           | Held       | a
            SUFFIX   | sale_20240301.csv:a > sale_20240301_part2.csv:b           | Load       | a b
            SNAPSHOT | sale_20240301_part1.csv:a > sale_20240301_part2.csv:b     | Held       | a
            SNAPSHOT | sale_20240301_ff9a1c2e.csv:a > sale_20240301_11ab01ff.csv:b | Load     | b
            UPSERT   | sale_20240301_ff9a1c2e.csv:a > sale_20240301_11ab01ff.csv:b | Load     | a b
            UPSERT   | sale_20240301_ff9a1c2e.csv:a + sale_20240301_11ab01ff.csv:b | Load Load | a b
            UPSERT   | sale/part-3-ff9a1c2e.csv:a > sale/part-0-11ab01ff.csv:b   | Load       | a b
            UPSERT   | sale_3_11ab01ff.csv:a > sale_2_ff9a1c2e.csv:b             | Load       | b a
            UPSERT   | sale_123124.csv:a > sale_010125.csv:b                     | Held       | a
            UPSERT   | sale_310124.csv:a > sale_010224.csv:b                     | Held       | a
            UPSERT   | sale_100126.csv:a > sale_100125.csv:b                     | Load       | b a
            STATED   | sale.csv:a > sale.csv:b                                   | Load       | a b
            STATED   | sale_20240101.csv:a > sale.csv:b                          | Load       | a b
            STATED   | sale_20240101.csv:a > sale_20240101.csv:b                 | Held       | a
            STATED   | d.zip!sale_1.csv:a;sale_2.csv:b > d.zip!sale_1.csv:a;sale_2.csv:c | Duplicate Load | a b c
            SNAPSHOT | sale_20240301.csv:a > sale_20240101.csv:b                 | Superseded | a
            SNAPSHOT | sale_20240301_part1.csv:a + sale_20240301_part2.csv:b     | Load Held  | a
            SNAPSHOT | sale_2.csv:a > sale_1.csv:b                               | Held       | a
            SNAPSHOT | sale_ffff0001.csv:a > sale_0000ffff.csv:b                 | Load       | b
            'SNAPSHOT, fileOrder: TIME' | sale_20240301.csv:a > sale_20240101.csv:b | Load    | b
            UPSERT   | sale_01-02-2024.csv:a > sale_02-01-2024.csv:b             | Held       | a
            UPSERT   | sale_01-02-2024.csv:a > sale_02-01-2024.csv:b + sale_13-01-2024.csv:c | Load Load | b c a
            'UPSERT, nameDateOrder: MDY' | sale_02-01-2024.csv:a > sale_01-02-2024.csv:b | Load | b a
            UPSERT   | sale_2024_13.csv:a > sale_2024_12.csv:b                   | Load       | b a
            UPSERT   | sale_20240301_0060.csv:a > sale_20240301_0059.csv:b       | Load       | b a
            UPSERT   | sale.csv:a > sale_20240101.csv:b > sale.csv:c             | Load       | a b c
            UPSERT   | sale_1.csv:a + sale_2.csv:b > sale_1.csv:c                | Load       | a b c
            """)
    void decidesFromNamesAndBytes(String metadata, String runs, String verdicts, String live) throws IOException {
        PlannedTable table = table(metadata);

        assertThat(String.join(" ", play(table, runs))).isEqualTo(verdicts);
        assertThat(String.join(" ", table.liveContents())).isEqualTo(live);
    }

    @Test
    void onlyForceLiftsTheHoldOfAFileThatLandedWithItsRival() throws IOException {
        PlannedTable table = table("SUFFIX");
        play(table, "sale.csv:a + sale (1).csv:b");

        assertThat(table.run(table.file("sale (1).csv", "b"), Attempt.AFTER_DOUBT))
                .hasOnlyElementsOfType(Verdict.Held.class);
        table.run(table.file("sale (1).csv", "b"), Attempt.FORCED);

        assertThat(table.liveContents()).containsExactly("b");
    }
}
