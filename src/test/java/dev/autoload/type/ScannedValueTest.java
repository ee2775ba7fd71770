package dev.autoload.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The byte-level parsers against the JDK's. */
class ScannedValueTest {
    private final ScannedValue value = new ScannedValue();

    private void scan(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        value.scan(ValueKind.TEXT, bytes, 0, bytes.length);
    }

    @Test
    void numbersAreThoseOfBigDecimal() {
        Random random = new Random(1);
        for (int i = 0; i < 30_000; i++) {
            BigInteger digits = new BigInteger(random.nextInt(90), random);
            BigDecimal expected =
                    new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(30) - 5);
            String text = random.nextBoolean() ? expected.toString() : expected.toPlainString();
            scan(text);
            NumberText number = value.number('.');

            BigDecimal bare = expected.stripTrailingZeros();
            boolean fitsLong = bare.scale() <= 0 && bare.toBigInteger().bitLength() < Long.SIZE;
            assertThat(number.toBigDecimal()).as(text).isEqualByComparingTo(expected);
            assertThat(number.toDouble()).as(text).isEqualTo(Double.parseDouble(text));
            assertThat(number.fitsLong()).as(text).isEqualTo(fitsLong);
            if (fitsLong) {
                assertThat(number.toLong()).as(text).isEqualTo(expected.longValueExact());
            }
        }
    }

    @Test
    void isoTimestampsAreThoseOfJavaTime() {
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            String text = String.format(
                    Locale.ROOT,
                    "%04d-%02d-%02dT%02d:%02d:%02d",
                    1 + random.nextInt(9999),
                    random.nextInt(14),
                    26 + random.nextInt(7),
                    random.nextInt(25),
                    random.nextInt(61),
                    random.nextInt(61));
            // With a fraction the text takes the general route, and without one the shortcut.
            scan(random.nextBoolean() ? text : text + ".0");

            Long seconds = value.has(Trait.DATE)
                    ? value.date().epochMicros(value.date().epochDay(null), ZoneOffset.UTC) / 1_000_000
                    : null;
            assertThat(seconds).as(text).isEqualTo(secondsByJavaTime(text));
        }
    }

    @Test
    void aValueIsJudgedByItsOwnBytesAlone() {
        Random random = new Random(3);
        List<String> samples = List.of(
                "2024-03-10T01:30:00.5+05:30[Europe/Rome]", "Sun, 9th Mar 2025 4:05 PM", "-1\u202f234,5e-3", "#N/A");
        ScannedValue amid = new ScannedValue();
        for (int i = 0; i < 30_000; i++) {
            byte[] bytes = samples.get(i % samples.size()).getBytes(StandardCharsets.UTF_8);
            bytes[random.nextInt(bytes.length)] = bytes[random.nextInt(bytes.length)];
            int start = random.nextInt(2);
            int end = start + random.nextInt(bytes.length - start + 1);
            amid.scan(ValueKind.TEXT, bytes, start, end);
            value.scan(ValueKind.TEXT, Arrays.copyOfRange(bytes, start, end), 0, end - start);

            assertThat(amid.traits()).isEqualTo(value.traits());
        }
    }

    private static Long secondsByJavaTime(String text) {
        try {
            return LocalDateTime.parse(text).toEpochSecond(ZoneOffset.UTC);
        } catch (DateTimeException invalid) {
            return null;
        }
    }
}
