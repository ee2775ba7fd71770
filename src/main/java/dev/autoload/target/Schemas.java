package dev.autoload.target;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.List;

/** Compares a stored schema with the one that a batch wants. */
public final class Schemas {
    private static final List<Scalar> WHOLE_NUMBERS = List.of(Scalar.BYTE, Scalar.SHORT, Scalar.INT, Scalar.LONG);
    private static final int LONG_DIGITS = 19;

    private Schemas() {}

    /** Returns the stored columns in their order and with their wanted types, then the new ones. No column is dropped. */
    public static DataType.Struct evolved(DataType.Struct stored, DataType.Struct wanted) {
        List<Field> fields = new ArrayList<>();
        for (Field field : stored.fields()) {
            fields.add(wanted.field(field.name())
                    .map(now -> new Field(field.name(), evolved(field.type(), now.type())))
                    .orElse(field));
        }
        wanted.fields().stream()
                .filter(field -> stored.field(field.name()).isEmpty())
                .forEach(fields::add);
        return new DataType.Struct(fields);
    }

    private static DataType evolved(DataType stored, DataType wanted) {
        if (stored instanceof DataType.Struct from && wanted instanceof DataType.Struct to) {
            return evolved(from, to);
        }
        if (wanted instanceof DataType.ListOf to) {
            return new DataType.ListOf(
                    evolved(stored instanceof DataType.ListOf from ? from.element() : stored, to.element()));
        }
        return wanted;
    }

    /** Tells whether files that were written with the stored type can be read as they are with the wanted one. */
    public static boolean onlyAdds(DataType stored, DataType wanted) {
        if (stored instanceof DataType.Struct from && wanted instanceof DataType.Struct to) {
            return from.fields().stream()
                    .allMatch(field -> to.field(field.name())
                            .filter(now -> onlyAdds(field.type(), now.type()))
                            .isPresent());
        }
        if (stored instanceof DataType.ListOf from && wanted instanceof DataType.ListOf to) {
            return onlyAdds(from.element(), to.element());
        }
        return stored.equals(wanted);
    }

    /** Tells whether every possible value of the one scalar type is exactly a value of the other. */
    public static boolean alwaysWidens(DataType from, DataType to) {
        if (from instanceof Scalar whole && WHOLE_NUMBERS.contains(whole)) {
            if (to instanceof DataType.Decimal decimal) {
                return decimal.precision() - decimal.scale() >= LONG_DIGITS;
            }
            return to == Scalar.DOUBLE
                    ? whole != Scalar.LONG
                    : to instanceof Scalar wider && WHOLE_NUMBERS.indexOf(wider) >= WHOLE_NUMBERS.indexOf(whole);
        }
        if (from instanceof DataType.Decimal narrow && to instanceof DataType.Decimal wide) {
            return wide.scale() >= narrow.scale()
                    && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
        }
        return from.equals(to) || (from == Scalar.DATE && to == Scalar.TIMESTAMP);
    }
}
