package dev.autoload.feed;

import dev.autoload.infer.StoredValues;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.rows.ValueText;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Looks at a table's values, for a column that is about to change its type. */
public record StoredColumns(RowJobs jobs, TableSpec spec, TableScanner table) implements StoredValues {
    /** Takes in one value that is not null, and returns what is known after it. */
    @FunctionalInterface
    private interface Step<R> extends Serializable {
        R with(R known, Object value);
    }

    @Override
    public boolean holdsOnlyNulls(List<String> path) throws IOException {
        return !fold(path, false, (found, value) -> true).contains(true);
    }

    @Override
    public boolean longsAreExactAsDoubles(List<String> path) throws IOException {
        return !fold(path, true, (areExact, value) -> areExact && isExactAsDouble(((Number) value).longValue()))
                .contains(false);
    }

    // The greatest long rounds to a double that is no long, which the cast back would hide.
    private static boolean isExactAsDouble(long number) {
        return (long) (double) number == number && number != Long.MAX_VALUE;
    }

    /** Returns how many of these numbers the column holds. */
    public long countHeld(List<String> path, List<Long> numbers) throws IOException {
        Set<Long> wanted = Set.copyOf(numbers);
        return fold(path, new HashSet<Long>(), (held, value) -> {
                    if (!(value instanceof Number number)
                            || !wanted.contains(number.longValue())
                            || held.contains(number.longValue())) {
                        return held;
                    }
                    HashSet<Long> more = new HashSet<>(held);
                    more.add(number.longValue());
                    return more;
                })
                .stream()
                .flatMap(Set::stream)
                .distinct()
                .count();
    }

    @Override
    public Digits mostDigits(List<String> path) throws IOException {
        return fold(path, new Digits(0, 0), (most, value) -> most(most, digitsOf(value))).stream()
                .reduce(new Digits(0, 0), StoredColumns::most);
    }

    private static Digits most(Digits one, Digits other) {
        return new Digits(Math.max(one.integer(), other.integer()), Math.max(one.fraction(), other.fraction()));
    }

    private static Digits digitsOf(Object value) {
        if (!Double.isFinite(((Number) value).doubleValue())) {
            return new Digits(DataType.Decimal.MAX_PRECISION + 1, 0);
        }
        BigDecimal number = new BigDecimal(ValueText.of(value)).stripTrailingZeros();
        return new Digits(Math.max(0, number.precision() - number.scale()), Math.max(0, number.scale()));
    }

    /** Returns what each task makes of the values at the path, with lists flattened. The step must not change its start. */
    private <R extends Serializable> List<R> fold(List<String> path, R start, Step<R> step) throws IOException {
        List<String> names = List.copyOf(spec.storedPath(path));
        Rows rows = Rows.of(table.scan(Projection.of(names.subList(0, 1)), Filter.ALL));
        DataType.Struct schema = rows.schema();

        return jobs.scan(rows, cursor -> {
            R known = start;
            for (PackedRow row = cursor.next(); row != null; row = cursor.next()) {
                known = foldMember(row, schema, names, known, step);
            }
            return known;
        });
    }

    private static <R> R foldMember(
            PackedRow members, DataType.Struct struct, List<String> path, R known, Step<R> step) {
        int index = struct.indexOf(path.get(0));
        return index < 0
                ? known
                : foldValue(
                        members, index, struct.fields().get(index).type(), path.subList(1, path.size()), known, step);
    }

    private static <R> R foldValue(
            PackedRow row, int column, DataType type, List<String> rest, R before, Step<R> step) {
        if (row.isNull(column)) {
            return before;
        }
        if (type instanceof DataType.ListOf list) {
            PackedRow elements = row.nested(column);
            R known = before;
            for (int i = 0; i < elements.width(); i++) {
                known = foldValue(elements, i, list.element(), rest, known, step);
            }
            return known;
        }
        if (rest.isEmpty()) {
            return step.with(before, Objects.requireNonNull(RowValues.get(row, column, type)));
        }
        return type instanceof DataType.Struct struct
                ? foldMember(row.nested(column), struct, rest, before, step)
                : before;
    }
}
