package dev.autoload.source;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.Secrets;
import dev.autoload.spec.source.SourceSpec;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Keeps secrets out of a state that is shown. */
public final class StateMasks {
    /** This matches fewer names than secret settings have, since a bookmark is often called a token. */
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i).*(password|secret|(access|refresh|auth|api)[_-]?(token|key)).*");

    private StateMasks() {}

    /** Masks a tap's state, which may contain secrets of its own. */
    public static JsonNode masked(JsonNode value, Application application) {
        return masked(value, SECRET_NAME.asMatchPredicate(), application.secrets());
    }

    /** Masks any source's state. A database's state has the names of columns, which do not indicate secrets. */
    public static JsonNode masked(JsonNode value, SourceSpec source, Application application) {
        return source.connection() == null
                ? masked(value, application)
                : masked(value, name -> false, application.secrets());
    }

    private static JsonNode masked(JsonNode state, Predicate<String> isSecret, Set<String> secrets) {
        return ExactJson.mapScalars(
                state,
                (name, path, value) -> !value.isTextual()
                        ? value
                        : TextNode.valueOf(
                                isSecret.test(name) ? Secrets.MASK : Secrets.redact(value.textValue(), secrets)));
    }

    /** Puts the stored values back where an edited copy of what was shown still has masks. Throws for any other mask. */
    public static JsonNode unmasked(JsonNode edited, JsonNode stored, JsonNode shown) {
        return ExactJson.mapScalars(edited, (name, path, value) -> unmasked(value, path, stored, shown));
    }

    private static JsonNode unmasked(JsonNode edited, JsonPointer place, JsonNode stored, JsonNode shown) {
        if (!edited.isTextual() || !edited.textValue().contains(Secrets.MASK)) {
            return edited;
        }
        if (!edited.equals(shown.at(place))) {
            throw ErrorCode.USAGE.exception("The value at '" + place + "' holds the mask " + Secrets.MASK
                    + ", and no stored value is shown so. Write the real value. Nothing was changed.");
        }
        return stored.at(place);
    }
}
