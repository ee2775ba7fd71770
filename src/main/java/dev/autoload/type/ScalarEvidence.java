package dev.autoload.type;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Holds what the scalars of one column have shown. Merging that of a file's splits gives that of the whole file. */
public final class ScalarEvidence implements Serializable {
    private static final long ORDER_TRAITS =
            Trait.PROVES_DAY_FIRST.bit | Trait.PROVES_MONTH_FIRST.bit | Trait.EITHER_ORDER.bit;
    private static final long PROOFS =
            Trait.PROVES_DAY_FIRST.bit | Trait.PROVES_MONTH_FIRST.bit | Trait.PROVES_POINT.bit | Trait.PROVES_COMMA.bit;

    /** A column that starts with more texts than this, and no quantity among them, is not searched for any. */
    private static final int MOST_TEXTS_BEFORE_QUANTITY = 2;

    private static final long TEXTS = Trait.TEXT.bit | Trait.STATED_TEXT.bit | Trait.STATED_MARKER.bit;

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
    private @Nullable QuantityEvidence quantities;
    private int firstDay = DateText.NONE;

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
            firstDay = firstDay == DateText.NONE ? value.date().epochDay(null) : firstDay;
        } else if (value.has(Trait.BOOLEAN)) {
            booleans++;
        }
        for (long fresh = traits & ~seen; fresh != 0; fresh &= fresh - 1) {
            see(Long.lowestOneBit(fresh), line);
        }
    }

    /** Notes the number in a text that {@link #add} has had, if that has an evident unit or the one that its column states. */
    public void addQuantity(byte[] text, int start, int end, long line, @Nullable String statedUnit) {
        Quantity quantity = quantities == null && statedUnit == null && texts > MOST_TEXTS_BEFORE_QUANTITY
                ? null
                : Quantity.of(text, start, end);
        if (quantity != null && (quantity.isEvident() || quantity.unit().equals(statedUnit))) {
            quantities().add(quantity, line);
        }
    }

    private QuantityEvidence quantities() {
        if (quantities == null) {
            quantities = new QuantityEvidence();
        }
        return quantities;
    }

    /** Returns the first line of each unit that the texts have shown. */
    public Map<String, Long> units() {
        Map<String, Long> lines = new LinkedHashMap<>();
        if (quantities != null) {
            quantities.byUnit().forEach((unit, numbers) -> lines.put(unit, numbers.firstLine(Trait.NUMBER)));
        }
        return lines;
    }

    /** Counts the texts that are numbers with a unit. */
    public long quantityCount() {
        return quantities == null
                ? 0
                : quantities.byUnit().values().stream()
                        .mapToLong(unit -> unit.numbers)
                        .sum();
    }

    /** Returns the unit that every value has, or null if there is none. */
    public @Nullable String soleUnit() {
        boolean isSole = quantities != null
                && quantities.byUnit().size() == 1
                && quantityCount() == texts
                && numbers + dates + booleans == 0;
        return isSole ? units().keySet().iterator().next() : null;
    }

    /** Returns what a column of numbers in this unit sees: those with the unit, those with none, and the nulls. */
    public ScalarEvidence inUnit(String unit) {
        ScalarEvidence view = new ScalarEvidence();
        view.addTraits(this, seen & ~TEXTS, 0);
        view.addNumbers(this);
        ScalarEvidence own = quantities == null ? null : quantities.byUnit().get(unit);
        if (own != null) {
            view.add(own, 0);
        }
        return view;
    }

    /** Returns the first of its dates whose day is in no doubt. */
    public Optional<LocalDate> firstDay() {
        return firstDay == DateText.NONE ? Optional.empty() : Optional.of(LocalDate.ofEpochDay(firstDay));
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
        dates += later.dates;
        booleans += later.booleans;
        addNumbers(later);
        shortYears.add(later.shortYears);
        firstDay = firstDay == DateText.NONE ? later.firstDay : firstDay;
        if (later.quantities != null) {
            quantities().add(later.quantities, linesBefore);
        }
    }

    private void addNumbers(ScalarEvidence other) {
        numbers += other.numbers;
        underEitherMark.add(other.underEitherMark);
        underPoint.add(other.underPoint);
        underComma.add(other.underComma);
        shortened.add(other.shortened);
    }

    /** Adds what other values of the column prove about the decimal mark and the order of day and month. */
    public void addProofs(ScalarEvidence other) {
        addTraits(other, other.seen & PROOFS, 0);
        if (quantities != null) {
            quantities.byUnit().forEach((unit, numbersOfUnit) -> numbersOfUnit.addProofs(other.inUnit(unit)));
        }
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
        return texts >= atLeast && numbers + dates + booleans == 0 && (quantities == null || quantityCount() < texts);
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
