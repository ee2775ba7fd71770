package dev.autoload.format.typed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Numbers that are spelt without objects, held equal to the JDK's spelling. */
class ShortNumbersTest {
    private final RecordBuilder builder = new RecordBuilder(Limits.DEFAULT, false);

    @Test
    void doublesAndWholeNumbers() {
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            long whole = i < 2 ? Long.MAX_VALUE + i : random.nextLong() >> random.nextInt(Long.SIZE);
            double fraction = whole / Math.pow(10, random.nextInt(9));
            assertThat(spelt(out -> out.number(whole))).isEqualTo(Long.toString(whole));
            assertThat(spelt(out -> out.number(fraction))).isEqualTo(Double.toString(fraction));
        }
        for (double odd : new double[] {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e7, 1e-3, 0.1 + 0.2}) {
            assertThat(spelt(out -> out.number(odd))).isEqualTo(Double.toString(odd));
        }
    }

    @Test
    void decimalsOfAnyWidth() {
        Random random = new Random(2);
        for (int i = 0; i < 5_000; i++) {
            BigInteger size = new BigInteger(random.nextInt(72), random);
            BigInteger unscaled = random.nextBoolean() ? size : size.negate();
            byte[] digits = unscaled.toByteArray();
            byte[] wide = new byte[digits.length + random.nextInt(7)];
            Arrays.fill(wide, (byte) (digits[0] >> 7));
            System.arraycopy(digits, 0, wide, wide.length - digits.length, digits.length);

            assertThat(spelt(out -> out.decimal(ByteBuffer.wrap(wide), 38, 2)))
                    .isEqualTo(new BigDecimal(unscaled, 2).toPlainString());
        }
    }

    private String spelt(Consumer<RecordBuilder> value) {
        builder.clear();
        value.accept(builder.at(RawRecord.ROOT, "v"));
        return builder.record().text(1);
    }
}
