package dev.autoload.format.csv;

import static dev.autoload.format.tabular.Spec.stating;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.tabular.Reading;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRowsTest {
    private static final String HEADER = "id,item,qty\n";
    private static final Limits SMALL = new Limits(1000, 20, 100, 1000);

    @TempDir
    Path folder;

    @Test
    void rejectsRaggedRowsUnlessTheSurplusIsEmpty() throws IOException {
        Reading read = Reading.ofText(folder, HEADER + "1,a,5,x\n2,b,6\n3,c\n4,d,7,,\" \"\n5,e,8\n");
        assertThat(read.rejects()).containsExactly("2 ROW_TOO_MANY_FIELDS", "4 ROW_TOO_FEW_FIELDS");
        assertThat(read.joinedRows()).containsExactly("2|b|6", "4|d|7", "5|e|8");
        assertThat(read.items().get(0).rawText()).isEqualTo("1,a,5,x");
    }

    @Test
    void countsLinesThroughMixedLineEndsAndQuotedBreaks() throws IOException {
        Reading read = Reading.ofText(folder, HEADER + "1,\"a\r\nb\rc\",5\r2,b,6\r\n\n3,c,7");
        assertThat(read.items()).extracting(Reading.Item::line).containsExactly(2L, 5L, 7L);
    }

    @Test
    void countsWhatItSkips() throws IOException {
        Reading read = Reading.ofText(
                folder,
                HEADER + "0,z,0\n1,a,5\n\n,,\n\uFEFF\"id\",item,qty\n2,b,6\n\n\n",
                stating(spec -> spec.skipRows = 1));
        assertThat(read.joinedRows()).containsExactly("1|a|5", "2|b|6");
        assertThat(read.remarks())
                .containsExactly(
                        "4: Skipped 2 empty rows from here on.",
                        "6: Skipped 1 repeated header line.",
                        "2: Skipped 1 row, as `skipRows` says.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "3,c,7\n4,d,8\n",
                "3,\"c, d\",7\n4,d,8\n",
                "3,c,7\n4,pipe 3\",8\n",
                "3,pipe 3\",7\n4,d,8\n",
                "3,c,7\n4,\"\",8\n",
                "3,c,7\n4,\",d\",8\n"
            })
    void anUnclosedQuoteCostsOneRow(String following) throws IOException {
        Reading read = Reading.ofText(folder, HEADER + "1,a,5\n2,\"b,6\n" + following);
        assertThat(read.rejects()).containsExactly("3 ROW_UNCLOSED_QUOTE");
        assertThat(read.items().get(1).rawText()).isEqualTo("2,\"b,6");
        assertThat(read.rows()).extracting(row -> row.get(0)).containsExactly("1", "3", "4");
    }

    @Test
    void aStrayQuoteSwallowsNoRowsHoweverFarItsPartnerIs() throws IOException {
        Reading read = Reading.ofText(folder, "a,b,c\nx,\"y,z\n" + "p,q,r\n".repeat(60_000) + "s,3\",t\n");
        assertThat(read.rejects()).containsExactly("2 ROW_UNCLOSED_QUOTE");
        assertThat(read.rows()).hasSize(60_001);
    }

    @Test
    void linesOfProseInQuotesAreOneValue() throws IOException {
        Reading read =
                Reading.ofText(folder, HEADER + "1,a,5\n2,\"Dear Ann, hello, again\nwell, well, well\nBob, Lyon\",6\n");
        assertThat(read.rows()).hasSize(2);
        assertThat(read.remarks()).isEmpty();
    }

    @Test
    void warnsWhenQuotedLinesMayBeRows() throws IOException {
        Reading read = Reading.ofText(folder, "name,address\nAnn,\"4, Mill Lane\nLeeds, York\nUK, EU\"\n");
        assertThat(read.rows()).hasSize(1);
        assertThat(read.remarks()).singleElement().asString().startsWith("2: A quoted value runs over lines");
    }

    @Test
    void anUnclosedQuoteIsNoRecordPastTheLimit() throws IOException {
        Reading read = readSmall(HEADER + "1,\"a,5\n" + "2,b,6\n".repeat(5000));
        assertThat(read.rejects()).containsExactly("2 ROW_UNCLOSED_QUOTE");
        assertThat(read.rows()).hasSize(5000);
    }

    @Test
    void namesTheLimitThatAFileIsPast() {
        Map<String, String> settings = Map.of(
                HEADER + "1," + "x".repeat(2000) + ",2\n",
                "maxRecordBytes",
                HEADER + "1,\"" + "some prose\n".repeat(200) + "\",2\n",
                "maxRecordBytes",
                "x".repeat(500_000),
                "maxRecordBytes",
                "a,".repeat(30) + "z\n",
                "maxColumns",
                ("1,".repeat(30) + "2\n").repeat(3),
                "maxColumns");
        settings.forEach((text, setting) -> assertThatThrownBy(() -> readSmall(text))
                .hasMessageContaining(setting)
                .isInstanceOfSatisfying(
                        AutoloadException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.FILE_LIMIT_EXCEEDED)));
    }

    @Test
    void emptyFieldsDoNotCountAgainstTheColumnLimit() throws IOException {
        String padding = ",".repeat(100) + "\n";
        assertThat(readSmall("a,b" + padding + "1,2" + padding).joinedRows()).containsExactly("1|2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "\n\r\n  \n", "\uFEFF\r\n", ",,\n,,\n", "sep=;"})
    void aBlankFileHasNoColumnsAndNoRecords(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().columns()).isEmpty();
        assertThat(read.items()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Stock\n\n;Q1;;Q2;\n\"a;b\";x;y;x;y\nA;1;2;3;4\nB;'1;2\nC;1;2;3;4\n",
                "1|a|2\n3|b\n4|c|5\n",
                "a,\"b \\\"c\\\"\",d\n1,\"x \\\"y\\\"\"\n2,z,3\n",
                "a,b,\n1\n2,3,\n4,5,\n"
            })
    void aCorrectedReplayFileReadsBackUnderTheSameColumns(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        Reading.Item reject = read.items().stream()
                .filter(item -> item.fault() != null)
                .findFirst()
                .orElseThrow();
        ReplayForm form = read.layout().replayForm();
        String separator = form.facts().separator();
        int missing = read.layout().columns().size() - reject.rawText().split("\\" + separator).length;
        String replay = form.opening() + reject.rawText() + (separator + "9").repeat(missing) + "\n" + form.closing();
        for (Detection detection : Detection.values()) {
            Reading again = Reading.ofText(folder, replay, ReadOptions.stating(form.facts(), detection));
            assertThat(again.layout().columns()).isEqualTo(read.layout().columns());
            assertThat(again.rows())
                    .singleElement()
                    .satisfies(row -> assertThat(row).endsWith("9"));
        }
    }

    private Reading readSmall(String text) throws IOException {
        return Reading.of(
                DelimitedFormat::detect, Reading.input(folder, text.getBytes(UTF_8), SMALL), ReadOptions.DETECT_ALL);
    }
}
