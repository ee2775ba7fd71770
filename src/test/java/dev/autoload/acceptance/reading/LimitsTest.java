package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that ask too much, through the real command. */
class LimitsTest {
    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private String why(String name) throws IOException {
        return data.read("datasets/unresolved/shop/" + name + ".why.txt");
    }

    @Test
    void eachLimitRefusesByName() throws IOException {
        String large = "x".repeat(5_000);
        data.write("metadata/application.sl.yml", "version: 1\napplication:\n  metadata:\n    maxRecordBytes: 4000\n")
                .drop("shop/early.csv", "id,text\r\n1,a\r\n2," + large + "\r\n")
                .drop("shop/late.csv", "id,text\n" + "1,a\n".repeat(100_000) + "2," + large + "\n")
                .drop("shop/long.jsonl", "{\"a\": 1}\n{\"a\": \"" + large + "\"}\n")
                .drop("shop/deep.json", "{\"a\":".repeat(101) + "1" + "}".repeat(101))
                .drop("shop/nest.xml", "<a>".repeat(110) + "1" + "</a>".repeat(110))
                .run(1);

        assertThat(why("early.csv")).contains("maxRecordBytes", "line 3 ");
        assertThat(why("late.csv")).contains("maxRecordBytes", "line 100002 ");
        assertThat(why("long.jsonl")).contains("maxRecordBytes", "line 2 ");
        assertThat(why("deep.json")).contains("maxDepth");
        assertThat(why("nest.xml")).contains("maxDepth");
    }

    @Test
    void tooManyColumnsAreRefused() throws IOException {
        data.drop(
                        "shop/wide.csv",
                        IntStream.rangeClosed(0, 10_000).mapToObj(i -> "c" + i).collect(Collectors.joining(",")))
                .run(1);

        assertThat(why("wide.csv")).contains("FILE_LIMIT_EXCEEDED", "maxColumns");
    }

    @Test
    void anExternalEntityIsNeverOpened() throws IOException {
        data.write("private.txt", "hunter2");
        String target = data.root().resolve("private.txt").toUri().toString();
        DataDirectory.Result result = data.drop(
                        "shop/entity.xml", "<!DOCTYPE r [<!ENTITY x SYSTEM '" + target + "'>]><r><i><a>&x;</a></i></r>")
                .drop("shop/typed.xml", "<!DOCTYPE r SYSTEM '" + target + "'><r><i><a>1</a></i></r>")
                .run(1);

        assertThat(result.all() + why("entity.xml")).doesNotContain("hunter2");
        assertThat(data.root().resolve("datasets/shop.db/entity")).doesNotExist();
        assertThat(data.rows("shop.typed", "a")).containsExactly("1");
    }
}
