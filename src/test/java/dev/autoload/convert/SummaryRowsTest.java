package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Totals, trailers and second headers in files that are converted in blocks and splits. */
class SummaryRowsTest {
    private static final String COLUMNS = "{name: shop}, {name: day, type: date}, {name: n, type: long}";

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path scratch;

    @Test
    void splitsRejectTheSameRowsAsOnePass() throws IOException {
        for (int seed : seeds.first(16)) {
            Random random = new Random(seed);
            List<String> lines = new ArrayList<>(List.of("shop,day,n"));
            List<String> expected = new ArrayList<>();
            long total = 0;
            int rows = 0;
            for (int group = 0; group < 4; group++) {
                long sum = 0;
                for (int row = 1_000 + random.nextInt(1_000); row > 0; row--, rows++) {
                    int n = random.nextInt(1_000);
                    sum += n;
                    lines.add((row == 500 && seed > 7 ? "Total" : "S" + group) + ",2024-03-01," + n);
                }
                total += sum;
                if (seed % 4 == 0) {
                    lines.add("S" + group + " Total,," + sum);
                    expected.add(lines.size() + " null ROW_FOOTER");
                }
            }
            lines.add(List.of("Grand Total,," + total, ",," + total, "TRAILER," + rows + "," + total, "n,shop,day")
                    .get(seed % 4));
            expected.add(lines.size() + (seed % 4 == 3 ? " null ROW_OTHER_HEADER" : " null ROW_FOOTER"));
            for (int row = 0; seed % 4 == 3 && row < 2_000; row++) {
                lines.add("5,2024-03-01,7");
                expected.add(lines.size() + " null ROW_OTHER_HEADER");
            }

            Table table = new Table(scratch).withSpec("detect: " + (seed % 8 < 4) + ", separator: ','", COLUMNS);
            table.workload = new Workload(3, 24_000, 100);
            table.load(String.join("\n", lines) + "\n");

            assertThat(table.rejects()).isEqualTo(expected);
            assertThat(table.rows()).hasSize(rows);
        }
    }

    @Test
    void theyHaveNoSayInTheTypes() throws IOException {
        Table table = new Table(scratch);
        table.workload = new Workload(3, 24_000, 100);
        table.load("id,day,n\n" + "1,2024-03-01,2\n".repeat(9_000)
                + "Subtotal,all,18000.0\n1,2024-03-01,2\nTRAILER,9001,18002\n");

        assertThat(table.schema()).isEqualTo("id:long,day:date,n:long");
        assertThat(table.result(0).splits()).hasSizeGreaterThan(1);
    }

    @Test
    void onlyATrailerThatDisagreesCountsAsABadRow() throws IOException {
        Table table = new Table(scratch).withSpec("maxRejected: 0", COLUMNS);
        String rows = "shop,day,n\nS1,2024-03-01,5\nS2,2024-03-01,6\n";
        table.load(rows + "Total,,11\n", rows + "TRAILER,2,11\n", rows + "TRAILER,9,50\n", "shop,day,n\n(0 rows)\n");

        assertThat(table.fates()).containsExactly("ok", "ok", "FILE_TOO_MANY_REJECTED", "ok");
    }

    @Test
    void aSpecCanAskForTotals() throws IOException {
        Table table = new Table(scratch).withSpec("totalRows: LOAD", COLUMNS);

        assertThat(table.load("shop,day,n\nA,,5\nB,,6\nTotal,,11\n").rows()).contains("Total|null|11");
        assertThat(table.notices()).isEmpty();
    }
}
