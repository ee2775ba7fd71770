package dev.autoload.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.autoload.spec.Application;
import dev.autoload.spec.Secrets;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Keeps secrets out of a state that is shown. */
public final class Masks {
    /** Narrower than the names of secret settings, since a bookmark is often called a token. */
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i).*(password|secret|(access|refresh|auth|api)[_-]?(token|key)).*");

    private Masks() {}

    public static JsonNode masked(JsonNode value, Application application) {
        return masked("", value, application.secrets());
    }

    private static JsonNode masked(String name, JsonNode value, Set<String> secrets) {
        if (value.isObject()) {
            ObjectNode copy = ExactJson.object();
            value.properties()
                    .forEach(member -> copy.set(member.getKey(), masked(member.getKey(), member.getValue(), secrets)));
            return copy;
        }
        if (value instanceof ArrayNode list) {
            return list.arrayNode()
                    .addAll(list.valueStream()
                            .map(item -> masked(name, item, secrets))
                            .toList());
        }
        return !value.isTextual()
                ? value
                : TextNode.valueOf(
                        SECRET_NAME.matcher(name).matches()
                                ? Secrets.MASK
                                : Secrets.redact(value.textValue(), secrets));
    }

    /** Puts the stored values back where an edited copy of what was shown still has masks. */
    public static JsonNode unmasked(JsonNode edited, JsonNode stored) {
        if (edited.isObject()) {
            ObjectNode copy = ExactJson.object();
            edited.properties()
                    .forEach(member ->
                            copy.set(member.getKey(), unmasked(member.getValue(), stored.path(member.getKey()))));
            return copy;
        }
        if (edited instanceof ArrayNode list) {
            return list.arrayNode()
                    .addAll(IntStream.range(0, list.size())
                            .mapToObj(i -> unmasked(list.get(i), stored.path(i)))
                            .toList());
        }
        return edited.isTextual() && edited.textValue().contains(Secrets.MASK) && stored.isTextual() ? stored : edited;
    }
}
