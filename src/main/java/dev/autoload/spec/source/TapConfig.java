package dev.autoload.spec.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.autoload.spec.Secrets;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.YamlNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds a tap's {@code config} as the JSON that the tap gets, and the secrets in it. */
public final class TapConfig {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
    /** Holds names that taps give their secrets, beyond those that any setting may have. */
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)(.*[._-])?(pass|auth|authorization|cookie|bearer|(client|consumer|developer|license|signing|subscription)[_-]?key)");

    private final YamlNode.Mapping config;
    private final List<Wildcard> statedSecrets;

    public TapConfig(Settings source) {
        config = source.find(TapKeys.CONFIG).orElse(YamlNode.Mapping.EMPTY);
        statedSecrets = source.get(TapKeys.SECRETS).stream().map(Wildcard::of).toList();
    }

    public JsonNode json() {
        return json("", config);
    }

    private JsonNode json(String path, YamlNode node) {
        if (node instanceof YamlNode.Mapping block) {
            ObjectNode object = NODES.objectNode();
            block.entries().forEach(entry -> object.set(entry.name(), json(under(path, entry.name()), entry.value())));
            return object;
        }
        if (node instanceof YamlNode.Sequence list) {
            return NODES.arrayNode()
                    .addAll(list.items().stream().map(item -> json(path, item)).toList());
        }
        YamlNode.Scalar value = (YamlNode.Scalar) node;
        if (value.isNull()) {
            return NODES.nullNode();
        }
        if (value.plain() && value.text().matches("(?i)true|false")) {
            return NODES.booleanNode(Boolean.parseBoolean(value.text()));
        }
        // A password from a variable is text even when it happens to be all digits.
        boolean isNumber = value.plain()
                && NUMBER.matcher(value.text()).matches()
                && (value.variables().isEmpty() || !isSecret(path));
        return isNumber ? NODES.rawValueNode(new RawValue(value.text())) : NODES.textNode(value.text());
    }

    /** Returns the variables that the config uses and that have no value. */
    public List<String> unsetVariables() {
        return unset(config).distinct().toList();
    }

    private static Stream<String> unset(YamlNode node) {
        if (node instanceof YamlNode.Mapping block) {
            return block.entries().stream().flatMap(entry -> unset(entry.value()));
        }
        return node instanceof YamlNode.Sequence list
                ? list.items().stream().flatMap(TapConfig::unset)
                : ((YamlNode.Scalar) node).unset().stream();
    }

    public Set<String> secrets() {
        return secretsIn(json());
    }

    /** Returns the secrets in this config, or in one that the tap has rewritten. */
    public Set<String> secretsIn(JsonNode json) {
        Set<String> secrets = new LinkedHashSet<>();
        collect("", json, false, secrets);
        return secrets;
    }

    private void collect(String path, JsonNode value, boolean isInSecret, Set<String> secrets) {
        boolean isStated = isInSecret || statedSecrets.stream().anyMatch(name -> name.matches(path));
        if (value.isObject()) {
            value.forEachEntry((name, member) -> collect(under(path, name), member, isStated, secrets));
        } else if (value.isArray()) {
            value.forEach(item -> collect(path, item, isStated, secrets));
        } else if (!value.isNull() && !value.isBoolean()) {
            String text = value.isTextual() ? value.textValue() : value.toString();
            secrets.addAll(Secrets.in(Map.of(path, text)));
            if ((isStated || isSecret(path)) && !text.isBlank()) {
                secrets.add(text);
            }
        }
    }

    private boolean isSecret(String path) {
        return SECRET_NAME.matcher(path).matches()
                || !Secrets.in(Map.of(path, Secrets.MASK)).isEmpty()
                || statedSecrets.stream().anyMatch(name -> name.matches(path));
    }

    private static String under(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
