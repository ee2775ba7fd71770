package dev.autoload.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The short way of reading a value, held equal to the general one. */
class PlainValueTest {
    private static final List<String> SEEDS = List.of(
            "0",
            "-7",
            "1200",
            "0.50",
            "-12.345",
            "999999999999999",
            "1234567.89012345",
            "true",
            "false",
            "2024-02-29",
            "0001-01-01",
            "1999-12-31 00:00:00",
            "2024-03-01T23:59:59",
            "2024-03-01T00:00:00.000Z",
            "2024-03-01 10:20:30.123456-03:30",
            "2024-03-01T00:00:00.0");
    private static final String LETTERS = "0000112345678999-+.,:TZe /é";

    @Test
    void aPlainValueIsWhatTheGeneralReadingGives() {
        Random random = new Random(1);
        PlainValue plain = new PlainValue();
        ScannedValue scanned = new ScannedValue();
        Set<Integer> shapes = new HashSet<>();
        for (int i = 0; i < 60_000; i++) {
            String text = mutated(random);
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            int shape = plain.read(ValueKind.TEXT, bytes, 0, bytes.length);
            scanned.scan(ValueKind.TEXT, bytes, 0, bytes.length);
            shapes.add(shape);
            if (PlainValue.isNumber(shape)) {
                assertThat(BigDecimal.valueOf(plain.value(), PlainValue.fractionDigits(shape)))
                        .as(text)
                        .isEqualTo(scanned.number('.').toBigDecimal());
                assertThat(PlainValue.shapeOfNumber(plain.value(), PlainValue.fractionDigits(shape)))
                        .as(text)
                        .isEqualTo(shape);
            } else if (shape != PlainValue.NONE) {
                assertThat(scanned.has(shape == PlainValue.BOOLEAN ? Trait.BOOLEAN : Trait.DATE))
                        .as(text)
                        .isTrue();
                assertThat(plain.value()).as(text).isEqualTo(valueOf(scanned, shape));
            }
        }
        assertThat(shapes)
                .hasSizeGreaterThan(60)
                .contains(
                        PlainValue.NONE,
                        PlainValue.BOOLEAN,
                        PlainValue.DATE,
                        PlainValue.MIDNIGHT,
                        PlainValue.LOCAL_TIME,
                        PlainValue.INSTANT);
    }

    @Test
    void allValuesOfAShapeShowTheSame() throws IOException {
        Random random = new Random(2);
        PlainValue plain = new PlainValue();
        for (ValueKind kind : List.of(ValueKind.TEXT, ValueKind.STRING, ValueKind.NUMBER, ValueKind.TIMESTAMP)) {
            Map<Integer, byte[]> firstOfShape = new HashMap<>();
            for (int i = 0; i < 8_000; i++) {
                String text = mutated(random);
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                int shape = plain.read(kind, bytes, 0, bytes.length);
                if (shape != PlainValue.NONE) {
                    byte[] first = firstOfShape.computeIfAbsent(shape, unseen -> bytes);
                    ScalarEvidence shortWay = evidenceOf(kind, first);
                    shortWay.addAnother(shape);
                    assertThat(contentOf(shortWay))
                            .as("%s %s", kind, text)
                            .isEqualTo(contentOf(evidenceOf(kind, first, bytes)));
                }
            }
            assertThat(firstOfShape).hasSizeGreaterThan(3);
        }
    }

    private static long valueOf(ScannedValue scanned, int shape) {
        if (shape == PlainValue.BOOLEAN) {
            return scanned.truth() ? 1 : 0;
        }
        return shape == PlainValue.DATE
                ? scanned.date().epochDay(null)
                : scanned.date().epochMicros(scanned.date().epochDay(null), ZoneOffset.UTC);
    }

    private static ScalarEvidence evidenceOf(ValueKind kind, byte[]... texts) {
        ScalarEvidence evidence = new ScalarEvidence();
        ScannedValue scanned = new ScannedValue();
        for (byte[] text : texts) {
            scanned.scan(kind, text, 0, text.length);
            evidence.add(scanned, text, 0, text.length, 1);
        }
        return evidence;
    }

    private static byte[] contentOf(ScalarEvidence evidence) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(evidence);
        }
        return bytes.toByteArray();
    }

    private static String mutated(Random random) {
        StringBuilder text = new StringBuilder(SEEDS.get(random.nextInt(SEEDS.size())));
        for (int edits = random.nextInt(4); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            char letter = LETTERS.charAt(random.nextInt(LETTERS.length()));
            switch (random.nextInt(5)) {
                case 0 -> text.insert(at, letter);
                case 1 -> text.deleteCharAt(at);
                case 2 -> text.setLength(at + 1);
                default -> text.setCharAt(at, letter);
            }
        }
        return text.toString();
    }

    @Test
    void countsTheDigitsOfEveryPowerOfTenAndOfTwoAndOfTheNumberBefore() {
        for (int base : new int[] {2, 10}) {
            for (long power = base; power < 1_000_000_000_000_000L; power *= base) {
                for (long number : new long[] {power - 1, power}) {
                    assertThat(PlainValue.integerDigits(PlainValue.shapeOfNumber(-number, 0)))
                            .isEqualTo(Long.toString(number).length());
                }
            }
        }
    }
}
