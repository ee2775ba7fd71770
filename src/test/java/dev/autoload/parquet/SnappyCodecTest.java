package dev.autoload.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyCodecTest {
    @Test
    void aLargePageThatWouldHardlyShrinkIsStoredAsItIs() throws IOException {
        Bytes page = new Bytes();
        new Random(1)
                .longs(20_001)
                .forEach(value ->
                        page.put(HexFormat.of().toHexDigits(value).getBytes(StandardCharsets.US_ASCII), 0, 16));
        Bytes stored = new Bytes();

        new SnappyCodec().compress(page, stored);

        assertThat(stored.size()).isBetween(page.size(), page.size() + 32);
        assertThat(Snappy.uncompress(stored.toArray())).isEqualTo(page.toArray());
        byte[] back = new byte[page.size()];
        new SnappyDecompressor().decompress(stored.array(), 0, stored.size(), back, 0, back.length);
        assertThat(back).isEqualTo(page.toArray());
    }

    @Test
    void pagesReadTheSameBeforeAndAfterTheNativeCodeTakesOver() throws IOException {
        Random random = new Random(1);
        SnappyCodec codec = new SnappyCodec();
        Bytes compressed = new Bytes();
        for (int longs : new int[] {0, 1, 5_000, SnappyCodec.WORTH_UNPACKING_BYTES / Long.BYTES, 5_000, 1, 0}) {
            Bytes page = new Bytes();
            random.longs(longs, 0, 1_000).forEach(page::putLong);
            codec.compress(page, compressed);

            byte[] back = new byte[page.size()];
            new SnappyDecompressor().decompress(compressed.array(), 0, compressed.size(), back, 0, back.length);
            assertThat(back).isEqualTo(page.toArray());
            Arrays.fill(back, (byte) 0);
            assertThat(SnappyCodec.decompress(compressed.array(), 0, compressed.size(), back, back.length))
                    .isEqualTo(page.size());
            assertThat(back).isEqualTo(page.toArray());
            assertThat(compressed.size()).isLessThan(page.size() * 2 / 3 + 16);
        }
    }
}
