package dev.autoload.format.tabular;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Seeds;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PhrasesTest {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}\\p{Mn}]+");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @Test
    void wordsAreTheRunsOfLettersDigitsAndAccents() {
        Random random = new Random(seeds.one(1));
        for (int round = 0; round < 5_000; round++) {
            StringBuilder cell = new StringBuilder();
            for (int left = random.nextInt(8); left > 0; left--) {
                cell.appendCodePoint(
                        random.nextInt(List.of(0x80, 0x400, 0x20000).get(random.nextInt(3))));
            }
            List<String> expected = WORD.matcher(cell)
                    .results()
                    .map(word -> word.group().toLowerCase(Locale.ROOT))
                    .toList();

            assertThat(Phrases.words(cell.toString())).isEqualTo(expected);
        }
    }
}
