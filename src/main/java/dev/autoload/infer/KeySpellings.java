package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Tells when inference gives a column of the key a type under which different texts are one value, and so one row. */
final class KeySpellings {
    private KeySpellings() {}

    /** Speaks once, for the file that brings the type about. */
    static void review(TableSpec before, TableSpec after, Sighting file, ValueRules rules) {
        List<Attribute> attributes = Attributes.inSource(after.attributes());
        List<String> key =
                new ArrayList<>(SourceNames.finalNames(attributes, file.file().ownKey()));
        key.addAll(after.writeStrategy().isKeyed() ? after.writeStrategy().key() : List.of());
        if (key.isEmpty()) {
            return;
        }
        ColumnMatch match = file.match(attributes, rules);
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            ColumnMatch.Source source = match.sourceOf(i);
            boolean isInferred = source != null && source.shown().declared == null;
            if (isInferred && key.contains(attribute.finalName())) {
                List<DataType> earlier = before.attributes().stream()
                        .filter(old -> old.finalName().equals(attribute.finalName()))
                        .map(Attribute::dataType)
                        .toList();
                tell(attribute, earlier, file);
            }
        }
    }

    private static void tell(Attribute attribute, List<DataType> earlier, Sighting file) {
        List<String> path = List.of(attribute.finalName());
        String advice = " To keep them apart, set `type: string` on it and run `autoload rebuild`.";
        // In JSON only what is written as a number becomes one.
        boolean isText = file.file().facts().format() != FileFormat.JSON;
        if (isText && hasFractions(attribute.dataType()) && earlier.stream().noneMatch(KeySpellings::hasFractions)) {
            file.findings().warn(path, "is in the key and is read as a number, so 1.1 and 1.10 are one key." + advice);
        } else if (attribute.dataType() == Scalar.TIMESTAMP && !earlier.contains(Scalar.TIMESTAMP)) {
            file.findings()
                    .note(
                            path,
                            "is in the key and is read as a timestamp, so texts that spell one instant are one key."
                                    + advice);
        }
    }

    private static boolean hasFractions(DataType type) {
        return type == Scalar.DOUBLE || (type instanceof Decimal decimal && decimal.scale() > 0);
    }
}
