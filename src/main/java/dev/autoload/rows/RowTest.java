package dev.autoload.rows;

import dev.autoload.target.Filter;
import dev.autoload.target.Removal;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Lineage;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A condition on a row. As in SQL, a row with a null in a compared column does not pass. */
@FunctionalInterface
public interface RowTest extends Serializable {
    boolean passes(PackedRow row);

    default RowTest negated() {
        return row -> !passes(row);
    }

    static RowTest of(Filter.Condition condition, DataType.Struct schema) {
        if (condition instanceof Filter.IsNull isNull) {
            int column = schema.require(isNull.column());
            return row -> row.isNull(column);
        }
        if (condition instanceof Filter.Before before) {
            return isBelow(
                    schema.require(before.column()),
                    RowValues.microsOf(before.moment().plusNanos(999)));
        }
        return condition instanceof Filter.RemovedBy removed ? isRemoved(removed.removal(), schema) : row -> true;
    }

    static RowTest isExpired(Removal.@Nullable Expiry expiry, DataType.Struct schema) {
        if (expiry == null) {
            return row -> false;
        }
        int column = schema.require(expiry.column());
        DataType type = schema.fields().get(column).type();
        BigDecimal bound = BigDecimal.valueOf(expiry.below());
        return type.isWhole()
                ? isBelow(column, expiry.below())
                : row -> !row.isNull(column) && new BigDecimal(textOf(row, column, type)).compareTo(bound) < 0;
    }

    /** Passes the rows of a batch that came from its files with an index in this range. The end is exclusive. */
    static RowTest isOfFiles(int first, int end, DataType.Struct schema) {
        int file = schema.require(Lineage.ORDER_FILE);
        return row -> row.number(file) >= first && row.number(file) < end;
    }

    private static RowTest isBelow(int column, long bound) {
        return row -> !row.isNull(column) && row.number(column) < bound;
    }

    private static RowTest isRemoved(Removal removal, DataType.Struct schema) {
        boolean all = removal.all();
        List<List<RowTest>> matches = new ArrayList<>();
        for (Removal.Match match : removal.matches()) {
            List<RowTest> tests = new ArrayList<>(List.of(isOneOf(match.column(), match.values(), schema)));
            match.within().forEach(equal -> tests.add(isOneOf(equal.column(), List.of(equal.value()), schema)));
            matches.add(tests);
        }
        return row -> {
            boolean fitsAny = all;
            for (List<RowTest> tests : matches) {
                boolean fits = true;
                for (RowTest test : tests) {
                    fits = fits && test.passes(row);
                }
                fitsAny |= fits;
            }
            return fitsAny;
        };
    }

    private static RowTest isOneOf(String name, List<String> values, DataType.Struct schema) {
        int column = schema.require(name);
        DataType type = schema.fields().get(column).type();
        Set<String> texts = new HashSet<>(values);
        return row -> !row.isNull(column) && texts.contains(textOf(row, column, type));
    }

    private static String textOf(PackedRow row, int column, DataType type) {
        return type == Scalar.STRING
                ? row.text(column)
                : ValueText.of(Objects.requireNonNull(RowValues.get(row, column, type)));
    }
}
