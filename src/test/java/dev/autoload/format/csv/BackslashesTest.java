package dev.autoload.format.csv;

import static dev.autoload.format.tabular.Spec.stating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.tabular.Reading;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BackslashesTest {
    @TempDir
    Path folder;

    static Stream<Arguments> rows() {
        return Stream.of(
                arguments("\t", "1\ta\\\nb\t2", "a\nb"),
                arguments("\t", "1\ta\\\tb\t2", "a\tb"),
                arguments("\t", "1\ta\\\r\\\nb\t2", "a\r\nb"),
                arguments("\t", "1\ta\\nb\\tc\\\\d\\0\t\\N", "a\nb\tc\\d\0"),
                arguments("\t", "1\t\"Best\" of\\nall\t\\N", "\"Best\" of\nall"),
                arguments("\t", "1\tD:\\\\scans\\\\\t2", "D:\\scans\\"),
                arguments("\t", "1\tx\\\n2\\\ty\\\t3\\\n4\\\tz\\\t5\t6", "x\n2\ty\t3\n4\tz\t5"),
                arguments(",", "1,a\\, b,2", "a, b"),
                arguments("|", "1|a\\|b|2", "a|b"),
                arguments(",", "1,\"a \\\"b\\\"\\\nc\\\\\",\\N", "a \"b\"\nc\\"),
                arguments(",", "1,\"a \\\"b\\\",\\nc\",2", "a \"b\",\nc"),
                arguments("\t", "1\tC:\\temp\\new\t\\N", "C:\\temp\\new"),
                arguments("\t", "1\tC:\\\t2", "C:\\"),
                arguments("\t", "1\t\\\\nas\\team\t2", "\\\\nas\\team"),
                arguments("\t", "1\t\\d+\\n\t\\N", "\\d+\\n"),
                arguments("\t", "1\t{\"a\":\"x\\ny\\u00e9\"}\t\\N", "{\"a\":\"x\\ny\\u00e9\"}"),
                arguments(",", "1,dir\\,2", "dir\\"),
                arguments(",", "1,a\\nb,2", "a\\nb"));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void decodesEscapesOnlyWhereTheFileProvesThem(String separator, String row, String value) throws IOException {
        for (int rowsAbove : List.of(2, 12_000)) {
            String above = ("id,note,n\n" + "1,ok,2\n".repeat(rowsAbove)).replace(",", separator);
            Reading read = Reading.ofText(folder, above + row + "\n");
            assertThat(read.rejects()).as(row).isEmpty();
            assertThat(read.rows()).as(row).hasSize(rowsAbove + 1);
            assertThat(read.rows().get(rowsAbove).get(1)).isEqualTo(value);
        }
    }

    @Test
    void anEscapedBackslashBeforeNIsNoNull() throws IOException {
        Reading.Item row =
                Reading.ofText(folder, "id\ta\tb\n1\t\\N\t\\\\N\n").items().get(0);
        assertThat(row.values()).containsExactly("1", "\\N", "\\N");
        assertThat(row.kinds()).containsExactly(ValueKind.TEXT, ValueKind.TEXT, ValueKind.QUOTED_TEXT);
    }

    @Test
    void laterFilesAndReplaysNeedNoProofOfTheirOwn() throws IOException {
        ReplayForm form =
                Reading.ofText(folder, "id\tnote\n1\ta\\\nb\n2\tc\n").layout().replayForm();
        for (ReadOptions.Detection detection : ReadOptions.Detection.values()) {
            ReadOptions options = stating(spec -> {
                spec.detection = detection;
                spec.separator = form.facts().separator();
                spec.quote = form.facts().quote();
                spec.escape = form.facts().escape();
            });
            assertThat(Reading.ofText(folder, form.opening() + "3\tx\\ty\n", options)
                            .joinedRows())
                    .containsExactly("3|x\ty");
        }
    }
}
