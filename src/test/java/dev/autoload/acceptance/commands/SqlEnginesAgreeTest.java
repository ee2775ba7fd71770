package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Spark and DuckDB must print the same columns, types and values for the same stored tables. */
class SqlEnginesAgreeTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int ROWS_PER_FILE = 25;
    private static final List<String> TEXTS =
            List.of("plain", "it's", "a/b=c", "\"q\"", "[*]?", "größe 😀", "50%", "back\\slash", "NULL", "zero\0byte");

    private static final String ATTRIBUTES = """
            attributes:
              - {name: id, type: long}
              - {name: a_string, type: string}
              - {name: a_boolean, type: boolean}
              - {name: a_byte, type: byte}
              - {name: a_short, type: short}
              - {name: an_int, type: int32}
              - {name: a_long, type: long}
              - {name: a_float, type: float}
              - {name: a_double, type: double}
              - {name: a_price, type: "decimal(9,2)"}
              - {name: a_decimal, type: "decimal(38,9)"}
              - {name: a_date, type: date}
              - {name: a_timestamp, type: timestamp}
              - {name: a_binary, type: binary}
              - {name: times, type: timestamp, array: true}
              - name: address
                type: struct
                attributes:
                  - {name: town, type: string}
              - name: lines
                type: struct
                array: true
                attributes:
                  - {name: due, type: date}
            """;

    private static final String PARTITIONS = """
            metadata:
              schemaDrift: EVOLVE
              sink:
                partition: [a_timestamp, a_string, a_boolean, a_byte, a_long, a_double, a_price, a_date]
            """;

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @Test
    void onTablesOfEveryTypeWhoseOlderFilesLackColumnsAndMembers(@TempDir Path folder) throws IOException {
        for (int seed : seeds.first(Seeds.count(1, 5))) {
            Random random = new Random(seed);
            DataDirectory data = new DataDirectory(folder.resolve("seed" + seed))
                    .spec("shop.plain", "metadata: {schemaDrift: EVOLVE}\n" + ATTRIBUTES)
                    .spec("shop.parted", PARTITIONS + ATTRIBUTES);
            for (int file = 0; file < 2; file++) {
                String rows = rows(random, file);
                data.drop("shop/plain_" + file + ".jsonl", rows).drop("shop/parted_" + file + ".jsonl", rows);
                data.run();
            }
            for (String table : List.of("shop.plain", "shop.parted")) {
                assertThat(answer(data, "SELECT count(*) AS n FROM " + table))
                        .contains("[[" + 2 * ROWS_PER_FILE + "]]");
                assertThat(answer(data, "SELECT * FROM " + table + " ORDER BY id"))
                        .contains("struct<town:string,floor:long>", "array<struct<due:date,count:long>>", "added");
                answer(data, "SELECT id FROM " + table + " WHERE address.floor IS NULL AND added IS NULL ORDER BY id");
                answer(data, "SELECT id, a_string FROM " + table + " WHERE a_boolean AND a_byte > 0 ORDER BY id");
                answer(data, "SELECT id FROM " + table + " WHERE a_date IS NULL OR a_string = 'plain' ORDER BY id");
            }
        }
    }

    @Test
    void onEmptyTablesTheAuditAndTheInformationSchema(@TempDir Path root) throws IOException {
        DataDirectory data = new DataDirectory(root)
                .spec("shop.plain", ATTRIBUTES)
                .drop("shop/plain_0.jsonl", rows(new Random(0), 0) + "{\"id\": \"none\"}\n");
        data.run();
        answer(data, "SHOW TABLES");
        answer(data, "SHOW SCHEMAS");
        List<String> tables = data.run("sql", "SHOW TABLES", "--format", "csv")
                .out()
                .lines()
                .skip(1)
                .map(line -> line.replace(",false", "").replace(',', '.'))
                .toList();
        assertThat(tables).contains("audit.rejected", "information_schema.pipelines_errors");
        for (String table : tables) {
            answer(data, "SELECT * FROM " + table + " ORDER BY ALL");
        }
        data.run("unload", "shop.plain", "plain_0.jsonl");
        assertThat(answer(data, "SELECT * FROM shop.plain")).contains("array<struct<due:date>>", "\"rows\":[]");
    }

    /** Returns what both engines print, and fails if they differ. */
    private static String answer(DataDirectory data, String query) {
        String bySpark =
                data.run("sql", "--engine", "spark", "--format", "json", query).out();
        String byDuckDb =
                data.run("sql", "--engine", "duckdb", "--format", "json", query).out();
        assertThat(byDuckDb).as(query).isEqualTo(bySpark);
        return byDuckDb;
    }

    /** Files after the first have one more column, and one more member in each struct. */
    private static String rows(Random random, int file) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < ROWS_PER_FILE; i++) {
            Map<String, Object> row = scalars(random);
            row.put("times", Stream.generate(() -> time(random)).limit(i % 3).toList());
            String town = TEXTS.get(random.nextInt(TEXTS.size()));
            row.put("address", file == 0 ? Map.of("town", town) : Map.of("town", town, "floor", i));
            row.put("lines", List.of(file == 0 ? Map.of("due", day(random)) : Map.of("due", day(random), "count", i)));
            if (file > 0) {
                row.put("added", i);
            }
            row.keySet().removeIf(column -> random.nextInt(6) == 0);
            row.put("id", file * ROWS_PER_FILE + i);
            lines.append(JSON.writeValueAsString(row)).append('\n');
        }
        return lines.toString();
    }

    private static Map<String, Object> scalars(Random random) {
        byte[] bytes = new byte[random.nextInt(1, 6)];
        random.nextBytes(bytes);
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("a_string", TEXTS.get(random.nextInt(TEXTS.size())));
        row.put("a_boolean", random.nextBoolean());
        row.put("a_byte", (byte) random.nextInt());
        row.put("a_short", (short) random.nextInt());
        row.put("an_int", random.nextInt());
        row.put("a_long", random.nextLong());
        row.put("a_float", random.nextInt(-999, 999) / 10f);
        row.put("a_double", random.nextInt() / 1000.0);
        row.put("a_price", BigDecimal.valueOf(random.nextInt(-99_999, 99_999), 2));
        row.put("a_decimal", new BigDecimal(new BigInteger(120, random), 9));
        row.put("a_date", day(random));
        row.put("a_timestamp", time(random));
        row.put("a_binary", Base64.getEncoder().encodeToString(bytes));
        return row;
    }

    /** The days reach back before the Gregorian calendar, where Java's old date classes count differently. */
    private static String day(Random random) {
        return LocalDate.ofEpochDay(random.nextInt(-200_000, 100_000)).toString();
    }

    private static String time(Random random) {
        return Instant.ofEpochSecond(
                        random.nextLong(-17_000_000_000L, 8_000_000_000L), random.nextInt(1_000_000) * 1000L)
                .toString();
    }
}
