package dev.autoload.format.tabular;

import static dev.autoload.format.tabular.Spec.stating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.autoload.spec.MetadataKeys.ShortRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FooterTest {
    private static final String BY_ID = "id,item,qty\n1,Lamp,5\n2,Desk,7\n";
    private static final String BY_NAME = "item,colour,qty\nLamp,red,5\nDesk,oak,7\n";

    @TempDir
    Path folder;

    static Stream<Arguments> footers() {
        return Stream.of(
                arguments(BY_ID + "Total,,12\n", List.of(4)),
                arguments(BY_ID + "GRAND TOTAL:,all,12\n\n,,\n", List.of(4)),
                arguments(BY_ID + "Total,,12\n\nFigures are rounded\n", List.of(4, 6)),
                arguments(BY_ID + "Checked by Ann,,\n", List.of(4)),
                arguments(BY_ID + "(2 rows affected)\n", List.of(4)),
                arguments(BY_NAME + "Source: the warehouse,,\nunaudited,,\n", List.of(4, 5)),
                arguments(BY_NAME + ",,\nUnaudited,,\n", List.of(5)),
                arguments(BY_NAME + "All figures are counted by hand,,\n", List.of(4)));
    }

    @ParameterizedTest
    @MethodSource("footers")
    void rejectsAFooter(String text, List<Integer> lines) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.rejects())
                .isEqualTo(lines.stream().map(line -> line + " ROW_FOOTER").toList());
        assertThat(read.rows()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                BY_ID + "X9,Sofa,1\n",
                BY_ID + "X9,,\n",
                BY_ID + "3,,\n",
                BY_NAME + "Sofa,,\n",
                BY_NAME + "#5,,\n",
                BY_NAME + "\nSofa,grey,1\n"
            })
    void loadsALastRowThatIsOnlySparseOrAMisfit(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.rows()).hasSize(3);
        assertThat(read.rejects()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {BY_NAME + "Total,,13\n", BY_NAME + "Total stock,,13\n", BY_NAME + "Subtotal,,13\nSofa,red,1\n"})
    void loadsATotalThatDoesNotAddUpWithAWarning(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.rejects()).isEmpty();
        assertThat(read.remarks()).singleElement().asString().startsWith("4: The row has the label of a total");
    }

    @Test
    void aValueThatStartsWithTotalIsNoTotal() throws IOException {
        assertThat(Reading.ofText(folder, "film,year\nTotal Recall,1990\nUp,2009\n")
                        .remarks())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,item\n(0 rows affected)\n",
                "id,item\n--,----\n(0 rows)\n",
                "id,item\nNo records found.\n",
                "id\n(0 rows affected)\n",
                "item\nLamp\nDesk\n(2 rows affected)\n",
                "id|item\n0 rows selected.\n"
            })
    void aCountOfRowsIsANoteUnderAnyTable(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().columns()).first().isIn("id", "item");
        assertThat(read.rejects()).containsExactly(text.lines().count() + " ROW_FOOTER");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id,item\n(5 rows affected)\n", "id,item\n\nThe connection to the server was lost\n"})
    void aNoteThatSpeaksAgainstAQuietDayIsABadRow(String text) throws IOException {
        assertThat(Reading.ofText(folder, text).rejects())
                .containsExactly(text.lines().count() + " ROW_TOO_FEW_FIELDS");
    }

    @Test
    void findsTheFooterOfALongFile() throws IOException {
        Reading read = Reading.ofText(folder, BY_ID + "3,Sofa,1\n".repeat(50_000) + "Total,,9\nEnd of report\n");
        assertThat(read.rejects()).containsExactly("50004 ROW_FOOTER", "50005 ROW_FOOTER");
    }

    @Test
    void paddingMakesNoRowOfAFooter() throws IOException {
        Reading read = Reading.ofText(
                folder, BY_ID + "3,Sofa\nSource: Ann\n", stating(spec -> spec.shortRows = ShortRows.PAD));
        assertThat(read.joinedRows()).endsWith("3|Sofa|");
        assertThat(read.rejects()).containsExactly("5 ROW_FOOTER");
    }
}
