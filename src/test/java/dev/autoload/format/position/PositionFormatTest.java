package dev.autoload.format.position;

import static dev.autoload.format.tabular.Spec.stating;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Position;
import dev.autoload.format.Split;
import dev.autoload.format.tabular.Reading;
import dev.autoload.spec.MetadataKeys.ShortRows;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionFormatTest {
    private static final List<Position> FIELDS =
            List.of(new Position("id", 0, 2), new Position("amount", 3, 7), new Position("name", 8, 13));
    private static final ReadOptions OPTIONS = stating(spec -> spec.positions = FIELDS);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "windows-1252"})
    void cutsByCharactersAndDoesNotTrim(String encoding) throws IOException {
        Reading read = read("é01   15Zoë   \r\n002  200 Ann,\"\n".getBytes(Charset.forName(encoding)), OPTIONS);
        assertThat(read.layout().columns()).containsExactly("id", "amount", "name");
        assertThat(read.joinedRows()).containsExactly("é01|   15|Zoë   ", "002|  200| Ann,\"");
        assertThat(read.items().get(0).kinds()).containsOnly(ValueKind.QUOTED_TEXT);
        assertThat(read.remarks()).isEmpty();
    }

    @Test
    void aCharacterBeyondSixteenBitsIsOneCharacter() throws IOException {
        assertThat(read("\uFEFF😀01   15Ann😀\n".getBytes(UTF_8), OPTIONS).joinedRows())
                .containsExactly("😀01|   15|Ann😀");
    }

    @Test
    void strippedBlanksAreNoFaultButACutNumberIs() throws IOException {
        byte[] content = "00100015Ann\n00200200\n\n003001\n00400007Bob   extra\n0\n".getBytes(UTF_8);
        Reading read = read(content, OPTIONS);
        assertThat(read.joinedRows()).containsExactly("001|00015|Ann", "002|00200|", "004|00007|Bob   ");
        assertThat(read.rejects()).containsExactly("4 ROW_TOO_FEW_FIELDS", "6 ROW_TOO_FEW_FIELDS");
        assertThat(read.remarks())
                .extracting(remark -> remark.substring(0, 16))
                .containsExactly("3: Skipped 1 emp", "2: The line ends", "5: The line has ");
        ReadOptions padding = stating(spec -> {
            spec.positions = FIELDS;
            spec.shortRows = ShortRows.PAD;
        });
        assertThat(read(content, padding).rows()).hasSize(5);
    }

    @Test
    void splitsReadAsOnePassDoesAfterALateEncodingIsFound() throws IOException {
        String text = "title\n" + "00100015Ann   \r\n".repeat(10_000) + "00200016Zoë\n";
        Input input = Reading.input(folder, text.getBytes(ISO_8859_1));
        Reading whole = Reading.of(PositionFormat::detect, input, stating(spec -> {
            spec.positions = FIELDS;
            spec.skipLines = 1;
        }));
        assertThat(whole.joinedRows()).hasSize(10_001).endsWith("002|00016|Zoë");
        List<Split> splits = whole.layout().splits(input, 5);
        assertThat(splits).hasSize(5);
        assertThat(Reading.of(whole.layout(), input, splits).items()).isEqualTo(whole.items());
    }

    @Test
    void needsPositions() {
        assertThatThrownBy(() -> read("abc\n".getBytes(UTF_8), ReadOptions.DETECT_ALL))
                .hasMessageContaining("`position`");
    }

    private Reading read(byte[] content, ReadOptions options) throws IOException {
        return Reading.of(PositionFormat::detect, Reading.input(folder, content), options);
    }
}
