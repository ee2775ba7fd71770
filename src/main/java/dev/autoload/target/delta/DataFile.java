package dev.autoload.target.delta;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.autoload.parquet.ColumnStats;
import dev.autoload.target.Filter;
import dev.autoload.target.KeyRanges;
import dev.autoload.target.Removal;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a Delta table.
 *
 * @param path as the log has it: a URI, relative to the table
 * @param stats Delta's JSON; files from other writers may have none
 */
record DataFile(
        String path,
        Map<String, @Nullable String> partitionValues,
        long sizeBytes,
        @Nullable String stats) {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    /** How many of a file's rows a removal takes, as far as its statistics tell. */
    enum Share {
        NONE,
        SOME,
        ALL
    }

    OptionalLong rowCount() {
        JsonNode count = statistics().path("numRecords");
        return count.isNumber() ? OptionalLong.of(count.asLong()) : OptionalLong.empty();
    }

    OptionalLong nullCount(String column) {
        JsonNode count = statistics().path("nullCount").path(column);
        return count.isNumber() ? OptionalLong.of(count.asLong()) : OptionalLong.empty();
    }

    /**
     * Returns the file with statistics that say that these columns, which it lacks, hold only nulls. Without that, delta-rs
     * skips it in a search for their nulls. The counts go into the text, since parsing it would round the bounds.
     */
    DataFile lacking(List<String> columns) throws IOException {
        OptionalLong rows = columns.isEmpty() ? OptionalLong.empty() : rowCount();
        if (stats == null || rows.isEmpty()) {
            return this;
        }
        try (JsonParser json = JSON.createParser(stats.toCharArray())) {
            json.nextToken();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                if (json.nextToken() == JsonToken.START_OBJECT && name.equals("nullCount")) {
                    int inside = (int) json.currentLocation().getCharOffset();
                    String counts = columns.stream()
                            .filter(column -> nullCount(column).isEmpty())
                            .map(column -> new TextNode(column) + ":" + rows.getAsLong())
                            .collect(Collectors.joining(","));
                    String comma = counts.isEmpty() || json.nextToken() == JsonToken.END_OBJECT ? "" : ",";
                    String more = stats.substring(0, inside) + counts + comma + stats.substring(inside);
                    return new DataFile(path, partitionValues, sizeBytes, more);
                }
                json.skipChildren();
            }
        }
        return this;
    }

    /** Returns false only when the statistics prove that no row meets the condition. */
    boolean mayHold(Filter.Condition condition) {
        if (condition instanceof Filter.IsNull isNull) {
            return nullCount(isNull.column()).orElse(1) > 0;
        }
        if (condition instanceof Filter.Before before) {
            JsonNode min = statistics().path("minValues").path(before.column());
            return !min.isTextual()
                    || OffsetDateTime.parse(min.asText()).toInstant().isBefore(before.moment());
        }
        return !(condition instanceof Filter.RemovedBy removed) || takenBy(removed.removal()) != Share.NONE;
    }

    /** Returns false only when the statistics prove that no row has expired. */
    boolean mayHoldExpired(Removal.@Nullable Expiry expiry) {
        if (expiry == null) {
            return false;
        }
        JsonNode statistics = statistics();
        JsonNode min = statistics.path("minValues").path(expiry.column());
        JsonNode nulls = statistics.path("nullCount").path(expiry.column());
        boolean onlyNulls = nulls.isNumber()
                && nulls.asLong() == statistics.path("numRecords").asLong(-1);
        return !onlyNulls && (!min.isIntegralNumber() || min.asLong() < expiry.below());
    }

    /** Returns false only when, for each part of the batch, the bounds of some key column are apart from the file's. */
    boolean mayHoldKeys(KeyRanges keys, DataType.Struct table) {
        JsonNode statistics = statistics();
        return keys.parts().stream()
                .anyMatch(part -> part.stream()
                        .allMatch(column -> table.field(column.path().get(0))
                                .filter(stored -> stored.type().equals(column.type()))
                                .map(stored -> mayShareValue(statistics, stored.name(), column))
                                .orElse(true)));
    }

    private boolean mayShareValue(JsonNode statistics, String name, ColumnStats batch) {
        JsonNode min = statistics.path("minValues").path(name);
        JsonNode max = statistics.path("maxValues").path(name);
        boolean mayHaveNull = statistics.path("nullCount").path(name).asLong(1) > 0;
        String partition = partitionValues.get(name);
        if (partition != null && !partition.isEmpty()) {
            min = new TextNode(partition);
            max = min;
            mayHaveNull = false;
        }
        // Nulls match each other, and in a partition an empty text is null too.
        if (mayHaveNull && (batch.nullCount() > 0 || "".equals(batch.min()))) {
            return true;
        }
        Object least = batch.min();
        Object greatest = batch.max();
        if (least == null || greatest == null) {
            return true;
        }
        if (least instanceof String from && greatest instanceof String to) {
            return inOrder(min, to, 1) && inOrder(max, from, -1);
        }
        if (batch.type().isWhole() && least instanceof Number from && greatest instanceof Number to) {
            return min.asLong(Long.MIN_VALUE) <= to.longValue() && max.asLong(Long.MAX_VALUE) >= from.longValue();
        }
        // Dates of four-digit years compare as their text does. Other types' bounds may be rounded, and are not used.
        boolean areDates = Stream.of(least.toString(), greatest.toString(), min.asText(), max.asText())
                .allMatch(DATE.asMatchPredicate());
        return !areDates || (inOrder(min, greatest.toString(), 1) && inOrder(max, least.toString(), -1));
    }

    Share takenBy(Removal removal) {
        if (removal.all() || removal.matches().isEmpty()) {
            return removal.all() ? Share.ALL : Share.NONE;
        }
        JsonNode statistics = statistics();
        Share share = Share.NONE;
        for (Removal.Match match : removal.matches()) {
            JsonNode min = statistics.path("minValues").path(match.column());
            JsonNode max = statistics.path("maxValues").path(match.column());
            boolean hasNoNulls =
                    statistics.path("nullCount").path(match.column()).asLong(1) == 0;
            if (min.isTextual()
                    && min.equals(max)
                    && hasNoNulls
                    && match.within().isEmpty()
                    && match.values().contains(min.asText())) {
                return Share.ALL;
            }
            if (match.values().stream().anyMatch(value -> inOrder(min, value, 1) && inOrder(max, value, -1))) {
                share = Share.SOME;
            }
        }
        return share;
    }

    /** Tells whether the value is on the given side of the bound, or there is no bound. */
    private static boolean inOrder(JsonNode bound, String value, int side) {
        return !bound.isTextual()
                || side * Arrays.compareUnsigned(utf8(value), utf8(bound.asText())) >= 0
                || value.startsWith(bound.asText());
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private JsonNode statistics() {
        String json = stats;
        return json == null ? MissingNode.getInstance() : Uncheck.get(() -> JSON.readTree(json));
    }
}
