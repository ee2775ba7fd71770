package dev.autoload.infer;

import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.write.DraftType;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Gives a new column its type by its name: as {@code columnTypes} says, or as text where its digits are known to be a code. */
final class TypesByName {
    private static final Pattern CODE = Pattern.compile(
            "(?:.*_)?(?:zip|zip5|zip_?code|post_?code|postal_?(?:code|zone)|plz|postleitzahl|code_postal|codigo_postal|cep|fips(?:_code)?"
                    + "|ean(?:_?13|_?8)?|gtin|upc|isbn(?:_?1[03])?|bar_?code|ssn|imei|(?:account|routing|vat)_(?:number|no))");
    /** Columns of these names may also count things, such as visits by kind of device, so their numbers must be long. */
    private static final Pattern PHONE = Pattern.compile(
            "(?:.*_)?(?:phone|telephone|telefon|telefono|tel|mobile|cell|cellphone|fax|msisdn)(?:_?(?:number|no|nr|\\d))?");

    private static final int LEAST_PHONE_DIGITS = 9;

    private final TableDocument document;
    private final Map<Wildcard, String> stated;

    TypesByName(TableDocument document) {
        this.document = document;
        this.stated = document.spec().get(MetadataKeys.COLUMN_TYPES);
    }

    /** Returns nothing where the values decide. The inferred choice is the one that they would give. */
    Optional<TypeChoice> choose(List<String> path, List<Sighting> sightings, Supplier<TypeChoice> inferred) {
        // The text of an XML element that has attributes goes by the element's name too.
        boolean isText = path.size() > 1
                && sightings.stream().anyMatch(sighting -> sighting.shown().name.equals(ColumnEvidence.XML_TEXT));
        String name = path.get(path.size() - (isText ? 2 : 1));
        List<String> names = new ArrayList<>(List.of(name, String.join("_", path), String.join(".", path)));
        sightings.stream().limit(1).forEach(sighting -> names.add(sighting.shown().name));
        for (Map.Entry<Wildcard, String> rule : stated.entrySet()) {
            if (names.stream().map(SpecNames::folded).anyMatch(rule.getKey()::matches)) {
                return Optional.of(as(rule.getValue(), inferred.get()));
            }
        }
        boolean isPhone = PHONE.matcher(name).matches();
        if ((!isPhone && !CODE.matcher(name).matches())
                || sightings.stream()
                        .anyMatch(sighting -> sighting.shown().declared != null
                                || sighting.file().selfDescribed())) {
            return Optional.empty();
        }
        int digits = sightings.stream()
                .mapToInt(sighting -> sighting.scalars().range('.').integerDigits())
                .max()
                .orElse(0);
        DraftType type = inferred.get().type();
        boolean isWhole = type.primitive() != null
                && type.primitive().isNumeric()
                && !type.primitive().hasFractions()
                && type.unit() == null;
        return isWhole && (!isPhone || digits >= LEAST_PHONE_DIGITS)
                ? Optional.of(TypeChoice.text("its name is that of a code, whose digits are no amount"))
                : Optional.empty();
    }

    /** What the values show of their spelling still holds for a type of the same kind. */
    private TypeChoice as(String typeName, TypeChoice inferred) {
        NamedType wanted = document.typeNamed(typeName);
        DataType found = Objects.requireNonNull(inferred.type().primitive());
        boolean isAlike = wanted.pattern() == null
                && ((found.isNumeric() && wanted.primitive().isNumeric())
                        || (found.isTemporal() && wanted.primitive().isTemporal()));
        return new TypeChoice(
                (isAlike ? inferred.type() : DraftType.of(wanted.primitive())).named(wanted, typeName),
                "as columnTypes says");
    }
}
