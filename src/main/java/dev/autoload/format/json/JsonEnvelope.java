package dev.autoload.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.autoload.format.Input;
import dev.autoload.format.document.EnvelopeValue;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Optional;

/** Finds one value in a JSON document by its path. The lists beside it are not kept, so a large document costs no memory. */
final class JsonEnvelope {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .build();

    private JsonEnvelope() {}

    /** Throws if the file has several documents, unless each of them has the same value. */
    static Optional<String> valueAt(List<String> path, Input input, TextEncoding encoding) throws IOException {
        EnvelopeValue found = new EnvelopeValue(path);
        long documents = 0;
        try (JsonParser json =
                JSON.createParser(new InputStreamReader(input.open(encoding.markBytes()), encoding.charset()))) {
            for (; json.nextToken() == JsonToken.START_OBJECT; documents++) {
                valueIn(json, path).ifPresent(found::add);
                while (!json.getParsingContext().inRoot()) {
                    json.nextToken();
                }
            }
            return found.sharedBy(documents);
        } catch (JsonProcessingException broken) {
            String place = broken.getLocation() == null
                    ? ""
                    : " on line " + broken.getLocation().getLineNr();
            throw ErrorCode.FILE_UNREADABLE.exception("The JSON is broken" + place + ", so its value `"
                    + String.join(".", path) + "` is in doubt. Correct the file, and retry it.");
        }
    }

    private static Optional<String> valueIn(JsonParser json, List<String> path) throws IOException {
        JsonToken token = json.currentToken();
        for (String name : path) {
            if (token != JsonToken.START_OBJECT || !moveTo(name, json)) {
                return Optional.empty();
            }
            token = json.nextToken();
        }
        return token == JsonToken.VALUE_NULL
                ? Optional.of("")
                : token.isScalarValue() ? Optional.of(json.getText()) : Optional.empty();
    }

    private static boolean moveTo(String name, JsonParser json) throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            if (json.currentName().equals(name)) {
                return true;
            }
            json.nextToken();
            json.skipChildren();
        }
        return false;
    }
}
