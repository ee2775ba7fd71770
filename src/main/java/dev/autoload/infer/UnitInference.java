package dev.autoload.infer;

import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import dev.autoload.type.Quantity;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Types a column whose texts are numbers with a currency or a unit.
 *
 * @param all what the sightings have shown together
 */
record UnitInference(List<Sighting> sightings, List<String> path, ValueRules rules, ScalarEvidence all) {
    private static final int DIGITS_OF_HUNDRED = 2;

    /** Returns nothing for a column that is mostly of other values. A source states its types, so its texts stay texts. */
    Optional<TypeChoice> choose() {
        long others = all.count(Trait.TEXT) + all.count(Trait.DATE) + all.count(Trait.BOOLEAN) - all.quantityCount();
        if (all.quantityCount() <= others
                || all.count(Trait.NUMBER) > all.quantityCount()
                || sightings.stream().anyMatch(sighting -> sighting.file().selfDescribed())) {
            return Optional.empty();
        }
        String unit = all.soleUnit();
        return Optional.of(unit == null ? mixed() : inUnit(unit));
    }

    private TypeChoice mixed() {
        String why = all.units().size() > 1
                ? "its numbers have different units"
                : "not all of its values are numbers with a unit";
        sightings
                .get(0)
                .notices()
                .note(
                        path,
                        "is text: " + why
                                + ". To load those of one unit and reject the rest, set `type: double` and `unit` on it.");
        return TypeChoice.text(why);
    }

    private TypeChoice inUnit(String unit) {
        TypeChoice choice = new ScalarInference(
                        sightings.stream()
                                .map(sighting -> sighting.at(sighting.shown().inUnit(unit)))
                                .toList(),
                        path,
                        rules)
                .choose();
        DataType type = Objects.requireNonNull(choice.type().primitive());
        if (!type.isNumeric()) {
            return choice;
        }
        boolean isPercent = unit.equals(Quantity.PERCENT);
        // The next percentage will hardly be whole.
        DataType wide = !isPercent || type.hasFractions()
                ? type
                : rules.fractionsAsDecimal()
                        ? new DataType.Decimal(DataType.Decimal.MAX_PRECISION, DIGITS_OF_HUNDRED)
                        : DataType.Scalar.DOUBLE;
        String reason = isPercent ? "percentages, stored as fractions of 1" : "numbers in " + unit;
        sightings.get(0).notices().note(path, "is " + NamedType.nameOf(wide) + ": " + reason + ".");
        return new TypeChoice(
                choice.type().withPrimitive(wide).withUnit(unit),
                choice.reason() == null ? reason : reason + "; " + choice.reason());
    }
}
