package dev.autoload.type;

import java.io.Serializable;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Holds what the scalars of one column have shown. Merging that of a file's splits gives that of the whole file. */
public final class ScalarEvidence implements Serializable {
    private static final long ORDER_TRAITS =
            Trait.PROVES_DAY_FIRST.bit | Trait.PROVES_MONTH_FIRST.bit | Trait.EITHER_ORDER.bit;
    private static final long PROOFS =
            Trait.PROVES_DAY_FIRST.bit | Trait.PROVES_MONTH_FIRST.bit | Trait.PROVES_POINT.bit | Trait.PROVES_COMMA.bit;

    private long seen;

    /** Holds a line for each trait that was seen, in the order of their bits. A batch may have thousands of files. */
    private long[] firstLines = new long[0];

    private long texts;
    private long numbers;
    private long dates;
    private long booleans;
    private final NumberRange underEitherMark = new NumberRange();
    private final NumberRange underPoint = new NumberRange();
    private final NumberRange underComma = new NumberRange();
    private final NumberRange shortened = new NumberRange();
    private final ShortYears shortYears = new ShortYears();

    /** Adds the value that was scanned from this text. */
    public void add(ScannedValue value, byte[] text, int start, int end, long line) {
        long traits = value.traits();
        if ((seen & Trait.VARIANT_SPELLING.bit) == 0 && PlainSpelling.isVariant(value, text, start, end)) {
            traits |= Trait.VARIANT_SPELLING.bit;
        }
        if (value.has(Trait.CODE)) {
            traits &= ~ORDER_TRAITS;
        } else if (value.has(Trait.NOT_FINITE)) {
            underEitherMark.addNotFinite();
        } else if (value.has(Trait.NUMBER) && !measure(value)) {
            traits |= Trait.TOO_MANY_DIGITS.bit;
        }
        if (value.has(Trait.DATE) && !value.date().leavesNoDoubt()) {
            shortYears.add(value.date(), value.has(Trait.TWO_DIGIT_YEAR));
        }
        if ((traits & (Trait.TEXT.bit | Trait.STATED_TEXT.bit)) != 0) {
            texts++;
        } else if (value.has(Trait.NUMBER)) {
            numbers++;
        } else if (value.has(Trait.DATE)) {
            dates++;
        } else if (value.has(Trait.BOOLEAN)) {
            booleans++;
        }
        for (long fresh = traits & ~seen; fresh != 0; fresh &= fresh - 1) {
            see(Long.lowestOneBit(fresh), line);
        }
    }

    /** Adds a plain value, after {@link #add} has had one of its shape and kind. */
    public void addAnother(int shape) {
        if (PlainValue.isNumber(shape)) {
            numbers++;
        } else if (shape == PlainValue.BOOLEAN) {
            booleans++;
        } else {
            dates++;
        }
    }

    /** Adds what came later, after so many lines. */
    public void add(ScalarEvidence later, long linesBefore) {
        addTraits(later, later.seen, linesBefore);
        texts += later.texts;
        numbers += later.numbers;
        dates += later.dates;
        booleans += later.booleans;
        underEitherMark.add(later.underEitherMark);
        underPoint.add(later.underPoint);
        underComma.add(later.underComma);
        shortened.add(later.shortened);
        shortYears.add(later.shortYears);
    }

    /** Adds what other values of the column prove about the decimal mark and the order of day and month. */
    public void addProofs(ScalarEvidence other) {
        addTraits(other, other.seen & PROOFS, 0);
    }

    private void addTraits(ScalarEvidence other, long traits, long linesBefore) {
        for (long fresh = traits & ~seen; fresh != 0; fresh &= fresh - 1) {
            long bit = Long.lowestOneBit(fresh);
            see(bit, other.firstLines[other.placeOf(bit)] + linesBefore);
        }
    }

    private void see(long newBit, long line) {
        firstLines = ArrayUtils.insert(placeOf(newBit), firstLines, line);
        seen |= newBit;
    }

    private int placeOf(long bit) {
        return Long.bitCount(seen & (bit - 1));
    }

    public boolean has(Trait... anyOf) {
        return firstLine(anyOf) > 0;
    }

    /** Returns where any of the traits first showed, or 0 when none did. */
    public long firstLine(Trait... anyOf) {
        long first = 0;
        for (Trait trait : anyOf) {
            long line = (seen & trait.bit) == 0 ? 0 : firstLines[placeOf(trait.bit)];
            first = first == 0 || (line != 0 && line < first) ? line : first;
        }
        return first;
    }

    /** Returns whether it has shown nothing but nulls and null words. */
    public boolean holdsNoValue() {
        return (seen & (ScannedValue.ANY_VALUE | Trait.STATED_TEXT.bit | Trait.STATED_MARKER.bit)) == 0;
    }

    /** Returns whether it has shown at least so many texts, and no value of any other type. */
    public boolean isOnlyText(long atLeast) {
        return texts >= atLeast && numbers + dates + booleans == 0;
    }

    /** Counts the values that were a {@code NUMBER}, a {@code DATE} or a {@code BOOLEAN}, or else the texts. */
    public long count(Trait family) {
        return switch (family) {
            case NUMBER -> numbers;
            case DATE -> dates;
            case BOOLEAN -> booleans;
            default -> texts;
        };
    }

    /** Returns the range of the numbers under this mark, without codes and those that no type keeps. */
    public NumberRange range(char mark) {
        return unshortened(mark).add(shortened);
    }

    /**
     * Returns the same range without the numbers that are {@link Trait#SHORTENED}. If there are any, it also leaves out
     * NaN, which would make the column a {@code double} that accepts them.
     */
    public NumberRange rangeInFull(char mark) {
        return has(Trait.SHORTENED) ? unshortened(mark).finite() : unshortened(mark);
    }

    private NumberRange unshortened(char mark) {
        NumberRange range = new NumberRange().add(underEitherMark);
        return mark == ScannedValue.UNKNOWN_MARK ? range : range.add(mark == '.' ? underPoint : underComma);
    }

    public ShortYears shortYears() {
        return shortYears;
    }

    private boolean measure(ScannedValue value) {
        if (value.has(Trait.SHORTENED)) {
            return measure(value.number(value.has(Trait.PROVES_COMMA) ? ',' : '.'), shortened);
        }
        if (!value.dependsOnMark()) {
            return measure(value.number('.'), underEitherMark);
        }
        boolean storable = measure(value.number('.'), underPoint);
        return measure(value.number(','), underComma) && storable;
    }

    private static boolean measure(@Nullable NumberText number, NumberRange range) {
        if (number == null) {
            return true;
        }
        boolean storable = number.isStorable();
        if (storable) {
            range.add(number);
        }
        return storable;
    }
}
