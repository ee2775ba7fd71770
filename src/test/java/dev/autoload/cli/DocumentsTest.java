package dev.autoload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest {
    private final DataDirectory data;

    DocumentsTest(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void aRecordOfAnotherKindIsRejectedUntilItIsRenamed() throws IOException {
        data.drop("s/x_20240101.xml", "<r><o><id>1</id></o><refund><id>3</id></refund><o><id>2</id></o></r>")
                .run();
        assertThat(data.rows("s.x", "id")).containsExactlyInAnyOrder("1", "2");
        assertThat(data.rows("audit.rejected", "*")).singleElement().asString().contains("<refund><id>3</id>");

        data.run("replay");
        assertThat(data.rows("s.x", "id")).hasSize(2);

        data.edit("datasets/replay/s/x_20240101.replay.xml", "<refund><id>3</id></refund>", "<o><id>3</id></o>")
                .run("replay");
        data.run("rebuild", "s.x");
        assertThat(data.rows("s.x", "id")).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void aMapOfMapsMakesOneColumn() throws IOException {
        String records = IntStream.range(0, 110 * 110)
                .mapToObj(n -> "{\"id\":" + n + ",\"m\":{\"a" + n / 110 + "\":{\"b" + n % 110 + "\":1}}}\n")
                .collect(Collectors.joining());
        data.drop("s/m_1.jsonl", records).run();

        assertThat(data.read("metadata/load/s/m.sl.yml")).doesNotContain("b0");
        assertThat(data.rows("s.m", "m")).hasSize(12_100).contains("{\"a3\":{\"b7\":1}}");
    }
}
