package dev.autoload.rows.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.SmallJobs;
import dev.autoload.support.Seeds;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SortedTest {
    private static final DataType.Struct SCHEMA = new DataType.Struct(List.of(
            new Field("text", Scalar.STRING),
            new Field("whole", Scalar.LONG),
            new Field("fraction", Scalar.DOUBLE),
            new Field("wide", new DataType.Decimal(30, 2)),
            new Field("place", Scalar.INT)));
    private static final double[] FRACTIONS = {
        Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, Double.MIN_VALUE, 2, Double.NaN
    };
    private static final Comparator<List<Object>> BY_GROUP =
            by(0, String.class, Comparator.naturalOrder()).thenComparing(by(1, Long.class, Comparator.naturalOrder()));
    private static final Comparator<List<Object>> WITHIN = by(
                    2, Double.class, Comparator.comparing(value -> value + 0.0))
            .thenComparing(by(3, BigDecimal.class, Comparator.naturalOrder()))
            .reversed();

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path root;

    private static <T> Comparator<List<Object>> by(int column, Class<T> type, Comparator<T> order) {
        return Comparator.comparing(row -> type.cast(row.get(column)), Comparator.nullsFirst(order));
    }

    @Test
    void spilledRowsComeBackInOrderAndEachGroupInOneTask() throws IOException {
        for (int seed : seeds.first(25)) {
            Random random = new Random(seed * 7919L);
            int variety = 1 << random.nextInt(0, 10);
            List<List<Object>> rows = IntStream.range(0, random.nextInt(3_000))
                    .mapToObj(place -> randomRow(new Random(random.nextInt(variety) * 7919L), random, place))
                    .toList();
            Location folder = Location.of(root.resolve("seed" + seed));

            Sorted sorted = Sorted.of(
                    SmallJobs.JOBS,
                    Rows.of(SmallJobs.write(SCHEMA, rows, folder)),
                    RowOrder.ascending(SCHEMA, List.of("text", "whole")),
                    RowOrder.descending(SCHEMA, List.of("fraction", "wide")),
                    folder);
            List<List<List<Object>>> groups = sorted.reduce(SmallJobs.JOBS, SortedTest::groupsOf).stream()
                    .flatMap(List::stream)
                    .toList();

            Map<List<Object>, List<List<Object>>> expected = new TreeMap<>(BY_GROUP);
            rows.stream()
                    .sorted(WITHIN)
                    .forEach(row -> expected.computeIfAbsent(row, first -> new ArrayList<>())
                            .add(row));
            assertThat(groups).isEqualTo(List.copyOf(expected.values()));
            assertThat(sorted.runs())
                    .hasSizeLessThanOrEqualTo(SmallJobs.JOBS.sizes().mostRuns());
        }
    }

    @Test
    void longKeysStayOutOfTheHeap() throws IOException {
        List<List<Object>> rows = IntStream.range(0, 40)
                .mapToObj(place -> Arrays.<Object>asList("x".repeat(9_000) + place % 20, null, null, null, place))
                .toList();
        Rows stored = Rows.of(SmallJobs.write(SCHEMA, rows, Location.of(root)));

        Sorted sorted = Sorted.of(
                SmallJobs.JOBS, stored, RowOrder.ascending(SCHEMA, List.of("text")), RowOrder.NONE, Location.of(root));

        assertThat(sorted.runs())
                .hasSize(2)
                .flatMap(Run::blocks)
                .allMatch(block -> block.firstGroup().length + block.lastGroup().length < 1_000);
        assertThat(sorted.reduce(SmallJobs.JOBS, SortedTest::groupsOf).stream().flatMap(List::stream))
                .hasSize(20)
                .allMatch(group -> group.size() == 2);
    }

    // A task's result must be serializable, which the interface does not promise.
    @SuppressWarnings("NonApiType")
    private static ArrayList<List<List<Object>>> groupsOf(Groups groups) throws IOException {
        ArrayList<List<List<Object>>> all = new ArrayList<>();
        while (groups.nextGroup()) {
            all.add(new ArrayList<>());
            for (PackedRow row = groups.next(); row != null; row = groups.next()) {
                all.get(all.size() - 1).add(SmallJobs.valuesOf(row, SCHEMA));
            }
        }
        return all;
    }

    private static List<Object> randomRow(Random ofGroup, Random random, int place) {
        String text = "same start".repeat(ofGroup.nextInt(4) * ofGroup.nextInt(20))
                + ofGroup.ints(ofGroup.nextInt(3), 0, 4)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
        return Arrays.asList(
                ofGroup.nextInt(9) == 0 ? null : text,
                ofGroup.nextInt(9) == 0 ? null : ofGroup.nextLong() >> ofGroup.nextInt(64),
                random.nextInt(9) == 0 ? null : FRACTIONS[random.nextInt(FRACTIONS.length)],
                random.nextInt(9) == 0
                        ? null
                        : BigDecimal.valueOf(random.nextInt(-2, 3))
                                .scaleByPowerOfTen(random.nextInt(3) * 13)
                                .setScale(2),
                place);
    }
}
