package dev.autoload.rows;

import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings stored values to a wider type. It throws {@code SPEC_NO_LONGER_FITS} for a value that would change.
 *
 * @param zone the one in which a date becomes midnight
 */
public record Casts(ZoneId zone) implements Serializable {
    /** The struct member that an XML element's text moves to when the element gains attributes. */
    private static final String TEXT_MEMBER = "value";

    public void cast(PackedRow row, int column, DataType from, DataType to, RowBuilder out) {
        if (row.isNull(column) || from.equals(to)) {
            out.add(row, column);
        } else if (to instanceof DataType.ListOf list) {
            out.addNested(elementsOf(row, column, from, list.element()));
        } else if (to instanceof DataType.Struct && from instanceof DataType.ListOf) {
            // Only a column of empty lists becomes a struct, in which [] is null.
            out.addNull();
        } else if (to instanceof DataType.Struct struct) {
            out.addNested(membersOf(row, column, from, struct));
        } else {
            RowValues.add(out, to, castScalar(Objects.requireNonNull(RowValues.get(row, column, from)), from, to));
        }
    }

    private PackedRow elementsOf(PackedRow row, int column, DataType from, DataType element) {
        RowBuilder out = new RowBuilder();
        if (from instanceof DataType.ListOf stored) {
            PackedRow elements = row.nested(column);
            for (int i = 0; i < elements.width(); i++) {
                cast(elements, i, stored.element(), element, out);
            }
        } else {
            cast(row, column, from, element, out);
        }
        return out.build();
    }

    private PackedRow membersOf(PackedRow row, int column, DataType from, DataType.Struct to) {
        RowBuilder out = new RowBuilder();
        PackedRow members = from instanceof DataType.Struct ? row.nested(column) : row;
        for (Field member : to.fields()) {
            int index = from instanceof DataType.Struct stored ? stored.indexOf(member.name()) : -1;
            if (index >= 0) {
                cast(members, index, RowValues.typeWithin(from, index), member.type(), out);
            } else if (!(from instanceof DataType.Struct) && member.name().equals(TEXT_MEMBER)) {
                cast(row, column, from, member.type(), out);
            } else {
                out.addNull();
            }
        }
        return out.build();
    }

    private Object castScalar(Object value, DataType from, DataType to) {
        if (value instanceof LocalDate date && to == Scalar.TIMESTAMP) {
            return date.atStartOfDay(zone).toInstant();
        }
        Object widened = convert(value, to);
        if (widened == null
                || !Objects.deepEquals(withoutSignedZero(convert(widened, from)), withoutSignedZero(value))) {
            throw ErrorCode.SPEC_NO_LONGER_FITS.exception(
                    "The table's rows could not be rewritten: a stored " + from + " would change as a " + to);
        }
        return widened;
    }

    private static @Nullable Object convert(Object value, DataType to) {
        if (value instanceof Long whole && to == Scalar.DOUBLE) {
            return whole.doubleValue();
        }
        // Between binary numbers the exact value counts, which their shortest spellings may not show.
        if (value instanceof Float number && to == Scalar.DOUBLE) {
            return number.doubleValue();
        }
        if (value instanceof Double number && to == Scalar.FLOAT) {
            return number.floatValue();
        }
        boolean isExact = value instanceof Double number && to.isWhole() && Double.isFinite(number);
        return value instanceof List
                ? null
                : ValueText.parse(ValueText.of(isExact ? new BigDecimal((Double) value) : value), to);
    }

    private static @Nullable Object withoutSignedZero(@Nullable Object value) {
        return value instanceof Double number ? Double.valueOf(number + 0.0) : value;
    }
}
