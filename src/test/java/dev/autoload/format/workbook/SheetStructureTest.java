package dev.autoload.format.workbook;

import static dev.autoload.format.tabular.Spec.stating;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Merged cells and declared tables. */
class SheetStructureTest {
    @TempDir
    Path folder;

    private Reading read(SketchedWorkbook book) throws IOException {
        return read(book, ReadOptions.DETECT_ALL);
    }

    private Reading read(SketchedWorkbook book, ReadOptions options) throws IOException {
        return Reading.of(WorkbookFormat::detect, Reading.input(folder, book.bytes()), options);
    }

    @Test
    void aCellThatIsMergedDownFillsItsRowsAndNoOthers() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                region|order|item|n
                North|7|pen|1
                ||ink|2
                hidden|8|pad|4
                |9|cap|8""").merging("B2:B3", "A2:A4"));

        assertThat(read.joinedRows()).containsExactly("North|7|pen|1", "North|7|ink|2", "North|8|pad|4", "|9|cap|8");
        assertThat(read.items().get(1).rawText()).isEqualTo("North,7,ink,2");
    }

    @Test
    void aValueThatACellHidesToItsRightDoesNotLoad() throws IOException {
        Reading read = read(new SketchedWorkbook("""
        id|a|b|n
        1|10|99|5
        2|20|98|6
        3|97|96|7
        4|40|41|8""").merging("B2:C2", "B3:C4"));

        assertThat(read.joinedRows()).containsExactly("1|10||5", "2|20||6", "3|20||7", "4|40|41|8");
    }

    @Test
    void aRecordThatIsTwoRowsTallLoadsOnce() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                name|n
                Ann|1

                Bob|2
                Bob|2""").merging("A2:A3", "B2:B3", "A4:A5", "B4:B5"));

        assertThat(read.joinedRows()).containsExactly("Ann|1", "Bob|2");
    }

    @Test
    void aMergeFarBelowTheSampleFillsTheLastRow() throws IOException {
        Reading read = read(
                new SketchedWorkbook("id|note|n\n" + "1|a|2\n".repeat(5000) + "2|b|3\n|a long remark of many words")
                        .merging("A5002:A5003", "C5002:C5003"));

        assertThat(read.joinedRows()).hasSize(5002).endsWith("2|a long remark of many words|3");
    }

    @Test
    void aDeclaredTableGivesTheRangeAndTheHeader() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                |Prepared by|Finance|in March
                |Item|2023|2024||Rate
                |pen|1|2||0.2
                |ink|3|5
                |Mean|2|3.5

                |Checked|1|1""").table("ref='B2:D5' totalsRowCount='1'", "Item", "2023", "2024"));

        assertThat(read.layout().columns()).containsExactly("Item", "2023", "2024");
        assertThat(read.joinedRows()).containsExactly("pen|1|2", "ink|3|5");
        assertThat(read.rejects())
                .containsExactly("2 ROW_OTHER_VALUE", "3 ROW_OTHER_VALUE", "5 ROW_FOOTER", "7 ROW_OUTSIDE_TABLE");
        assertThat(read.items()).extracting(Reading.Item::rawText).contains(",,,,Rate", ",,,,0.2");
    }

    @Test
    void rowsAndColumnsThatAProgramAddedToATableLoad() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                item|n|price
                pen|1|2.5
                ink|2|4
                pad|few|1""").table("ref='A1:B2'", "item", "n"));

        assertThat(read.joinedRows()).containsExactly("pen|1|2.5", "ink|2|4", "pad|few|1");
    }

    @Test
    void aNoteOrAStatisticRightUnderATableIsRejected() throws IOException {
        for (String under : List.of("Checked by Ann", "Mean|=AVERAGE(B2:B3) -> 2")) {
            Reading read =
                    read(new SketchedWorkbook("item|n\npen|1\nink|3\n" + under).table("ref='A1:B3'", "item", "n"));

            assertThat(read.joinedRows()).containsExactly("pen|1", "ink|3");
            assertThat(read.rejects()).containsExactly("4 ROW_FOOTER");
        }
    }

    @Test
    void aRowApartFromATableCountsAsABadRow() throws IOException {
        Reading read = read(new SketchedWorkbook("item|n\npen|1\n\nink|3\nTotal|4").table("ref='A1:B2'", "item", "n"));

        assertThat(read.rejects()).containsExactly("4 ROW_OUTSIDE_TABLE", "5 ROW_FOOTER");
    }

    @Test
    void statisticsUnderASumAreRejectedAndAForecastLoads() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                month|n
                Jan|1
                Feb|3
                Mar|=AVERAGE(B2:B3) -> 2
                Quarter|=SUM(B2:B4) -> 6
                Best|=MAX(B2:B4) -> 3"""));

        assertThat(read.rejects()).containsExactly("5 ROW_FOOTER", "6 ROW_FOOTER");
    }

    @Test
    void tablesWithTheSameColumnsAreOneAndAnyOtherIsRejected() throws IOException {
        Reading read = read(new SketchedWorkbook("""
                setting|value
                rate|7

                item|n
                pen|1

                item|n
                ink|2
                pad|4""")
                .table("ref='A1:B2'", "setting", "value")
                .table("ref='A4:B5'", "item", "n")
                .table("ref='A7:B9'", "item", "n"));

        assertThat(read.joinedRows()).containsExactly("pen|1", "ink|2", "pad|4");
        assertThat(read.rejects()).containsExactly("1 ROW_OTHER_HEADER", "2 ROW_OTHER_HEADER");
    }

    @Test
    void theRowsOfATableBesideTheChosenOneAreRejected() throws IOException {
        Reading read = read(new SketchedWorkbook("item|n|price||code|rate\npen|1|2||a|7\nink|2|4||b|8\n||||c|9")
                .table("ref='A1:C3'", "item", "n", "price")
                .table("ref='E1:F4'", "code", "rate"));

        assertThat(read.joinedRows()).containsExactly("pen|1|2", "ink|2|4");
        assertThat(read.items())
                .filteredOn(item -> item.fault() != null)
                .extracting(Reading.Item::rawText)
                .containsExactly(",,,,code,rate", ",,,,a,7", ",,,,b,8", ",,,,c,9");
    }

    @Test
    void anErrorInTheFirstRowDoesNotMakeItAHeader() throws IOException {
        assertThat(read(new SketchedWorkbook("1|#DIV/0!\n2|5\n3|6")).rows()).hasSize(3);
    }

    @Test
    void aTableWhoseHeaderIsHiddenKeepsItsNamesOrTakesThoseAboveIt() throws IOException {
        Reading hidden =
                read(new SketchedWorkbook("pen|red\nink|blue").table("ref='A1:B2' headerRowCount='0'", "item", "hue"));
        Reading drawn = read(new SketchedWorkbook("item|hue\npen|red\nink|blue")
                .table("ref='A2:B3' headerRowCount='0'", "Column1", "Column2"));

        assertThat(List.of(hidden, drawn)).allSatisfy(read -> {
            assertThat(read.layout().columns()).containsExactly("item", "hue");
            assertThat(read.joinedRows()).containsExactly("pen|red", "ink|blue");
        });
    }

    @Test
    void aSmallTableUnderManyRowsDoesNotDisplaceThem() throws IOException {
        Reading read = read(new SketchedWorkbook("item|n\n" + "pen|1\n".repeat(300) + "\ncode|meaning\nx|gone")
                .table("ref='A303:B304'", "code", "meaning"));

        assertThat(read.layout().columns()).containsExactly("item", "n");
        assertThat(read.joinedRows()).filteredOn("pen|1"::equals).hasSize(300);
    }

    @Test
    void skipLinesOverrulesADeclaredTable() throws IOException {
        SketchedWorkbook book = new SketchedWorkbook("a|b\nitem|n\npen|1").table("ref='A1:B3'", "a", "b");

        assertThat(read(book, stating(spec -> spec.skipLines = 1)).layout().columns())
                .containsExactly("item", "n");
    }
}
