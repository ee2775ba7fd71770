package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.NumberRange;
import dev.autoload.type.NumberText;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;

/**
 * Decides what say the numbers that a spreadsheet has shortened, such as {@code 4.00638E+12}, have in a column's type. A
 * column of whole numbers rejects them, since their last digits are lost, so they must not make it a column of fractions.
 */
final class ShortenedNumbers {
    private ShortenedNumbers() {}

    /** Returns the range that a new column must hold. They are left out where the other numbers are long and whole. */
    static NumberRange rangeToInfer(ScalarEvidence column, NumberRange withThem, NumberRange withoutThem) {
        boolean areLongAndWhole = !withoutThem.hasFractions() && withoutThem.integerDigits() > NumberText.KEPT_DIGITS;
        return areLongAndWhole && column.has(Trait.SHORTENED) ? withoutThem.finite() : withThem;
    }

    /** Returns the range that a column of this type must be widened to. They count only beside fractions. */
    static NumberRange rangeToWiden(ScalarEvidence column, char mark, DataType type) {
        NumberRange withoutThem = column.rangeInFull(mark);
        return type.hasFractions() || withoutThem.hasFractions() ? column.range(mark) : withoutThem;
    }

    /** Returns the range that a file adds to the attribute's column, which a later widening must keep. */
    static NumberRange rangeStored(ScalarEvidence column, char mark, Attribute attribute) {
        NumberRange accepted = attribute.holds(DataType::hasFractions) ? column.range(mark) : column.rangeInFull(mark);
        return attribute.primitive() == DataType.Scalar.DOUBLE ? accepted : accepted.finite();
    }
}
