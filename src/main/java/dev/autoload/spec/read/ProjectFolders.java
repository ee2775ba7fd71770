package dev.autoload.spec.read;

import dev.autoload.io.HadoopSettings;
import dev.autoload.io.Location;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Holds the folders that the settings name, resolved. */
public record ProjectFolders(
        Location root,
        Location metadata,
        Location types,
        Location macros,
        Location datasets,
        Location stateDir,
        Location incoming,
        List<Location> incomingFolders,
        Map<Area, Location> areas) {
    static ProjectFolders of(Location root, Location metadata, Settings settings, SpecReport report) {
        Map<String, String> hadoop = HadoopSettings.among(ApplicationReader.statedSparkProperties(settings));
        Location datasets = resolve(root, settings, ApplicationKeys.DATASETS, report)
                .orElse(root.resolve("datasets"))
                .configuredBy(hadoop);
        Setting<String> incomingKey =
                settings.states(ApplicationKeys.INCOMING) ? ApplicationKeys.INCOMING : ApplicationKeys.AREA_INCOMING;
        Location incoming = resolve(datasets, settings, incomingKey, report)
                .orElse(datasets.resolve("incoming"))
                .configuredBy(hadoop);
        List<Location> zones = List.of(root.resolve("incoming"), datasets.resolve("incoming"), incoming);
        Map<Area, Location> areas = new EnumMap<>(Area.class);
        for (Area area : Area.values()) {
            Setting<String> key = Objects.requireNonNull(ApplicationKeys.AREAS.get(area));
            Location folder =
                    resolve(datasets, settings, key, report).orElse(datasets.resolve(SpecNames.folded(area.name())));
            if (areas.containsValue(folder) || zones.contains(folder)) {
                report.error(
                        settings.origin(key),
                        "'" + key + "' is the folder of another area too. Give each area its own.");
            }
            areas.put(area, folder.configuredBy(hadoop));
        }
        return new ProjectFolders(
                root,
                metadata,
                onDisk(root, settings, ApplicationKeys.TYPES, report).orElse(metadata.resolve("types")),
                onDisk(root, settings, ApplicationKeys.MACROS, report).orElse(metadata.resolve("macros")),
                datasets,
                onDisk(root, settings, ApplicationKeys.STATE_DIR, report)
                        .orElse((datasets.localPath().isPresent() ? datasets : root).resolve(".autoload")),
                incoming,
                zones.stream().distinct().toList(),
                areas);
    }

    public static Optional<Location> resolve(Location base, Settings settings, Setting<String> key, SpecReport report) {
        return settings.find(key).flatMap(path -> resolve(base, path, key.name(), settings.origin(key), report));
    }

    private static Optional<Location> onDisk(Location root, Settings settings, Setting<String> key, SpecReport report) {
        return settings.find(key).flatMap(path -> onDisk(root, path, key.name(), settings.origin(key), report));
    }

    static Optional<Location> onDisk(Location root, String path, String key, Origin origin, SpecReport report) {
        Optional<Location> folder = resolve(root, path, key, origin, report);
        if (folder.isPresent() && folder.get().localPath().isEmpty()) {
            report.error(origin, "'" + key + "' must be on a local disk. Only data and tables can be at a URI.");
            return Optional.empty();
        }
        return folder;
    }

    private static Optional<Location> resolve(
            Location base, String path, String key, Origin origin, SpecReport report) {
        try {
            return Optional.of(base.resolveSetting(path));
        } catch (IllegalArgumentException unusable) {
            report.error(origin, "'" + key + "' cannot be used: " + unusable.getMessage() + ".");
            return Optional.empty();
        }
    }

    Map<String, String> variables() {
        Map<String, String> paths = new HashMap<>();
        paths.put("SL_ROOT", root.toString());
        paths.put("SL_METADATA", metadata.toString());
        paths.put("SL_TYPES", types.toString());
        paths.put("SL_DATASETS", datasets.toString());
        paths.put("SL_INCOMING", incoming.toString());
        paths.put("SL_AREA_INCOMING", incoming.toString());
        areas.forEach((area, folder) -> paths.put("SL_AREA_" + area, folder.toString()));
        return paths;
    }
}
