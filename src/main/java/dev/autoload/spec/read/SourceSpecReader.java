package dev.autoload.spec.read;

import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.Connection;
import dev.autoload.spec.Environment;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.spec.source.TapKeys;
import dev.autoload.spec.yaml.YamlFile;
import dev.autoload.spec.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one file under {@code metadata/sources}, and the variables that beat it. */
public final class SourceSpecReader {
    private final ProjectContext context;
    private final Environment environment;
    private final SpecReport report = SpecReport.ofApplication();
    private final SpecFile file;
    private final BlockReader reader;

    private SourceSpecReader(ProjectContext context, Environment environment, Location location) {
        this.context = context;
        this.environment = environment;
        this.file = SpecFile.read(location, context.application().root(), context.variables(), report);
        this.reader = new BlockReader(file.path(), report);
    }

    public static List<SourceSpec> readAll(ProjectContext context, Environment environment, SpecReport ofFolder) {
        Application application = context.application();
        return SpecFile.specsIn(application.metadata().resolve("sources"), application.root(), ofFolder).stream()
                .map(file -> new SourceSpecReader(context, environment, file).read())
                .toList();
    }

    private SourceSpec read() {
        String name = file.stem();
        Optional<YamlNode> body = file.body(report, "source");
        Origin origin = Origin.file(file.path(), body.map(YamlNode::line).orElse(1));
        Settings settings = withVariables(
                body.map(block -> reader.read(SourceKeys.SECTION, block)).orElse(Settings.NONE));
        if (!settings.find(SourceKeys.SOURCE_NAME).orElse(name).equals(name)) {
            report.error(
                    settings.origin(SourceKeys.SOURCE_NAME),
                    "'name' must be the file's name, '" + name + "'. To land in another domain, set 'domain'.");
        }
        String domain = settings.find(SourceKeys.DOMAIN).orElse(name);
        if (context.application().isReservedDomain(domain) || !SpecNames.isFolder(domain) || domain.startsWith("_")) {
            report.error(origin, "The source cannot land in a domain named '" + domain + "'. Set another 'domain'.");
        }
        List<SourceSpec.Rule> rules = new ArrayList<>();
        for (YamlNode.Entry entry :
                settings.find(SourceKeys.TABLES).map(YamlNode.Mapping::entries).orElse(List.of())) {
            Settings rule = reader.read(SourceKeys.RULE, entry.value());
            if (rule.find(SourceKeys.RENAME).orElse("").startsWith("_")) {
                report.error(
                        rule.origin(SourceKeys.RENAME),
                        "'rename' cannot start with '_', since such folders are not loaded.");
            }
            rules.add(new SourceSpec.Rule(Wildcard.of(entry.name()), rule, reader.origin(entry.key())));
        }
        if (settings.get(SourceKeys.SELECT).stream().allMatch(pattern -> pattern.startsWith("!"))) {
            report.warn(
                    settings.origin(SourceKeys.SELECT),
                    "'select' includes nothing. Add \"*.*\" to take all that is not excluded.");
        }
        Connection connection = connection(settings, origin);
        return new SourceSpec(name, domain, origin, settings, connection, rules, environment, report.findings());
    }

    private @Nullable Connection connection(Settings settings, Origin origin) {
        boolean isTap = !settings.find(TapKeys.COMMAND).orElse(List.of()).isEmpty();
        if (isTap == settings.states(SourceKeys.CONNECTION_REF)
                && report.problem().isEmpty()) {
            report.error(origin, "A source has either 'connectionRef', for a database, or 'tap' with a 'command'.");
        }
        ApplicationReader.checkConnection(context.application(), settings, SourceKeys.CONNECTION_REF, report);
        Connection connection = settings.find(SourceKeys.CONNECTION_REF)
                .map(context.application().connections()::get)
                .orElse(null);
        if (connection != null
                && !connection.options().getOrDefault("url", "").strip().startsWith("jdbc:")
                && connection.unsetVariables().isEmpty()) {
            report.error(
                    settings.origin(SourceKeys.CONNECTION_REF),
                    "The connection '" + connection.name()
                            + "' cannot be a source. Give it the option url, starting with jdbc:.");
        }
        return connection;
    }

    private Settings withVariables(Settings stated) {
        Settings settings = stated;
        for (Setting<?> setting : SourceKeys.SECTION.settings()) {
            Optional<Environment.Value> value = environment.find(variableOf(setting.name()));
            if (value.isPresent() && setting != SourceKeys.SOURCE_NAME) {
                settings = withVariable(settings, setting, value.get());
            }
        }
        Set<String> used = new HashSet<>();
        String prefix = variableOf(TapKeys.CONFIG.name());
        YamlNode.Mapping inFile = settings.find(TapKeys.CONFIG).orElse(YamlNode.Mapping.EMPTY);
        List<YamlNode.Entry> config =
                new ArrayList<>(overridden(inFile, TapKeys.CONFIG.name(), used).entries());
        for (String name : environment.texts().keySet()) {
            Environment.Value value = environment.find(name).orElse(null);
            if (value != null && name.startsWith(prefix + "_") && !used.contains(name)) {
                YamlNode.Scalar key = scalar(SpecNames.folded(name.substring(prefix.length() + 1)), false, List.of());
                config.add(new YamlNode.Entry(key, scalar(value.text(), false, List.of(name))));
            }
        }
        YamlNode.Mapping merged = new YamlNode.Mapping(YamlNode.Mapping.EMPTY.span(), config, false);
        return config.isEmpty() ? settings : settings.with(TapKeys.CONFIG, merged, settings.origin(TapKeys.CONFIG));
    }

    private Settings withVariable(Settings settings, Setting<?> setting, Environment.Value value) {
        return switch (setting.type().shape()) {
            case TEXT, EXACT_TEXT, BOOLEAN, INTEGER, CHOICE ->
                reader.with(settings, setting, value.text(), value.origin());
            case TEXT_LIST, TEXT_MAP, LIST_MAP, NESTED_MAP, BLOCK, BLOCK_LIST, BLOCK_MAP ->
                reader.with(settings, setting, structured(value), value.origin());
        };
    }

    /** A list or a block is written as JSON. */
    private YamlNode structured(Environment.Value value) {
        if (value.text().matches("(?s)\\s*[\\[{].*")) {
            YamlFile.Parsed parsed = YamlFile.parse(value.text());
            if (parsed.mistakes().isEmpty() && parsed.root() != null) {
                return parsed.root();
            }
            report.error(
                    value.origin(), "The value starts like JSON, and is not JSON. Write a list as [\"a\", \"b\"].");
        }
        return scalar(value.text(), false, List.of());
    }

    /** A variable's value keeps the kind of the one that it replaces: a number stays a number, and text stays text. */
    private YamlNode.Mapping overridden(YamlNode.Mapping block, String path, Set<String> used) {
        List<YamlNode.Entry> entries = new ArrayList<>();
        for (YamlNode.Entry entry : block.entries()) {
            String inner = path + "." + entry.name();
            String name = variableOf(inner);
            used.add(name);
            Environment.Value variable = environment.find(name).orElse(null);
            YamlNode value = entry.value();
            if (variable != null && value instanceof YamlNode.Scalar old) {
                boolean plain = old.plain() && old.text().matches("true|false|-?[\\d.]+");
                value = scalar(variable.text(), plain, List.of(name));
            } else if (variable != null) {
                value = structured(variable);
            }
            entries.add(new YamlNode.Entry(
                    entry.key(), value instanceof YamlNode.Mapping nested ? overridden(nested, inner, used) : value));
        }
        return new YamlNode.Mapping(block.span(), entries, block.flow());
    }

    private String variableOf(String key) {
        return Environment.nameOf("source", file.stem(), key);
    }

    private static YamlNode.Scalar scalar(String text, boolean plain, List<String> variables) {
        return new YamlNode.Scalar(new YamlNode.Span(0, 0, 0, 0, false), text, plain, variables, List.of());
    }
}
