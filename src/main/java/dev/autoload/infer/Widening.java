package dev.autoload.infer;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NumberRange;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a wider number type that keeps a file's numbers and all that came before them. */
final class Widening {
    private final StoredValues stored;
    private final boolean fractionsAsDecimal;
    /** The numbers of the batch's earlier files, which are not stored yet. */
    private final Map<List<String>, NumberRange> earlier = new HashMap<>();

    Widening(StoredValues stored, boolean fractionsAsDecimal) {
        this.stored = stored;
        this.fractionsAsDecimal = fractionsAsDecimal;
    }

    void remember(List<String> path, NumberRange range) {
        earlier.computeIfAbsent(path, unused -> new NumberRange()).add(range.asStored());
    }

    /** The type itself when it will do, or when nothing wider would. */
    DataType widen(List<String> path, DataType type, NumberRange range) throws IOException {
        // A decimal of less than the greatest precision is one that the user sized.
        boolean mayWiden = type == Scalar.LONG
                || type == Scalar.DOUBLE
                || (type instanceof Decimal decimal && decimal.precision() == Decimal.MAX_PRECISION);
        if (!mayWiden || range.fits(type)) {
            return type;
        }
        NumberRange needed = new NumberRange().add(range);
        // The parent has numbers of its own when it is an XML element that became a struct in this batch.
        for (List<String> holder : List.of(path, path.subList(0, path.size() - 1))) {
            needed.add(earlier.getOrDefault(holder, new NumberRange()));
        }
        if (type == Scalar.LONG
                && needed.narrowestType(fractionsAsDecimal) == Scalar.DOUBLE
                && stored.longsAreExactAsDoubles(path)) {
            return Scalar.DOUBLE;
        }
        StoredValues.Digits digits = stored.mostDigits(path);
        int scale = type instanceof Decimal decimal ? decimal.scale() : digits.fraction();
        Decimal wider = needed.add(NumberRange.of(digits.integer(), scale)).decimal();
        return wider == null ? type : wider;
    }
}
