package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.workbook.PoiWorkbooks;
import dev.autoload.format.workbook.SketchedWorkbook;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A spec's {@code range} and {@code headerRows} say where a table is, and nothing around it is lost in silence. */
class TablePlacementTest {
    private static final String SHEET = """
            Stock list||||=NOW()
            code|rate|owner|state
            |id|item|qty|||Legend
            |1|bolt|10|||=A1
            |2|nut|20
            """;

    @TempDir
    Path root;

    private DataDirectory withSpec(String... keys) throws IOException {
        return new DataDirectory(root)
                .spec("s.t", "metadata:\n" + String.join("\n", keys).indent(2) + "  schemaDrift: EVOLVE\n");
    }

    private static byte[] xlsx(String sketch) throws IOException {
        return new SketchedWorkbook(sketch).bytes();
    }

    private static String said(DataDirectory data, int exitCode) {
        return data.run(exitCode).all().replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"B3:D", "B3:D5", "A3:E900"})
    void aRangeBeatsDeclaredTablesAndFormulasOutsideIt(String range) throws IOException {
        byte[] file = new SketchedWorkbook(SHEET)
                .table("ref='A2:D5'", "code", "rate", "owner", "state")
                .bytes();
        DataDirectory data = withSpec("range: " + range).drop("s/t.xlsx", file);

        assertThat(said(data, 0))
                .contains("Left out 8 cells outside the range " + range)
                .doesNotContain("warning");
        assertThat(data.rows("s.t", "id, item, qty")).containsExactly("1|bolt|10", "2|nut|20");
        assertThat(data.read(DataDirectory.specPath("s.t"))).doesNotContain("column_");
    }

    @Test
    void recordsThatGoOnBelowARangeAreRejectedAndCanBeReplayed() throws IOException {
        String more = "|3|pin|30\n|four|cap|40\n|Total||=SUM(D4:D7)\n\n|9|other|90";
        DataDirectory data = withSpec("range: B3:D5").drop("s/t.xlsx", xlsx(SHEET + more));

        assertThat(said(data, 0)).contains("2 rows rejected, the first on line 6");
        assertThat(data.rows("s.t", "id")).containsExactly("1", "2");

        data.edit("datasets/replay/s/t.replay.csv", "four", "4").run("replay");
        assertThat(data.rows("s.t", "id, item")).containsExactly("1|bolt", "2|nut", "3|pin", "4|cap");
    }

    @Test
    void aNamedColumnBesideARangeGetsAWarning() throws IOException {
        byte[] file = PoiWorkbooks.written(book -> PoiWorkbooks.sheet(book, "S", "id|item|qty\n1|bolt|10\n2|nut|20"));
        DataDirectory data = withSpec("range: A1:B").drop("s/t.xls", file);

        assertThat(said(data, 0)).contains("warning", "Column C ('qty') adjoins the range A1:B");
        assertThat(data.rows("s.t", "id, item")).containsExactly("1|bolt", "2|nut");
    }

    @Test
    void aRecordAboveARangeWithoutAHeaderGetsAWarning() throws IOException {
        DataDirectory data =
                withSpec("range: A2:C", "withHeader: false").drop("s/t.xlsx", xlsx("|1|bolt\n|2|nut\n|3|pin"));

        assertThat(said(data, 0)).contains("The row just above the range A2:C");
        assertThat(data.rows("s.t", "column_2, column_3")).containsExactly("2|nut", "3|pin");
    }

    @Test
    void aNoteBesideATallRecordDoesNotDoubleIt() throws IOException {
        byte[] file = new SketchedWorkbook("id|item\n1|bolt\n|||checked\n2|nut")
                .merging("A2:A3", "B2:B3")
                .bytes();
        DataDirectory data = withSpec("range: A1:B").drop("s/t.xlsx", file);
        data.run();

        assertThat(data.rows("s.t", "id, item")).containsExactly("1|bolt", "2|nut");
    }

    @ParameterizedTest
    @ValueSource(strings = {"K3:M", "B40:D", "ZZY1:ZZZ"})
    void aRangeThatHoldsNothingFailsTheFile(String range) throws IOException {
        DataDirectory data = withSpec("range: " + range).drop("s/t.xlsx", xlsx(SHEET));

        assertThat(said(data, 1))
                .contains("t.sl.yml:5", "The range " + range + " holds nothing", "values are in A1:G5");
    }

    @Test
    void aRangeOnDelimitedTextPointsToSkipLines() throws IOException {
        DataDirectory data = withSpec("range: A1:B").drop("s/t.csv", "id,item\n1,bolt\n");

        assertThat(said(data, 2)).contains("t.sl.yml:5", "`range` is for the sheets of workbooks", "`skipLines`");
    }

    @Test
    void aRenamedSheetKeepsTheTableThatHasItsRange() throws IOException {
        DataDirectory data = withSpec("range: B3:D");
        String sheet = SHEET.replace("=", "");
        data.drop("s/t_20240301.xls", PoiWorkbooks.written(book -> PoiWorkbooks.sheet(book, "March", sheet)))
                .run();
        data.drop("s/t_20240401.xls", PoiWorkbooks.written(book -> {
                    PoiWorkbooks.sheet(book, "Notes", "who|when\nsales|today");
                    PoiWorkbooks.sheet(
                            book, "April", sheet.replace("|1|", "|3|").replace("|2|", "|4|"));
                }))
                .run();

        assertThat(data.rows("s.t", "id")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void headerRowsStartAtTheRange() throws IOException {
        DataDirectory data = withSpec("range: B2:D", "headerRows: 3")
                .drop("s/t.xlsx", xlsx("Sales|in|the|north\n|shop|2024\n||Q1\n||sold|back\n|Harbour|5|1\n|Market|7|2"));
        data.run();

        assertThat(data.rows("s.t", "shop, columns('2024_q1_sold'), columns('2024_q1_back')"))
                .containsExactly("Harbour|5|1", "Market|7|2");
    }

    @ParameterizedTest
    @ValueSource(strings = {".csv", ".xlsx"})
    void laterFilesAndReplaysHaveTheJoinedNames(String extension) throws IOException {
        DataDirectory data = withSpec("headerRows: 2");
        String header = "shop|sold|sold\nname|net|gross\n";
        List<String> files = List.of(
                header + "Harbour|5|6\n", "Sales\n" + header + "Market|7|8\nStation|nine|10\n", header + "Mill|1|2\n");
        for (int day = 0; day < files.size(); day++) {
            String text = files.get(day);
            byte[] file =
                    extension.equals(".csv") ? text.replace('|', ',').getBytes(StandardCharsets.UTF_8) : xlsx(text);
            data.drop("s/t_2024030" + (day + 1) + extension, file).run();
        }

        data.edit("datasets/replay/s/t_20240302.replay.csv", "nine", "9").run("replay");

        assertThat(data.rows("s.t", "shop_name, sold_net, sold_gross"))
                .containsExactly("Harbour|5|6", "Market|7|8", "Mill|1|2", "Station|9|10");
    }

    @Test
    void headerRowsContradictsHavingNoHeader() throws IOException {
        DataDirectory data = withSpec("withHeader: false", "headerRows: 2").drop("s/t.csv", "a,b\nc,d\n1,2\n");

        assertThat(said(data, 2)).contains("t.sl.yml:6", "`headerRows` contradicts `withHeader: false`");
    }

    @Test
    void moreHeaderRowsThanTheFileHasFailsIt() throws IOException {
        DataDirectory data = withSpec("headerRows: 4").drop("s/t.csv", "a,b\n1,2\n");

        assertThat(said(data, 1)).contains("t.sl.yml:5", "asks for more rows than the table has: only 2 rows");
    }
}
