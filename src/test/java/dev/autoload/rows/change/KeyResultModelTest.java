package dev.autoload.rows.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartReader;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.change.EventTimeline.Kind;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.rows.sort.Sorter;
import dev.autoload.support.Seeds;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * However the events of a key are shuffled and repeated among batches, the table ends with the source's row. Each seed
 * is one key, so that a few batches try thousands of histories.
 */
class KeyResultModelTest {
    private static final int SEEDS = 5_000;
    private static final int BATCHES = 5;
    private static final DataType.Struct TABLE = new DataType.Struct(List.of(
            new Field("id", Scalar.LONG),
            new Field("qty", Scalar.LONG),
            new Field("body", Scalar.STRING),
            EventColumns.POSITION,
            ChangeColumns.CARRIED));
    private static final EventTimeline TIMELINE =
            new EventTimeline(TABLE, List.of("id"), List.of(), Map.of(), ZoneOffset.UTC);

    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path folder;

    /** The table's rows and the remembered deletes, with their values by column. */
    private final Map<Object, Map<String, Object>> stored = new HashMap<>();

    private final List<Map<String, Object>> deletes = new ArrayList<>();

    /** One key's events, and the {@code qty} and {@code body} that the source has after them, if it has the row. */
    private record History(List<Map<String, Object>> events, List<Object> outcome) {}

    @Test
    void eventsInAnyOrderGiveTheSourcesRow() throws IOException {
        List<List<Map<String, Object>>> batches = Stream.<List<Map<String, Object>>>generate(ArrayList::new)
                .limit(BATCHES)
                .toList();
        Map<Integer, History> histories = new HashMap<>();
        for (int seed : seeds.first(SEEDS)) {
            Random random = new Random(seed * 7919L);
            History history = randomHistory(seed, random);
            histories.put(seed, history);
            for (Map<String, Object> event : history.events()) {
                // One event in four is sent twice.
                random.ints(random.nextInt(4) == 0 ? 2 : 1, 0, BATCHES)
                        .forEach(batch -> batches.get(batch).add(event));
            }
        }

        for (List<Map<String, Object>> batch : batches) {
            apply(batch);
        }

        for (int seed : seeds.first(SEEDS)) {
            Map<String, Object> row = stored.get((long) seed);
            assertThat(row == null ? List.of() : Arrays.asList(row.get("qty"), row.get("body")))
                    .as("%s", histories.get(seed).events())
                    .isEqualTo(histories.get(seed).outcome());
        }
    }

    private static History randomHistory(long key, Random random) {
        List<Map<String, Object>> events = new ArrayList<>();
        List<Object> row = List.of();
        for (long step = 1, steps = 1L + random.nextInt(9); step <= steps; step++) {
            Map<String, Object> event = new TreeMap<>(Map.of("id", key, "_position", "a" + step + " -"));
            if (!row.isEmpty() && random.nextInt(4) == 0) {
                event.put(EventColumns.DELETES.name(), true);
                row = List.of();
            } else {
                boolean leavesOutBody = !row.isEmpty() && random.nextBoolean();
                event.put(EventColumns.MOVED.name(), row.isEmpty());
                row = List.of(step, leavesOutBody ? row.get(1) : "body" + step);
                event.put("qty", row.get(0));
                event.putAll(
                        leavesOutBody
                                ? Map.of(EventColumns.UNCHANGED.name(), List.of("body"))
                                : Map.of("body", row.get(1)));
            }
            events.add(event);
        }
        return new History(events, row);
    }

    /** Sorts the events with what is stored, runs the task, and merges its result. */
    private void apply(List<Map<String, Object>> events) throws IOException {
        List<PackedRow> rows = new ArrayList<>();
        for (Map<String, Object> event : events) {
            Kind kind = event.containsKey(EventColumns.DELETES.name()) ? Kind.DELETE : Kind.ROW;
            rows.add(timelineRow(event, kind, 0, rows.size()));
        }
        stored.values().forEach(row -> rows.add(timelineRow(row, Kind.STORED, -1, Kind.STORED.ordinal())));
        deletes.forEach(
                row -> rows.add(timelineRow(row, Kind.REMEMBERED_DELETE, -1, Kind.REMEMBERED_DELETE.ordinal())));
        RowJobs jobs = new RowJobs(new ThreadRunner());
        Sorter sorter = new Sorter(
                RowOrder.ascending(TABLE, List.of("id")),
                EventTimeline.order(TIMELINE.schema),
                Location.of(folder),
                jobs.sizes());
        for (PackedRow row : rows) {
            sorter.add(row);
        }
        Sorted sorted = Sorted.ofRuns(jobs, TIMELINE.schema.fields().size(), sorter.finish(), Location.of(folder));

        Truncates none = new Truncates(Map.of(), Map.of(), null);
        KeyResultTask task = new KeyResultTask(
                TIMELINE, none, null, false, BorrowedValues.NOTHING, false, false, Location.of(folder), jobs.sizes());
        KeyResultTask.Result result = task.over(sorted.open());

        assertThat(result.needsEarlierFiles()).isFalse();
        deletes.addAll(read(result.deletes(), TIMELINE.deletesSchema()));
        for (Map<String, Object> row : read(result.rows(), task.rowsSchema())) {
            stored.compute(row.get("id"), (id, old) -> row.containsKey(EventColumns.DELETES.name()) ? null : row);
        }
    }

    private static PackedRow timelineRow(Map<String, Object> values, Kind kind, int file, long line) {
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(Map.of(Lineage.ORDER_FILE, file, Lineage.ORDER_LINE, line, Lineage.ORDER_INDEX, 0L));
        all.put(EventTimeline.KIND.name(), kind.ordinal());
        // A stored position may be followed by notes.
        String position = (String) values.get("_position");
        int end = position.indexOf(" -") + 2;
        all.putAll(Map.of("_position", position.substring(0, end), "_autoload_notes", position.substring(end)));
        RowBuilder row = new RowBuilder();
        TIMELINE.schema.fields().forEach(field -> RowValues.add(row, field.type(), all.get(field.name())));
        return row.build();
    }

    /** Returns the values that are not null. */
    private static List<Map<String, Object>> read(List<Part> parts, DataType.Struct schema) throws IOException {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Part part : parts) {
            try (PartReader reader = new PartReader(schema, part)) {
                while (reader.next()) {
                    Map<String, Object> row = new HashMap<>();
                    for (int i = 0; i < schema.fields().size(); i++) {
                        row.put(schema.fields().get(i).name(), reader.value(i));
                    }
                    row.values().removeIf(Objects::isNull);
                    rows.add(row);
                }
            }
        }
        return rows;
    }
}
