package dev.autoload.format.workbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.Reading;
import dev.autoload.type.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OdsTest {
    private static final String HEADER = row(text("id") + text("value"));
    private static final String SPREADSHEET = "application/vnd.oasis.opendocument.spreadsheet";

    @TempDir
    Path folder;

    private static String row(String cells) {
        return "<t:table-row>" + cells + "</t:table-row>";
    }

    private static String text(String paragraph) {
        return "<t:table-cell o:value-type='string'><x:p>" + paragraph + "</x:p></t:table-cell>";
    }

    private static String number(int value, String attributes) {
        return "<t:table-cell o:value-type='float' o:value='" + value + "' " + attributes + "/>";
    }

    private static String content(String styles, String sheets) {
        return """
                <o:document-content xmlns:o='urn:oasis:names:tc:opendocument:xmlns:office:1.0'
                  xmlns:t='urn:oasis:names:tc:opendocument:xmlns:table:1.0' xmlns:x='text' xmlns:s='style' xmlns:n='number'>
                <o:automatic-styles>%s</o:automatic-styles><o:body><o:spreadsheet>%s</o:spreadsheet></o:body>
                </o:document-content>""".formatted(styles, sheets);
    }

    private static byte[] zip(String... namesAndTexts) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8));
            }
        }
        return out.toByteArray();
    }

    private static byte[] document(String styles, String rows) throws IOException {
        return zip(
                "mimetype", SPREADSHEET, "content.xml", content(styles, "<t:table t:name='S'>" + rows + "</t:table>"));
    }

    private Reading read(byte[] file) throws IOException {
        return Reading.of(WorkbookFormat::detect, Reading.input(folder, file), ReadOptions.DETECT_ALL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            o:value-type='string'                                       | <x:p>a<x:s x:c='2'/>b<x:tab/>c<x:line-break/>d</x:p> | a  b\\tc\\nd
            o:value-type='string'                                       | <x:p>a<x:span>b<x:a>c</x:a></x:span>d</x:p><x:p>e</x:p> | abcd\\ne
            o:value-type='string'                                       | <o:annotation><x:p>no</x:p></o:annotation><x:p>yes</x:p> | yes
            ``                                                          | <o:annotation><x:p>no</x:p></o:annotation> | ``
            ``                                                          | <x:p>untyped</x:p> | untyped
            o:value-type='string' o:string-value='stored'               | <x:p>shown</x:p>   | stored
            o:value-type='percentage' o:value='0.125'                   | <x:p>13%</x:p>     | 0.125
            o:value-type='currency' o:value='19.989999999999998'        | ``                 | 19.99
            o:value-type='date' o:date-value='1815-06-18'               | ``                 | 1815-06-18
            o:value-type='date' o:date-value='2024-02-29T13:05:06.9999' | ``                 | 2024-02-29T13:05:07
            o:value-type='date' o:date-value='1899-12-30T08:30:00'      | ``                 | 08:30:00
            o:value-type='time' o:time-value='PT36H15M00.5S'            | ``                 | 36:15:00.500
            o:value-type='boolean' o:boolean-value='true'               | <x:p>WAHR</x:p>    | true
            t:formula='of:=T(1)'                                        | <x:p/>             | ``
            """)
    void spellsACell(String attributes, String inside, String expected) throws IOException {
        String cell = "<t:table-cell " + attributes + ">" + inside + "</t:table-cell>";

        assertThat(read(document("", HEADER + row(number(1, "") + cell))).rows())
                .containsExactly(List.of("1", expected.translateEscapes()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "o:value-type='float' o:value='0'",
                "o:value-type='string' o:string-value=''",
                "o:value-type='error'"
            })
    void anErrorIsNullHoweverItIsStored(String attributes) throws IOException {
        String cell = "<t:table-cell t:formula='of:=1/0' " + attributes + "><x:p>#DIV/0!</x:p></t:table-cell>";

        assertThat(read(document("", HEADER + row(number(1, "") + cell)))
                        .items()
                        .get(0)
                        .kinds())
                .containsExactly(ValueKind.NUMBER, ValueKind.NULL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "o:value-type='float'", "o:value-type='float' o:value='0'"})
    void aFormulaThatALibraryDidNotCalculateFailsTheFile(String attributes) throws IOException {
        byte[] file = document(
                "", HEADER + row(number(1, "") + "<t:table-cell t:formula='of:=[.A2]*2' " + attributes + "/>"));

        assertThatThrownBy(() -> read(file)).hasMessageContaining("The formula in B2 was never calculated");
    }

    @Test
    @Timeout(20)
    void repeatsValuesAndPassesOverEmptyRepeats() throws IOException {
        String rest = "<t:table-cell t:number-columns-repeated='2000000000'/>";
        Reading read = read(document(
                "",
                HEADER
                        + "<t:table-row t:number-rows-repeated='2'>" + number(7, "t:number-columns-repeated='2'") + rest
                        + "</t:table-row>"
                        + "<t:table-row t:number-rows-repeated='1000'>" + rest + "</t:table-row>"
                        + "<t:table-row-group><t:table-row-group>" + row(number(8, "") + number(9, ""))
                        + "</t:table-row-group></t:table-row-group>"
                        + "<t:table-row t:number-rows-repeated='2000000000'>" + rest + "</t:table-row>"));

        assertThat(read.joinedRows()).containsExactly("7|7", "7|7", "8|9");
        assertThat(read.items()).extracting(Reading.Item::line).containsExactly(2L, 3L, 1004L);
    }

    @Test
    void aCoveredCellKeepsItsPlaceAndHasNoValue() throws IOException {
        String covered = "<t:covered-table-cell o:value-type='float' o:value='99'/>";
        byte[] file = document(
                "",
                row(text("a") + text("b") + text("c"))
                        + row(number(1, "t:number-columns-spanned='2'") + covered + number(3, "")));

        assertThat(read(file).joinedRows()).containsExactly("1||3");
    }

    @Test
    void aPaddedStyleComesFromTheColumnAParentOrACondition() throws IOException {
        String styles = """
                <n:number-style s:name='pad'><n:number n:min-integer-digits='5'/></n:number-style>
                <n:text-style s:name='either'><n:text-content/><s:map s:condition='value()&gt;=0' s:apply-style-name='pad'/></n:text-style>
                <s:style s:name='zip' s:family='table-cell' s:data-style-name='either'/>
                <s:style s:name='bold' s:family='table-cell' s:parent-style-name='zip'/>""";
        String columns =
                "<t:table-column/><t:table-columns><t:table-column t:default-cell-style-name='zip'/></t:table-columns>";
        byte[] file = document(
                styles,
                columns
                        + HEADER
                        + row(number(1, "t:number-columns-repeated='2'"))
                        + row(number(2, "t:style-name='bold'") + number(3, "t:style-name='Default'")));

        assertThat(read(file).joinedRows()).containsExactly("1|00001", "00002|3");
    }

    @ParameterizedTest
    @Timeout(20)
    @CsvSource({
        "1000000, 5000, 1, maxExpansion",
        "1, 16000, 1, maxColumns",
        "1, 1, 2000000000, maxRecordBytes",
        "2000000000, 1, 1, damaged"
    })
    void aSmallFileThatStandsForTooMuchIsRefused(int rows, int columns, int spaces, String words) throws IOException {
        byte[] file = document("", """
                <t:table-row t:number-rows-repeated='%s'><t:table-cell t:number-columns-repeated='%s'>
                <x:p>a<x:s x:c='%s'/>b</x:p></t:table-cell></t:table-row>""".formatted(rows, columns, spaces));

        assertThatThrownBy(() -> read(file)).hasMessageContaining(words);
    }

    @Test
    void theCopyOfALinkedFileIsNoSheet() throws IOException {
        String sheets = "<t:table t:name='S'>" + HEADER + "</t:table><t:table t:name=\"'file:///a.ods'#S\">" + HEADER
                + "</t:table>";

        assertThat(WorkbookFormat.sheets(Reading.input(folder, zip("content.xml", content("", sheets)))))
                .containsExactly("S");
    }

    @Test
    void saysWhyADocumentCannotBeRead() throws IOException {
        byte[] locked =
                zip("mimetype", SPREADSHEET, "META-INF/manifest.xml", "<manifest><encryption-data/></manifest>");
        byte[] letter = zip("mimetype", "application/vnd.oasis.opendocument.text", "content.xml", "<a/>");
        String whole = content("", "<t:table t:name='S'>" + HEADER + HEADER + "</t:table>");
        byte[] unfinished = zip("content.xml", whole.substring(0, whole.lastIndexOf("<t:table-row>")));
        byte[] sound = document("", HEADER);

        assertThatThrownBy(() -> read(locked)).hasMessageContaining("encrypted with a password");
        assertThatThrownBy(() -> read(letter)).hasMessageContaining("an OpenDocument text (.odt), not a workbook");
        assertThatThrownBy(() -> read(unfinished)).hasMessageContaining("damaged or cut off");
        assertThatThrownBy(() -> read(Arrays.copyOf(sound, sound.length - 60)))
                .hasMessageContaining("damaged or cut off");
    }
}
