package dev.autoload.acceptance.targets;

import dev.autoload.spec.WriteStrategy.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** What each write strategy means, on a list in memory and one file at a time. */
final class StrategyModel {
    /** The key, region and day may be null. The value is unique, and so tells which row won. */
    record Row(Integer id, String region, Integer day, int value) {
        String csv() {
            return "%s,%s,%s,%s\n"
                    .formatted(
                            Objects.toString(id, ""),
                            Objects.toString(region, ""),
                            day == null ? "" : "2024-03-0" + day,
                            value);
        }

        int rank() {
            return day == null ? -1 : day;
        }
    }

    record File(String name, Type strategy, List<Row> rows) {
        String csv() {
            return "id,region,day,value\n"
                    + String.join("", rows.stream().map(Row::csv).toList());
        }
    }

    private final List<Row> current = new ArrayList<>();
    private final List<Row> closed = new ArrayList<>();
    private int rejected;

    /** Few keys, regions and days, so that they collide within files and between them. */
    static List<File> randomFiles(Random random, List<Type> strategies, int count) {
        List<File> files = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            int first = number * 100;
            List<Row> rows = IntStream.range(first, first + 3 + random.nextInt(6))
                    .mapToObj(value -> new Row(
                            value > first && random.nextInt(10) == 0 ? null : Integer.valueOf(random.nextInt(6)),
                            random.nextInt(6) == 0
                                    ? null
                                    : List.of("north", "south", "east west", "a/b=c")
                                            .get(random.nextInt(4)),
                            random.nextInt(8) == 0 ? null : Integer.valueOf(1 + random.nextInt(5)),
                            value))
                    .toList();
            Type strategy = strategies.get(random.nextInt(strategies.size()));
            files.add(new File("stock_" + (20240100 + number) + "_" + strategy + ".csv", strategy, rows));
        }
        return files;
    }

    /** The body of the spec of {@code stock}; with several strategies an adaptive one, by the file's name. */
    static String spec(List<Type> strategies) {
        String choice = strategies.size() == 1
                ? "type: " + strategies.get(0)
                : "types: {"
                        + String.join(
                                ", ",
                                strategies.stream()
                                        .map(type -> type + ": 'group(1) == \"" + type + "\"'")
                                        .toList())
                        + "}";
        return """
                pattern: 'stock_\\d+_(.*)\\.csv'
                metadata:
                  separator: ","
                  lineage: true
                  sink: {partition: [%s]}
                  writeStrategy: {%s, key: [id], timestamp: day}
                attributes:
                  - {name: id, type: long}
                  - {name: region, type: string}
                  - {name: day, type: date}
                  - {name: value, type: long}
                """.formatted(strategies.contains(Type.OVERWRITE_BY_PARTITION) ? "region" : "", choice);
    }

    void load(File file) {
        List<Row> rows = file.rows().stream()
                .filter(row -> row.id() != null || !file.strategy().needsKey())
                .toList();
        rejected += file.rows().size() - rows.size();
        switch (file.strategy()) {
            case APPEND, BY_SUFFIX -> current.addAll(rows);
            case CHANGES -> throw new IllegalArgumentException("No spec states it");
            case OVERWRITE -> {
                current.clear();
                current.addAll(rows);
            }
            case DELETE_THEN_INSERT -> {
                rows.forEach(this::removeKey);
                current.addAll(rows);
            }
            case OVERWRITE_BY_PARTITION -> {
                rows.forEach(row -> current.removeIf(old -> Objects.equals(old.region(), row.region())));
                current.addAll(rows);
            }
            case SYNC -> {
                current.clear();
                rows.forEach(row -> {
                    removeKey(row);
                    current.add(row);
                });
            }
            case UPSERT_BY_KEY ->
                rows.forEach(row -> {
                    removeKey(row);
                    current.add(row);
                });
            case UPSERT_BY_KEY_AND_TIMESTAMP, SCD2 ->
                latestOfEachKey(rows).forEach(row -> replaceIfLater(row, file.strategy()));
        }
    }

    private static List<Row> latestOfEachKey(List<Row> rows) {
        Map<Integer, Row> latest = new LinkedHashMap<>();
        rows.forEach(row -> latest.merge(row.id(), row, (one, later) -> later.rank() >= one.rank() ? later : one));
        return List.copyOf(latest.values());
    }

    private void replaceIfLater(Row row, Type strategy) {
        List<Row> stored =
                current.stream().filter(old -> row.id().equals(old.id())).toList();
        if (stored.stream().allMatch(old -> row.rank() > old.rank())) {
            closed.addAll(strategy == Type.SCD2 ? stored : List.of());
            removeKey(row);
            current.add(row);
        }
    }

    private void removeKey(Row row) {
        current.removeIf(old -> row.id().equals(old.id()));
    }

    /** As {@code id|region|day|value}, sorted. */
    List<String> currentRows() {
        return texts(current);
    }

    /** The SCD2 versions that have ended. */
    List<String> closedRows() {
        return texts(closed);
    }

    int rejected() {
        return rejected;
    }

    private static List<String> texts(List<Row> rows) {
        return rows.stream()
                .map(row -> row.id() + "|" + row.region() + "|" + (row.day() == null ? null : "2024-03-0" + row.day())
                        + "|" + row.value())
                .sorted()
                .toList();
    }
}
