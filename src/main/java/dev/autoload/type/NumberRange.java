package dev.autoload.type;

import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Holds what some numbers need of a type that is to keep them all. It only ever grows. */
public final class NumberRange implements Serializable {
    private int integerDigits;
    private int writtenFractionDigits;
    private int neededFractionDigits;
    private boolean hasFractions;
    private boolean beyondLong;
    private boolean beyondDouble;
    private boolean notFinite;

    public static NumberRange of(int integerDigits, int fractionDigits) {
        NumberRange range = new NumberRange();
        range.integerDigits = integerDigits;
        range.writtenFractionDigits = fractionDigits;
        range.neededFractionDigits = fractionDigits;
        return range;
    }

    void add(NumberText number) {
        integerDigits = Math.max(integerDigits, number.integerDigits());
        if (number.isShortWhole()) {
            return;
        }
        if (!number.isPlainWhole()) {
            hasFractions = true;
            writtenFractionDigits = Math.max(writtenFractionDigits, number.writtenFractionDigits());
            if (number.writtenFractionDigits() > neededFractionDigits) {
                neededFractionDigits = Math.max(neededFractionDigits, number.neededFractionDigits());
            }
        }
        beyondLong = beyondLong || !number.fitsLong();
        beyondDouble = beyondDouble || !number.fitsDouble();
    }

    void addNotFinite() {
        notFinite = true;
    }

    public NumberRange add(NumberRange other) {
        integerDigits = Math.max(integerDigits, other.integerDigits);
        writtenFractionDigits = Math.max(writtenFractionDigits, other.writtenFractionDigits);
        neededFractionDigits = Math.max(neededFractionDigits, other.neededFractionDigits);
        hasFractions |= other.hasFractions;
        beyondLong |= other.beyondLong;
        beyondDouble |= other.beyondDouble;
        notFinite |= other.notFinite;
        return this;
    }

    /** Returns the same numbers once they are stored, which forgets their trailing zeros. */
    public NumberRange asStored() {
        NumberRange stored = new NumberRange().add(this);
        stored.writtenFractionDigits = neededFractionDigits;
        return stored;
    }

    /** Returns the same numbers without NaN and the infinities. */
    public NumberRange finite() {
        NumberRange finite = new NumberRange().add(this);
        finite.notFinite = false;
        return finite;
    }

    public int integerDigits() {
        return integerDigits;
    }

    /** Returns whether some finite number is written with a decimal mark or an exponent. */
    public boolean hasFractions() {
        return hasFractions;
    }

    /** Returns the plainest type that changes none of the finite numbers, or null when there is none. */
    public @Nullable DataType narrowestType(boolean fractionsAsDecimal) {
        if (notFinite) {
            return beyondDouble || fractionsAsDecimal ? finite().narrowestType(fractionsAsDecimal) : Scalar.DOUBLE;
        }
        if (!hasFractions && !beyondLong) {
            return Scalar.LONG;
        }
        Decimal decimal = decimal();
        if (beyondDouble || (decimal != null && (fractionsAsDecimal || !hasFractions))) {
            return decimal;
        }
        return Scalar.DOUBLE;
    }

    /** Returns a decimal of the greatest precision, so that larger numbers find room later, or null if none will do. */
    public @Nullable Decimal decimal() {
        int room = Decimal.MAX_PRECISION - integerDigits;
        if (notFinite || neededFractionDigits > room) {
            return null;
        }
        return new Decimal(Decimal.MAX_PRECISION, Math.min(writtenFractionDigits, room));
    }

    public boolean fits(DataType type) {
        if (type instanceof Decimal decimal) {
            return !notFinite
                    && integerDigits <= decimal.precision() - decimal.scale()
                    && neededFractionDigits <= decimal.scale();
        }
        return type == Scalar.LONG ? !beyondLong && !notFinite : type == Scalar.DOUBLE && !beyondDouble;
    }
}
