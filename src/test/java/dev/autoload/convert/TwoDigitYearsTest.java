package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.reject.RecordSelection;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoDigitYearsTest {
    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    @ParameterizedTest(name = "{1} in a file of {0}")
    @CsvSource(delimiter = '|', textBlock = """
            20240201 | 31/01/24 ~ 15/01/24       | 2024-01-31 ~ 2024-01-15
            20240201 | 01/31/24 ~ 01/02/24       | 2024-01-31 ~ 2024-01-02
            20240201 | 24/01/31 ~ 24/01/02       | 2024-01-31 ~ 2024-01-02
            20240201 | 31.01.24                  | 2024-01-31
            20240317 | 15-Mar-24                 | 2024-03-15
            19990105 | 25/12/98                  | 1998-12-25
            20240201 | 31/01/24 10:30            | 2024-01-31 10:30:00+00
            20240201 | 15/01/24 ~ 25/01/2024     | 2024-01-15 ~ 2024-01-25
            20240317 | 24/03/15 ~ 24/03/16       |
            20240317 | 15.03.24                  |
            20240101 | 25/12/55 ~ 14/02/85       |
            20240101 | 25/12/23 ~ 14/02/85       |
            20240101 | 25-Dec-55                 |
            20240501 | 03/04/24                  |
            """)
    void typesAColumnOnlyWhenOneReadingIsRecent(String day, String values, String stored) throws IOException {
        load(day, values);

        assertThat(outcomes()).isEqualTo(stored == null ? values : stored);
        assertThat(table.notices().contains("`format`")).isEqualTo(stored == null);
    }

    @Test
    void aFileWithNoDateInItsNameGoesByItsModificationTime() throws IOException {
        BatchFile file = table.file("item.csv", "id,v\n1,25/12/98\n");
        table.load(List.of(new BatchFile(
                file.input(),
                file.lineageName(),
                null,
                null,
                false,
                null,
                RecordSelection.ALL,
                false,
                null,
                "item.csv",
                Instant.parse("1999-01-05T00:00:00Z"),
                GivenValues.NONE)));

        assertThat(outcomes()).isEqualTo("1998-12-25");
    }

    @Test
    void anOrderThatAnotherColumnProvesLeavesOneReading() throws IOException {
        table.load(List.of(table.file("item_20240317.csv", "a,v\n25/02/2024,15/03/24\n")));

        assertThat(outcomes()).isEqualTo("2024-03-15");
    }

    @Test
    void distantYearsAreNotReadAsYearFirstAgainstAKnownOrder() throws IOException {
        table.load(List.of(table.file("item_20240317.csv", "a,v\n25/02/2024,15/03/28\n")));

        assertThat(outcomes()).isEqualTo("15/03/28");
    }

    @Test
    void aColumnInDoubtProvesNoOrderForAnother() throws IOException {
        table.load(List.of(table.file("item_20240317.csv", "a,v\n24/03/15,03/04/2024\n")));

        assertThat(table.schema()).isEqualTo("a:string,v:string");
    }

    @Test
    void aLaterFileKeepsTheOrderAndHasItsDistantYearsRejected() throws IOException {
        load("20240201", "31/01/24");
        load("20240317", "15/03/24 ~ 25/12/55 ~ 14/02/85 ~ 01/03/24");

        assertThat(outcomes()).isEqualTo("2024-03-15 ~ rejected ~ rejected ~ 2024-03-01");
        assertThat(table.result(0).rejects().first(1).get(0).reason()).contains("`firstYear`");
    }

    @Test
    void aColumnOfFullDatesTakesNoShortOneThatIsInDoubt() throws IOException {
        load("20240201", "2024-01-31");
        load("20240317", "24/03/15 ~ 2024-03-16");

        assertThat(outcomes()).isEqualTo("rejected ~ 2024-03-16");
    }

    @ParameterizedTest(name = "{1} as {0}")
    @CsvSource(delimiter = '|', textBlock = """
            dd/MM/yy | 24/03/15 ~ 15/03/28            | 2015-03-24 ~ 2028-03-15
            yy/MM/dd | 24/03/15                       | 2024-03-15
            dd/MM/yy | 14/02/85 ~ 25/12/55 ~ 01/02/35 | 1985-02-14 ~ rejected ~ rejected
            ddMMyy   | 140285 ~ 251255 ~ 150328       | 1985-02-14 ~ rejected ~ 2028-03-15
            """)
    void aStatedFormatSettlesTheOrderButNoDoubtfulCentury(String format, String values, String stored)
            throws IOException {
        table.withSpec("", "{name: id}, {name: v, type: date, format: " + format + "}");
        load("20240317", values);

        assertThat(outcomes()).isEqualTo(stored);
    }

    private void load(String day, String values) throws IOException {
        table.load(List.of(table.file("item_" + day + ".csv", "id,v\n1," + values.replace(" ~ ", "\n1,") + "\n")));
    }

    private String outcomes() throws IOException {
        List<String> outcomes = new ArrayList<>(table.select(List.of("v"), ""));
        table.result(0)
                .rejects()
                .forEach(reject -> outcomes.add((int) reject.id().line() - 2, "rejected"));
        return String.join(" ~ ", outcomes);
    }
}
