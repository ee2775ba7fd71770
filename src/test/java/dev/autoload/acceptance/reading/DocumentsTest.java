package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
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
    void aValueThatLaterComesBesideTheRecordsIsRejectedUnlessTheUserChoseTheColumns() throws IOException {
        String json = "{\"store\":\"north\",\"count\":1,\"orders\":[{\"id\":2}],\"tags\":[7]}";
        data.spec("s.chosen", "metadata: {recordPath: orders}\nattributes: [{name: id, type: long}]\n");
        data.drop("s/j_20240101.json", "{\"orders\":[{\"id\":1}]}")
                .drop("s/x_20240101.xml", "<orders><order id='1'/></orders>")
                .run();
        data.drop("s/j_20240102.json", json)
                .drop("s/chosen_20240102.json", json)
                .drop(
                        "s/x_20240102.xml",
                        "<orders till='4' count='1'><order id='2'/><void>9</void><page>1</page></orders>")
                .run();
        data.run("replay");

        assertThat(data.rows("s.j", "id")).containsExactlyInAnyOrder("1", "2");
        assertThat(data.rows("s.x", "id")).containsExactlyInAnyOrder("1", "2");
        assertThat(data.rows("s.chosen", "id")).containsExactly("2");
        assertThat(String.join("\n", data.rows("audit.rejected", "*")))
                .contains("\"store\": \"north\"", "\"tags\": 7", "<orders till=\"4\"/>", "<void>9</void>")
                .doesNotContain("count", "<page>", "chosen");
    }

    @Test
    void anEvolvingSpecKeepsAnInvoicesOwnFieldsAsRejectsThatFailNoFile() throws IOException {
        data.spec("s.j", "metadata: {schemaDrift: EVOLVE, recordPath: lines, maxRejected: 0}\n");
        data.spec("s.x", "metadata: {schemaDrift: EVOLVE, rowTag: line, maxRejected: 0}\n");
        data.spec("s.quiet", "metadata: {schemaDrift: EVOLVE, recordPath: lines, otherValues: WARN}\n");
        String invoice = "{\"shop\":\"north\",\"buyer\":{\"city\":\"Oslo\"},\"lines\":[%s]}";
        data.drop("s/j_20240101.json", invoice.formatted("{\"id\":1}"))
                .drop("s/j_20240102.json", invoice.formatted(""))
                .drop("s/quiet.json", invoice.formatted("{\"id\":3}"))
                .drop("s/x.xml", "<invoice shop='south'><buyer city='Rome'/><line id='2'/></invoice>")
                .run();
        data.run("replay");

        assertThat(data.rows("s.j", "id")).containsExactly("1");
        assertThat(data.rows("s.x", "id")).containsExactly("2");
        assertThat(data.rows("s.quiet", "id")).containsExactly("3");
        assertThat(data.rows("audit.rejected", "*")).hasSize(6).allMatch(row -> row.contains("ROW_OTHER_VALUE"));
        assertThat(String.join("\n", data.rows("audit.rejected", "*"))).contains("north", "Oslo", "south", "Rome");
    }

    @Test
    void datesInStringsAreTypedOnceTheirOrderIsStated() throws IOException {
        String json = "[{\"day\":\"03/02/2024\"},{\"day\":\"2024-02-05\"}]";
        data.spec("s.stated", "metadata: {schemaDrift: EVOLVE, dateOrder: DMY}\n");
        String said =
                data.drop("s/stated.json", json).drop("s/open.json", json).run().err();

        assertThat(said).containsOnlyOnce("order of day and month").contains("`type: date` and `format`");
        assertThat(data.rows("s.open", "day")).containsExactly("03/02/2024", "2024-02-05");
        assertThat(data.rows("s.stated", "day")).containsExactly("2024-02-03", "2024-02-05");
    }

    @Test
    void storedEmptyListsBecomeNullWhenObjectsFollow() throws IOException {
        data.drop("s/e_20240101.json", "[{\"id\":1,\"o\":[]}]").run();
        data.drop("s/e_20240102.json", "[{\"id\":2,\"o\":{\"a\":5}}]").run();

        assertThat(data.rows("s.e", "id, o IS NULL, o.a")).containsExactlyInAnyOrder("1|true|null", "2|false|5");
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
