package dev.autoload.spec;

import dev.autoload.spec.yaml.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A setting as {@code autoload config} shows it, with secrets masked.
 *
 * @param value null when it is unset, or left to detection
 */
public record SettingInForce(String key, @Nullable String value, Origin origin) {
    private static final List<Setting<?>> DETECTED = List.of(
            MetadataKeys.FORMAT,
            MetadataKeys.ENCODING,
            MetadataKeys.SEPARATOR,
            MetadataKeys.QUOTE,
            MetadataKeys.ESCAPE,
            MetadataKeys.WITH_HEADER,
            MetadataKeys.SKIP_LINES);
    private static final Origin DETECTION = new Origin(Origin.Kind.DEFAULT, "detected for each file", 0, List.of());

    /** The application's settings, its connections, and the metadata that it states for every table. */
    public static List<SettingInForce> of(Application application) {
        List<SettingInForce> all = new ArrayList<>();
        Settings settings = application.settings();
        for (Setting<?> setting : ApplicationKeys.SECTION.settings()) {
            if (setting == ApplicationKeys.CONNECTIONS) {
                application
                        .connections()
                        .values()
                        .forEach(connection -> addConnection(all, "connections." + connection.name(), connection));
            } else if (setting == ApplicationKeys.METADATA) {
                boolean isFolder = settings.find(ApplicationKeys.METADATA).orElse(null) instanceof Node.Scalar;
                all.add(new SettingInForce(
                        setting.name(),
                        SpecFile.pathOf(application.metadata(), application.root()),
                        isFolder ? settings.origin(setting) : Origin.DEFAULT));
                MetadataKeys.SECTION.settings().stream()
                        .filter(application.tableDefaults()::states)
                        .forEach(key -> add(all, "metadata.", key, application.tableDefaults()));
            } else {
                add(all, "", setting, settings);
            }
        }
        return redacted(all, application);
    }

    /** A table's connection, and its metadata after inheritance. */
    public static List<SettingInForce> of(Application application, TableSpec table) {
        List<SettingInForce> all = new ArrayList<>();
        Connection connection = application.connectionOf(table);
        all.add(new SettingInForce(
                "connection",
                connection.name(),
                application
                        .connectionChoice(table.metadata())
                        .map(Application.Choice::origin)
                        .orElse(Origin.DEFAULT)));
        addConnection(all, "connection", connection);
        for (Setting<?> setting : MetadataKeys.SECTION.settings()) {
            if (table.get(MetadataKeys.DETECT)
                    && DETECTED.contains(setting)
                    && !table.metadata().states(setting)) {
                all.add(new SettingInForce(setting.name(), null, DETECTION));
            } else {
                add(all, "", setting, table.metadata());
            }
        }
        return redacted(all, application);
    }

    private static void addConnection(List<SettingInForce> all, String prefix, Connection connection) {
        all.add(new SettingInForce(prefix + ".type", connection.type(), connection.origin()));
        connection
                .options()
                .forEach((name, value) ->
                        all.add(new SettingInForce(prefix + ".options." + name, value, connection.origin())));
    }

    private static <T> void add(List<SettingInForce> all, String prefix, Setting<T> setting, Settings settings) {
        T value = settings.find(setting).or(setting::defaultValue).orElse(null);
        String key = prefix + setting.name();
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            map.forEach((name, item) ->
                    all.add(new SettingInForce(key + "." + name, item.toString(), settings.origin(setting))));
        } else {
            all.add(new SettingInForce(key, value == null ? null : setting.spell(value), settings.origin(setting)));
        }
    }

    private static List<SettingInForce> redacted(List<SettingInForce> all, Application application) {
        Set<String> secrets = new HashSet<>(application.secrets());
        all.forEach(setting -> secrets.addAll(Secrets.in(Map.of(setting.key, Objects.toString(setting.value, "")))));
        return all.stream()
                .map(setting -> new SettingInForce(
                        setting.key,
                        setting.value == null ? null : Secrets.redact(setting.value, secrets),
                        setting.origin))
                .toList();
    }
}
