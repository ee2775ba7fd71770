package dev.autoload.format.workbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.Reading;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulasTest {
    private static final String XLSXWRITER = "calcId='124519' fullCalcOnLoad='1'";

    @TempDir
    Path folder;

    private Reading read(SketchedWorkbook book) throws IOException {
        return Reading.of(WorkbookFormat::detect, Reading.input(folder, book.bytes()), ReadOptions.DETECT_ALL);
    }

    /** The second row has these cells from C on, and the third has {@code other} in C. */
    private static SketchedWorkbook sheet(String calculation, String cells, String other) {
        return new SketchedWorkbook("qty|price|c|d\n2|3.5|" + cells + "\n0|4|" + other)
                .calculation(calculation.equals("XlsxWriter") ? XLSXWRITER : calculation);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            openpyxl; XlsxWriter; <c><f>A2*B2</f><v/></c>; 1
            POI; ""; =A2*B2; 1
            POI, streaming; ""; =ROUND(A2,0) -> 0.0; 1
            a text without a value; ""; <c t='str'><f>A2</f></c>; 1
            XlsxWriter; XlsxWriter; =ROUND(A2,0) -> 0; =ROUND(A3,0) -> 0
            XlsxWriter, by hand; calcMode='manual' calcOnSave='0'; =ROUND(A2,0) -> 0; 1
            results for another column; XlsxWriter; =ROUND(A2,0) -> 0|=A2 -> 2; 1
            a result for another row; XlsxWriter; =(A2-1)*$B$2 -> 0; =B3 -> 4
            """)
    void aFormulaThatWasNeverCalculatedFailsTheFile(String writer, String calculation, String cells, String other) {
        assertThatThrownBy(() -> read(sheet(calculation, cells, other)))
                .as(writer)
                .hasMessageContaining("The formula in C2 was never calculated")
                .hasMessageContaining("Open the workbook in a spreadsheet program and save it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            Excel or LibreOffice; calcId='191029'; =MOD(A2,2) -> 0; =MOD(A3,2) -> 0
            results in the same column; XlsxWriter; =MOD(A2,2) -> 0; =MOD(B3,3) -> 1
            arithmetic that gives zero; XlsxWriter; =A2*B2-7 -> 0; =A3*B3 -> 0
            a rounding error; XlsxWriter; =A2*0.1+0.1-0.3 -> 0; 1
            a library that calculates; fullCalcOnLoad='1'; =MOD(A2,2) -> 0|=A2 -> 2; 1
            POI with its evaluator; ""; =MOD(A2,2) -> 0.0|=A2 -> 2.0; 1
            no formula; XlsxWriter; 0; 0
            """)
    void aTrueZeroLoads(String writer, String calculation, String cells, String other) throws IOException {
        assertThat(read(sheet(calculation, cells, other)).joinedRows().get(0))
                .as(writer)
                .startsWith("2|3.5|0|");
    }

    @Test
    void aWorkbookWithExcelsCalculationChainIsTrusted() throws IOException {
        SketchedWorkbook book = sheet("fullCalcOnLoad='1'", "=MOD(A2,2) -> 0", "<c t='str'><f>T(A3)</f><v></v></c>");

        assertThat(read(book.part("calcChain", "<calcChain/>")).joinedRows()).containsExactly("2|3.5|0|", "0|4||");
    }

    @Test
    void aNameThatWasNeverCalculatedFailsTheFile() {
        assertThatThrownBy(() -> read(new SketchedWorkbook("item|=Other!A1\npen|1\nink|2")))
                .hasMessageContaining("The formula in B1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Total|=SUM(B3:B4)
            |=SUM(B$3:B$4) -> 0
            All items|=SUBTOTAL(9,B3:B4) -> 4
            """)
    void titlesAndTotalsNeedNoResult(String total) throws IOException {
        Reading read = read(
                new SketchedWorkbook("=TODAY()\nitem|n\npen|1\nink|3\n" + total + "\npad|8").calculation(XLSXWRITER));

        assertThat(read.joinedRows()).containsExactly("pen|1", "ink|3", "pad|8");
        assertThat(read.rejects()).containsExactly("5 ROW_FOOTER");
    }

    @Test
    void sumsAcrossARowOrDownAnotherColumnAreData() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                item|n|running|both
                pen|=1+0 -> 1|=SUM(B$2:B2) -> 1|=SUM(B2:C2) -> 2
                ink|=1+2 -> 3|=SUM(B$2:B3) -> 4|=SUM(B3:C3) -> 7"""));

        assertThat(read.joinedRows()).containsExactly("pen|1|1|2", "ink|3|4|7");
    }
}
