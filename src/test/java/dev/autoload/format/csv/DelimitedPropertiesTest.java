package dev.autoload.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.tabular.Reading;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.support.Seeds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedPropertiesTest {
    private static final List<String> ENCODINGS =
            List.of("UTF-8", "UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "windows-1252");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path folder;

    @Test
    void aRandomTableReadsBackEqual() throws IOException {
        for (int seed : seeds.first(400)) {
            Random random = new Random(seed);
            RandomTable table = RandomTable.of(random, seed % 100 == 0 ? 12_000 : 1 + random.nextInt(30), true);
            Charset encoding = Charset.forName(RandomTable.pick(random, ENCODINGS));
            Reading read = Reading.ofBytes(folder, table.text().getBytes(encoding));
            assertThat(read.layout().columns()).isEqualTo(table.columns());
            assertThat(read.rows()).isEqualTo(table.rows());
        }
    }

    @Test
    void theTokenizerAgreesWithUnivocity() throws IOException {
        for (int seed : seeds.first(300)) {
            Random random = new Random(seed);
            RandomTable table =
                    RandomTable.of(random, seed % 100 == 0 ? 12_000 : random.nextInt(30), random.nextBoolean());
            // Univocity takes one kind of line end for a whole file.
            String text = table.text().replaceAll("\r\n?", "\n");
            List<List<String>> ours = new ArrayList<>();
            try (var window = TextEncoding.UTF_8.open(Reading.input(folder, text.getBytes(UTF_8)), 0)) {
                Tokenizer tokenizer = new Tokenizer(window, table.dialect(), 100);
                while (tokenizer.next()) {
                    ours.add(tokenizer.row(1).cells());
                }
            }
            assertThat(ours).isEqualTo(byUnivocity(text, table.dialect()));
        }
    }

    private static List<List<String>> byUnivocity(String text, Dialect dialect) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(dialect.separator());
        settings.getFormat().setQuote(dialect.quote());
        settings.getFormat().setQuoteEscape(dialect.escape());
        settings.getFormat().setCharToEscapeQuoteEscaping(dialect.escape());
        settings.getFormat().setLineSeparator("\n");
        settings.setCommentProcessingEnabled(false);
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(4096);
        settings.setNullValue("");
        settings.setEmptyValue("");
        return new CsvParser(settings)
                .parseAll(new StringReader(text)).stream().map(List::of).toList();
    }

    @Test
    void splitsReadAsOnePassDoes() throws IOException {
        int corrected = 0;
        for (int seed : seeds.first(150)) {
            Random random = new Random(seed);
            String table = RandomTable.of(random, seed % 25 == 0 ? 3000 : 5 + random.nextInt(40), random.nextBoolean())
                    .text();
            String text = (seed % 3 == 0 ? "\uFEFFA title\n\n" + table + "\nTotal\n\nSource: none\n" : table);
            byte[] whole = text.getBytes(seed % 3 == 1 ? Charset.forName("windows-1252") : UTF_8);
            Input input = Reading.input(folder, seed % 2 == 0 ? whole : RandomTable.damage(random, whole));
            Layout layout = DelimitedFormat.detect(input, ReadOptions.DETECT_ALL.with(Detection.WHOLE_FILE));
            List<Split> splits = layout.splits(input, 2 + random.nextInt(20));
            assertThat(Reading.of(layout, input, splits).items())
                    .isEqualTo(
                            Reading.of(layout, input, List.of(Split.WHOLE_FILE)).items());
            corrected += splits.size() > 1
                            && nextOffset(layout, input, splits.get(0))
                                    != splits.get(1).start()
                    ? 1
                    : 0;
        }
        if (seeds.areUsual()) {
            assertThat(corrected).as("cuts inside a quoted value").isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void cutsBetweenRecordsAreProvedAtOnce(String encoding) throws IOException {
        Input input = Reading.input(
                folder, ("id,name\r\n" + "1,café €\r\n".repeat(60_000)).getBytes(Charset.forName(encoding)));
        Layout layout = DelimitedFormat.detect(input, ReadOptions.DETECT_ALL);
        List<Split> splits = layout.splits(input, 7);
        assertThat(splits).hasSize(7);
        for (int i = 0; i < 6; i++) {
            assertThat(nextOffset(layout, input, splits.get(i)))
                    .isEqualTo(splits.get(i + 1).start());
        }
    }

    private static long nextOffset(Layout layout, Input input, Split split) throws IOException {
        try (RecordReader reader = layout.open(input, split)) {
            while (reader.next()) {
                assertThat(reader.line()).isPositive();
            }
            return reader.ending().nextOffset();
        }
    }

    @Test
    void filesOfOneShapeHaveEqualLayoutsThatTravel() throws IOException {
        Layout monday = Reading.ofText(folder, "id;name\n1;Ann\n").layout();
        Layout tuesday = Reading.ofText(folder, "id;name\n2;Bob\n3;Cy\n").layout();
        assertThat(SerializationUtils.roundtrip(monday)).isEqualTo(tuesday);
    }

    @Test
    void aCompressedFileIsOneSplit() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(("a,b\n" + "1,2\n".repeat(30_000)).getBytes(UTF_8));
        }
        Input input = Reading.input(folder, packed.toByteArray());
        Reading read = Reading.of(DelimitedFormat::detect, input, ReadOptions.DETECT_ALL);
        assertThat(read.layout().splits(input, 4)).containsExactly(Split.WHOLE_FILE);
        assertThat(read.rows()).hasSize(30_000);
    }

    @Test
    void damageLosesNoLineUncounted() throws IOException {
        for (int seed : seeds.first(1000)) {
            Random random = new Random(seed);
            String text = RandomTable.of(random, random.nextInt(8), random.nextBoolean())
                    .text();
            byte[] content =
                    RandomTable.damage(random, text.getBytes(Charset.forName(RandomTable.pick(random, ENCODINGS))));
            try {
                Reading read = Reading.ofBytes(folder, content);
                assertThat(read.rows())
                        .allMatch(row -> row.size() == read.layout().columns().size());
                assertThat(linesAccountedFor(read)).isGreaterThanOrEqualTo(lineCount(read, content));
            } catch (AutoloadException refusal) {
                assertThat(refusal.code()).isEqualTo(ErrorCode.FILE_UNREADABLE);
            }
        }
    }

    private static long lineCount(Reading read, byte[] content) {
        String text = new String(content, Charset.forName(read.layout().facts().encoding()));
        return text.replace("\uFEFF", "")
                .lines()
                .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                .count();
    }

    private static long linesAccountedFor(Reading read) {
        long lines = ((DelimitedLayout) read.layout()).table().leadingLines();
        for (Reading.Item item : read.items()) {
            lines += item.rawText().lines().filter(line -> !line.isBlank()).count();
        }
        for (String remark : read.remarks()) {
            lines += remark.contains("repeated header") ? Long.parseLong(remark.split(" ")[2].replace(",", "")) : 0;
        }
        return lines;
    }
}
