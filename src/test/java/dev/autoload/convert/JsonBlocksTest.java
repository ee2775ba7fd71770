package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON lines that are parsed straight into columns, held equal to reading each record on its own. */
class JsonBlocksTest {
    private static final List<List<String>> SCALARS = List.of(
            List.of("0", "7", "-333", "123456789012"),
            List.of("1.50", "-22.25", "3", "1e3", "2E-2"),
            List.of("true", "false"),
            List.of("\"2024-03-01\"", "\"2023-12-31\""),
            List.of("\"2024-03-01T10:00:00Z\"", "\"2024-03-01T10:00:00.5+02:00\""),
            List.of(
                    "\"word\"",
                    "\"é😀\"",
                    "\"\"",
                    "\" pad \"",
                    "\"a\\\"b\\n\\u00e9\\ud83d\\ude00\"",
                    "\"null\"",
                    "\"-\""));
    private static final List<String> NAMES =
            List.of("a", "b", "ab", "né", "exactly_14_chr", "a_name_of_over_16_bytes", "a_name_of_over_16_bytes_too");
    private static final List<String> ODD_VALUES =
            List.of("9007199254740993", "\"text\"", "1.5", "[]", "{}", "[1]", "{\"new\":1}", "NaN", "\t1");
    /** The character U+0001 stands for a byte that is not UTF-8. */
    private static final List<String> FLAWS = List.of(
            "01",
            "1.",
            "-",
            "1e",
            "tru",
            "nulll",
            "\"\\x\"",
            "\"\\ud83d\"",
            "\"\t\"",
            "\"\u0001\"",
            "\"open",
            "[1,]",
            "1,",
            "1}",
            "\n1");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path scratch;

    private Random random = new Random(0);
    private String comma = ",";
    private int oddOneIn;

    @Test
    void blocksGiveWhatRecordsGive() throws IOException {
        int rejects = 0;
        long recordsInBlocks = 0;
        for (int seed : seeds.first(Seeds.count(16, 200))) {
            random = new Random(seed);
            comma = seed % 2 == 0 ? "," : ", ";
            Supplier<String> records = objects(0);
            Table blocks = table(seed);
            Table alone = table(seed);
            for (int batch = 0; batch < 2; batch++) {
                oddOneIn = batch == 0 && seed % 2 == 0 ? Integer.MAX_VALUE : 3_000;
                byte[] text = lines(records, seed % 8 == 0 ? 6_000 : 700);
                BatchFile file = blocks.file("item.jsonl", text);
                blocks.load(List.of(file));
                alone.load(List.of(ShortWayTest.filtered(alone.file("item.jsonl", text))));

                assertThat(ShortWayTest.everything(blocks)).isEqualTo(ShortWayTest.everything(alone));
                rejects += blocks.rejects().size();
                recordsInBlocks += countInBlocks(file.input());
            }
        }
        if (seeds.areUsual()) {
            assertThat(rejects).isGreaterThan(10);
            assertThat(recordsInBlocks).isGreaterThan(20_000);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":1,\"id\":2}",
                "{\"id\":1,\"ID\":2}",
                "{\"ID\":2}",
                "{\"id\":1} x",
                "{\"id\":1}{\"id\":2}",
                " {\"id\":1}",
                "",
                "{\"id\":1,}",
                "{\"id\" 1}",
                "{\"i\\u0064\":1}",
                "{\"id\":null}",
                "{\"id\":1,\"at\":null}",
                "{\"id\":1,\"at\":{}}",
                "{\"id\":1,\"at\":{\"x\":1,\"x\":2}}",
                "{\"id\":1,\"at\":{\"x\":3000000000}}",
                "{\"id\":1,\"at\":{\"x\":1},\"tags\":[null,\"-\"]}",
                "{\"id\":1,\"at\":{\"x\":1},\"tags\":\"one\"}"
            })
    void anOddLineUnderASpecEndsAsItDoesAlone(String odd) throws IOException {
        String usual = "{\"id\":1,\"at\":{\"x\":2},\"tags\":[\"a\",\"b\"]}\n".repeat(150);
        String text = usual + odd + "\n" + usual + odd + "\n" + usual;
        List<List<Object>> outcomes = new ArrayList<>();
        for (boolean alone : List.of(false, true)) {
            Table table = table(0).withSpec(
                            "format: JSON, nullValue: '-', maxRejected: 100%",
                            "{name: id, type: long, required: true}, {name: tags, type: string, array: true},"
                                    + " {name: at, type: struct, required: true, attributes: [{name: x, type: int, default: 9}]}");
            BatchFile file = table.file("item.jsonl", text);
            outcomes.add(ShortWayTest.everything(table.load(List.of(alone ? ShortWayTest.filtered(file) : file))));
        }
        assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
    }

    private Table table(int seed) throws IOException {
        Table table = new Table(scratch);
        table.shape = PartShape.FOR_SQL;
        table.workload = new Workload(2, seed % 3 == 2 ? 40_000 : 1 << 30, 150);
        return table;
    }

    private static long countInBlocks(Input input) throws IOException {
        long count = 0;
        try (RecordReader reader = Formats.detect(input, ReadOptions.DETECT_ALL).open(input, Split.WHOLE_FILE)) {
            for (boolean hasMore = true; hasMore; ) {
                FieldBlock block = reader.peekBlock(Integer.MAX_VALUE);
                if (block == null) {
                    hasMore = reader.next();
                } else {
                    count += block.rows();
                    reader.skipBlock();
                }
            }
        }
        return count;
    }

    private byte[] lines(Supplier<String> records, int count) {
        String lineEnd = pick(List.of("\n", "\r\n"));
        byte[] text = Stream.generate(records)
                .limit(count)
                .collect(Collectors.joining(lineEnd, "", random.nextBoolean() ? lineEnd : ""))
                .getBytes(StandardCharsets.UTF_8);
        for (int i = 0; i < text.length; i++) {
            text[i] = text[i] == 1 ? (byte) 0xC3 : text[i];
        }
        return text;
    }

    private Supplier<String> objects(int depth) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        List<Supplier<String>> members = new ArrayList<>();
        for (String name : names.subList(0, depth == 0 ? 5 : 1 + random.nextInt(3))) {
            Supplier<String> values = values(depth + 1);
            members.add(() -> '"' + name + (comma.length() > 1 ? "\": " : "\":") + values.get());
        }
        return () -> {
            List<String> present = members.stream()
                    .filter(member -> random.nextInt(10) > 0)
                    .map(Supplier::get)
                    .collect(Collectors.toCollection(ArrayList::new));
            if (random.nextInt(10) == 0) {
                Collections.shuffle(present, random);
            }
            return "{" + String.join(comma, present) + "}";
        };
    }

    private Supplier<String> lists(int depth) {
        Supplier<String> elements = values(depth + 1);
        return () -> Stream.generate(elements).limit(random.nextInt(4)).collect(Collectors.joining(comma, "[", "]"));
    }

    private Supplier<String> values(int depth) {
        List<String> scalars = pick(SCALARS);
        int form = depth > 3 ? 2 : random.nextInt(4);
        Supplier<String> usual = form == 0 ? objects(depth) : form == 1 ? lists(depth) : () -> pick(scalars);
        boolean hasNulls = random.nextBoolean();
        return () -> {
            if (random.nextInt(oddOneIn) == 0) {
                return pick(random.nextInt(4) == 0 ? ODD_VALUES : FLAWS);
            }
            return hasNulls && random.nextInt(8) == 0 ? "null" : usual.get();
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
