package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

import dev.autoload.spec.FileFormat;
import dev.autoload.spec.write.DraftType;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.DayOrder;
import dev.autoload.type.NumberRange;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the type that changes none of a column's scalars, in any of the files that show it. */
final class ScalarInference {
    private static final List<Trait> FAMILIES = List.of(Trait.NUMBER, Trait.DATE, Trait.BOOLEAN);

    private final List<Sighting> sightings;
    private final List<String> path;
    private final ValueRules rules;
    private final ScalarEvidence all = new ScalarEvidence();

    private record Place(FileNotices notices, String line, String lineOfFile) {}

    ScalarInference(List<Sighting> sightings, List<String> path, ValueRules rules) {
        this.sightings = sightings;
        this.path = path;
        this.rules = rules;
        sightings.forEach(sighting -> all.add(sighting.scalars(), 0));
    }

    TypeChoice choose() {
        TypeChoice choice = chooseType();
        boolean isText =
                choice.type().primitive() == Scalar.STRING && !choice.type().provisional();
        if (isText && sightings.stream().anyMatch(ScalarInference::showsNull)) {
            Place place = first(Trait.SQL_NULL);
            String advice = "If that means null, set `nullValues: [\"NULL\"]` on it and run `autoload rebuild`.";
            place.notices().warn(path, "is text, so NULL stays text in it (see " + place.line() + "). " + advice);
        }
        return choice;
    }

    /** A file that states its types has nulls of its own, so there the word NULL does not count. */
    private static boolean showsNull(Sighting sighting) {
        return sighting.shown().declared == null && sighting.scalars().has(Trait.SQL_NULL);
    }

    private TypeChoice chooseType() {
        List<Optional<DataType>> declared = sightings.stream()
                .filter(sighting -> !sighting.shown().holdsOnlyNulls())
                .map(sighting -> Optional.ofNullable(sighting.shown().declared))
                .distinct()
                .toList();
        if (declared.size() == 1 && declared.get(0).isPresent()) {
            return sized(declared.get(0).orElseThrow());
        }
        if (all.holdsNoValue()) {
            return withoutValues();
        }
        Optional<TypeChoice> ofUnits = declared.stream().allMatch(Optional::isEmpty)
                ? new UnitInference(sightings, path, rules, all).choose()
                : Optional.empty();
        if (ofUnits.isPresent()) {
            return ofUnits.get();
        }
        if (holdsDateStrings()) {
            String advice = " To type them, set `type: " + temporalType() + "` and `format` (dd/MM/yyyy or MM/dd/yyyy)"
                    + " on it and run `autoload rebuild`, or state `dateOrder` before the first load.";
            String what = "JSON strings whose dates depend on the order of day and month";
            return rules.dayOrder() != null ? dates() : keptAsText(what, Trait.STATED_TEXT, advice);
        }
        Trait family = Collections.max(FAMILIES, Comparator.comparingLong(all::count));
        long others =
                all.count(Trait.TEXT) + FAMILIES.stream().mapToLong(all::count).sum() - all.count(family);
        if (others > 0 || all.count(family) == 0) {
            Trait[] misfits = Stream.concat(FAMILIES.stream(), Stream.of(Trait.TEXT, Trait.STATED_TEXT))
                    .filter(trait -> trait != family)
                    .toArray(Trait[]::new);
            return all.count(family) >= Math.max(1, others) ? misfit(family, misfits) : TypeChoice.text(null);
        }
        if (family != Trait.DATE && all.has(Trait.ZERO_DATE)) {
            return misfit(family, Trait.ZERO_DATE);
        }
        if (family == Trait.BOOLEAN && all.has(Trait.INFINITE)) {
            return misfit(family, Trait.INFINITE);
        }
        if (all.has(Trait.CODE)) {
            String advice = family == Trait.DATE ? " If they are dates, set `type: date` and `format` on it." : "";
            return keptAsText("codes that only look like " + plural(family), Trait.CODE, advice);
        }
        return switch (family) {
            case NUMBER -> numbers();
            case DATE -> dates();
            default -> new TypeChoice(DraftType.of(Scalar.BOOLEAN), null);
        };
    }

    /** Returns whether all values are JSON strings that would be dates, given the order of day and month. */
    private boolean holdsDateStrings() {
        return all.has(Trait.STATED_TEXT)
                && DateConvention.needsOrder(all)
                && !all.has(Trait.TEXT, Trait.NUMBER, Trait.BOOLEAN, Trait.CODE)
                && sightings.stream().allMatch(sighting -> sighting.file().isJson());
    }

    private DataType temporalType() {
        return all.has(Trait.TIME_OF_DAY) ? Scalar.TIMESTAMP : Scalar.DATE;
    }

    /** A JSON Schema's numbers have no size, so the type that stands for them gives way to one that holds them. */
    private TypeChoice sized(DataType stated) {
        NumberRange range = new NumberRange().add(all.range('.'));
        boolean isJson =
                sightings.stream().allMatch(sighting -> sighting.file().facts().format() == FileFormat.JSON);
        DataType wider = isJson && Widening.mayWiden(stated) && !range.fits(stated)
                ? range.add(NumberRange.of(0, stated instanceof DataType.Decimal decimal ? decimal.scale() : 0))
                        .decimal()
                : null;
        return wider == null
                ? new TypeChoice(DraftType.of(stated), null)
                : new TypeChoice(DraftType.of(wider), "its numbers outgrow the type " + stated);
    }

    private TypeChoice withoutValues() {
        if (all.has(Trait.NA) && !all.has(Trait.NULL_WORD)) {
            String advice = "Set `nullValues` on it if that means null.";
            return doubtful("its only value may be a name or a null marker", advice, first(Trait.NA));
        }
        if (all.has(Trait.NULL_WORD)) {
            first(Trait.NULL_WORD).notices().note(path, "holds only null markers, which are loaded as null.");
        }
        return new TypeChoice(new DraftType(Scalar.STRING, List.of(), 0, null, null, true), "only nulls so far");
    }

    private TypeChoice misfit(Trait family, Trait... misfits) {
        NumberRange range = all.range(all.has(Trait.PROVES_COMMA) ? ',' : '.');
        DataType type =
                switch (family) {
                    case NUMBER -> Objects.requireNonNullElse(range.narrowestType(false), Scalar.DOUBLE);
                    case DATE -> temporalType();
                    default -> Scalar.BOOLEAN;
                };
        String advice =
                "Set `type: " + type + "` on it to reject the rows that do not fit, or `nullValues` if they mean null.";
        return doubtful("not all values are " + plural(family), advice, first(misfits));
    }

    private TypeChoice numbers() {
        if (all.has(Trait.LEADING_ZERO)) {
            return keptAsText("leading zeros", Trait.LEADING_ZERO);
        }
        if (all.has(Trait.PLUS_SIGN)) {
            return keptAsText("leading plus signs", Trait.PLUS_SIGN);
        }
        if (all.has(Trait.GROUPED_LIKE_CODE) && !all.has(Trait.FRACTION)) {
            return keptAsText("groups of digits that may be codes", Trait.GROUPED_LIKE_CODE);
        }
        Sighting prover = firstWith(each -> each.numbers().provedMark(each.scalars()) != UNKNOWN_MARK);
        char proved = prover == null ? UNKNOWN_MARK : prover.numbers().provedMark(prover.scalars());
        NumberRange range = new NumberRange();
        NumberRange inFull = new NumberRange();
        for (Sighting sighting : sightings) {
            char mark = sighting.numbers().mark(sighting.scalars(), proved);
            if (mark == UNKNOWN_MARK || NumberConvention.mixesMarks(sighting.scalars())) {
                return withoutMark(sighting);
            }
            range.add(sighting.scalars().range(mark));
            inFull.add(sighting.scalars().rangeInFull(mark));
        }
        range = ShortenedNumbers.rangeToInfer(all, range, inFull);
        DataType type = all.has(Trait.TOO_MANY_DIGITS) ? null : range.narrowestType(rules.fractionsAsDecimal());
        if (type == null) {
            Trait cause = all.has(Trait.TOO_MANY_DIGITS) ? Trait.TOO_MANY_DIGITS : Trait.NUMBER;
            return keptAsText("more digits than a decimal holds", cause);
        }
        if (prover != null
                && (prover.numbers().isWorthStating(proved, prover.scalars()) || all.has(Trait.EITHER_WITH_COMMA))) {
            String fact = "the decimal mark is a " + (proved == '.' ? "point" : "comma");
            boolean surprising = proved == ',' || all.has(Trait.EITHER_WITH_COMMA);
            String reason = proof(prover, fact, surprising, proved == '.' ? Trait.PROVES_POINT : Trait.PROVES_COMMA);
            return new TypeChoice(DraftType.of(type).withDecimalMark(proved), reason);
        }
        if (type instanceof Decimal && !(rules.fractionsAsDecimal() && range.fits(Scalar.DOUBLE))) {
            String reason = "a long or a double would change some of its numbers";
            first(Trait.NUMBER).notices().note(path, "is " + type + ": " + reason + ".");
            return new TypeChoice(DraftType.of(type), reason);
        }
        return new TypeChoice(DraftType.of(type), null);
    }

    private TypeChoice withoutMark(Sighting sighting) {
        String advice = "Set `type: double` and `decimalMark` (\".\" or \",\") on it.";
        ScalarEvidence column = sighting.scalars();
        if (NumberConvention.mixesMarks(column)) {
            long line = Math.max(column.firstLine(Trait.PROVES_POINT), column.firstLine(Trait.PROVES_COMMA));
            return doubtful("both a point and a comma serve as decimal mark", advice, place(sighting, line));
        }
        long line = column.firstLine(Trait.EITHER_WITH_POINT, Trait.EITHER_WITH_COMMA);
        return doubtful("nothing tells a decimal mark from a thousands mark", advice, place(sighting, line));
    }

    private TypeChoice dates() {
        DataType type = temporalType();
        String advice = "Set `type: " + type + "` and `format` (dd/MM/yyyy or MM/dd/yyyy) on it.";
        for (Sighting sighting : sightings) {
            ScalarEvidence column = sighting.scalars();
            if (DateConvention.mixesOrders(column)) {
                long line =
                        Math.max(column.firstLine(Trait.PROVES_DAY_FIRST), column.firstLine(Trait.PROVES_MONTH_FIRST));
                return doubtful("some dates have the day first and some the month", advice, place(sighting, line));
            }
        }
        Sighting prover = firstWith(each -> each.dates().provedOrder(each.scalars()) != null);
        Sighting knower =
                prover != null ? prover : firstWith(each -> each.dates().order(each.scalars()) != null);
        DayOrder order = knower == null ? null : knower.dates().order(knower.scalars());
        for (Sighting sighting : sightings) {
            long line = sighting.scalars().firstLine(Trait.TWO_DIGIT_YEAR);
            if (line > 0 && !sighting.dates().hasRecentYears(sighting.scalars(), order)) {
                return doubtful(
                        "its two-digit years leave the date in doubt",
                        "Set `type: " + type + "` and `format` (such as dd/MM/yy, MM/dd/yy or yy/MM/dd) on it,"
                                + " and `firstYear` if they span more than a few years.",
                        place(sighting, line));
            }
        }
        if (order == null && DateConvention.needsOrder(all)) {
            Place place = first(Trait.EITHER_ORDER, Trait.PROVES_DAY_FIRST, Trait.PROVES_MONTH_FIRST);
            return doubtful("nothing tells whether the day or the month comes first", advice, place);
        }
        if (order == null || (prover == null && rules.dayOrder() != null)) {
            return new TypeChoice(DraftType.of(type), null);
        }
        Trait[] proofs = {Trait.PROVES_DAY_FIRST, Trait.PROVES_MONTH_FIRST, Trait.TWO_DIGIT_YEAR};
        String reason = prover == null
                ? "the table's other dates prove that " + order.inWords()
                : proof(prover, order.inWords(), true, proofs);
        return new TypeChoice(DraftType.of(type).withFormat(order.pattern()), reason);
    }

    private @Nullable Sighting firstWith(Predicate<Sighting> test) {
        return sightings.stream().filter(test).findFirst().orElse(null);
    }

    private String proof(Sighting prover, String fact, boolean surprising, Trait... proofs) {
        long line = prover.scalars().firstLine(proofs);
        Place place = line == 0 ? new Place(prover.notices(), "another column", "another column") : place(prover, line);
        if (surprising) {
            place.notices().note(path, "is read as " + place.line() + " proves: " + fact + ".");
        }
        return place.lineOfFile() + " proves that " + fact;
    }

    private TypeChoice keptAsText(String what, Trait trait) {
        return keptAsText(what, trait, "");
    }

    private TypeChoice keptAsText(String what, Trait trait, String advice) {
        Place place = first(trait);
        place.notices().note(path, "is text: " + what + ", first on " + place.line() + "." + advice);
        return TypeChoice.text(what + ", first on " + place.lineOfFile());
    }

    private TypeChoice doubtful(String why, String advice, Place place) {
        place.notices().warn(path, "stays text: " + why + " (see " + place.line() + "). " + advice);
        return TypeChoice.text(why + "; see " + place.lineOfFile());
    }

    private Place first(Trait... traits) {
        Sighting first = Objects.requireNonNull(firstWith(each -> each.scalars().has(traits)));
        return place(first, first.scalars().firstLine(traits));
    }

    private Place place(Sighting sighting, long line) {
        String file = sightings.size() > 1 || sighting.file().index() > 0
                ? " of " + sighting.file().input().name()
                : "";
        return new Place(sighting.notices(), "line " + line, "line " + line + file);
    }

    private static String plural(Trait family) {
        return family.name().toLowerCase(Locale.ROOT) + "s";
    }
}
