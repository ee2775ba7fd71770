package dev.autoload.format.workbook;

import static dev.autoload.format.tabular.Spec.stating;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.Reading;
import dev.autoload.format.workbook.sheet.SharedStrings;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.support.Seeds;
import dev.autoload.type.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class XlsxTest {
    private static final String HEADER = "<row>" + inline("a") + inline("b") + "</row>";

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path folder;

    private interface Filler {
        void fill(org.dhatim.fastexcel.Workbook book) throws IOException;
    }

    @Test
    void keepsTheTypesOfCells() throws IOException {
        Reading read = read(written(book -> {
            Worksheet sheet =
                    rows(book.newWorksheet("Orders"), 0, 0, "id|name|price|paid|day|at|zip|none", "1| Zoë |2.5");
            sheet.value(1, 3, true);
            sheet.value(1, 4, LocalDate.of(2024, 2, 29));
            sheet.style(1, 4).format("dd/mm/yyyy").set();
            sheet.value(1, 5, LocalDateTime.of(2024, 2, 29, 13, 5, 7));
            sheet.style(1, 5).format("yyyy-mm-dd hh:mm").set();
            sheet.value(1, 6, 2134);
            sheet.style(1, 6).format("00000").set();
        }));
        assertThat(read.joinedRows()).containsExactly("1|Zoë|2.5|true|2024-02-29|2024-02-29T13:05:07|02134|");
        assertThat(read.items().get(0).kinds().toString())
                .isEqualTo("[NUMBER, TEXT, NUMBER, BOOLEAN, DATE, TIMESTAMP, TEXT, TEXT]");
    }

    @Test
    void findsTheUnitsAboveASingleRecordAmongTitlesAndNotes() throws IOException {
        Reading read = read(new SketchedWorkbook("Parcels\n\nweight|remark\nkg\n2.5\n\nSource: scales").bytes());

        assertThat(read.layout().columns()).containsExactly("weight", "remark");
        assertThat(read.joinedRows()).containsExactly("2.5|");
    }

    @Test
    void appliesTheHeaderAndFooterRulesAndReplaysAsCsv() throws IOException {
        Reading read = read(written(book -> {
            Worksheet sheet = rows(book.newWorksheet("Sales"), 0, 0, "Sales by quarter");
            rows(
                    sheet,
                    2,
                    1,
                    "id|Q1||Q2",
                    "|in|out|in|out",
                    "1|2|3|4|5",
                    "",
                    "2|6|7|8|9",
                    "Total|8|10|12|14",
                    "",
                    "Source: tills, mostly");
            sheet.range(2, 2, 2, 3).merge();
            sheet.range(2, 1, 3, 1).merge();
        }));
        assertThat(read.layout().columns()).containsExactly("id", "Q1 in", "Q1 out", "Q2 in", "Q2 out");
        assertThat(read.joinedRows()).containsExactly("1|2|3|4|5", "2|6|7|8|9");
        assertThat(read.rejects()).containsExactly("8 ROW_FOOTER", "10 ROW_FOOTER");
        assertThat(read.remarks()).containsExactly("6: Skipped 2 empty rows from here on.");
        assertThat(read.items().get(3).rawText()).isEqualTo("\"Source: tills, mostly\",,,,");

        Reading replayed = Reading.ofText(
                folder,
                read.layout().replayForm().opening() + read.items().get(0).rawText());
        assertThat(replayed.layout().columns()).isEqualTo(read.layout().columns());
        assertThat(replayed.joinedRows()).containsExactly("1|2|3|4|5");
    }

    @Test
    void listsAndPicksSheets() throws IOException {
        Input input = Reading.input(folder, written(book -> {
            book.newWorksheet("Empty").style(0, 0).bold().set();
            rows(book.newWorksheet("North"), 0, 0, "a|b", "1|2");
            rows(book.newWorksheet("Süd"), 0, 0, "c|d", "3|4");
        }));
        assertThat(WorkbookFormat.sheets(input)).containsExactly("North", "Süd");
        assertThat(Reading.of(WorkbookFormat::detect, input, stating(spec -> spec.sheet = "süd"))
                        .joinedRows())
                .containsExactly("3|4");
        assertThat(Reading.of(WorkbookFormat::detect, input, ReadOptions.DETECT_ALL)
                        .notices())
                .singleElement()
                .asString()
                .contains("not 'Süd'");
        assertThat(Reading.of(WorkbookFormat::detect, input, stating(spec -> spec.sheet = "Empty"))
                        .layout()
                        .columns())
                .isEmpty();
        assertThatThrownBy(() -> WorkbookFormat.detect(input, stating(spec -> spec.sheet = "West")))
                .hasMessageContaining("no sheet 'West'");
    }

    @Test
    void aLateValueBesideTheTableGetsAColumn() throws IOException {
        Reading read = read(handWritten(
                "",
                HEADER + "<row><c><v>1</v></c><c><v>2</v></c></row>".repeat(500)
                        + "<row><c><v>1</v></c><c r='C502'><v>3</v></c></row>",
                ""));
        assertThat(read.layout().columns()).containsExactly("a", "b", "");
        assertThat(read.joinedRows()).hasSize(501).endsWith("1||3");
    }

    @Test
    void readsFormulasErrorsRichTextAndDatesFrom1904() throws IOException {
        Reading read = read(handWritten(
                "<workbookPr date1904='1'/>",
                HEADER + """
                <row><c><f>1+1</f><v>2</v></c><c t='e'><f>NA()</f><v>#N/A</v></c></row>
                <row><c s='1'><v>43889</v></c><c t='s'><v>0</v></c></row>
                <row><c t='d'><v>2024-02-29T10:00:00</v></c><c t='str'><f>A1</f><v>007</v></c></row>
                <row><c><v>5</v></c><c><f>A5</f><v>5</v></c></row>""",
                "<si><r><t>東</t></r><r><t>京_x000D_&amp;_x005F_x0041_</t></r><rPh><t>とうきょう</t></rPh></si>"));
        assertThat(read.joinedRows())
                .containsExactly("2|#N/A", "2024-02-29|東京\r&_x0041_", "2024-02-29T10:00:00|007", "5|5");
        assertThat(read.remarks()).singleElement().asString().startsWith("2: Cells that show an error");
        assertThat(read.items().get(0).kinds()).containsExactly(ValueKind.NUMBER, ValueKind.NULL);
        assertThat(read.items().get(0).rawText()).isEqualTo("2,");
    }

    @Test
    void readsMoreStringsThanItKeepsInMemory() throws IOException {
        String padding = "x".repeat(10_000);
        int count = SharedStrings.MEMORY_BYTES / padding.length() + 300;
        StringBuilder strings = new StringBuilder();
        StringBuilder rows = new StringBuilder(HEADER);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            strings.append("<si><t>").append(padding).append(i).append("</t></si>");
            rows.append("<row><c t='s'><v>" + i + "</v></c><c t='s'><v>" + i / 2 + "</v></c></row>");
            expected.add(padding + i + "|" + padding + i / 2);
        }
        assertThat(read(handWritten("", rows.toString(), strings.toString()))
                        .joinedRows()
                        .equals(expected))
                .isTrue();
    }

    @Test
    void opensNoExternalEntity() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "outside");
        Map<String, String> parts = parts("", HEADER + "<row>" + inline("&e;") + "</row>", "");
        parts.compute(
                "xl/sheet.xml",
                (name, xml) -> "<!DOCTYPE worksheet [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>" + xml);
        assertThatThrownBy(() -> read(zip(parts)))
                .isInstanceOf(AutoloadException.class)
                .hasMessageContaining("damaged");
    }

    @Test
    void namesTheLimitThatASheetIsPast() throws IOException {
        byte[] content =
                handWritten("", HEADER + "<row>" + inline("x".repeat(600)) + inline("y".repeat(600)) + "</row>", "");
        Map.of(new Limits(1000, 10, 100, 1000), "maxRecordBytes", new Limits(5000, 1, 100, 1000), "maxColumns")
                .forEach((limits, setting) -> assertThatThrownBy(() -> Reading.of(
                                WorkbookFormat::detect, Reading.input(folder, content, limits), ReadOptions.DETECT_ALL))
                        .hasMessageContaining(setting));
    }

    @Test
    void aDamagedWorkbookIsRefusedOrReadsTheSame() throws IOException {
        byte[] sound = written(book -> rows(book.newWorksheet("S"), 0, 0, "id|name", "1|Ann", "2|Bob"));
        int refused = 0;
        for (int seed : seeds.first(300)) {
            Random random = new Random(seed);
            byte[] content = Arrays.copyOf(sound, seed % 10 == 0 ? 1 + random.nextInt(sound.length) : sound.length);
            content[random.nextInt(content.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(read(content).joinedRows()).containsExactly("1|Ann", "2|Bob");
            } catch (AutoloadException refusal) {
                refused++;
            }
        }
        if (seeds.areUsual()) {
            assertThat(refused).isBetween(30, 299);
        }
    }

    @Test
    void aMissingFileIsNoFaultOfTheWorkbook() {
        Input gone = new Input(Location.of(folder.resolve("gone.xlsx")), "gone.xlsx", Limits.DEFAULT);
        assertThatThrownBy(() -> WorkbookFormat.sheets(gone)).isInstanceOf(IOException.class);
    }

    @Test
    void aLongSheetGivesItsRowsInOrderAndThenItsFailure() throws IOException {
        List<String> rows =
                IntStream.range(0, 9_000).mapToObj(id -> id + "|name " + id).toList();
        String sketch = "id|name\n" + String.join("\n", rows);

        assertThat(read(new SketchedWorkbook(sketch).bytes()).joinedRows()).isEqualTo(rows);

        byte[] damaged = new SketchedWorkbook(sketch + "\n1|<c t='s'><v>7</v></c>").bytes();
        assertThatThrownBy(() -> read(damaged)).hasMessageContaining("is damaged or cut off");
        // Of two failures, the earlier row's counts, although the later one is found first.
        byte[] twice =
                new SketchedWorkbook(sketch + "\n1|=A1" + "\n2|x".repeat(20) + "\n1|<c t='s'><v>7</v></c>").bytes();
        assertThatThrownBy(() -> read(twice)).hasMessageContaining("never calculated");
    }

    private Reading read(byte[] content) throws IOException {
        return Reading.of(WorkbookFormat::detect, Reading.input(folder, content), ReadOptions.DETECT_ALL);
    }

    private static byte[] written(Filler filler) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (var book = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
            filler.fill(book);
        }
        return out.toByteArray();
    }

    private static Worksheet rows(Worksheet sheet, int top, int left, String... rows) {
        for (int row = 0; row < rows.length; row++) {
            String[] cells = rows[row].split("\\|");
            for (int column = 0; column < cells.length; column++) {
                if (cells[column].matches("[\\d.]+")) {
                    sheet.value(top + row, left + column, Double.parseDouble(cells[column]));
                } else if (!cells[column].isEmpty()) {
                    sheet.value(top + row, left + column, cells[column]);
                }
            }
        }
        return sheet;
    }

    private static String inline(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static byte[] handWritten(String properties, String rows, String strings) throws IOException {
        return zip(parts(properties, rows, strings));
    }

    private static Map<String, String> parts(String properties, String rows, String strings) {
        return new LinkedHashMap<>(Map.of(
                "xl/workbook.xml",
                        "<workbook xmlns:r='r'>" + properties
                                + "<sheets><sheet name='S' r:id='1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels", """
                <Relationships><Relationship Id='1' Type='t/worksheet' Target='/xl/sheet.xml'/>
                <Relationship Id='2' Type='t/styles' Target='styles.xml'/>
                <Relationship Id='3' Type='t/sharedStrings' Target='../xl/strings.xml'/></Relationships>""",
                "xl/styles.xml", "<styleSheet><cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>",
                "xl/strings.xml", "<sst>" + strings + "</sst>",
                "xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"));
    }

    private static byte[] zip(Map<String, String> parts) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return out.toByteArray();
    }
}
