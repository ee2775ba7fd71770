package dev.autoload.spec;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.YamlNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the blocks of one file against their declared keys, and reports whatever does not fit. */
public record BlockReader(String file, SpecReport report) {
    public Origin origin(YamlNode node) {
        List<String> variables = node instanceof YamlNode.Scalar scalar ? scalar.variables() : List.of();
        return new Origin(Origin.Kind.FILE, file, node.line(), variables);
    }

    /** A key whose value is wrong is left unset. */
    public Settings read(Section section, YamlNode block) {
        return read(section, "", block, Settings.NONE);
    }

    /** Returns the block that a key holds, or no settings when the key is absent. */
    public Settings read(Settings outer, Setting<YamlNode> key) {
        return outer.find(key)
                .map(block -> read(Objects.requireNonNull(key.type().block()).get(), block))
                .orElse(Settings.NONE);
    }

    private Settings read(Section section, String prefix, YamlNode block, Settings soFar) {
        if (!(block instanceof YamlNode.Mapping mapping)) {
            if (!block.isNull()) {
                String example = section.keysUnder(prefix).iterator().next();
                report.error(
                        origin(block),
                        "Keys of " + titleOf(section, prefix) + " must stand here, such as '" + example + ": ...'.");
            }
            return soFar;
        }
        Settings settings = soFar;
        for (YamlNode.Entry entry : mapping.entries()) {
            String name = prefix + entry.name();
            Optional<Setting<?>> setting = section.setting(name);
            String whyIgnored = section.ignored().get(name);
            if (setting.isPresent()) {
                warnOfUnset(name, entry.value());
                YamlNode place = entry.value() instanceof YamlNode.Scalar ? entry.value() : entry.key();
                settings = with(settings, setting.get(), entry.value(), origin(place));
            } else if (whyIgnored != null) {
                report.ignored(origin(entry.key()), name, whyIgnored);
            } else if (!section.keysUnder(name + ".").isEmpty()) {
                if (name.equals(ChangeKeys.BLOCK)) {
                    settings = settings.with(ChangeKeys.PRESENT, true, origin(entry.key()));
                }
                settings = read(section, name + ".", entry.value(), settings);
            } else {
                report.error(
                        origin(entry.key()),
                        "'" + entry.name() + "' is not a key of " + titleOf(section, prefix) + "."
                                + advice(section, prefix, entry.name()));
            }
        }
        return settings;
    }

    /** Adds the value that a file, a reader option or a variable gives a setting. */
    public <T> Settings with(Settings settings, Setting<T> setting, YamlNode value, Origin origin) {
        boolean empty = value instanceof YamlNode.Scalar scalar
                && scalar.text().isEmpty()
                && setting.type().shape() != ValueType.Shape.EXACT_TEXT;
        // `nullValue: NULL` means the word, though to YAML it is no value.
        boolean isWord =
                (setting == MetadataKeys.NULL_VALUE || setting.type().choices().contains("NULL"))
                        && value instanceof YamlNode.Scalar word
                        && word.text().equals("NULL");
        if (empty || (value.isNull() && !isWord)) {
            return settings;
        }
        Function<YamlNode, T> parser = setting.type().reader();
        return report.attempt(origin, "'" + setting + "'", () -> parser.apply(value))
                .map(read -> settings.with(setting, read, origin))
                .orElse(settings);
    }

    public <T> Settings with(Settings settings, Setting<T> setting, String text, Origin origin) {
        YamlNode.Span span = new YamlNode.Span(origin.line(), 0, 0, 0, false);
        return with(settings, setting, new YamlNode.Scalar(span, text, false, List.of(), List.of()), origin);
    }

    private void warnOfUnset(String key, YamlNode value) {
        for (YamlNode item : value.asList()) {
            for (String variable : item instanceof YamlNode.Scalar scalar ? scalar.unset() : List.<String>of()) {
                report.warn(
                        origin(item),
                        "'" + key + "' uses the variable " + variable
                                + ", which has no value. Set it in the environment, an env file or --options.");
            }
        }
    }

    private static String titleOf(Section section, String prefix) {
        return prefix.isEmpty() ? section.title() : prefix.substring(0, prefix.length() - 1);
    }

    private static String advice(Section section, String prefix, String key) {
        if (key.matches("\\d+\\)")) {
            return " Inside braces a comma ends a value: write \"decimal(p,s)\" in quotes.";
        }
        if (section == MetadataKeys.SECTION
                && Set.of("write", "mode", "partition", "xml").contains(key)) {
            return " It is from Starlake's old style: use writeStrategy, sink.partition and options, or remove the file's version.";
        }
        Set<String> valid = section.keysUnder(prefix);
        if (valid.stream().noneMatch(key::equalsIgnoreCase)) {
            if (MetadataKeys.SECTION.keysUnder("").contains(key) && section != TableKeys.ATTRIBUTE) {
                return " It belongs directly under 'metadata'.";
            }
            if (section != TableKeys.TABLE && TableKeys.TABLE.setting(key).isPresent()) {
                return " It belongs directly under 'table'.";
            }
        }
        return Suggestions.offer(key, valid);
    }
}
