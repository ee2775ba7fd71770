package dev.autoload.parquet;

import static dev.autoload.type.DataType.Scalar.DOUBLE;
import static dev.autoload.type.DataType.Scalar.LONG;
import static dev.autoload.type.DataType.Scalar.STRING;
import static dev.autoload.type.DataType.Scalar.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.io.Location;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaStatsTest {
    @TempDir
    Path folder;

    private String stats(List<Field> fields, List<String> partitionColumns, List<?>... rows) throws IOException {
        try (PartWriter writer = new PartWriter(new DataType.Struct(fields), partitionColumns, Location.of(folder))) {
            for (List<?> row : rows) {
                writer.writeRow(row);
            }
            return DeltaStats.json(
                    writer.finish().get(0),
                    DeltaStats.indexedColumns(
                            new DataType.Struct(fields), partitionColumns, DeltaStats.INDEXED_COLUMNS));
        }
    }

    private List<String> bounds(DataType type, Object low, Object high) throws IOException {
        JsonNode stats = new ObjectMapper()
                .readTree(stats(List.of(new Field("c", type)), List.of(), List.of(low), List.of(high)));
        return Arrays.asList(
                stats.at("/minValues/c").asText(null), stats.at("/maxValues/c").asText(null));
    }

    @Test
    void nestsStructsCountsListsAsOneAndSkipsPartitionColumns() throws IOException {
        DataType inner = new DataType.Struct(List.of(new Field("price", new DataType.Decimal(12, 9))));
        DataType outer =
                new DataType.Struct(List.of(new Field("in", inner), new Field("tags", new DataType.ListOf(STRING))));
        List<Field> fields = List.of(new Field("day", LONG), new Field("out", outer), new Field("id", LONG));

        String stats = stats(
                fields,
                List.of("day"),
                List.of(1, List.of(List.of(new BigDecimal("1e-9")), List.of()), 5),
                Arrays.asList(1, null, 7));

        assertThat(stats).isEqualTo("""
                {"numRecords":2,\
                "minValues":{"out":{"in":{"price":0.000000001}},"id":5},\
                "maxValues":{"out":{"in":{"price":0.000000001}},"id":7},\
                "nullCount":{"out":{"in":{"price":1},"tags":1},"id":0}}""");
    }

    @Test
    void roundsTimestampsOutwards() throws IOException {
        assertThat(bounds(
                        TIMESTAMP,
                        Instant.parse("1969-12-31T23:59:59.999999Z"),
                        Instant.parse("2024-01-01T00:00:00.000001Z")))
                .containsExactly("1969-12-31T23:59:59.999Z", "2024-01-01T00:00:00.001Z");
        assertThat(bounds(TIMESTAMP, Instant.EPOCH, Instant.parse("9999-12-31T23:59:59.999999Z")))
                .containsExactly("1970-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999999Z");
    }

    @Test
    void leavesOutBoundsThatJsonCannotHold() throws IOException {
        assertThat(bounds(DOUBLE, 1.5, Double.NaN)).containsOnlyNulls();
        assertThat(bounds(DOUBLE, 1.5, Double.POSITIVE_INFINITY)).containsExactly("1.5", null);
    }

    @Test
    void aSideOnWhichOneColumnHasNoBoundIsLeftOutWhole() throws IOException {
        List<Field> fields = List.of(new Field("id", LONG), new Field("v", DOUBLE));

        assertThat(stats(fields, List.of(), List.of(1, Double.NaN))).doesNotContain("minValues", "maxValues");
        assertThat(stats(fields, List.of(), List.of(1, 1.5), List.of(2, Double.POSITIVE_INFINITY)))
                .contains("minValues")
                .doesNotContain("maxValues");
        assertThat(stats(fields, List.of(), Arrays.asList(1, null))).contains("minValues", "maxValues");
    }

    @Test
    void indexesTheTablesFirstColumnsThatHaveBounds() {
        DataType.Struct table = new DataType.Struct(List.of(
                new Field("tags", new DataType.ListOf(STRING)),
                new Field("day", LONG),
                new Field("id", LONG),
                new Field("qty", LONG),
                new Field("_file", STRING)));

        assertThat(DeltaStats.indexedColumns(table, List.of("day"), 1)).containsExactly("tags", "id", "_file");
    }

    @Test
    void shortensLongStringsWithoutHidingThem() throws IOException {
        String highest = Character.toString(Character.MAX_CODE_POINT);
        assertThat(bounds(STRING, "a".repeat(40), "b".repeat(999)))
                .containsExactly("a".repeat(32), "b".repeat(31) + "c");
        assertThat(bounds(STRING, "", "\uD7FF" + highest.repeat(40))).containsExactly("", "\uE000");
        assertThat(bounds(STRING, "", highest.repeat(99))).containsExactly("", null);
    }

    @Test
    void coversThirtyTwoColumnsAndWholeLineage() throws IOException {
        List<Field> fields = new ArrayList<>();
        List<Object> row = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            fields.add(new Field("c" + i, LONG));
            row.add(i);
        }
        String name = "deep/".repeat(200) + "orders.csv";
        fields.addAll(List.of(new Field("_file", STRING), new Field("_batch_id", LONG)));
        row.addAll(List.of(name, 3));

        JsonNode stats = new ObjectMapper().readTree(stats(fields, List.of(), row));

        for (String side : List.of("minValues", "maxValues")) {
            assertThat(stats.get(side)).hasSize(34);
            assertThat(stats.get(side).get("_file").asText()).isEqualTo(name);
            assertThat(stats.get(side).get("_batch_id").asInt()).isEqualTo(3);
        }
    }
}
