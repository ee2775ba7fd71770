package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A message that holds for many files is printed once, with their number. */
class RepeatedMessagesTest {
    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    /** Twelve files have bad values in the column a1, and four in a2, each on lines of their own. */
    private void dropFilesWithRejects() throws IOException {
        for (String table : new String[] {"t", "u"}) {
            data.spec("shop." + table, "attributes: [{name: a1, type: long}, {name: a2, type: long}]");
        }
        for (int i = 1; i <= 16; i++) {
            String bad = i <= 12 ? "it's " + "x".repeat(i) + ",1\n" : "1,y" + i + "\n";
            data.drop(
                    "shop/" + (i % 2 == 0 ? "t_" : "u_") + i + ".csv",
                    "a1,a2\n" + (i + ",1\n").repeat(i) + bad.repeat(1 + i % 3));
        }
    }

    @Test
    void warningsThatDifferInLinesValuesAndBatchesAreOneForEachColumn() throws IOException {
        dropFilesWithRejects();

        String printed = data.run("--quiet").err();

        assertThat(printed.lines().filter(line -> line.startsWith("warning:"))).hasSize(2);
        assertThat(printed).contains("column 'a1'", "12 files", "column 'a2'", "4 files");
    }

    @Test
    void warningsThatNameDifferentColumnsAreNotOne() throws IOException {
        data.spec("shop.t", "attributes: [{name: id}, {name: q1}, {name: q2}]");
        for (int i = 1; i <= 5; i++) {
            data.drop("shop/t_" + i + ".csv", "id," + (i < 5 ? "q2" : "q1") + "\n" + i + ",1\n");
        }

        assertThat(data.run("--quiet").err()).containsOnlyOnce("lacks 'q1'").contains("4 files", "lacks 'q2'");
    }

    @Test
    void verboseAndJsonHaveEach() throws IOException {
        dropFilesWithRejects();

        DataDirectory.Result result = data.run("--verbose", "--format", "json");

        assertThat(result.err().lines().filter(line -> line.startsWith("warning:")))
                .hasSize(16);
        assertThat(new ObjectMapper().readTree(result.out()).path("warnings"))
                .hasSize(16)
                .allMatch(JsonNode::isTextual);
    }

    @Test
    void manyFilesThatFailAlikeGetOneError() throws IOException {
        for (int i = 1; i <= 11; i++) {
            data.drop("shop/t_" + i + ".parquet", "not Parquet " + i);
        }

        assertThat(data.run(1).err()).containsOnlyOnce("error:").contains("11 files");
    }
}
