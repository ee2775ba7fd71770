package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under a spec's own type, 1.250 in a file with semicolons loads only where something proves its meaning. */
class DecimalMarkDoubtsTest {
    private static final String IN_DOUBT = "id;qty\n1;7\n2;1.250\n";

    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch).withSpec("", "{name: id, type: long}, {name: qty, type: double}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"IGNORE|double", "EVOLVE|double", "FAIL|float", "IGNORE|decimal"})
    void anUnprovedNumberHoldsItsFileAndNoOther(String drift, String type) throws IOException {
        table.withSpec("schemaDrift: " + drift, "{name: id, type: long}, {name: qty, type: " + type + "}")
                .load(IN_DOUBT, "id;qty\n3;8\n");

        assertThat(table.fates()).containsExactly("FILE_AMBIGUOUS_VALUES", "ok");
        assertThat(table.result(0).failure().message()).contains("'qty'", "line 3", "`decimalMark`");
        assertThat(table.select(List.of("id"), "")).containsExactly("3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {".|1.25", ",|1250.0"})
    void aStatedMarkSettlesIt(String mark, String number) throws IOException {
        table.withSpec("", "{name: id, type: long}, {name: qty, type: double, decimalMark: '" + mark + "'}")
                .load(IN_DOUBT);

        assertThat(table.rows()).containsExactly("1|7.0", "2|" + number);
    }

    @Test
    void aTypeWhosePatternAdmitsNoCommaSettlesIt() throws IOException {
        table.with(
                        "types/types.sl.yml",
                        "version: 1\ntypes: [{name: amount, primitiveType: decimal, zone: '9,3', pattern: '\\d*\\.{0,1}\\d+'}]")
                .withSpec("", "{name: id, type: long}, {name: qty, type: amount}")
                .load(IN_DOUBT);

        assertThat(table.rows()).containsExactly("1|7.000", "2|1.250");
    }

    @Test
    void aProofFarBelowTheHeadSettlesIt() throws IOException {
        table.workload = new Workload(2, 1 << 20, 2);
        table.load(IN_DOUBT + "3;9\n".repeat(50) + "4;0.5\n");

        assertThat(table.rows()).contains("2|1.25");
        assertThat(table.batch.changes()).isEmpty();
    }

    @Test
    void anEarlierFileOfTheBatchSettlesItForGood() throws IOException {
        table.load("id;qty\n3;2.5\n", "id;qty\n4;8\n", IN_DOUBT);
        assertThat(table.rows()).contains("2|1.25");

        assertThat(table.load("id;qty\n5;2.750\n").rows()).containsExactly("5|2.75");
    }

    @Test
    void aFileWithCommasIsNotInDoubt() throws IOException {
        assertThat(table.load(IN_DOUBT.replace(';', ',')).rows()).containsExactly("1|7.0", "2|1.25");
    }

    @Test
    void aFileThatIsReadAgainNeedsTheSameProof() throws IOException {
        table.mayEvolve = false;
        assertThat(table.load(IN_DOUBT).fates()).containsExactly("FILE_AMBIGUOUS_VALUES");
        assertThat(table.result(0).failure().message()).contains("`decimalMark`", "run the command again");
        assertThat(table.load("id;qty\n3;2.5\n", IN_DOUBT).rows()).contains("2|1.25");
    }
}
