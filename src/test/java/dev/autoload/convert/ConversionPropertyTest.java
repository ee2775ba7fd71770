package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.task.Task;
import dev.autoload.convert.task.TaskRunner;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ConversionPropertyTest {
    private static final List<String> VALUES = List.of(
            "",
            "7",
            "-12",
            "2.5",
            "1.250",
            "1,250",
            "3,75",
            "007",
            "9007199254740993",
            "N/A",
            "NA",
            "true",
            "word",
            "2024-03-01",
            "2024-03-01 10:00:00",
            "03/04/2024",
            "23/04/2024",
            "04/23/2024",
            "NULL",
            "4.00638E+12",
            "two\nlines,\"1\"\n2,3,4");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path scratch;

    private record Column(String type, List<String> written, List<String> expected) {}

    @Test
    void aRandomTableInRandomSpellingsComesBackEqual() throws IOException {
        for (int seed : seeds.first(25)) {
            Random random = new Random(seed);
            Locale locale =
                    pick(random, List.of(Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.forLanguageTag("de-CH")));
            List<Column> columns = List.of(
                    wholes(random),
                    prices(random, locale),
                    doubles(random, locale),
                    times(random, false),
                    times(random, true));
            StringBuilder text = new StringBuilder("a;b;c;d;e\n");
            List<String> expected = new ArrayList<>();
            for (int row = 0; row < 30; row++) {
                int at = row;
                text.append(columns.stream()
                        .map(column -> column.written().get(at))
                        .collect(Collectors.joining(";", "", "\n")));
                expected.add(columns.stream()
                        .map(column -> column.expected().get(at))
                        .collect(Collectors.joining("|")));
            }
            Table table = new Table(scratch).load(text.toString());

            assertThat(table.document.spec().schema().fields())
                    .as("%s", text)
                    .extracting(field -> field.type().toString())
                    .isEqualTo(columns.stream().map(Column::type).toList());
            assertThat(table.rows().stream().map(ConversionPropertyTest::withJavaDoubles))
                    .isEqualTo(expected);
        }
    }

    /** The reference reads each file whole before it plans, and converts it in one piece. */
    @Test
    void guessesAndSplitsGiveWhatTwoHonestPassesGive() throws IOException {
        int splitFiles = 0;
        for (int seed : seeds.first(30)) {
            Random random = new Random(seed);
            Table honest = new Table(scratch);
            Table hasty = new Table(scratch);
            honest.workload = new Workload(1, 1 << 30, 1 << 30);
            hasty.workload = new Workload(3, 100 + random.nextInt(400), 1 + random.nextInt(3));
            hasty.runner = new Elsewhere();
            honest.shape = PartShape.FOR_SQL;
            hasty.shape = PartShape.FOR_SQL;
            List<List<String>> pools = pools(random);
            for (int batch = 0; batch < 2; batch++) {
                String[] files = files(random, pools, seed % 3 == 0, 60);
                assertThat(everything(hasty.load(files))).isEqualTo(everything(honest.load(files)));
                splitFiles += hasty.result(0).splits().size() > 1 ? 1 : 0;
            }
        }
        if (seeds.areUsual()) {
            assertThat(splitFiles).isGreaterThan(20);
        }
    }

    @Test
    void filesTogetherFareAsTheyDoOneByOne() throws IOException {
        for (int seed : seeds.first(30)) {
            Random random = new Random(seed);
            List<List<String>> pools = pools(random);
            // Stored values have a test of their own; here none stands in the way of widening.
            pools.forEach(pool -> pool.replaceAll(value -> value.length() == 16 ? "8" : value));
            String first = files(random, pools, seed % 3 == 0, 2)[0];
            String[] later = files(random, pools, seed % 3 == 0, 15);
            Table together = new Table(scratch).load(first);
            if (!together.document.exists()) {
                continue;
            }
            Table single = new Table(scratch).load(first);
            together.load(later);
            List<String> fates = new ArrayList<>();
            List<String> rejects = new ArrayList<>();
            for (int i = 0; i < later.length; i++) {
                single.load(later[i]);
                fates.addAll(single.fates());
                rejects.addAll(single.rejects());
                List<String> names = single.document.spec().schema().names();
                assertThat(unwidened(together.select(names, "where _file like 'item_" + (i + 1) + ".%'")))
                        .isEqualTo(unwidened(single.rows()));
            }
            assertThat(List.of(together.schema(), together.fates(), together.rejects()))
                    .isEqualTo(List.of(single.schema(), fates, rejects));
        }
    }

    @Test
    void aRightGuessReadsEachByteOnce() throws IOException {
        String text = "id,price\n" + "1,2.5\n".repeat(20_000);
        AtomicLong bytes = new AtomicLong();
        Table table = new Table(scratch);
        table.runner = new ThreadRunner(2, bytes::addAndGet);

        assertThat(table.load(text, text).batch.parts()).hasSize(1);
        assertThat(bytes.get()).isEqualTo(2L * text.length());
    }

    @Test
    void aLateChangeOfEncodingHasTheFileDetectedAgain() throws IOException {
        Table table = new Table(scratch);
        table.workload = new Workload(2, 1 << 20, 100);
        String text = "id,name\n" + "1,a plain name\n".repeat(200_000) + "2,café\n";
        table.load(List.of(table.file("item.csv", text.getBytes(StandardCharsets.ISO_8859_1))));

        assertThat(table.select(List.of("name"), "where id = 2")).containsExactly("café");
    }

    /** Runs each task twice from a serialized copy, as a cluster may, and keeps the second result. */
    private static final class Elsewhere implements TaskRunner {
        @Override
        public int parallelism() {
            return 3;
        }

        @Override
        public <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) throws IOException {
            List<R> results = new ArrayList<>();
            tasks.get(0).run(bytes -> {});
            for (Task<R> task : tasks) {
                results.add(
                        SerializationUtils.clone(SerializationUtils.clone(task).run(bytes -> {})));
            }
            return results;
        }
    }

    private static List<Object> everything(Table table) throws IOException {
        List<String> names = table.document.spec().schema().names();
        return List.of(
                table.document.text(),
                table.fates(),
                table.rejects(),
                table.notices(),
                table.select(names, "order by _order_file, _order_line, _order_index"));
    }

    private static List<String> unwidened(List<String> rows) {
        return rows.stream()
                .map(row -> row.replace(" 00:00:00+00", "").replaceAll("\\.0\\b", ""))
                .toList();
    }

    /** For each column a usual value, and two rare ones. */
    private static List<List<String>> pools(Random random) {
        return Stream.<List<String>>generate(() ->
                        new ArrayList<>(List.of(pick(random, VALUES), pick(random, VALUES), pick(random, VALUES))))
                .limit(4)
                .toList();
    }

    private static String[] files(Random random, List<List<String>> pools, boolean json, int mostRows) {
        String[] files = new String[1 + random.nextInt(4)];
        for (int file = 0; file < files.length; file++) {
            int columns = 2 + random.nextInt(3);
            int rarity = 3 + random.nextInt(60);
            StringBuilder text = new StringBuilder(json ? "" : "id,c0,c1,c2,c3".substring(0, 2 + 3 * columns) + "\n");
            for (int row = random.nextInt(mostRows); row >= 0; row--) {
                text.append(json ? "{\"id\":" + row : row);
                for (int column = 0; column < columns; column++) {
                    String value = pools.get(column).get(random.nextInt(rarity) == 0 ? 1 + random.nextInt(2) : 0);
                    text.append(json ? jsonMember(column, value) : ",\"" + value.replace("\"", "\"\"") + "\"");
                }
                text.append(row > 0 && random.nextInt(40) == 0 ? ",surplus" : "")
                        .append(json ? "}\n" : row % 9 == 8 ? "\n\n" : "\n");
            }
            files[file] = text.toString();
        }
        return files;
    }

    private static String jsonMember(int column, String value) {
        String json = value.matches("-?[1-9][\\d.]*|true")
                ? value
                : value.contains("\n") ? "{\"x\":[1]}" : "\"" + value + "\"";
        return value.isEmpty() ? "" : ",\"c" + column + "\":" + json;
    }

    private static Column wholes(Random random) {
        return column("long", i -> random.nextLong() >> random.nextInt(64), String::valueOf, String::valueOf);
    }

    private static Column prices(Random random, Locale locale) {
        String format = random.nextBoolean() ? "%,.2f" : "%.2f";
        return column(
                "double",
                i -> BigDecimal.valueOf(random.nextInt() >> random.nextInt(30), 2),
                price -> String.format(locale, format, price),
                price -> Double.toString(price.doubleValue()));
    }

    private static Column doubles(Random random, Locale locale) {
        char mark = DecimalFormatSymbols.getInstance(locale).getDecimalSeparator();
        return column(
                "double",
                i -> random.nextGaussian() * Math.pow(10, random.nextInt(80) - 40),
                number -> Double.toString(number).replace('.', mark),
                String::valueOf);
    }

    private static Column times(Random random, boolean withTime) {
        String date = pick(
                random,
                List.of(
                        "yyyy-MM-dd",
                        "yyyy/M/d",
                        "d.M.yyyy",
                        "dd/MM/yyyy",
                        "M/d/yyyy",
                        "dd-MMM-yyyy",
                        "MMMM d, yyyy",
                        "EEE, d MMM yyyy"));
        String time = pick(random, List.of(" HH:mm:ss", " h:mm:ss a", "'T'HH:mm:ss.SSSXXX", " HH:mm:ss Z"));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(time.matches(".*[XZ]") ? (random.nextInt(48) - 24) * 1800 : 0);
        DateTimeFormatter written = DateTimeFormatter.ofPattern(date + (withTime ? time : ""), Locale.ENGLISH)
                .withZone(withTime ? offset : ZoneOffset.UTC);
        DateTimeFormatter expected = DateTimeFormatter.ofPattern(
                        withTime ? "yyyy-MM-dd HH:mm:ss'+00'" : "yyyy-MM-dd", Locale.ROOT)
                .withZone(ZoneOffset.UTC);
        return column(
                withTime ? "timestamp" : "date",
                i -> Instant.ofEpochSecond(random.nextInt(Integer.MAX_VALUE)),
                written::format,
                expected::format);
    }

    private static <T> Column column(
            String type, IntFunction<T> make, Function<T, String> written, Function<T, String> expected) {
        List<T> values = IntStream.range(0, 30).mapToObj(make).toList();
        return new Column(
                type,
                values.stream().map(written).toList(),
                values.stream().map(expected).toList());
    }

    private static String withJavaDoubles(String row) {
        String[] values = row.split("\\|", -1);
        values[1] = Double.valueOf(values[1]).toString();
        values[2] = Double.valueOf(values[2]).toString();
        return String.join("|", values);
    }

    private static <T> T pick(Random random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
