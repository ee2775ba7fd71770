package dev.autoload.spec;

import dev.autoload.io.Location;
import dev.autoload.spec.Application.Area;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folders that the application's settings name. */
record Folders(
        Location root,
        Location metadata,
        Location types,
        Location macros,
        Location datasets,
        Location stateDir,
        Location incoming,
        Map<Area, Location> areas) {
    static Folders of(Location root, Location metadata, Settings settings, Report report) {
        Location datasets =
                resolve(root, settings, ApplicationKeys.DATASETS, report).orElse(root.resolve("datasets"));
        Setting<String> incomingKey =
                settings.states(ApplicationKeys.INCOMING) ? ApplicationKeys.INCOMING : ApplicationKeys.AREA_INCOMING;
        Location incoming = resolve(datasets, settings, incomingKey, report).orElse(datasets.resolve("incoming"));
        Map<Area, Location> areas = new EnumMap<>(Area.class);
        for (Area area : Area.values()) {
            Setting<String> key = keyOf(area);
            Location folder =
                    resolve(datasets, settings, key, report).orElse(datasets.resolve(SpecNames.folded(area.name())));
            if (areas.containsValue(folder)
                    || List.of(incoming, root.resolve("incoming"), datasets.resolve("incoming"))
                            .contains(folder)) {
                report.error(
                        settings.origin(key),
                        "'" + key + "' is the folder of another area too. Give each area its own.");
            }
            areas.put(area, folder);
        }
        return new Folders(
                root,
                metadata,
                resolve(root, settings, ApplicationKeys.TYPES, report).orElse(metadata.resolve("types")),
                resolve(root, settings, ApplicationKeys.MACROS, report).orElse(metadata.resolve("macros")),
                datasets,
                resolve(root, settings, ApplicationKeys.STATE_DIR, report).orElse(datasets.resolve(".autoload")),
                incoming,
                areas);
    }

    private static Setting<String> keyOf(Area area) {
        return switch (area) {
            case STAGE -> ApplicationKeys.AREA_STAGE;
            case INGESTING -> ApplicationKeys.AREA_INGESTING;
            case ARCHIVE -> ApplicationKeys.AREA_ARCHIVE;
            case UNRESOLVED -> ApplicationKeys.AREA_UNRESOLVED;
            case REPLAY -> ApplicationKeys.AREA_REPLAY;
        };
    }

    static Optional<Location> resolve(Location base, Settings settings, Setting<String> key, Report report) {
        return settings.find(key).flatMap(path -> resolve(base, path, key.name(), settings.origin(key), report));
    }

    static Optional<Location> resolve(Location base, String path, String key, Origin origin, Report report) {
        try {
            return Optional.of(base.resolveSetting(path));
        } catch (IllegalArgumentException unusable) {
            report.error(origin, "'" + key + "' cannot be used: " + unusable.getMessage() + ".");
            return Optional.empty();
        }
    }

    List<Location> incomingFolders() {
        return Stream.of(root.resolve("incoming"), datasets.resolve("incoming"), incoming)
                .distinct()
                .toList();
    }

    /** The paths as templates see them. */
    Map<String, String> variables() {
        Map<String, Location> paths = new HashMap<>(Map.of(
                "SL_ROOT",
                root,
                "SL_METADATA",
                metadata,
                "SL_TYPES",
                types,
                "SL_DATASETS",
                datasets,
                "SL_INCOMING",
                incoming,
                "SL_AREA_INCOMING",
                incoming));
        areas.forEach((area, folder) -> paths.put("SL_AREA_" + area, folder));
        return paths.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, path -> path.getValue().toString()));
    }
}
