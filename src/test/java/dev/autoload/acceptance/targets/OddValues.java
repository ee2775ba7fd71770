package dev.autoload.acceptance.targets;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Values of one type of a spec: those at the edges of the databases' types, and seeded random ones.
 *
 * @param declaration the attribute's keys, less its name
 */
record OddValues(String declaration, ValueMeaning meaning, List<String> values) {
    private static final String WHOLE = "0|1|2|5|-1|101|127|128|255|256|-129|32768|65536|69|1901|2156|20240102|240102"
            + "|8388608|16777217|1234567|2147483648|4294967296|9007199254740993|9223372036854775807|-9223372036854775808";
    private static final String FRACTIONS = "0|1|0.1|0.5|1.25|-1.255|999.99|999.995|1200|1234.56|0.00001|123456.789";
    private static final String DATES = "2024-01-02|1970-01-01|2038-01-20|0001-01-01|1582-10-10|1677-01-01|9999-12-31";
    private static final String TIMESTAMPS = "2024-01-02T00:00:00Z|2024-01-02T03:04:05Z|2024-01-02T03:04:05.120Z"
            + "|2024-01-02T23:59:59.999999Z|1969-12-31T23:59:59.500Z|2024-01-02T02:00:00+02:00|9999-12-31T23:59:59.999999Z";
    private static final String TEXTS =
            "|a|A|x|X|a | a|a,x|x,a|a,a|it's|a\\b|\\x41|\"|a\tb\nc|a\0b|é|Ж|€|😀|?|٣|true|yes|NULL"
                    + "|NaN|007|1e2|1e400|1.0| 5 |1_000|0x10|18446744073709551615|18446744073709551616|00000101|now|infinity"
                    + "|2024-02-30|0000-00-00|01/02/2024|2024-01-02 03:04:05.1234567|10:00|10:00:00.75|23:59:59.9999999|23:59:60"
                    + "|24:00:00|24:00:01|-01:30:00|838:59:59|839:00:00|10:00:00+02|10:00:00Z|12:30 AM|1:30 PM|1 day|2 years"
                    + "|1 year 2 mons -3 days +04:05:06.5|90 minutes|1.5 days|P1Y2M|PT1H30M|P1W|1.2.3.4|1.2.3.04|1.2.3|10.0.0.0/8"
                    + "|10.0.0.1/8|::1|2001:db8::/32|::ffff:1.2.3.4|1::2::3|08:00:2b:01:02:03|08-00-2B-01-02-03-04-05"
                    + "|123E4567E89B12D3A456426655440000|ffffffff-ffff-ffff-0fff-ffffffffffff|00000000-0000-8000-8000-000000000000"
                    + "|00000000-0000-8000-0000-000000000000|00000000-0000-8000-8100-000000000000"
                    + "|{\"a\":1.50}|{\"a\":1,\"a\":2}|\"\\u0000\"|\"\\ud800\"|[1,2]|{a,b}|1 2";

    static List<OddValues> of(long seed) {
        Random random = new Random(seed);
        Supplier<String> whole = () -> Long.toString(random.nextLong() >> random.nextInt(Long.SIZE));
        Supplier<String> decimal =
                () -> new BigDecimal(new BigInteger(random.nextInt(1, 90), random), random.nextInt(10)).toPlainString();
        Supplier<String> timestamp = () -> Instant.EPOCH
                .plus(random.nextLong() >> random.nextInt(8, 20), ChronoUnit.MICROS)
                .toString();
        List<String> texts = new ArrayList<>(List.of("é".repeat(32), "x".repeat(64), "é".repeat(128)));
        Stream.of(TEXTS, WHOLE, FRACTIONS, DATES, TIMESTAMPS).forEach(some -> texts.addAll(mixed(some)));
        texts.addAll(mixed(
                "abc",
                decimal,
                timestamp,
                () -> new UUID(random.nextLong(), random.nextLong()).toString(),
                () -> Character.toString(random.nextInt(0x80, 0x3100))));
        return List.of(
                new OddValues(
                        "type: string",
                        ValueMeaning.TEXT,
                        texts.stream().distinct().toList()),
                new OddValues("type: long", ValueMeaning.NUMBER, mixed(WHOLE, whole)),
                new OddValues("type: 'decimal(38,9)'", ValueMeaning.NUMBER, mixed(FRACTIONS, decimal)),
                new OddValues("type: float", ValueMeaning.NUMBER, mixed("0.1|1.5|16777216|3.4E38|NaN")),
                new OddValues(
                        "type: double",
                        ValueMeaning.NUMBER,
                        mixed(
                                FRACTIONS + "|1E20|1E39|1E300|1.25E-320|NaN|Infinity|-Infinity",
                                () -> Double.toString(random.nextInt(1_000_000) / 1000.0),
                                () -> Double.toString(random.nextDouble()))),
                new OddValues("type: boolean", ValueMeaning.NUMBER, mixed("true|false")),
                new OddValues(
                        "type: date",
                        ValueMeaning.MOMENT,
                        mixed(
                                DATES,
                                () -> LocalDate.ofEpochDay(random.nextInt(-200_000, 200_000))
                                        .toString())),
                new OddValues("type: timestamp", ValueMeaning.MOMENT, mixed(TIMESTAMPS, timestamp)),
                new OddValues("type: binary", ValueMeaning.BYTES, mixed("AA==|YWJj|MTIz|1234", () -> {
                    byte[] bytes = new byte[random.nextInt(1, 6)];
                    random.nextBytes(bytes);
                    return Base64.getEncoder().encodeToString(bytes);
                })));
    }

    @SafeVarargs
    private static List<String> mixed(String edges, Supplier<String>... randoms) {
        List<String> values = new ArrayList<>(List.of(edges.split("\\|", -1)));
        for (Supplier<String> random : randoms) {
            Stream.generate(random).limit(4).forEach(values::add);
        }
        return values;
    }
}
