package dev.autoload.batch;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.parquet.ColumnStats;
import dev.autoload.parquet.Part;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.rows.ValueText;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.spec.Expectation;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts the violations of built-in expectations without SQL. The conversion has counted each part's nulls and bounded
 * its values, which mostly settles a check; otherwise the one column is read. It gives no answer where SQL would have to
 * cast a value or to report an error.
 *
 * @param isInUtc whether SQL reads a time without an offset as UTC
 */
record BuiltInChecks(RowJobs jobs, TableChange change, boolean isInUtc) {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    /** Tells whether a value that is not null is as expected. */
    @FunctionalInterface
    private interface ValueTest extends Serializable {
        boolean passes(Object value);
    }

    /** Checks the incoming rows. */
    OptionalLong ofBatch(Expectation.Check check) throws IOException {
        if (check instanceof Expectation.RowCount expected) {
            long rows = hasDeletes()
                    ? jobs.count(read(
                            change.incoming().files(),
                            change.definition().schema().fields().get(0)))
                    : change.incoming().rowCount();
            return OptionalLong.of(Math.max(0, Math.max(expected.min() - rows, rows - expected.max())));
        }
        if (check instanceof Expectation.NotNull notNull) {
            Field column = columnOf(notNull.column());
            return column == null ? OptionalLong.empty() : OptionalLong.of(nullsIn(column));
        }
        if (check instanceof Expectation.Range range) {
            Field column = columnOf(range.column());
            return column == null ? OptionalLong.empty() : failing(column, withinRange(range, column.type()), true);
        }
        if (check instanceof Expectation.AllowedValues allowed) {
            Field column = columnOf(allowed.column());
            return column == null
                    ? OptionalLong.empty()
                    : failing(column, oneOf(allowed.values(), column.type()), false);
        }
        return OptionalLong.empty();
    }

    /** Counts the rows of a table that repeat the values of an earlier one. */
    OptionalLong repeats(List<String> columns, StoredFiles table) throws IOException {
        if (columns.isEmpty()
                || columns.stream().anyMatch(name -> table.schema().indexOf(name) < 0)) {
            return OptionalLong.empty();
        }
        Rows rows = Rows.of(table).select(columns);
        Sorted.Reduce<Long> counting = groups -> {
            long repeats = 0;
            while (groups.nextGroup()) {
                groups.take();
                while (groups.next() != null) {
                    repeats++;
                }
            }
            return repeats;
        };
        Sorted sorted =
                Sorted.of(jobs, rows, RowOrder.ascending(rows.schema(), columns), RowOrder.NONE, change.workFolder());
        return OptionalLong.of(sorted.reduce(jobs, counting).stream()
                .mapToLong(Long::longValue)
                .sum());
    }

    private @Nullable Field columnOf(String name) {
        return change.definition().schema().field(name).orElse(null);
    }

    private long nullsIn(Field column) throws IOException {
        long nulls = 0;
        List<Part> uncounted = new ArrayList<>();
        for (Part part : change.incoming().files()) {
            Optional<ColumnStats> stats =
                    statsOf(part, column).filter(found -> found.nullCount() == 0 || !hasDeletes());
            nulls += stats.map(ColumnStats::nullCount).orElse(0L);
            if (stats.isEmpty()) {
                uncounted.add(part);
            }
        }
        return nulls + jobs.count(read(uncounted, column).where(row -> row.isNull(0)));
    }

    /** @param isRange whether all values pass that lie between two that do */
    private OptionalLong failing(Field column, @Nullable ValueTest test, boolean isRange) throws IOException {
        if (test == null) {
            return OptionalLong.empty();
        }
        List<Part> doubtful = change.incoming().files().stream()
                .filter(part -> !isRange
                        || statsOf(part, column)
                                .filter(stats -> stats.min() != null
                                        && stats.max() != null
                                        && test.passes(stats.min())
                                        && test.passes(stats.max()))
                                .isEmpty())
                .toList();
        DataType type = column.type();
        return OptionalLong.of(jobs.count(read(doubtful, column)
                .where(row -> !row.isNull(0) && !test.passes(Objects.requireNonNull(RowValues.get(row, 0, type))))));
    }

    private @Nullable ValueTest withinRange(Expectation.Range range, DataType type) {
        BigDecimal min = range.min() == null ? null : boundOf(range.min(), type);
        BigDecimal max = range.max() == null ? null : boundOf(range.max(), type);
        if ((range.min() != null && min == null) || (range.max() != null && max == null)) {
            return null;
        }
        return value -> (min == null || compare(value, min) >= 0) && (max == null || compare(value, max) <= 0);
    }

    private @Nullable BigDecimal boundOf(String text, DataType type) {
        if (type.isNumeric()) {
            return PLAIN_NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
        }
        Object time = type.isTemporal() ? parse(text, type) : null;
        return time == null ? null : numberOf(time);
    }

    /** Compares as SQL does: a binary number with the nearest double, and NaN as the greatest. */
    private static int compare(Object value, BigDecimal bound) {
        return value instanceof Double || value instanceof Float
                ? Double.compare(((Number) value).doubleValue() + 0.0, bound.doubleValue() + 0.0)
                : numberOf(value).compareTo(bound);
    }

    private static BigDecimal numberOf(Object value) {
        if (value instanceof LocalDate date) {
            return BigDecimal.valueOf(date.toEpochDay());
        }
        if (value instanceof Instant time) {
            return BigDecimal.valueOf(RowValues.microsOf(time));
        }
        return value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) value).longValue());
    }

    private @Nullable ValueTest oneOf(List<String> texts, DataType type) {
        Set<@Nullable Object> values = new HashSet<>();
        texts.forEach(text -> values.add(parse(text, type)));
        boolean hasEqualValues = type != Scalar.DOUBLE && type != Scalar.FLOAT && type != Scalar.BINARY;
        return hasEqualValues && !values.isEmpty() && !values.contains(null) ? values::contains : null;
    }

    private @Nullable Object parse(String text, DataType type) {
        return type == Scalar.TIMESTAMP && !isInUtc ? null : ValueText.parse(text, type);
    }

    private static Optional<ColumnStats> statsOf(Part part, Field column) {
        return part.stats().stream()
                .filter(stats -> stats.path().equals(List.of(column.name()))
                        && stats.type().equals(column.type()))
                .findFirst();
    }

    private boolean hasDeletes() {
        return change.incoming().schema().fields().contains(EventColumns.DELETES);
    }

    /** Returns the rows that are stored, and stand for no delete, with this column first. */
    private Rows read(List<Part> parts, Field column) {
        return Rows.of(new ParquetFiles(change.incoming().schema(), parts))
                .conformedTo(
                        new DataType.Struct(List.of(column, EventColumns.DELETES)),
                        change.definition().zone())
                .where(row -> row.isNull(1));
    }
}
