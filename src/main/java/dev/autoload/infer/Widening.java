package dev.autoload.infer;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NumberRange;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a wider number type that keeps a file's numbers and all that came before them. */
final class Widening {
    private static final Map<DataType, Integer> DIGITS =
            Map.of(Scalar.BYTE, 3, Scalar.SHORT, 5, Scalar.INT, 10, Scalar.LONG, 19);

    private final StoredValues stored;
    private final boolean fractionsAsDecimal;
    /** Holds the numbers of the batch's earlier files, which are not stored yet. */
    private final Map<List<String>, NumberRange> earlier = new HashMap<>();

    Widening(StoredValues stored, boolean fractionsAsDecimal) {
        this.stored = stored;
        this.fractionsAsDecimal = fractionsAsDecimal;
    }

    void remember(List<String> path, NumberRange range) {
        earlier.computeIfAbsent(path, unused -> new NumberRange()).add(range.asStored());
    }

    /** A decimal of less than the greatest precision is one that the user or the source sized. */
    static boolean mayWiden(DataType type) {
        return type == Scalar.LONG
                || type == Scalar.DOUBLE
                || (type instanceof Decimal decimal && decimal.precision() == Decimal.MAX_PRECISION);
    }

    /** Returns the type itself when it will do, or when nothing wider would. */
    DataType widen(List<String> path, DataType type, NumberRange range) throws IOException {
        if (!mayWiden(type) || range.fits(type)) {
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
        // Only a double may hold NaN already. Any other column can do without it.
        if (type != Scalar.DOUBLE && range.finite().fits(type)) {
            return type;
        }
        needed = type == Scalar.DOUBLE ? needed : needed.finite();
        StoredValues.Digits digits = stored.mostDigits(path);
        int scale = type instanceof Decimal decimal ? decimal.scale() : digits.fraction();
        Decimal wider = needed.add(NumberRange.of(digits.integer(), scale)).decimal();
        return wider == null ? type : wider;
    }

    /** Widens a column to the type that its source now declares, if the file's numbers need it. */
    static DataType toDeclared(DataType type, @Nullable DataType declared, NumberRange range) {
        if (type == Scalar.FLOAT && declared == Scalar.DOUBLE) {
            return declared;
        }
        Decimal own = asDecimal(type);
        Decimal stated = asDecimal(declared);
        if (declared == null || own == null || range.fits(type)) {
            return type;
        }
        if (stated == null) {
            return declared == Scalar.DOUBLE && type.isWhole() && type != Scalar.LONG ? declared : type;
        }
        if (type.isWhole() && declared.isWhole()) {
            return stated.precision() > own.precision() ? declared : type;
        }
        int scale = Math.max(own.scale(), stated.scale());
        int precision = Math.max(own.precision() - own.scale(), stated.precision() - stated.scale()) + scale;
        return precision > Decimal.MAX_PRECISION ? type : new Decimal(precision, scale);
    }

    /** Returns the narrowest that holds every value of an exact number type, or null for any other. */
    private static @Nullable Decimal asDecimal(@Nullable DataType type) {
        if (type instanceof Decimal decimal) {
            return decimal;
        }
        Integer digits = type == null ? null : DIGITS.get(type);
        return digits == null ? null : new Decimal(digits, 0);
    }
}
