package dev.autoload.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTextsTest {
    private static byte[] bytes(Object text) {
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void timesAndNumbersReadAsJavaPrintsThem() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            long micros = random.nextLong() >> (8 + random.nextInt(30));
            Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
            assertThat(TimestampDecoder.micros(
                            bytes(time.atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(100_000) - 50_000)))))
                    .isEqualTo(micros);
            long whole = random.nextLong() >> random.nextInt(64);
            assertThat(NumberDecoder.whole(bytes(whole))).isEqualTo(whole);
            double fraction = Double.longBitsToDouble(random.nextLong());
            assertThat((Object) NumberDecoder.toDouble(bytes(fraction))).isEqualTo(fraction);
        }
        assertThat(TimestampDecoder.days(bytes("0001-01-01")))
                .isEqualTo(LocalDate.of(1, 1, 1).toEpochDay());
        assertThat(NumberDecoder.whole(bytes("007.00"))).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "infinity",
                "0044-03-15 BC",
                "10000-01-01",
                "9999-12-31 23:00:00-05",
                "0000-00-00",
                "2023-02-29",
                "2024-01-01 24:00:00",
                "2024-01-01 00:00:00.0000001",
                "2024-01-01x"
            })
    void aTimeThatWouldChangeIsUnfit(String text) {
        assertThatThrownBy(() -> TimestampDecoder.micros(bytes(text))).isInstanceOf(UnfitValueException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "1d", "1e999", "1e-999", "1..2"})
    void aNumberThatWouldChangeIsUnfit(String text) {
        assertThatThrownBy(() -> NumberDecoder.toDouble(bytes(text))).isInstanceOf(UnfitValueException.class);
        assertThatThrownBy(() -> NumberDecoder.whole(bytes(text))).isInstanceOf(UnfitValueException.class);
    }
}
