package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTypesTest {
    private static final String UPSERT = "schemaDrift: EVOLVE, writeStrategy: {type: UPSERT_BY_KEY, key: [k]}";

    @TempDir
    Path folder;

    private Table keyed() throws IOException {
        return new Table(folder).withSpec(UPSERT, "");
    }

    private static String file(String... keys) {
        return "k,v\n\"" + String.join("\",x\n\"", keys) + "\",x\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.1 | 1.10
            1 | 1.0
            1 | 01
            1 | +1
            0 | -0
            1000000 | 1,000,000
            1000 | 1e+3
            1 | ' 1'
            true | TRUE
            2024-02-28 | 2024/2/28
            2024-02-28 | 2024-02-28 00:00:00
            2024-01-01T00:00:00.123456001Z | 2024-01-01T00:00:00.123456002Z
            2024-01-01T00:00:00Z | 2024-01-01T01:00:00+01:00
            """)
    void twoTextsNeverBecomeOneKey(String one, String other) throws IOException {
        assertThat(keyed().load(file(one, other)).rows()).containsExactly(one + "|x", other + "|x");
        assertThat(keyed().load(file(one), file(other)).rows()).containsExactlyInAnyOrder(one + "|x", other + "|x");

        Table later = keyed().load(file(one)).load(file(other));
        if (later.schema().startsWith("k:string")) {
            assertThat(later.rows()).containsExactly(other + "|x");
        } else {
            assertThat(later.fates()).containsAnyOf("FILE_IN_DOUBT", "FILE_ALL_REJECTED");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | -12 | long
            1 | 9007199254740993 | long
            1 | 12345678901234567890123 | decimal(38,0)
            2024-02-28 | 2024-02-29 | date
            true | false | boolean
            """)
    void plainKeysKeepTheirType(String one, String other, String type) throws IOException {
        Table table = keyed().load(file(one, other)).load(file(other, one));
        assertThat(table.schema()).isEqualTo("k:" + type + ",v:string");
        assertThat(table.rows()).containsExactly(other + "|x", one + "|x");
    }

    @Test
    void theRuleReachesJsonLateRowsAndProvisionalKeysButNoOtherColumn() throws IOException {
        assertThat(keyed().load("{\"k\":1.1,\"v\":1.10}\n{\"k\":1.10,\"v\":2}\n")
                        .rows())
                .containsExactly("1.1|1.1", "1.10|2.0");
        assertThat(keyed().load("k,v\n" + "1,x\n".repeat(6_000) + "1.0,x\n").schema())
                .isEqualTo("k:string,v:string");
        assertThat(keyed().load("k,v\n").load(file("1.1", "1.10")).rows()).containsExactly("1.1|x", "1.10|x");
    }

    @Test
    void aKeyThatWasNamedAfterItsTypeWasInferredHoldsTheFile() throws IOException {
        Table table = new Table(folder).withSpec(UPSERT, "{name: k, type: double}, {name: v}");
        assertThat(table.load(file("1.1", "1.2"), file("1.10")).fates()).containsExactly("ok", "FILE_IN_DOUBT");
        assertThat(Objects.requireNonNull(table.result(1).failure()).message())
                .contains("`autoload rebuild shop.item`", "`autoload retry --force item_2.csv`");
        table.mayEvolve = false;
        assertThat(table.load(file("1.10")).fates()).containsExactly("ok");
    }

    @Test
    void aSpecCanCompareKeysByValue() throws IOException {
        Table table = new Table(folder).withSpec(UPSERT + ", compareKeys: VALUE", "");
        assertThat(table.load(file("1")).load(file("1.1", "1.10")).rows()).containsExactly("1.1|x", "1.1|x");
        table.withSpec("writeStrategy: {type: UPSERT_BY_KEY, key: [k]}", "{name: k, type: double}, {name: v}");
        assertThat(table.load(file("1.10")).rows()).containsExactly("1.1|x");
        table.withSpec(UPSERT, "{name: k, type: long, padded: true}, {name: v}");
        assertThat(table.load(file("007")).rows()).containsExactly("7|x");
    }

    @Test
    void theStrategysTimestampStaysOneAndNanosecondsHoldTheFile() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        "schemaDrift: EVOLVE, writeStrategy: {type: UPSERT_BY_KEY_AND_TIMESTAMP, key: [k], timestamp: k}",
                        "")
                .load(file("2024-01-01 10:00:00"), file("2024-01-01 10:00:00.000000001"));
        assertThat(table.schema()).isEqualTo("k:timestamp,v:string");
        assertThat(table.fates()).containsExactly("ok", "FILE_IN_DOUBT");
    }

    @Test
    void aKeyLosesNoNanosecondsUnderASpecThatDoesNotEvolve() throws IOException {
        Table table = new Table(folder)
                .withSpec("writeStrategy: {type: UPSERT_BY_KEY, key: [k]}", "{name: k, type: timestamp}, {name: v}")
                .load(file("2024-01-01 10:00:00"), file("2024-01-01 10:00:00.000000001"));
        assertThat(table.fates()).containsExactly("ok", "FILE_IN_DOUBT");
    }

    @Test
    void numbersThatNameReplacedPartitionsAreKeptApartToo() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        "schemaDrift: EVOLVE, writeStrategy: {type: OVERWRITE_BY_PARTITION}, sink: {partition: [k, d]}",
                        "")
                .load("k,d,v\n1.1,28.2.2024,x\n");
        assertThat(table.schema()).isEqualTo("k:string,d:date,v:string");
    }
}
