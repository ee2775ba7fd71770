package dev.autoload.acceptance.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.cli.MainInProcess;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import dev.autoload.report.Console.Screen;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewCommandTest {
    private static final String ORDERS = "Unit Price;zip\n1,5;007\nbroken\n12,25;123\n";

    @TempDir
    Path root;

    private Screen screen = Screen.NONE;
    private String out;
    private String err;

    private int preview(String... args) {
        StringWriter results = new StringWriter();
        StringWriter messages = new StringWriter();
        Console console = new Console(new PrintWriter(results), new PrintWriter(messages), screen, screen, 40, false);
        int status = MainInProcess.run(
                console,
                root,
                Map.of(),
                RunListener.NONE,
                Stream.concat(Stream.of("preview"), Stream.of(args)).toList());
        out = results.toString();
        err = messages.toString();
        return status;
    }

    private List<JsonNode> lines() throws IOException {
        List<JsonNode> lines = new ArrayList<>();
        for (String line : out.lines().toList()) {
            lines.add(new ObjectMapper().readTree(line));
        }
        return lines;
    }

    private void write(String path, String text) throws IOException {
        Location.of(root).resolve(path).replace(Location.Content.of(text));
    }

    @Test
    void showsLayoutColumnsRowsAndRejects() throws IOException {
        write("a.csv", ORDERS);
        assertThat(preview("a.csv", "--limit", "1")).isZero();
        assertThat(out)
                .startsWith(
                        "a.csv\nDelimited text, UTF-8, separator ';', with a header\n2 rows of 2 columns, 1 rejected\n")
                .containsPattern("unit_price +double +Unit Price")
                .containsPattern("zip +string +leading zeros")
                .contains("unit_price  zip\n       1.5  007\n1 more row", "Rejected line 3: ", "  broken\n");
        assertThat(err).isEmpty();
    }

    @Test
    void printsALineOfJsonForEachFileAndGoesOnAfterOneThatFails() throws IOException {
        write("a.csv", ORDERS);
        write("cut.json", "[{\"a\": 1},");
        assertThat(preview("--format", "json", "absent.csv", "cut.json", ".", "a.csv"))
                .isEqualTo(1);

        List<JsonNode> lines = lines();
        assertThat(lines)
                .extracting(line -> line.get("file").asText())
                .containsExactly("absent.csv", "cut.json", ".", "a.csv");
        assertThat(lines).extracting(line -> line.get("error").isNull()).containsExactly(false, false, false, true);
        assertThat(lines)
                .allSatisfy(line -> assertThat(line.fieldNames())
                        .toIterable()
                        .contains("format", "encoding", "separator", "columns", "rows", "rejected", "warnings"));
        assertThat(lines.get(3).get("rows")).hasToString("[[1.5,\"007\"],[12.25,\"123\"]]");
        assertThat(lines.get(3).at("/columns/0/source").asText()).isEqualTo("Unit Price");
        assertThat(lines.get(3).at("/rejected/0/line").asInt()).isEqualTo(3);
    }

    @Test
    void allAndRawGiveEveryRowAsTextAndEveryReject() throws IOException {
        write("a.csv", "a,b\n" + "1.50,2\n3,4\nshort\n".repeat(1_100));
        assertThat(preview("--format", "json", "--all", "--raw", "a.csv")).isEqualTo(1);
        assertThat(lines().get(0).get("errorCode").asText()).isEqualTo("FILE_TOO_MANY_REJECTED");
        assertThat(lines().get(0).get("rows")).hasSize(2_200);
        assertThat(lines().get(0).at("/rows/0")).hasToString("[\"1.50\",\"2\"]");
        assertThat(lines().get(0).get("rejected")).hasSize(1_100);
        assertThat(preview("--all", "--limit", "1", "a.csv")).isEqualTo(2);
    }

    @Test
    void showsEachMemberAndSheet() throws IOException {
        ByteArrayOutputStream book = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(book, "test", "1.0")) {
            for (String name : List.of("North", "South")) {
                Worksheet sheet = workbook.newWorksheet(name);
                sheet.value(0, 0, "total");
                sheet.value(1, 0, (int) name.charAt(0));
            }
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(root.resolve("d.zip")))) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            zip.write(ORDERS.getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("in/b.xlsx"));
            book.writeTo(zip);
        }
        assertThat(preview("--format", "json", "d.zip")).isZero();
        assertThat(lines())
                .extracting(line ->
                        line.get("member").asText() + " " + line.path("sheet").asText() + line.at("/rows/0"))
                .containsExactly("a.csv [1.5,\"007\"]", "in/b.xlsx North[78]", "in/b.xlsx South[83]");
    }

    @Test
    void readsAFileInIncomingUnderItsSpecAndWritesNothing() throws IOException {
        write("metadata/load/shop/order.sl.yml", """
                version: 1
                table:
                  metadata: {maxColumns: 2}
                  attributes:
                    - {name: id, rename: number, type: string}
                    - {name: size, type: long}
                """);
        write("incoming/shop/order_1.csv", "id,size\n1,2\n3,big\n");
        write("incoming/shop/order_2.csv", "id,size,third\n1,2,3\n");
        List<FileInfo> before = Location.of(root).walk();

        preview("--format", "json", "incoming/shop/order_1.csv", "incoming/shop/order_2.csv");

        assertThat(lines().get(0).get("table").asText()).isEqualTo("shop.order");
        assertThat(lines().get(0).at("/columns/0/name").asText()).isEqualTo("number");
        assertThat(lines().get(0).get("rows")).hasToString("[[\"1\",2]]");
        assertThat(lines().get(0).at("/rejected/0/column").asText()).isEqualTo("size");
        assertThat(lines().get(1).get("error").asText()).contains("maxColumns");
        assertThat(Location.of(root).walk()).isEqualTo(before);
        assertThat(root.resolve("datasets")).doesNotExist();
    }

    @Test
    void showsTheValuesOfATypedFile() throws IOException {
        DataType.Struct schema = new DataType.Struct(List.of(
                new Field("f", DataType.Scalar.FLOAT),
                new Field("d", DataType.Scalar.DOUBLE),
                new Field("b", DataType.Scalar.BINARY),
                new Field("s", DataType.Scalar.STRING),
                new Field("t", new DataType.ListOf(DataType.Scalar.TIMESTAMP))));
        try (PartWriter writer = new PartWriter(schema, List.of(), Location.of(root))) {
            writer.writeRow(List.of(0.1f, Double.NaN, new byte[] {-1}, "", List.of(Instant.EPOCH)));
            preview("--format", "json", writer.finish().get(0).file().name());
        }
        assertThat(lines().get(0).get("rows")).hasToString("[[0.1,\"NaN\",\"/w==\",\"\",[\"1970-01-01T00:00:00Z\"]]]");
    }

    @Test
    void noControlCharacterReachesATerminal() throws IOException {
        screen = Screen.PLAIN;
        write("a\033.csv", "id,na\033me\n1,\"x\033[2J\u009b\r\"\n2,y\n3,z\n\033short\n4,w\n");
        for (String format : List.of("table", "json")) {
            assertThat(preview("--format", format, "a\033.csv", "no\033.csv")).isEqualTo(1);
            assertThat(out + err).contains("[2J", "short").doesNotContain("\033", "\u009b", "\r");
        }
    }

    @Test
    void columnsThatDoNotFitATerminalGoOnBelow() throws IOException {
        screen = Screen.PLAIN;
        write("a.csv", "id,left,right\n1," + "l".repeat(30) + "," + "r".repeat(30) + "\n");
        preview("a.csv");
        assertThat(out).contains("id  left\n 1  " + "l".repeat(30) + "\n\nright\n" + "r".repeat(30) + "\n");
    }
}
