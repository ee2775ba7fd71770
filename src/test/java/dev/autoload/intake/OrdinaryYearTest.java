package dev.autoload.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hold costs a person's time, so a year of an ordinary feed must pass without one, and lose no file. */
class OrdinaryYearTest {
    private static final LocalDate START = LocalDate.of(2024, 3, 5);
    private static final String COLUMNS = "attributes: [{name: id, type: long}, {name: sold, type: date}]\n";
    private static final String BY_SUFFIX = "{type: BY_SUFFIX}";
    private static final String UPSERT = "{type: UPSERT_BY_KEY, key: [id]}";

    @TempDir
    Path root;

    private PlannedTable table;
    private Rules rules;

    private void start(String strategy) throws IOException {
        rules = PlannedTable.rules(root, "metadata: {lineage: true, writeStrategy: " + strategy + "}\n" + COLUMNS);
        table = new PlannedTable(rules);
    }

    private static List<LocalDate> year() {
        return START.datesUntil(START.plusYears(1)).toList();
    }

    private void deliver(List<FileFacts> files, long rows) {
        for (Verdict verdict : table.run(files, Waiting.Attempt.FIRST)) {
            assertThat(verdict).as("%s", files).isNotInstanceOf(Verdict.Held.class);
            if (verdict instanceof Verdict.Load load && load.twin() != null) {
                assertThat(RowGuards.againstDoubling(load.twin(), rows, rules.spec()))
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'sale_'uuuuMMdd",
                "'sale_'MM-dd-uuuu",
                "'sale 'dd.MM.uuuu",
                "'sale_'dd.MM.uu",
                "uu-MM-dd'_sale'",
                "'Sale 'd MMM uuuu"
            })
    void aFileADayMergesInOrderWithSomeLateAndSomeSentAgain(String spelling) throws IOException {
        start(UPSERT);
        DateTimeFormatter name = DateTimeFormatter.ofPattern(spelling + "'.csv'", Locale.ENGLISH);
        for (LocalDate day : year()) {
            if (day.getDayOfMonth() != 20) {
                deliver(table.file(name.format(day), day.getDayOfMonth() == 9 ? "draft of " + day : day.toString()), 1);
            }
            if (day.getDayOfMonth() == 22 || day.getDayOfMonth() == 11) {
                deliver(
                        table.file(
                                name.format(day.minusDays(2)), day.minusDays(2).toString()),
                        1);
            }
        }

        assertThat(table.liveContents())
                .isEqualTo(year().stream().map(LocalDate::toString).toList());
    }

    @Test
    void aZipAWeekWithTheSameMembersKeepsEveryWeek() throws IOException {
        start(BY_SUFFIX);
        for (LocalDate week : START.datesUntil(START.plusYears(1), java.time.Period.ofWeeks(1))
                .toList()) {
            deliver(
                    table.archive("export_" + week + ".zip", "sale_001.csv", week + " a", "sale_002.csv", week + " b"),
                    1);
        }

        assertThat(table.live()).hasSize(2 * 53);
    }

    @Test
    void aSnapshotUnderOneNameGrowsShrinksAndSometimesStandsStill() throws IOException {
        start(BY_SUFFIX);
        Random random = new Random(1);
        long rows = 1000;
        String content = "";
        for (LocalDate day : year()) {
            if (day.getDayOfWeek() != DayOfWeek.SUNDAY) {
                long next = 800L + random.nextInt(400);
                assertThat(RowGuards.againstLoss(rows, next, RowGuards.Ending.USUAL, rules.spec()))
                        .isEmpty();
                rows = next;
                content = day.toString();
            }
            deliver(table.file("sale.csv", content), rows);
        }

        assertThat(table.liveContents()).containsExactly(content);
    }

    @Test
    void aFullExportEachMonthReplacesItsDeltas() throws IOException {
        start(BY_SUFFIX);
        for (LocalDate day : year()) {
            deliver(
                    day.getDayOfMonth() == START.getDayOfMonth()
                            ? table.file("sale.csv", "all to " + day)
                            : table.file("sale_" + day + ".csv", day.toString()),
                    1);
        }

        assertThat(table.liveContents())
                .startsWith("all to 2025-02-05", "2025-02-06")
                .endsWith("2025-03-04")
                .hasSize(28);
    }

    @Test
    void quietDaysBringTheSameHeaderAndNoRows() throws IOException {
        start(BY_SUFFIX);
        for (LocalDate day : year()) {
            boolean isQuiet = day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
            deliver(table.file("sale_" + day + ".csv", isQuiet ? "id,sold" : day.toString()), isQuiet ? 0 : 1);
        }

        assertThat(table.live()).hasSize(365);
    }
}
