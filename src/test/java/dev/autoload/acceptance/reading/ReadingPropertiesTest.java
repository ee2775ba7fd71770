package dev.autoload.acceptance.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DeltaReader;
import dev.autoload.support.Packed;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random files, through the real command and into Delta. */
@Timeout(300)
class ReadingPropertiesTest {
    private static final int TABLES = 30;
    private static final List<String> WORDS = List.of(
            "café", "Größe", "tea", "a, b", "x;y", "p|q", "5\" nail", "it's", "two\nlines", "#1", "back\\slash");
    private static final List<String> DATES =
            List.of("yyyy-MM-dd", "yyyy/M/d", "d.M.yyyy", "dd/MM/yyyy", "M/d/yyyy", "dd-MMM-yyyy", "MMMM d, yyyy");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private record Dialect(String separator, String quote, String escape, boolean quotesAll, String lineEnd) {
        static Dialect of(Random random) {
            String quote = pick(random, List.of("\"", "\"", "'"));
            return new Dialect(
                    pick(random, List.of(",", ";", "\t", "|")),
                    quote,
                    random.nextInt(4) == 0 ? "\\" : quote,
                    random.nextBoolean(),
                    pick(random, List.of("\n", "\r\n", "\r")));
        }

        String line(String... values) {
            List<String> fields = new ArrayList<>();
            for (String value : values) {
                boolean quoted = quotesAll
                        || List.of(separator, quote, escape, "\n").stream().anyMatch(value::contains);
                String escaped = escape.equals(quote) ? value : value.replace(escape, escape + escape);
                fields.add(quoted ? quote + escaped.replace(quote, escape + quote) + quote : value);
            }
            return String.join(separator, fields) + lineEnd;
        }
    }

    @Test
    void aRandomTableLoadsBackEqual() throws IOException {
        Map<Integer, List<String>> expected = new HashMap<>();
        for (int seed : seeds.first(TABLES)) {
            expected.put(seed, dropRandomTable(new Random(seed * 7919L), "d" + seed + "/sale.csv"));
        }
        data.run();

        for (int seed : seeds.first(TABLES)) {
            DeltaReader table = data.table("d" + seed + ".sale");
            assertThat(table.columns())
                    .startsWith(
                            "id long",
                            "name string",
                            "zip string",
                            "unit_price double",
                            "day date",
                            "seen timestamp",
                            "paid boolean");
            assertThat(
                            table.rows(
                                    "id, name, zip, unit_price::DECIMAL(18, 2), day, strftime(seen, '%Y-%m-%dT%H:%M:%S'), paid"))
                    .containsExactlyInAnyOrderElementsOf(expected.get(seed));
        }
    }

    private List<String> dropRandomTable(Random random, String path) throws IOException {
        Dialect dialect = Dialect.of(random);
        Locale locale = pick(random, List.of(Locale.US, Locale.GERMANY, Locale.FRANCE));
        String number = pick(random, List.of("%.2f", "%,.2f"));
        String date = pick(random, DATES);
        DateTimeFormatter days = DateTimeFormatter.ofPattern(date, Locale.ENGLISH);
        DateTimeFormatter times =
                DateTimeFormatter.ofPattern(date + pick(random, List.of(" HH:mm:ss", " h:mm:ss a")), Locale.ENGLISH);
        StringBuilder text = new StringBuilder(
                random.nextInt(3) == 0 ? "Sales report" + dialect.lineEnd().repeat(2) : "");
        text.append(dialect.line("ID", "Name", "Zip", "Unit Price", "Day", "Seen", "Paid"));
        List<String> rows = new ArrayList<>();
        for (int row = 0, count = 3 + random.nextInt(40); row < count; row++) {
            // The first row proves the escape, the day's place and that zips are codes.
            boolean first = row == 0;
            String id = Long.toString(random.nextLong() >> random.nextInt(64));
            String name = first
                    ? "a " + dialect.quote() + "b" + dialect.quote() + " c"
                    : pick(random, WORDS) + " " + pick(random, WORDS);
            String zip = String.format(Locale.ROOT, "%05d", random.nextInt(first ? 9_999 : 99_999));
            BigDecimal price = !first && random.nextInt(8) == 0
                    ? null
                    : BigDecimal.valueOf(random.nextInt() >> random.nextInt(30), 2);
            LocalDateTime time =
                    LocalDateTime.of(1990, 1, 25, 9, 30).plusSeconds(first ? 0 : random.nextInt(Integer.MAX_VALUE));
            String paid = String.valueOf(random.nextBoolean());
            String written = price == null
                    ? pick(random, List.of("", "NULL", "n/a"))
                    : String.format(locale, number, price).replace('\u202F', '\u00A0');
            text.append(dialect.line(id, name, zip, written, days.format(time), times.format(time), paid));
            rows.add(String.join(
                    "|",
                    id,
                    name,
                    zip,
                    String.valueOf(price),
                    time.toLocalDate().toString(),
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time),
                    paid));
        }
        String encoding = pick(random, List.of("UTF-8", "UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "windows-1252"));
        data.drop(path, text.toString().getBytes(Charset.forName(encoding)));
        return rows;
    }

    @Test
    void aDamagedFileAccountsForEveryRowOrFailsCleanly() throws IOException {
        Map<String, byte[]> samples = samples();
        List<String> names = List.copyOf(samples.keySet());
        for (int seed : seeds.first(TABLES)) {
            String name = names.get(seed % names.size());
            data.drop(
                    "d" + seed + "/sale." + name,
                    damage(new Random(seed * 7919L), samples.getOrDefault(name, new byte[0])));
        }
        DataDirectory.Result result = data.attempt(RunListener.NONE);

        assertThat(result.exitCode()).as(result.all()).isLessThan(2);
        assertThat(result.all()).doesNotContain("INTERNAL", "Exception", "unexpectedly");
        assertThat(data.files("incoming")).isEmpty();
        List<String> rejects = data.rows("audit.rejected", "domain");
        List<String> audited = data.rows("audit.audit", "domain, success, count, countaccepted, countrejected");
        assertThat(audited).hasSameSizeAs(seeds.first(TABLES));
        if (seeds.areUsual()) {
            assertThat(audited).anyMatch(row -> row.contains("|true|")).anyMatch(row -> row.contains("|false|"));
        }
        for (int seed : seeds.first(TABLES)) {
            String domain = "d" + seed;
            String row = audited.stream()
                    .filter(any -> any.startsWith(domain + "|"))
                    .findFirst()
                    .orElseThrow();
            String[] fields = row.split("\\|", -1);
            if (fields[1].equals("false")) {
                assertThat(data.files("datasets/unresolved/" + domain)).as(row).hasSize(2);
                assertThat(data.files("datasets/" + domain + ".db")).as(row).isEmpty();
            } else if (!fields[2].equals("0")) {
                long loaded =
                        Long.parseLong(data.rows(domain + ".sale", "count(*)").get(0));
                long rejected = rejects.stream().filter(domain::equals).count();
                assertThat(row).isEqualTo(domain + "|true|" + (loaded + rejected) + "|" + loaded + "|" + rejected);
            }
        }
    }

    /** By extension. */
    private static Map<String, byte[]> samples() throws IOException {
        Path folder = Path.of("samples/starbake");
        String lines = Files.readString(folder.resolve("order_line_20240228.csv"));
        Map<String, byte[]> samples = new LinkedHashMap<>();
        samples.put("csv", lines.getBytes(UTF_8));
        samples.put("json", Files.readAllBytes(folder.resolve("order_20240228.json")));
        samples.put("xml", Files.readAllBytes(folder.resolve("product.xml")));
        samples.put("txt", lines.getBytes(Charset.forName("UTF-16")));
        samples.put("csv.gz", Packed.compressed("gz", lines));
        samples.put("xlsx", Packed.workbook("Sheet1", lines));
        return samples;
    }

    /** With a few bytes replaced, dropped or added, and perhaps cut off. */
    private static byte[] damage(Random random, byte[] content) {
        StringBuilder bytes = new StringBuilder(new String(content, ISO_8859_1));
        for (int i = random.nextInt(6); i >= 0; i--) {
            int at = random.nextInt(bytes.length());
            char noise = random.nextBoolean() ? "\"\n,{}<>\\".charAt(random.nextInt(8)) : (char) random.nextInt(256);
            bytes.replace(at, at + random.nextInt(3), String.valueOf(noise).repeat(random.nextInt(3)));
        }
        return bytes.substring(0, random.nextInt(5) == 0 ? 1 + random.nextInt(bytes.length()) : bytes.length())
                .getBytes(ISO_8859_1);
    }
}
