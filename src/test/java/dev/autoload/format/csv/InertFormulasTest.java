package dev.autoload.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InertFormulasTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            , ~ 1,=2+3,"+x",@a    ~ 1,'=2+3,"'+x",'@a
            , ~ -5,"-1,5",-,'tis  ~ -5,"-1,5",-,'tis
            ; ~ -1,5;-1,5+A1      ~ -1,5;'-1,5+A1
            | ~ 1|a,=2|=3         ~ 1|a,'=2|'=3
            , ~ 1,"open,=2        ~ 1,"open,'=2
            , ~ "-5"+A1,'=2       ~ "'-5"+A1,''=2
            """)
    void putsAnApostropheWhereASpreadsheetMayFindAFormula(String separator, String line, String escaped) {
        assertThat(new InertFormulas(separator).escape(line)).isEqualTo(escaped);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", "\t", " ", "||", "'", "-", ""})
    void restoresAnyText(String separator) throws IOException {
        InertFormulas formulas = new InertFormulas(separator);
        String alphabet = ",;\t\r\n |\"''=-+\uFF1D\u00A05x";
        Random random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            String text = random.ints(random.nextInt(12), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            assertThat(restored(formulas, formulas.escape(text).getBytes(StandardCharsets.UTF_8)))
                    .isEqualTo(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    @Test
    void restoresAFileThatWasSavedInAnotherEncoding() throws IOException {
        InertFormulas formulas = new InertFormulas(",");

        assertThat(restored(formulas, "é,'=1".getBytes(StandardCharsets.ISO_8859_1)))
                .isEqualTo("é,=1".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(restored(formulas, "é,'=1".getBytes(StandardCharsets.UTF_16)))
                .isEqualTo("é,=1".getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] restored(InertFormulas formulas, byte[] file) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        formulas.restore(new ByteArrayInputStream(file), out);
        return out.toByteArray();
    }
}
