package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.workbook.PoiWorkbooks;
import dev.autoload.format.workbook.SketchedWorkbook;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workbooks load as their sheets show them. */
class WorkbooksTest {
    private static final String STYLES = """
            <styleSheet xmlns:mc='mc'>
            <numFmts><numFmt numFmtId='164' formatCode='00000;@'/><numFmt numFmtId='165' formatCode='000\\.000'/></numFmts>
            <cellXfs><xf/>
            <mc:AlternateContent><mc:Choice><xf numFmtId='14'/></mc:Choice><mc:Fallback><xf/></mc:Fallback></mc:AlternateContent>
            <xf numFmtId='81'/><xf numFmtId='3'/><xf numFmtId='164'/><xf numFmtId='165'/>
            </cellXfs></styleSheet>""";

    @TempDir
    Path root;

    private static String styled(int style, long value) {
        return "<c s='" + style + "'><v>" + value + "</v></c>";
    }

    private static String text(String value) {
        return "<c t='inlineStr'><is><t>" + value + "</t></is></c>";
    }

    @Test
    void valuesAreThoseThatTheSheetShows() throws IOException {
        String row = String.join(
                "|", styled(1, 45000), styled(2, 45351), styled(3, 45000), styled(4, 2134), styled(5, 123456));
        DataDirectory data = new DataDirectory(root)
                .drop(
                        "s/styles.xlsm",
                        new SketchedWorkbook("plain|day|amount|zip|code\n" + row)
                                .part("styles", STYLES)
                                .bytes())
                .drop(
                        "s/noise.xlsx",
                        new SketchedWorkbook("name|sales\na|76507.200000000012\nb|19.989999999999998").bytes())
                .drop(
                        "s/errors.xlsx",
                        new SketchedWorkbook("id|name|ratio\n1|#N/A|#DIV/0!\n2|Ann|0.5\n3|#REF!|#VALUE!").bytes())
                .drop(
                        "s/texts.xlsx",
                        new SketchedWorkbook("n|code\n" + text("12") + "|" + text("007") + "\n5|8").bytes());
        data.run();

        assertThat(data.rows("s.styles", "plain, day, amount, zip, code, typeof(code)"))
                .containsExactly("45000|2024-02-29|45000|02134|123.456|VARCHAR");
        assertThat(data.rows("s.noise", "sales, typeof(sales)")).containsExactly("19.99|DOUBLE", "76507.2|DOUBLE");
        assertThat(data.rows("s.errors", "id, name is null, coalesce(ratio, -1)"))
                .containsExactly("1|true|-1.0", "2|false|0.5", "3|true|-1.0");
        assertThat(data.rows("s.texts", "n + 1, code")).containsExactly("13|007", "6|8");
    }

    @Test
    void aReplayKeepsTheNumbersOfAColumnWithADecimalComma() throws IOException {
        DataDirectory data = new DataDirectory(root);
        data.drop("s/t_20240301.xlsx", new SketchedWorkbook("n|x|name\n1|2,50|Ann").bytes())
                .run();
        data.drop("s/t_20240302.xlsx", new SketchedWorkbook("n|x|name\n2|3.5|Bob\nthree|1.125|#REF!").bytes())
                .run();

        data.edit("datasets/replay/s/t_20240302.replay.csv", "three", "3").run("replay");

        assertThat(data.rows("s.t", "n, x, coalesce(name, '-')"))
                .containsExactly("1|2.5|Ann", "2|3.5|Bob", "3|1.125|-");
    }

    @Test
    void aWorkbookThatCannotBeReadSaysWhy() throws IOException {
        byte[] old = PoiWorkbooks.container("Book");
        byte[] locked = PoiWorkbooks.container("EncryptedPackage");
        DataDirectory data = new DataDirectory(root)
                .drop("s/old.xlsx", old)
                .drop("s/locked.xlsx", locked)
                .drop(
                        "s/lazy.xlsx",
                        new SketchedWorkbook("qty|price|total\n2|3.5|=A2*B2 -> 0")
                                .calculation("fullCalcOnLoad='1'")
                                .bytes());

        assertThat(data.run(1).all().replaceAll("\\s+", " "))
                .contains("Excel 5 or Excel 95", "encrypted with a password", "The formula in C2 was never calculated");
        assertThat(data.files("datasets/unresolved")).contains("s/old.xlsx", "s/locked.xlsx", "s/lazy.xlsx");
    }

    @Test
    void cellsBesideADeclaredTableAreKeptAsRejectsThatFailNothingAndNeverLoad() throws IOException {
        DataDirectory data = new DataDirectory(root);
        data.spec("s.stock", "metadata: {schemaDrift: EVOLVE, maxRejected: 0}\n");
        data.drop(
                        "s/stock.xlsx",
                        new SketchedWorkbook("||item|hue\nsold out||pen|red\n||ink|blue||see Ann")
                                .table("ref='C1:D3'", "item", "hue")
                                .bytes())
                .drop(
                        "s/empty.xlsx",
                        new SketchedWorkbook("item|hue||no sales today")
                                .table("ref='A1:B2'", "item", "hue")
                                .bytes())
                .run();
        data.run("replay");

        assertThat(data.rows("s.stock", "item, hue")).containsExactlyInAnyOrder("pen|red", "ink|blue");
        assertThat(data.rows("s.empty", "item")).isEmpty();
        assertThat(data.rows("audit.rejected", "*"))
                .hasSize(3)
                .anyMatch(row -> row.contains("sold out"))
                .anyMatch(row -> row.contains("see Ann"));
    }
}
