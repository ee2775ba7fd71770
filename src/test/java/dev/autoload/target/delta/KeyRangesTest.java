package dev.autoload.target.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.parquet.DeltaStats;
import dev.autoload.parquet.Part;
import dev.autoload.rows.SmallJobs;
import dev.autoload.support.Seeds;
import dev.autoload.target.KeyRanges;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class KeyRangesTest {
    private static final DataType.Struct KEY = new DataType.Struct(List.of(
            new Field("id", Scalar.LONG),
            new Field("code", Scalar.STRING),
            new Field("day", Scalar.DATE),
            new Field("time", Scalar.TIMESTAMP)));

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path root;

    @Test
    void aFileIsSkippedOnlyWhenItSharesNoKeyWithTheBatch() throws IOException {
        int skipped = 0;
        for (int seed : seeds.first(300)) {
            Random random = new Random(seed * 7919L);
            int column = random.nextInt(KEY.fields().size());
            List<List<Object>> stored = randomKeys(random);
            List<List<Object>> incoming = randomKeys(random);
            Part part = SmallJobs.write(KEY, stored, Location.of(root)).files().get(0);
            DataFile file = new DataFile("a", Map.of(), 0, DeltaStats.json(part, KEY.names()));

            if (!file.mayHoldKeys(
                    KeyRanges.of(
                            SmallJobs.write(KEY, incoming, Location.of(root)),
                            List.of(KEY.names().get(column))),
                    KEY)) {
                assertThat(stored.stream().map(row -> row.get(column)))
                        .doesNotContainAnyElementsOf(
                                incoming.stream().map(row -> row.get(column)).toList());
                skipped++;
            }
        }
        assertThat(skipped > 50 || !seeds.areUsual())
                .as("many files are skipped")
                .isTrue();
    }

    @Test
    void aPartitionIsSkippedByItsValue() throws IOException {
        KeyRanges keys = KeyRanges.of(
                SmallJobs.write(KEY, List.of(Arrays.asList(10, "", LocalDate.of(2024, 5, 1), null)), Location.of(root)),
                KEY.names());

        assertThat(new DataFile("a", Map.of("id", "10", "day", "2024-05-01"), 0, null).mayHoldKeys(keys, KEY))
                .isTrue();
        assertThat(new DataFile("a", Collections.singletonMap("code", null), 0, null).mayHoldKeys(keys, KEY))
                .isTrue();
        assertThat(new DataFile("a", Map.of("id", "9"), 0, null).mayHoldKeys(keys, KEY))
                .isFalse();
        assertThat(new DataFile("a", Map.of("day", "2024-05-02"), 0, null).mayHoldKeys(keys, KEY))
                .isFalse();
    }

    /** The texts are longer than their bounds in the log. */
    private static List<List<Object>> randomKeys(Random random) {
        int first = random.nextInt(-4, 4);
        return random.ints(random.nextInt(1, 4), first, first + 3)
                .mapToObj(n -> random.nextInt(12) == 0
                        ? Arrays.asList(new Object[4])
                        : List.<Object>of(
                                n,
                                "é" + (n + 4) / 2 + "x".repeat(40) + n,
                                LocalDate.ofEpochDay(n),
                                Instant.ofEpochSecond(0, n * 1_000L)))
                .toList();
    }
}
