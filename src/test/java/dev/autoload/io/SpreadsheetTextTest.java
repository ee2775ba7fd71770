package dev.autoload.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTextTest {
    @ParameterizedTest
    @ValueSource(strings = {"=2+3", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "\uFF1D1", "-e1", "'=1", "''@a"})
    void formulaFollowsAnApostrophe(String text) {
        assertThat(SpreadsheetText.inert(text)).isEqualTo("'" + text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "a=b", "-5", "+5", "-1,234.50", "-1.5E-7", "-3%", " -5 ", "-", "--", "'tis", "'-5", "'"})
    void otherTextStays(String text) {
        assertThat(SpreadsheetText.inert(text)).isEqualTo(text);
    }

    @Test
    void noTwoShortTextsAreSpeltAlike() {
        List<String> texts = List.of("");
        List<String> spellings = new ArrayList<>();
        for (int length = 1; length <= 5; length++) {
            texts = texts.stream()
                    .flatMap(text -> "'=-1a ".chars().mapToObj(next -> text + (char) next))
                    .toList();
            texts.forEach(text -> spellings.add(SpreadsheetText.inert(text)));
        }
        assertThat(Set.copyOf(spellings)).hasSameSizeAs(spellings);
    }
}
