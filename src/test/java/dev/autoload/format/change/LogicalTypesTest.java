package dev.autoload.format.change;

import static dev.autoload.format.change.Dump.event;
import static dev.autoload.format.change.Dump.wrapped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.change.Dump.Reading;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogicalTypesTest {
    @TempDir
    Path root;

    private Dump dump() {
        return new Dump(root);
    }

    private static String typed(String field, String value) {
        return wrapped("{`field`:`c`," + field + "}", event("c", "null", "{`c`:" + value + "}", "`lsn`:1"));
    }

    private static String base64(BigInteger unscaled) {
        return "`" + Base64.getEncoder().encodeToString(unscaled.toByteArray()) + "`";
    }

    private static String variable(String number) {
        BigDecimal value = new BigDecimal(number);
        return "{`scale`:" + value.scale() + ",`value`:" + base64(value.unscaledValue()) + "}";
    }

    private static String decimal(int precision, int scale) {
        return "`type`:`bytes`,`name`:`org.apache.kafka.connect.data.Decimal`,`parameters`:{`scale`:`" + scale
                + "`,`connect.decimal.precision`:`" + precision + "`}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    Date           | 20000                 | date      | 2024-10-04
    Date           | -1                    | date      | 1969-12-31
    IsoDate        | `2024-10-04Z`         | date      | 2024-10-04
    Timestamp      | 1595008822123         | timestamp | 2020-07-17T18:00:22.123
    MicroTimestamp | -1                    | timestamp | 1969-12-31T23:59:59.999999
    NanoTimestamp  | 1000001000            | timestamp | 1970-01-01T00:00:01.000001
    IsoTimestamp   | `2024-10-04T01:02:03Z` | timestamp | 2024-10-04T01:02:03
    ZonedTimestamp | `2024-10-04T01:02:03.5Z` | timestamp | 2024-10-04T01:02:03.5Z
    ZonedTimestamp | `2024-10-04T01:02:03.120000000+02:00` | timestamp | 2024-10-03T23:02:03.12Z
    Time           | 1500                  | string    | '00:00:01.5'
    MicroTime      | 64822000000           | string    | '18:00:22'
    MicroTime      | -3020399000000        | string    | '-838:59:59'
    NanoTime       | 1                     | string    | '00:00:00.000000001'
    MicroDuration  | 90000000001           | string    | 'PT25H0.000001S'
    """)
    void decodesWhatASchemaOrTheSettingNames(String name, String value, String type, String text) throws IOException {
        Reading stated = dump().read(typed("`type`:`int64`,`name`:`io.debezium.time." + name + "`", value));
        Reading set =
                dump().changes("types: {stock.c: " + name + "}").read(event("c", "null", "{`c`:" + value + "}", ""));

        for (Reading reading : List.of(stated, set)) {
            assertThat(reading.briefs()).containsExactly("c{c:" + text + "}");
            assertThat(reading.declared()).isEqualTo("struct<c:" + type + ">");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    `type`:`int16`                                  | 7            | short  | 7
    `type`:`double`                                 | `NaN`        | double | NaN
    `type`:`string`,`name`:`io.debezium.data.Json`  | `[1]`        | string | '[1]'
    `type`:`bytes`                                  | `EA==`       | binary | 'EA=='
    `type`:`array`,`items`:{`type`:`int32`,`name`:`io.debezium.time.Date`} | [0,null] | array<date> | [1970-01-01,null]
    `type`:`map`,`keys`:{`type`:`string`},`values`:{`type`:`int32`} | {`a`:1} | array<struct<key:string,value:int>> | [{key:'a',value:1}]
    `type`:`map`,`keys`:{`type`:`int32`},`values`:{`type`:`int32`}  | [[1,2]] | array<struct<key:int,value:int>>    | [{key:1,value:2}]
    `type`:`struct`,`fields`:[{`field`:`x`,`type`:`double`}] | {`x`:1.5} | struct<x:double> | {x:1.5}
    """)
    void declaresPlainAndNestedTypes(String field, String value, String type, String tree) throws IOException {
        Reading reading = dump().read(typed(field, value));

        assertThat(reading.briefs()).containsExactly("c{c:" + tree + "}");
        assertThat(reading.declared()).isEqualTo("struct<c:" + type + ">");
    }

    @Test
    void decimalsOfAnySizeAreExact() throws IOException {
        Random random = new Random(8);
        for (int scale : new int[] {0, 2, 17, 38, -2}) {
            List<BigInteger> numbers = IntStream.range(0, 240)
                    .mapToObj(i -> new BigInteger(i / 2, random).multiply(BigInteger.valueOf(i % 2 * 2L - 1)))
                    .toList();
            Reading reading = dump().read(numbers.stream()
                    .map(number -> typed(decimal(36, scale), base64(number)))
                    .toArray(String[]::new));

            assertThat(reading.briefs())
                    .isEqualTo(numbers.stream()
                            .map(number -> "c{c:" + new BigDecimal(number, scale).toPlainString() + "}")
                            .toList());
        }
        assertThat(dump().read(typed(decimal(5, -2), "100")).declared()).isEqualTo("struct<c:decimal(7,0)>");
        assertThat(dump().read(typed(decimal(65, 2), "`/wY=`")).briefs()).containsExactly("c{c:'-2.50'}");
        assertThat(dump().read(typed(decimal(30, 2), "12345678901234567890.12")).briefs())
                .containsExactly("c{c:12345678901234567890.12}");
    }

    @Test
    void timestampsAreSpeltAsTheJdkSpellsThem() throws IOException {
        long[] micros = new Random(8)
                .longs(500, -62_135_596_800_000_000L, 253_402_300_800_000_000L)
                .map(value -> value - value % (value % 3 == 0 ? 1_000_000 : 10))
                .toArray();
        Reading reading = dump().changes("types: {c: MicroTimestamp}")
                .read(LongStream.of(micros)
                        .mapToObj(value -> event("c", "null", "{`c`:" + value + "}", ""))
                        .toArray(String[]::new));

        assertThat(reading.briefs())
                .isEqualTo(LongStream.of(micros)
                        .mapToObj(value ->
                                Instant.EPOCH.plus(value, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC))
                        .map(time -> "c{c:" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + "}")
                        .toList());
    }

    @Test
    void aVariableScaleDecimalGetsTheScaleThatHoldsEveryValue() throws IOException {
        String small = event("c", "null", "{`c`:" + variable("19.99") + ",`list`:[" + variable("1.5") + "]}", "");
        String fine = event("c", "null", "{`c`:" + variable("-0.00001") + "}", "");
        String huge = event("c", "null", "{`c`:" + variable("1E+35") + "}", "");

        Reading fitting = dump().inStretchesOf(40).read(small, fine);
        assertThat(fitting.declared()).isEqualTo("struct<c:decimal(38,5),list:array<decimal(38,1)>>");
        assertThat(fitting.briefs()).containsExactly("c{c:19.99,list:[1.5]}", "c{c:-0.00001}");
        Reading beyond = dump().read(fine, huge);
        assertThat(beyond.declared()).isEqualTo("struct<c:string>");
        assertThat(beyond.briefs()).containsExactly("c{c:'-0.00001'}", "c{c:'1" + "0".repeat(35) + "'}");
    }

    @Test
    void infinityIsTheLastOrFirstMomentWithAWarning() throws IOException {
        Reading reading = dump().changes("types: {a: MicroTimestamp, b: Timestamp, z: ZonedTimestamp}")
                .read(event("c", "null", "{`a`:9223372036825200000,`b`:-9223372036832400000,`z`:`infinity`}", ""));

        assertThat(reading.briefs())
                .containsExactly(
                        "c{a:9999-12-31T23:59:59.999999Z,b:0001-01-01T00:00:00Z,z:9999-12-31T23:59:59.999999Z}");
        assertThat(reading.notices()).contains("WARNING", "infinite");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Date|2146033979|9999-12-31",
                "Date|-2147472692|9999-12-31",
                "Date|-622191234|9999-12-31",
                "Date|-2147472691|0001-01-01",
                "Date|-625821272|0001-01-01",
                "IsoDate|`+5877611-06-21Z`|9999-12-31",
                "IsoDate|`-5877611-06-21Z`|9999-12-31",
                "IsoDate|`-5877611-06-22Z`|0001-01-01",
                "IsoDate|`+292278994-08-16Z`|9999-12-31",
                "MicroTimestamp|9223372036854775807|9999-12-31T23:59:59.999999Z",
                "MicroTimestamp|-9223372036854775808|0001-01-01T00:00:00Z",
                "IsoTimestamp|`+294247-01-10T04:00:25.2Z`|9999-12-31T23:59:59.999999Z",
                "IsoTimestamp|`-290308-12-21T19:59:27.6Z`|0001-01-01T00:00:00Z",
                "ZonedTimestamp|`+292278994-08-16T23:00:00Z`|9999-12-31T23:59:59.999999Z"
            })
    void everySpellingOfInfinityLoads(String type, String value, String moment) throws IOException {
        assertThat(dump().changes("types: {v: " + type + "}")
                        .read(event("c", "null", "{`v`:" + value + "}", ""))
                        .briefs())
                .containsExactly("c{v:" + moment + "}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Date|1.5",
                "Date|-2440588",
                "Date|2145042905",
                "Timestamp|1595008822123456",
                "Date|[1]",
                "ZonedTimestamp|`soon`",
                "Decimal(2)|`NaN`",
                "Decimal(2)|`1.50`",
                "VariableScaleDecimal|`x`"
            })
    void aValueThatIsNotOfItsTypeRejectsItsEvent(String type, String value) throws IOException {
        assertThat(dump().changes("types: {c: " + type + "}")
                        .read(event("c", "null", "{`c`:" + value + "}", ""))
                        .briefs())
                .containsExactly("VALUE_WRONG_TYPE");
    }

    @Test
    void eachEventIsDecodedByTheSchemaInForce() throws IOException {
        String bare = event("c", "null", "{`c`:`B88=`}", "");
        Reading reading = dump().changes("types: {c: Date}")
                .read(bare, typed(decimal(5, 2), "`B88=`"), bare, typed(decimal(5, 3), "`B88=`"), bare);

        assertThat(reading.briefs())
                .containsExactly("c{c:19.99}", "c{c:19.99}", "c{c:19.99}", "c{c:1.999}", "c{c:1.999}");
        assertThat(reading.declared()).isEqualTo("struct<c:decimal(6,3)>");
        assertThat(dump().read(typed("`type`:`int64`", "1"), typed("`type`:`int32`", "1"))
                        .declared())
                .isEqualTo("struct<c:long>");
    }

    @Test
    void aMistakeInTheSettingsIsFound() throws IOException {
        assertThat(dump().changes("types: {c: Decimal}").project().findings())
                .singleElement()
                .asString()
                .contains("Decimal(<scale>)");
        assertThat(dump().changes("fields: {afterr: x}").project().findings())
                .singleElement()
                .asString()
                .contains("'after'");
    }
}
