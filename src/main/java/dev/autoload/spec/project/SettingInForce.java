package dev.autoload.spec.project;

import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Choice;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Connection;
import dev.autoload.spec.Environment;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Secrets;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.spec.source.TapConfig;
import dev.autoload.spec.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Represents a setting as {@code autoload config} shows it, with secrets masked.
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

    public static List<SettingInForce> of(Application application) {
        List<SettingInForce> all = new ArrayList<>();
        Settings settings = application.settings();
        for (Setting<?> setting : ApplicationKeys.SECTION.settings()) {
            if (setting == ApplicationKeys.CONNECTIONS) {
                application.connections().forEach((name, each) -> addConnection(all, "connections." + name, each));
            } else if (setting == ApplicationKeys.METADATA) {
                boolean isFolder = settings.find(ApplicationKeys.METADATA).orElse(null) instanceof YamlNode.Scalar;
                Origin origin = isFolder ? settings.origin(setting) : Origin.DEFAULT;
                all.add(new SettingInForce(setting.name(), application.displayPath(application.metadata()), origin));
                addStated(all, "metadata.", MetadataKeys.SECTION, application.tableDefaults());
            } else {
                add(all, "", setting, settings);
            }
        }
        return redacted(all, application);
    }

    public static List<SettingInForce> of(Application application, TableSpec table) {
        List<SettingInForce> all = new ArrayList<>();
        Connection connection = application.connectionOf(table);
        Optional<Choice> choice = application.connectionChoice(table.metadata());
        all.add(new SettingInForce(
                "connection", connection.name(), choice.map(Choice::origin).orElse(Origin.DEFAULT)));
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

    public static List<SettingInForce> of(Application application, SourceSpec source) {
        return redacted(unmasked(source), application);
    }

    /** Returns the values in a source's settings that no output may show. */
    static Set<String> secretsOf(SourceSpec source) {
        Set<String> secrets = secretsAmong(unmasked(source));
        secrets.addAll(new TapConfig(source.settings()).secrets());
        return secrets;
    }

    private static List<SettingInForce> unmasked(SourceSpec source) {
        List<SettingInForce> all = new ArrayList<>();
        Settings settings = source.settings();
        String otherKind = source.connection() == null ? "log." : "tap.";
        all.add(new SettingInForce(SourceKeys.DOMAIN.name(), source.domain(), settings.origin(SourceKeys.DOMAIN)));
        for (Setting<?> setting : SourceKeys.SECTION.settings()) {
            if (setting == SourceKeys.TABLES) {
                for (SourceSpec.Rule rule : source.rules()) {
                    addStated(all, setting + "." + rule.tables().text() + ".", SourceKeys.RULE, rule.settings());
                }
            } else if (settings.find(setting).orElse(null) instanceof YamlNode block) {
                addLeaves(all, setting.name(), block, source);
            } else if (setting != SourceKeys.SOURCE_NAME
                    && setting != SourceKeys.DOMAIN
                    && !setting.name().startsWith(otherKind)) {
                add(all, "", setting, settings);
            }
        }
        if (source.connection() != null) {
            addConnection(all, "connection", source.connection());
        }
        return all;
    }

    private static void addLeaves(List<SettingInForce> all, String key, YamlNode node, SourceSpec source) {
        if (node instanceof YamlNode.Mapping block) {
            block.entries().forEach(entry -> addLeaves(all, key + "." + entry.name(), entry.value(), source));
        } else if (node instanceof YamlNode.Sequence list) {
            for (int i = 0; i < list.items().size(); i++) {
                addLeaves(all, key + "." + i, list.items().get(i), source);
            }
        } else if (node instanceof YamlNode.Scalar value) {
            Origin origin = value.variables().stream()
                    .filter(name -> value.line() == 0)
                    .flatMap(name -> source.environment().find(name).stream())
                    .map(Environment.Value::origin)
                    .findFirst()
                    .orElse(new Origin(Origin.Kind.FILE, source.origin().name(), value.line(), value.variables()));
            all.add(new SettingInForce(key, value.isNull() ? null : value.text(), origin));
        }
    }

    private static void addConnection(List<SettingInForce> all, String prefix, Connection connection) {
        all.add(new SettingInForce(prefix + ".type", connection.type(), connection.origin()));
        Map<String, String> options = connection.options();
        options.forEach((name, value) ->
                all.add(new SettingInForce(prefix + ".options." + name, value, connection.originOf(name))));
    }

    private static void addStated(List<SettingInForce> all, String prefix, Section section, Settings settings) {
        section.settings().stream().filter(settings::states).forEach(key -> add(all, prefix, key, settings));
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
        Set<String> secrets = secretsAmong(all);
        secrets.addAll(application.secrets());
        return all.stream().map(setting -> setting.masking(secrets)).toList();
    }

    private SettingInForce masking(Set<String> secrets) {
        return value == null ? this : new SettingInForce(key, Secrets.redact(value, secrets), origin);
    }

    private static Set<String> secretsAmong(List<SettingInForce> all) {
        return all.stream()
                .filter(setting -> !setting.key.startsWith(SourceKeys.TABLES + "."))
                .flatMap(setting -> Secrets.in(Map.of(setting.key, Objects.toString(setting.value, ""))).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
