package dev.autoload.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code stats} of a Delta add action. Readers skip files on them, so a bound in any doubt is left out. */
public final class DeltaStats {
    private static final int INDEXED_COLUMNS = 32;
    private static final int STRING_CODE_POINTS = 32;
    private static final List<List<String>> ALWAYS_INDEXED = List.of(ColumnStats.FILE_COLUMN, List.of("_batch_id"));
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();
    private static final DateTimeFormatter MILLISECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

    private DeltaStats() {}

    public static String json(Part part, List<String> partitionColumns) {
        List<ColumnStats> columns = indexed(part, partitionColumns);
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            out.writeStartObject();
            out.writeNumberField("numRecords", part.rowCount());
            writeTree(out, "minValues", columns, DeltaStats::lower);
            writeTree(out, "maxValues", columns, DeltaStats::upper);
            writeTree(out, "nullCount", columns, ColumnStats::nullCount);
            out.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static List<ColumnStats> indexed(Part part, List<String> partitionColumns) {
        List<ColumnStats> columns = new ArrayList<>();
        for (ColumnStats column : part.stats()) {
            if ((columns.size() < INDEXED_COLUMNS || ALWAYS_INDEXED.contains(column.path()))
                    && partitionColumns.stream().noneMatch(column.path().get(0)::equalsIgnoreCase)) {
                columns.add(column);
            }
        }
        return columns;
    }

    /** Nests the values as the columns are nested. The fields of a struct are neighbours in the list. */
    private static void writeTree(
            JsonGenerator out, String name, List<ColumnStats> columns, Function<ColumnStats, @Nullable Object> valueOf)
            throws IOException {
        out.writeObjectFieldStart(name);
        List<String> open = new ArrayList<>();
        for (ColumnStats column : columns) {
            Object value = valueOf.apply(column);
            if (value == null) {
                continue;
            }
            List<String> structs = column.path().subList(0, column.path().size() - 1);
            while (open.size() > structs.size() || !open.equals(structs.subList(0, open.size()))) {
                out.writeEndObject();
                open.remove(open.size() - 1);
            }
            for (String struct : structs.subList(open.size(), structs.size())) {
                out.writeObjectFieldStart(struct);
                open.add(struct);
            }
            out.writeObjectField(column.path().get(structs.size()), value);
        }
        for (int i = 0; i <= open.size(); i++) {
            out.writeEndObject();
        }
    }

    private static @Nullable Object lower(ColumnStats column) {
        if (column.min() instanceof String text) {
            return StringBounds.below(text, codePointsOf(column));
        }
        return spell(column.min());
    }

    private static @Nullable Object upper(ColumnStats column) {
        if (column.max() instanceof String text) {
            return StringBounds.above(text, codePointsOf(column));
        }
        return spell(column.max() instanceof Instant instant ? instant.plus(999, ChronoUnit.MICROS) : column.max());
    }

    private static int codePointsOf(ColumnStats column) {
        return ALWAYS_INDEXED.contains(column.path()) ? Integer.MAX_VALUE : STRING_CODE_POINTS;
    }

    /** Null for what Delta keeps no bounds of, and for what its readers do not all parse. Instants are rounded down. */
    private static @Nullable Object spell(@Nullable Object bound) {
        if (bound instanceof Instant instant) {
            var utc = instant.atOffset(ZoneOffset.UTC);
            return hasPlainYear(utc.toLocalDate()) ? MILLISECONDS.format(utc) : null;
        }
        if (bound instanceof LocalDate date) {
            return hasPlainYear(date) ? date.toString() : null;
        }
        if (bound instanceof Integer || bound instanceof Long || bound instanceof BigDecimal) {
            return bound;
        }
        // A float is widened, so that it is the same number whether it is parsed as a float or as a double.
        return bound instanceof Number number && Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
    }

    private static boolean hasPlainYear(LocalDate date) {
        return date.getYear() >= 1 && date.getYear() <= 9999;
    }
}
