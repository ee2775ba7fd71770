package dev.autoload.source.singer;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.autoload.source.ExactJson;
import dev.autoload.spec.Secrets;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Masks secrets in what a tap says, also in the spellings that logs give them. Threads may share it. */
final class TapSecrets {
    /** A shorter line of a secret, such as a brace, would mask what is none. */
    private static final int LEAST_LINE_CHARS = 8;

    private final Set<String> spellings = ConcurrentHashMap.newKeySet();

    void add(Set<String> secrets) {
        for (String secret : secrets) {
            spellings.add(secret);
            spellings.add(new String(JsonStringEncoder.getInstance().quoteAsString(secret)));
            spellings.add(secret.replace("\\", "\\\\").replace("\n", "\\n"));
            String encoded = URLEncoder.encode(secret, StandardCharsets.UTF_8);
            spellings.add(encoded);
            spellings.add(encoded.replace("+", "%20"));
            secret.lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= LEAST_LINE_CHARS)
                    .forEach(spellings::add);
        }
    }

    String mask(String text) {
        return Secrets.redact(text, spellings);
    }

    JsonNode mask(JsonNode value) {
        return ExactJson.mapScalars(value, (name, path, scalar) -> {
            if (scalar.isTextual()) {
                return TextNode.valueOf(mask(scalar.textValue()));
            }
            return spellings.contains(scalar.toString()) ? TextNode.valueOf(Secrets.MASK) : scalar;
        });
    }
}
