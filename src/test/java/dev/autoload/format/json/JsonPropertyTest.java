package dev.autoload.format.json;

import static dev.autoload.format.Documents.damage;
import static dev.autoload.format.Documents.join;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Documents.Row;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import dev.autoload.problem.AutoloadException;
import dev.autoload.support.Seeds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Holds the byte-level parser equal to Jackson, and split readings equal to one pass. */
class JsonPropertyTest {
    private static final JsonFactory JACKSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final String TELLING = "{}[]\",:\\ \n0-.eu";
    private static final List<String> PIECES = List.of(
            "a",
            "id",
            " ",
            "é",
            "漢",
            "😀",
            "\\n",
            "\\\"",
            "\\\\",
            "\\/",
            "\\u0000",
            "\\u20AC",
            "\\ud83d\\ude00",
            "{",
            "]",
            ",");
    private static final List<String> WORDS =
            List.of("true", "false", "null", "0", "-0", "17", "-3.250", "1e9", "2.5E-300", "98765432109876543210");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    private final Documents files;
    private final Random random = new Random(seeds.one(20240228));

    JsonPropertyTest(@TempDir Path folder) {
        files = new Documents(folder, "a.json");
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String text(int maxPieces) {
        return IntStream.range(0, random.nextInt(maxPieces))
                .mapToObj(n -> pick(PIECES))
                .collect(Collectors.joining());
    }

    /** Pretty-printed when the margin starts with a line end. */
    private String container(boolean object, int depth, String margin) {
        String inner = margin.isEmpty() ? "" : margin + "  ";
        StringJoiner parts = new StringJoiner(",", object ? "{" : "[", margin + (object ? "}" : "]"));
        for (int i = random.nextInt(5); i > 0; i--) {
            String value =
                    switch (random.nextInt(depth < 4 ? 6 : 4)) {
                        case 0, 1 -> pick(WORDS);
                        case 2, 3 -> '"' + text(random.nextInt(3000) == 0 ? 40_000 : 6) + '"';
                        default -> container(random.nextBoolean(), depth + 1, inner);
                    };
            parts.add(inner + (object ? "\"" + text(3) + i + "\": " : "") + value);
        }
        return parts.toString();
    }

    private List<String> records(int count, String margin) {
        return IntStream.range(0, count)
                .mapToObj(n -> container(true, 0, margin))
                .toList();
    }

    /** Empty unless the bytes are one object, in strict UTF-8 and with whole characters. */
    private static Optional<String> jacksonTree(byte[] bytes) throws IOException {
        try (JsonParser parser = JACKSON.createParser(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())) {
            return Optional.ofNullable(parser.nextToken() == JsonToken.START_OBJECT ? tree(parser) : null)
                    .filter(UTF_8.newEncoder()::canEncode)
                    .filter(tree -> endsHere(parser));
        } catch (JsonProcessingException | CharacterCodingException refused) {
            return Optional.empty();
        }
    }

    private static boolean endsHere(JsonParser parser) {
        try {
            return parser.nextToken() == null;
        } catch (IOException trailingText) {
            return false;
        }
    }

    private static String tree(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isScalarValue()) {
            return token == JsonToken.VALUE_STRING ? "'" + parser.getText() + "'" : parser.getText();
        }
        boolean object = token == JsonToken.START_OBJECT;
        StringJoiner parts = new StringJoiner(",", object ? "{" : "[", object ? "}" : "]");
        while (!parser.nextToken().isStructEnd()) {
            String name = object ? parser.currentName() + ":" : "";
            if (object) {
                parser.nextToken();
            }
            parts.add(name + tree(parser));
        }
        return parts.toString();
    }

    @Test
    void randomRecordsReadBackAsJacksonReadsThem() throws IOException {
        for (int round = 0; round < 48; round++) {
            String lineEnd = pick(List.of("\n", "\r\n"));
            List<String> records = records(2 + random.nextInt(600), random.nextBoolean() ? lineEnd : "");
            String document =
                    switch (round % 3) {
                        case 0 -> String.join(lineEnd, records);
                        case 1 -> "[" + String.join("," + lineEnd, records) + "]";
                        default -> "{\"n\": 1, \"rows\": [" + String.join("," + lineEnd, records) + "]}";
                    };
            List<Row> expected = new ArrayList<>();
            long line = 1;
            for (String record : records) {
                expected.add(new Row(line, jacksonTree(record.getBytes(UTF_8)).orElseThrow(), record, null));
                line += record.lines().count();
            }

            Reading reading = files.read(document.getBytes(Charset.forName(pick(List.of("UTF-8", "UTF-8", "UTF-16")))));

            assertThat(reading.rows()).isEqualTo(expected);
            assertThat(files.replay(reading.layout(), records).rows()).isEqualTo(expected);
        }
    }

    @Test
    void aDamagedRecordIsAcceptedExactlyWhenJacksonAcceptsIt() throws IOException {
        ValueParser parser = new ValueParser(100);
        int accepted = 0;
        for (int round = 0; round < 30_000; round++) {
            byte[] record = damage(container(true, 1, "").getBytes(UTF_8), TELLING, random);
            byte[] padded = Arrays.copyOf(record, record.length * 2 + JsonWords.PADDING);
            Optional<String> tree = Optional.empty();
            if (parser.parse(padded, 0)
                    && parser.flaw() == null
                    && new String(record, ISO_8859_1).substring(parser.stop()).matches("[ \t\r\n]*")) {
                parser.finish(padded, record.length + 1);
                tree = Optional.of(Documents.show(parser.record(), RawRecord.ROOT));
                accepted++;
            }
            if (record.length > 0 && !Character.isWhitespace(record[0] & 0xFF)) {
                assertThat(tree).as(() -> new String(record, UTF_8)).isEqualTo(jacksonTree(record));
            }
        }
        assertThat(accepted).isBetween(1_000, 25_000);
    }

    @Test
    void damageToSomeLinesLeavesTheOthersAsTheyWere() throws IOException {
        for (int round = 0; round < 300; round++) {
            ByteArrayOutputStream document = new ByteArrayOutputStream();
            List<String> intact = new ArrayList<>();
            List<String> records = records(12, "");
            for (int i = 0; i < records.size(); i++) {
                byte[] record = records.get(i).getBytes(UTF_8);
                boolean damaged = i % 4 == round % 4;
                document.writeBytes(join(damaged ? damage(record, "{}\",:\\ 0", random) : record, new byte[] {'\n'}));
                if (!damaged) {
                    intact.add(jacksonTree(record).orElseThrow());
                }
            }
            Input input = files.file(document.toByteArray());

            assertThat(Documents.read(input, JsonFormat.detect(input, ReadOptions.DETECT_ALL), Split.WHOLE_FILE)
                            .trees())
                    .as(() -> document.toString(UTF_8))
                    .containsSubsequence(intact);
        }
    }

    @Test
    void damagedDocumentsAreReadOrRefused() throws IOException {
        int refused = 0;
        for (int round = 0; round < 1500; round++) {
            String array = "[" + String.join(",\n", records(4, round % 2 == 0 ? "\n" : "")) + "]";
            String document = round % 3 == 0 ? array : "{\"data\":" + array + "}";
            Input input = files.file(damage(document.getBytes(UTF_8), TELLING, random));
            try {
                Documents.read(input, JsonFormat.detect(input, ReadOptions.DETECT_ALL), Split.WHOLE_FILE);
            } catch (AutoloadException failure) {
                assertThat(failure.getMessage()).contains("line ");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(500);
    }

    @Test
    void splitsGiveTheRowsAndLinesOfOnePass() throws IOException {
        int proved = 0;
        int corrected = 0;
        for (int round = 0; round < 150; round++) {
            String lineEnd = pick(List.of("\n", "\r\n"));
            String document =
                    String.join(pick(List.of(lineEnd, lineEnd + lineEnd)), records(40, round % 3 == 0 ? "" : lineEnd));
            byte[] bytes =
                    ("\ufeff{}\n" + (round % 3 == 1 ? document.replaceAll("\n +", "\n") : document)).getBytes(UTF_8);
            Input input = files.file(round % 2 == 0 ? bytes : damage(damage(bytes, TELLING, random), TELLING, random));
            Layout layout = JsonFormat.detect(input, ReadOptions.DETECT_ALL);
            List<Row> rows = new ArrayList<>();
            long offset = 0;
            long lines = 0;
            for (Split guess : layout.splits(input, 2 + random.nextInt(30))) {
                proved += guess.start() == offset && offset > 0 ? 1 : 0;
                corrected += guess.start() == offset ? 0 : 1;
                Reading part = Documents.read(input, layout, new Split(offset, guess.end()));
                for (Row row : part.rows()) {
                    rows.add(new Row(lines + row.line(), row.tree(), row.rawText(), row.fault()));
                }
                offset = part.ending().nextOffset();
                lines += part.ending().lineCount();
            }
            assertThat(rows)
                    .isEqualTo(Documents.read(input, layout, Split.WHOLE_FILE).rows());
        }
        assertThat(corrected).isPositive();
        assertThat(proved).isGreaterThan(corrected * 5);
    }
}
