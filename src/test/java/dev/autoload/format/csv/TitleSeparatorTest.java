package dev.autoload.format.csv;

import static dev.autoload.format.tabular.Spec.stating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.Reading;
import dev.autoload.problem.AutoloadException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the titles and tables here, {@code _} stands for the table's separator and {@code %} for the title's. */
class TitleSeparatorTest {
    private static final List<String> TITLES = List.of(
            "Umsatz% Stand Mai\n",
            "Umsatz% Stand Mai\n\n",
            "Umsatz% Mai% netto\nFiliale Nord% ohne Lager\n",
            "Nordwind AG\nUmsatz% Stand Mai\nvorläufig\n",
            "Umsatz% Stand Mai\n\nFiliale Nord\n\n");
    private static final List<String> TABLES = List.of(
            "id_name_betrag\n1_Ann_10%5\n2_Bob_7%25",
            "id_name_betrag\n1_Ann_10\n2_Bob_7%25\n3_Cy_8%5",
            "name_wieviel\nAnn_10%5\nBob_7%25",
            "id_name_betrag\n1_King% Ann_10\n2_Lee% Bob_7\n3_Cy_8",
            "name_ort\nKing% Ann_Lyon\nLee% Bob_Oslo",
            "id_tags\n1_a%b%c%d\n2_e%f%g%h",
            "id_name_betrag% netto\n1_Ann_10%5\n2_Bob_7%25");

    @TempDir
    Path folder;

    static Stream<Arguments> tables() {
        return Stream.of(";,", "\t,", "|,", ",;", "\t;", ",|", ";\t")
                .flatMap(pair -> TABLES.stream()
                        .filter(table -> !table.contains("% ") || ",;".contains(pair.substring(1)))
                        .filter(table -> pair.charAt(1) != '\t' || table.startsWith("id_name"))
                        .map(table -> Arguments.of(pair.substring(0, 1), pair.substring(1), table)));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void aTitleLeavesTheTableAsItIs(String separator, String mark, String table) throws IOException {
        List<String> lines = table.replace("%", mark).lines().toList();
        for (int copies : List.of(1, 40)) {
            List<String> rows = Collections.nCopies(copies, lines.subList(1, lines.size())).stream()
                    .flatMap(List::stream)
                    .toList();
            for (String title : TITLES) {
                String text = title.replace("%", mark) + lines.get(0) + "\n" + String.join("\n", rows) + "\n";
                Reading read = Reading.ofText(folder, text.replace("_", separator));
                assertThat(String.join("_", read.layout().columns())).as(text).isEqualTo(lines.get(0));
                assertThat(read.rows()).map(row -> String.join("_", row)).isEqualTo(rows);
                assertThat(read.rejects()).isEmpty();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Umsatz,Mai\nid;name;betrag\n1;Ann;10,5\n2;Bob;7,25\n",
                "Sales report, by region\nwer;wieviel\nAnn;10,5\nBob;7,25\n",
                "Umsatz, Mai\nname;2023;2024\nAnn;1,5;2,5\nBob;3,5;4,5\n",
                "Umsatz, Mai\nid;betrag\n1;10,5;\n2;7,25;\n"
            })
    void findsTheHeaderUnderOtherTitles(String text) throws IOException {
        Reading plain = Reading.ofText(folder, text.substring(text.indexOf('\n') + 1));
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().facts().separator()).isEqualTo(";");
        assertThat(read.layout().columns()).isEqualTo(plain.layout().columns());
        assertThat(read.rows()).hasSize(2).isEqualTo(plain.rows());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "broken\n", "a;b\n", "a;b;c\n", "4;5\n", "n/a;n/a\n", "9,x,y,z;w\n"})
    void listsInOneColumnStayWholeUnderABadLine(String bad) throws IOException {
        for (String table : List.of(
                "id,tags\n1,a;b\n2,c;d\n3,e;f\n",
                "id, tags\n1, a;b\n2, c;d\n3, e;f\n",
                "wer,was\nAnn,a;b\nBob,c;d\nCy,e;f\n",
                "name,punkte\nAnn,1;2\nBob,3;4\nCy,5;6\n",
                "id,punkte\n1,1;2\n2,3;4\n3,5;6\n",
                "id,name,tags\n1,Ann,a;b;c\n2,Bob,d\n3,Cy,e;f;g\n")) {
            String text = table.replaceFirst("\n", "\n" + bad);
            Reading read = Reading.ofText(folder, text);
            assertThat(read.layout().facts().separator()).as(text).isEqualTo(",");
            assertThat(read.rows()).hasSize(3);
            assertThat(read.rejects()).as(text + read.notices()).hasSize(bad.isEmpty() ? 0 : 1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host, ports\nweb, http;https\ndb, 5432;5433\ncache, 6379;6380\n",
                "pkg, deps\nfoo, bar|baz\nqux, 1|2\nzed, 3|4\n",
                "tags,ids\na|b|c,1|2|3\nd|e|f,4|5|6\ng|h|i,7|8|9\n",
                "sku, sizes\nA1, S;M\nB2, 38;40\nC3, 42;44\n"
            })
    void aHeaderThatIsSpacedAsItsRowsIsNoTitle(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().facts().separator()).isEqualTo(",");
        assertThat(read.rows()).hasSize(3);
    }

    @Test
    void aFileWithTwoReadingsFailsUntilTheSpecTellsWhich() throws IOException {
        String text = "wer,was\nx;y\nAnn,1;2\nBob,3;4\n";
        assertThatThrownBy(() -> Reading.ofText(folder, text))
                .isInstanceOf(AutoloadException.class)
                .hasMessageContainingAll("Line 1", "title", "line 2", "`separator`");
        for (ReadOptions commas : List.of(
                stating(spec -> spec.separator = ","), stating(spec -> spec.knownColumns = List.of("wer", "was")))) {
            assertThat(Reading.ofText(folder, text, commas).joinedRows()).containsExactly("Ann|1;2", "Bob|3;4");
        }
        for (ReadOptions semicolons : List.of(
                stating(spec -> spec.separator = ";"), stating(spec -> spec.knownColumns = List.of("x", "y")))) {
            assertThat(Reading.ofText(folder, text, semicolons).joinedRows()).containsExactly("Ann,1|2", "Bob,3|4");
        }
    }
}
