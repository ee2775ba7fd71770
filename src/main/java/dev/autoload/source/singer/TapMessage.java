package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses one line of a tap's output. Its record is left in the line's bytes, and is valid for as long as they are. */
final class TapMessage {
    private final byte[] line;
    private final ObjectNode members = TapJson.TREES.createObjectNode();
    private @Nullable String value;
    private int recordStart;
    private int recordEnd;

    private TapMessage(byte[] line) {
        this.line = line;
    }

    static TapMessage parse(byte[] line, int length) throws MalformedMessageException {
        TapMessage message = new TapMessage(line);
        try (JsonParser in = TapJson.FACTORY.createParser(line, 0, length)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw new MalformedMessageException("is not a JSON object");
            }
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                message.readMember(in);
            }
            if (in.nextToken() != null) {
                throw new MalformedMessageException("holds more than one message");
            }
        } catch (StreamConstraintsException tooMuch) {
            throw new MalformedMessageException("is nested too deeply, or holds a name or a number of absurd length");
        } catch (IOException | NumberFormatException notJson) {
            throw new MalformedMessageException("is not valid JSON");
        }
        return message;
    }

    private void readMember(JsonParser in) throws IOException {
        String name = in.currentName();
        JsonToken first = in.nextToken();
        if (name.equals("record") && first == JsonToken.START_OBJECT) {
            recordStart = (int) in.currentTokenLocation().getByteOffset();
            recordEnd = (int) in.skipChildren().currentLocation().getByteOffset();
        } else if (name.equals("value")) {
            value = TapJson.textOf(in);
        } else if (first == JsonToken.VALUE_STRING) {
            members.put(name, in.getText());
        } else {
            members.set(name, TapJson.TREES.readTree(in));
        }
    }

    /** Returns the message's type in upper case. */
    String type() throws MalformedMessageException {
        return text("type").toUpperCase(Locale.ROOT);
    }

    String stream() throws MalformedMessageException {
        return text("stream");
    }

    JsonParser record() throws MalformedMessageException, IOException {
        if (recordEnd == 0) {
            throw lacks("record", "an object");
        }
        return TapJson.FACTORY.createParser(line, recordStart, recordEnd - recordStart);
    }

    /** Returns the value of a STATE message, as JSON. */
    String value() throws MalformedMessageException {
        if (value == null) {
            throw new MalformedMessageException("has no 'value'");
        }
        return value;
    }

    OptionalLong version() throws MalformedMessageException {
        if (!members.hasNonNull("version")) {
            return OptionalLong.empty();
        }
        JsonNode version = members.get("version");
        if (!version.canConvertToLong() || !version.canConvertToExactIntegral()) {
            throw lacks("version", "a whole number of 64 bits");
        }
        return OptionalLong.of(version.longValue());
    }

    JsonNode object(String name) throws MalformedMessageException {
        if (!members.path(name).isObject()) {
            throw lacks(name, "an object");
        }
        return members.get(name);
    }

    boolean has(String name) {
        return members.hasNonNull(name);
    }

    /** Returns the texts in a member that taps fill as they like, and passes over anything else in it. */
    List<String> textsIfAny(String name) {
        JsonNode list = members.path(name);
        return (list.isArray() ? list.valueStream() : Stream.of(list))
                .filter(JsonNode::isTextual)
                .map(JsonNode::textValue)
                .toList();
    }

    /** One text stands for a list of it. */
    List<String> texts(String name) throws MalformedMessageException {
        JsonNode list = members.path(name);
        if (list.isTextual()) {
            return List.of(list.textValue());
        }
        if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isTextual)) {
            throw lacks(name, "a list of texts");
        }
        return list.valueStream().map(JsonNode::textValue).toList();
    }

    private String text(String name) throws MalformedMessageException {
        String text = members.path(name).textValue();
        if (text == null || text.isEmpty()) {
            throw lacks(name, "text");
        }
        return text;
    }

    private static MalformedMessageException lacks(String name, String kind) {
        return new MalformedMessageException("has no '" + name + "' that is " + kind);
    }
}
