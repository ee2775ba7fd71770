package dev.autoload.spec;

import dev.autoload.spec.setting.Settings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells which columns of a file stay, while each other one becomes a row with its name and its value.
 *
 * @param keep for each column that stays, the names that it may have in a file; the first is the one that the spec states
 * @param place the file and line that state it
 */
public record Unpivot(List<List<String>> keep, String name, String value, String place) implements Serializable {
    public static Optional<Unpivot> of(TableSpec spec) {
        Settings metadata = spec.metadata();
        if (!metadata.statesBlockOf(MetadataKeys.UNPIVOT_KEEP)) {
            return Optional.empty();
        }
        List<List<String>> keep = metadata.get(MetadataKeys.UNPIVOT_KEEP).stream()
                .map(column -> namesOf(column, spec))
                .toList();
        return Optional.of(new Unpivot(
                keep,
                metadata.get(MetadataKeys.UNPIVOT_NAME),
                metadata.get(MetadataKeys.UNPIVOT_VALUE),
                metadata.origin(MetadataKeys.UNPIVOT_KEEP).place()));
    }

    private static List<String> namesOf(String column, TableSpec spec) {
        List<String> names = new ArrayList<>(List.of(column));
        SourceNames.find(spec.attributes(), column).ifPresent(attribute -> {
            names.add(attribute.name());
            names.addAll(attribute.aliases());
        });
        return names.stream().distinct().toList();
    }
}
