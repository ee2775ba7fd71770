package dev.autoload.acceptance.reading;

import static dev.autoload.format.workbook.PoiWorkbooks.cell;
import static dev.autoload.format.workbook.PoiWorkbooks.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.workbook.PoiWorkbooks;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.usermodel.HSSFFormulaEvaluator;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same sheets give the same tables from every kind of workbook. The script write-workbooks makes the files. */
class WorkbookKindsTest {
    @TempDir
    Path root;

    private static byte[] byLibreOffice(String name) throws IOException {
        try (InputStream file = WorkbookKindsTest.class.getResourceAsStream("libreoffice/" + name)) {
            return file.readAllBytes();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"from1900.xlsx", "from1900.xls", "from1900.ods", "from1904.xlsx", "from1904.xls", "from1904.ods"
            })
    void loadsWhatLibreOfficeWrote(String name) throws IOException {
        assertLoadsAsShown(name.substring(name.indexOf('.')), byLibreOffice(name));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void loadsWhatPoiWrote(boolean from1904) throws IOException {
        byte[] file = PoiWorkbooks.written(book -> {
            if (from1904) {
                book.getInternalWorkbook().getRecords().stream()
                        .filter(DateWindow1904Record.class::isInstance)
                        .forEach(window -> ((DateWindow1904Record) window).setWindowing((short) 1));
            }
            addSheets(book, from1904 ? 1_462 : 0);
        });
        assertLoadsAsShown(".xls", file);
    }

    private static void addSheets(HSSFWorkbook book, int daysFewer) {
        int leapDay = 45_351 - daysFewer;
        var values = sheet(book, "Values", """
                id|day|at|clock|span|zip|invoice|phone|share|price|paid|remark
                1|||||2134|42|123456|0.25|19.989999999999998||Zoë   東京
                2|||||10001|7|5550100|1|-1234.5""");
        double[][] moments = {
            {leapDay, leapDay + 47_107 / 86_400.0, 8.5 / 24, 36.25 / 24},
            {36_525 - daysFewer, leapDay + 1, 86_399 / 86_400.0, 1.0 / 24}
        };
        List<String> formats = List.of(
                "m/d/yy", "yyyy-mm-dd hh:mm", "h:mm", "[h]:mm", "00000", "\"INV-\"0000", "000-0000", "0%", "#,##0.00");
        for (int row = 1; row <= 2; row++) {
            for (int column = 1; column <= formats.size(); column++) {
                cell(values, row, column, formats.get(column - 1));
            }
            for (int column = 1; column <= 4; column++) {
                cell(values, row, column).setCellValue(moments[row - 1][column - 1]);
            }
            cell(values, row, 10).setCellValue(row == 1);
        }
        cell(values, 2, 11).setCellValue("first\nsecond");
        String line = "|=B#*C#|=C#/B#|=IF(B#>2,\"bulk\",\"\")|=B#>0|=" + (45_322 - daysFewer) + "+B#|=MOD(B#,1)\n";
        var formulas = sheet(
                book,
                "Formulas",
                "item|qty|price|amount|each|size|sold|due|rest\n"
                        + "nail|3|0.1" + line.replace('#', '2') + "bolt|0|2.5" + line.replace('#', '3') + "nut|2|4"
                        + line.replace('#', '4')
                        + "All items|=SUM(B2:B4)||=SUM(D2:D4)");
        IntStream.rangeClosed(1, 3).forEach(row -> cell(formulas, row, 7, "d-mmm-yy"));
        book.createSheet("Empty");
        var merged = sheet(book, "Merged", """
                Sales by region

                region|shop|Q1
                ||units|returns
                North|Harbour|5|5
                |Market|7|1
                South|Station|3|3
                South|Station|3|3""");
        Stream.of("A1:D1", "A3:A4", "B3:B4", "C3:D3", "A5:A6")
                .map(CellRangeAddress::valueOf)
                .forEach(merged::addMergedRegion);
        HSSFFormulaEvaluator.evaluateAllFormulaCells(book);
    }

    private void assertLoadsAsShown(String extension, byte[] file) throws IOException {
        DataDirectory data = new DataDirectory(root).drop("s/book" + extension, file);
        data.run();

        assertThat(data.files("metadata/load/s"))
                .filteredOn(name -> name.startsWith("book"))
                .containsExactly("book_formulas.sl.yml", "book_merged.sl.yml", "book_values.sl.yml");
        assertThat(data.rows(
                        "s.book_values",
                        "id, day, \"at\", clock, span, zip, invoice, phone, share, price, paid, remark"))
                .containsExactly(
                        "1|2024-02-29|2024-02-29 13:05:07|08:30:00|36:15:00|02134|INV-0042|012-3456|0.25|19.99|true|Zoë   東京",
                        "2|1999-12-31|2024-03-01 00:00:00|23:59:59|01:00:00|10001|INV-0007|555-0100|1.0|-1234.5|false|first\nsecond");
        assertThat(data.rows("s.book_values", "typeof(day), typeof(price), typeof(paid)"))
                .containsOnly("DATE|DOUBLE|BOOLEAN");
        assertThat(data.rows(
                        "s.book_formulas", "item, amount, coalesce(each, -1), coalesce(size, '-'), sold, due, rest"))
                .containsExactly(
                        "bolt|0.0|-1.0|-|false|2024-01-31|0",
                        "nail|0.3|0.0333333333333333|bulk|true|2024-02-03|0",
                        "nut|8.0|2.0|-|true|2024-02-02|0");
        assertThat(data.rows("s.book_merged", "region, shop, q1_units, q1_returns"))
                .containsExactly("North|Harbour|5|5", "North|Market|7|1", "South|Station|3|3", "South|Station|3|3");
    }

    @ParameterizedTest
    @CsvSource({"from1900.ods, .xls", "from1900.xls, .xlsx", "from1900.xlsx, .ods"})
    void theContentDecidesTheKind(String name, String extension) throws IOException {
        assertLoadsAsShown(extension, byLibreOffice(name));
    }

    @Test
    void anOpenDocumentFileIsNotCalledExcel() throws IOException {
        DataDirectory data = new DataDirectory(root).drop("s/book.ods", byLibreOffice("from1900.ods"));

        assertThat(data.run("preview", root.resolve("incoming/s/book.ods").toString())
                        .all())
                .contains("Workbook sheet")
                .doesNotContain("Excel");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <div><table><tr><td>1</td></tr></table></div>                                  | is a web page (HTML)
            MIME-Version: 1.0\\n\\n<html><body></body></html>                              | is a web page (HTML)
            <Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'><Table ></Table> | SpreadsheetML
            id\\tname\\n1\\tbolt                                                           | Give it the extension .tsv
            id;name\\n1;bolt                                                               | Give it the extension .csv
            Access denied                                                                  | perhaps the text of an error
            """)
    void textThatIsNamedAsAWorkbookSaysWhatItIs(String text, String words) throws IOException {
        DataDirectory data = new DataDirectory(root).drop("s/export.xls", text.translateEscapes());

        assertThat(data.run(1).all().replaceAll("\\s+", " ")).contains("The file is named .xls", words);
    }

    @Test
    void anotherOfficeDocumentSaysWhatItIs() throws IOException {
        DataDirectory data = new DataDirectory(root).drop("s/letter.xls", PoiWorkbooks.container("WordDocument"));

        assertThat(data.run(1).all()).contains("a Word document, not a workbook");
    }
}
