package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.support.DuckDb;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain values and blocks of rows, held equal to reading each value and each row on its own. */
class ShortWayTest {
    private static final List<String> PLAIN = List.of(
            "0",
            "7",
            "-7",
            "12",
            "127",
            "128",
            "1200",
            "2000000000",
            "3000000000",
            "999999999999999",
            "0.1",
            "0.3",
            "2.0",
            "3.0",
            "-12.50",
            "-12.55",
            "1.250",
            "2.750",
            "1234567.89012345",
            "true",
            "false",
            "2024-02-29",
            "1969-12-31",
            "2024-03-01 00:00:00",
            "2024-03-31 02:30:00",
            "1969-12-31T23:59:59.5",
            "2024-10-27T02:30:00+02:00",
            "2024-03-01T10:00:00Z");
    private static final List<List<String>> COLUMNS = List.of(
            List.of("1", "22", "-333", "", "N/A"),
            List.of("1.50", "22.25", "3", "1e3"),
            List.of("2024-03-01", "2023-12-31", "", "2024-03-01 10:00:00"),
            List.of("23/04/2024", "01/02/2024"),
            List.of("true", "false", "TRUE"),
            List.of(
                    "word",
                    "é",
                    "",
                    "\"\"",
                    "\"a, b\"",
                    "\"say \"\"hi\"\"\"",
                    "\" pad \"",
                    " bare ",
                    "\\N",
                    "-",
                    "a text of over sixteen bytes"));
    private static final List<String> ODD_VALUES =
            List.of("007", "oops", "\"two\nlines\"", "\"open", "9007199254740993", "Total", "1,2", "-");
    private static final List<String> ODD_LINES =
            List.of("", ",,,", "Total,5,,", "short", "c0,c1,c2,c3", "\uFEFF1,2,3,4", "Made on Monday,,,");
    private static final String SPEC = """
            {name: c0, type: string, trim: BOTH}, {name: c1, type: string, default: none},
            {name: c2, type: string, privacy: MD5}, {name: c3, type: string, required: true}, {name: absent, type: long, default: 3}""";

    private static final String TYPED_ROWS = """
            select case i when 2500 then 9007199254740993 else (i - 900) * i end as whole,
              nullif(i % 13, 5)::smallint as small,
              case i when 70 then 'NaN'::double when 71 then 1 / 3 when 72 then 1e9 else (i - 50) / 8 end as real,
              (i * 37 % 1000 / 4)::double as price,
              ((i - 99) * 1.25)::decimal(30, 2) as money,
              (i / 8)::decimal(9, 3) as rate,
              nullif(i % 3, 2) = 1 as flag,
              case i when 4500 then date '12000-01-01' else date '1969-01-01' + i::int end as day,
              timestamp '1969-06-01' + to_days(i::int) + to_milliseconds(case i when 3000 then 1500 else 0 end) as at,
              case when i <> 4700 then to_timestamp(i * 1000.5) end as moment,
              (timestamp '2024-03-31' + to_minutes(i))::timestamp_ms as wall,
              (date '2024-01-01' + (i % 9)::int)::varchar as iso,
              ['é', '', null, ' pad ', '\\N', '12', 'word ' || i][i % 7 + 1] as word
            from range(5000) t(i)""";

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path scratch;

    /** A space after a value means nothing, but it keeps the value from being plain. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "type: long",
                "type: int",
                "type: byte",
                "type: double",
                "type: float",
                "type: double, decimalMark: ','",
                "type: 'decimal(9,1)'",
                "type: 'decimal(18,4)'",
                "type: 'decimal(20,2)'",
                "type: 'decimal(38,9)'",
                "type: boolean",
                "type: date",
                "type: timestamp",
                "type: long, nullValues: ['12'], default: 5"
            })
    void plainValuesAreStoredAsOthersAre(String attribute) throws IOException {
        List<String> values = new ArrayList<>(PLAIN);
        values.addAll(PLAIN);
        Table plain = stated(attribute).load(oneColumn(values, ""));
        Table spaced = stated(attribute).load(oneColumn(values, " "));

        assertThat(plain.rows()).isNotEmpty().isEqualTo(spaced.rows());
        assertThat(plain.rejects()).isEqualTo(spaced.rejects());

        for (int i = plain.rejects().size() - 1; i >= 0; i--) {
            values.remove(Integer.parseInt(plain.rejects().get(i).split(" ", -1)[0]) - 2);
        }
        assertThat(stated(attribute).load(oneColumn(values, "")).rows())
                .as("in one block")
                .isEqualTo(spaced.rows());
    }

    /** A filter on the raw text has each row read alone. */
    @Test
    void blocksGiveWhatRowsGive() throws IOException {
        int rejects = 0;
        for (int seed : seeds.first(24)) {
            Random random = new Random(seed);
            Charset charset = seed % 4 == 3 ? Charset.forName("windows-1252") : StandardCharsets.UTF_8;
            List<List<String>> columns =
                    Stream.generate(() -> pick(random, COLUMNS)).limit(4).toList();
            Table blocks = table(seed);
            Table rows = table(seed);
            for (int batch = 0; batch < 2; batch++) {
                byte[] text =
                        randomFile(random, columns, seed % 6 == 0 ? 4_000 : 400).getBytes(charset);
                blocks.load(List.of(blocks.file("item.csv", text)));
                rows.load(List.of(filtered(rows.file("item.csv", text))));

                assertThat(everything(blocks)).isEqualTo(everything(rows));
                rejects += blocks.rejects().size();
            }
        }
        if (seeds.areUsual()) {
            assertThat(rejects).isGreaterThan(20);
        }
    }

    /** DuckDB writes the files, in several row groups. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{name: whole, type: int}, {name: price, type: 'decimal(9,2)'}, {name: at, type: date}",
                "{name: whole, type: string}, {name: small, type: long, nullValues: ['7'], default: 1}, {name: day, type: timestamp}, {name: word, type: string, privacy: MD5}",
                "{name: money, type: double}, {name: iso, type: date}, {name: absent, type: long, default: 3}, {name: moment, type: timestamp, required: true}"
            })
    void blocksOfParquetGiveWhatRowsGive(String attributes) throws IOException, SQLException {
        Path path = scratch.resolve("item.parquet");
        DuckDb.execute("copy (" + TYPED_ROWS + ") to '" + path + "' (row_group_size 2048)");
        List<List<Object>> outcomes = new ArrayList<>();
        for (boolean alone : List.of(false, true)) {
            Table table = table(0);
            if (!attributes.isEmpty()) {
                table.withSpec("timezone: Europe/Paris, maxRejected: 100%", attributes);
            }
            BatchFile file = table.file("item.parquet", Files.readAllBytes(path));
            outcomes.add(everything(table.load(List.of(alone ? filtered(file) : file))));
            assertThat(table.result(0).accepted()).isGreaterThan(4_900);
            try (RecordReader reader =
                    Formats.detect(file.input(), ReadOptions.DETECT_ALL).open(file.input(), Split.WHOLE_FILE)) {
                assertThat(reader.peekBlock(100)).isNotNull();
            }
        }
        assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
    }

    private Table stated(String attribute) throws IOException {
        return new Table(scratch)
                .withSpec(
                        "separator: ',', timezone: Europe/Paris, maxRejected: 100%",
                        "{name: id, type: long}, {name: v, " + attribute + "}");
    }

    private Table table(int seed) throws IOException {
        Table table = new Table(scratch);
        table.shape = PartShape.FOR_SQL;
        table.workload = new Workload(2, seed % 2 == 0 ? 1 << 30 : 5_000, 50);
        return seed % 3 == 1
                ? table.withSpec("separator: ',', nullValue: '-', maxRejected: 100%", SPEC.replace('\n', ' '))
                : table;
    }

    /** Returns the file with a filter that passes everything, so that each record is read alone. */
    static BatchFile filtered(BatchFile file) {
        return new BatchFile(
                file.input(),
                file.lineageName(),
                null,
                null,
                false,
                text -> true,
                RecordSelection.ALL,
                false,
                null,
                file.retryName(),
                null,
                GivenValues.NONE);
    }

    private static String oneColumn(List<String> values, String after) {
        return values.stream()
                .map(value -> "1,\"" + value + after + "\"\n")
                .collect(Collectors.joining("", "id,v\n", ""));
    }

    private static String randomFile(Random random, List<List<String>> columns, int rows) {
        StringBuilder text = new StringBuilder("c0,c1,c2,c3");
        String lineEnd = pick(random, List.of("\n", "\r\n"));
        for (int row = 0; row < rows; row++) {
            boolean isOdd = random.nextInt(row < rows - 2 ? 300 : 2) == 0;
            text.append(lineEnd)
                    .append(
                            isOdd
                                    ? pick(random, ODD_LINES)
                                    : columns.stream()
                                            .map(values ->
                                                    pick(random, random.nextInt(1_000) == 0 ? ODD_VALUES : values))
                                            .collect(Collectors.joining(",")));
        }
        return text.append(random.nextBoolean() ? lineEnd : "").toString();
    }

    static List<Object> everything(Table table) throws IOException {
        FileResult result = table.result(0);
        List<String> stored = table.batch.schema().names();
        return List.of(
                table.document.text(),
                String.valueOf(result.failure()),
                result.read(),
                table.select(stored, ""),
                table.rejects(),
                table.notices());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
