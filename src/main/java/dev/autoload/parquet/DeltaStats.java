package dev.autoload.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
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
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code stats} of a Delta add action. Readers skip files on them, so a bound in any doubt is left out. delta-rs takes
 * one missing bound for null and then skips the file, so the other columns' bounds on that side go with it.
 */
public final class DeltaStats {
    /** A table has statistics for this many of its first columns, unless it asks for more. */
    public static final int INDEXED_COLUMNS = 32;

    private static final int STRING_CODE_POINTS = 32;
    private static final List<List<String>> ALWAYS_INDEXED = List.of(ColumnStats.FILE_COLUMN, List.of("_batch_id"));
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();
    private static final DateTimeFormatter MILLISECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

    private static final Instant LAST_MILLISECOND = Instant.parse("9999-12-31T23:59:59.999Z");

    private DeltaStats() {}

    /** Returns a table's first columns. Readers differ in what they count, so only columns that have bounds count here. */
    public static List<String> indexedColumns(DataType.Struct table, List<String> partitionColumns, int count) {
        List<String> names = new ArrayList<>();
        int counted = 0;
        for (Field field : table.fields()) {
            if ((counted < count || ALWAYS_INDEXED.contains(List.of(field.name())))
                    && partitionColumns.stream().noneMatch(field.name()::equalsIgnoreCase)) {
                names.add(field.name());
                counted += hasBounds(field.type()) ? 1 : 0;
            }
        }
        return names;
    }

    public static boolean hasBounds(DataType type) {
        return type instanceof DataType.Decimal
                || (type instanceof Scalar && type != Scalar.BOOLEAN && type != Scalar.BINARY);
    }

    public static String json(Part part, List<String> indexedColumns) {
        List<ColumnStats> columns = indexed(part, indexedColumns);
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            out.writeStartObject();
            out.writeNumberField("numRecords", part.rowCount());
            List<ColumnStats> bounded = columns.stream()
                    .filter(column -> hasBounds(column.type()) && column.nullCount() < part.rowCount())
                    .toList();
            if (bounded.stream().allMatch(column -> lower(column) != null)) {
                writeTree(out, "minValues", columns, DeltaStats::lower);
            }
            if (bounded.stream().allMatch(column -> upper(column) != null)) {
                writeTree(out, "maxValues", columns, DeltaStats::upper);
            }
            writeTree(out, "nullCount", columns, ColumnStats::nullCount);
            out.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static List<ColumnStats> indexed(Part part, List<String> indexedColumns) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.addAll(indexedColumns);
        List<ColumnStats> columns = new ArrayList<>();
        for (ColumnStats column : part.stats()) {
            if (names.contains(column.path().get(0))
                    && (column.path().size() == 1 || columns.size() < INDEXED_COLUMNS)) {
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
        // The usual mark for "no end" cannot be rounded up within the year 9999.
        if (column.max() instanceof Instant last
                && last.truncatedTo(ChronoUnit.MILLIS).equals(LAST_MILLISECOND)) {
            return "9999-12-31T23:59:59.999999Z";
        }
        return spell(column.max() instanceof Instant instant ? instant.plus(999, ChronoUnit.MICROS) : column.max());
    }

    private static int codePointsOf(ColumnStats column) {
        return ALWAYS_INDEXED.contains(column.path()) ? Integer.MAX_VALUE : STRING_CODE_POINTS;
    }

    /** Rounds instants down. Returns null for what Delta keeps no bounds of, or its readers do not all parse. */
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
