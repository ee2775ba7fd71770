package dev.autoload.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.format.tabular.Reading;
import dev.autoload.io.Location;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ExpectedTableTest {
    private static final List<String> NAMES = List.of("id", "name", "price", "note");
    private static final List<String> USUAL =
            List.of("1", "-2.5", "2024-03-01", "word", "two words", "é", "\"a, b; c\"", "\"say \"\"hi\"\"\"", "");
    private static final List<String> ODD = List.of(
            "Total",
            "Summe",
            "TRAILER",
            "kg",
            "price",
            "a\\",
            "Source: a survey",
            "Notes:",
            "---",
            "===",
            "#1",
            "{\"a\":1}",
            "'x'",
            "'x,y'",
            "\"a\\\"b\"",
            "\"open",
            "\"two\nlines\"",
            "a;b",
            "a,b",
            "a|b",
            "a\tb",
            "\0",
            "id",
            "\" \"",
            "\"Big\" Joe",
            "\n",
            "\uFEFF");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path scratch;

    @Test
    void aFileThatItRecognisesIsReadAsDetectionReadsIt() throws IOException {
        int recognised = 0;
        for (int seed : seeds.first(1_500)) {
            Random random = new Random(seed);
            String separator = pick(random, List.of(",", ";", "\t", "|"));
            String text = randomFile(random, separator);
            Path path = Files.write(
                    scratch.resolve("item.csv"),
                    text.getBytes(seed % 20 == 0 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8));
            Input input = new Input(Location.of(path), "item.csv", Limits.DEFAULT);
            ReadOptions options = new ReadOptions(
                    new LayoutFacts(FileFormat.DSV, "UTF-8", separator, null, null, true, null, null, null, null),
                    seed % 5 == 0 ? ReadOptions.Detection.OFF : ReadOptions.Detection.HEAD,
                    NAMES,
                    List.of(),
                    MetadataKeys.ShortRows.REJECT,
                    0,
                    MetadataKeys.TotalRows.REJECT,
                    ReadOptions.LeaveOut.ANY_VALUE,
                    ReadOptions.Placement.DETECTED);

            Layout expected = ExpectedTable.layoutOf(input.heldIfSmall(), options);
            if (expected != null) {
                assertThat(reading(expected, input))
                        .as("%s", text)
                        .isEqualTo(reading(Formats.detect(input, options), input));
                recognised++;
            }
        }
        if (seeds.areUsual()) {
            assertThat(recognised).isBetween(200, 1_200);
        }
    }

    @Test
    void idsThatATrailerCouldHaveDoNotCostTheShortWay() throws IOException {
        assertThat(recognise("id,name,price,note\n7,a,1,x\n8,b,2,y\n9,c,3,z\n")).isNotNull();
        assertThat(recognise("id,name,price,note\n1,a,1,x\n1,b,2,y\n9,2,3,z\n")).isNull();
    }

    private Layout recognise(String text) throws IOException {
        Input input = Reading.input(scratch, text.getBytes(StandardCharsets.UTF_8));
        LayoutFacts facts = new LayoutFacts(FileFormat.DSV, "UTF-8", ",", null, null, true, null, null, null, null);
        return ExpectedTable.layoutOf(input.heldIfSmall(), ReadOptions.DETECT_ALL.with(facts, NAMES));
    }

    private static String randomFile(Random random, String separator) {
        List<List<String>> rows = new ArrayList<>(List.of(new ArrayList<>(NAMES)));
        for (int row = random.nextInt(5); row > 0; row--) {
            rows.add(new ArrayList<>(
                    NAMES.stream().map(name -> pick(random, USUAL)).toList()));
        }
        for (int changes = random.nextInt(3); changes > 0; changes--) {
            List<String> row = pick(random, rows);
            String odd = pick(random, ODD);
            switch (random.nextInt(6)) {
                case 0 -> row.replaceAll(cell -> odd);
                case 1 -> rows.forEach(each -> each.add(odd));
                default -> row.set(random.nextBoolean() ? 0 : random.nextInt(row.size()), odd);
            }
        }
        String lineEnd = pick(random, List.of("\n", "\r\n"));
        return rows.stream()
                .map(row -> String.join(separator, row))
                .collect(Collectors.joining(lineEnd, "", random.nextBoolean() ? lineEnd : ""));
    }

    private static List<Object> reading(Layout layout, Input input) throws IOException {
        List<Object> all =
                new ArrayList<>(List.of(layout.facts(), layout.columns(), layout.notices(), layout.replayForm()));
        try (RecordReader reader = layout.open(input, Split.WHOLE_FILE)) {
            while (reader.next()) {
                all.add(reader.line() + " " + reader.fault() + " " + reader.rawText());
            }
            all.add(reader.ending());
        }
        return all;
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
