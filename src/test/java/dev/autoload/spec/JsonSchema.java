package dev.autoload.spec;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.spec.project.DomainReader;
import dev.autoload.spec.read.SpecFile;
import dev.autoload.spec.read.TypeCatalog;
import dev.autoload.spec.setting.BuiltInTypes;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Derives the JSON Schema of {@code .sl.yml} files from the declared keys. */
final class JsonSchema {
    private final ObjectMapper json = new ObjectMapper();
    private final ObjectNode definitions = json.createObjectNode();

    private JsonSchema() {}

    static String text() throws IOException {
        JsonSchema schema = new JsonSchema();
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return schema.json.writer(printer).writeValueAsString(schema.root()) + "\n";
    }

    private ObjectNode root() {
        definitions
                .putObject("text")
                .putArray("type")
                .add("string")
                .add("number")
                .add("boolean")
                .add("null");
        definitions.putObject("template").put("type", "string").put("pattern", "\\{\\{|\\$\\{");
        ObjectNode root = json.createObjectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Autoload settings and specs")
                .put("type", "object");
        ObjectNode keys = root.putObject("properties");
        keys.putObject("version").put("const", SpecFile.VERSION);
        keys.set("application", block(ApplicationKeys.SECTION));
        keys.set("load", block(DomainReader.SECTION));
        keys.set("table", block(TableKeys.TABLE));
        keys.set("source", block(SourceKeys.SECTION));
        keys.set("types", listOf(block(TypeCatalog.SECTION)));
        keys.set("env", mapOf(reference("text")));
        root.set("definitions", definitions);
        return root;
    }

    private ObjectNode block(Section section) {
        String name = section.title().replaceFirst("^(an?|the) ", "").replace("'s ", "-");
        if (!definitions.has(name)) {
            // Registered before it is filled, since attributes nest.
            fill(definitions.putObject(name), section, "");
        }
        return reference(name);
    }

    private void fill(ObjectNode schema, Section section, String prefix) {
        schema.putArray("type").add("object").add("null");
        ObjectNode properties = schema.put("additionalProperties", false).putObject("properties");
        for (String key : section.keysUnder(prefix)) {
            Optional<Setting<?>> setting = section.setting(prefix + key);
            if (setting.isPresent()) {
                describe(properties.putObject(key), setting.get());
            } else if (section.ignored().containsKey(prefix + key)) {
                properties
                        .putObject(key)
                        .put(
                                "description",
                                "Has no effect in Autoload: "
                                        + section.ignored().get(prefix + key) + ".");
            } else {
                fill(properties.putObject(key), section, prefix + key + ".");
            }
        }
    }

    private void describe(ObjectNode schema, Setting<?> setting) {
        schema.put(
                "description",
                setting.description()
                        + ReferencePage.defaultOf(setting)
                                .map(value -> " Default: " + value)
                                .orElse(""));
        ValueType<?> type = setting.type();
        List<ObjectNode> forms =
                switch (type.shape()) {
                    case TEXT, EXACT_TEXT ->
                        List.of(
                                setting == TableKeys.TYPE ? oneOf(BuiltInTypes.names()) : reference("text"),
                                reference("text"));
                    case BOOLEAN -> List.of(typed("boolean"), reference("template"));
                    case INTEGER -> List.of(typed("integer").put("minimum", 0), reference("template"));
                    case CHOICE -> List.of(oneOf(type.choices()), anyCase(type.choices()), reference("template"));
                    case TEXT_LIST -> List.of(listOf(reference("text")), reference("text"));
                    case TEXT_MAP -> List.of(mapOf(reference("text")));
                    case LIST_MAP -> List.of(mapOf(either(listOf(reference("text")), reference("text"))));
                    case NESTED_MAP -> List.of(typed("object"));
                    case BLOCK ->
                        List.of(
                                block(type.block().get()),
                                setting == ApplicationKeys.METADATA ? typed("string") : typed("null"));
                    case BLOCK_LIST -> List.of(listOf(block(type.block().get())));
                    case BLOCK_MAP -> List.of(mapOf(block(type.block().get())));
                };
        schema.putArray("anyOf").addAll(forms.stream().distinct().toList());
    }

    private ObjectNode oneOf(Collection<String> words) {
        ObjectNode schema = json.createObjectNode();
        ArrayNode choices = schema.putArray("enum");
        words.forEach(choices::add);
        return schema;
    }

    private ObjectNode anyCase(List<String> words) {
        String spellings = String.join("|", words)
                .chars()
                .mapToObj(c -> Character.isLetter(c)
                        ? "[" + (char) Character.toUpperCase(c) + (char) Character.toLowerCase(c) + "]"
                        : Character.toString(c))
                .collect(Collectors.joining());
        return typed("string").put("pattern", "^(" + spellings.replace(".", "\\.") + ")$");
    }

    private ObjectNode typed(String type) {
        return json.createObjectNode().put("type", type);
    }

    private ObjectNode listOf(ObjectNode item) {
        return typed("array").set("items", item);
    }

    private ObjectNode mapOf(ObjectNode value) {
        return typed("object").set("additionalProperties", value);
    }

    private ObjectNode reference(String name) {
        return json.createObjectNode().put("$ref", "#/definitions/" + name);
    }

    private static ObjectNode either(ObjectNode one, ObjectNode other) {
        ObjectNode schema = one.objectNode();
        schema.putArray("anyOf").add(one).add(other);
        return schema;
    }
}
