package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Optional;

/** Reads and writes JSON as taps do. No number loses a digit. */
final class TapJson {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            // Python writes NaN and Infinity bare.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    static final ObjectMapper TREES = JsonMapper.builder(FACTORY)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private TapJson() {}

    /** Returns nothing unless the text is one JSON value. The parser's reason is dropped, since it quotes the text. */
    static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(TREES.reader()
                            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .readTree(text))
                    .filter(value -> !value.isMissingNode());
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }

    /** Copies the scalar or bracket that the parser is at. NaN and the infinities, which JSON lacks, become strings. */
    static void copyToken(JsonParser in, JsonGenerator out) throws IOException {
        if (!in.currentToken().isNumeric()) {
            out.copyCurrentEvent(in);
            return;
        }
        char[] digits = in.getTextCharacters();
        if (Character.isDigit(digits[in.getTextOffset() + in.getTextLength() - 1])) {
            out.writeNumber(digits, in.getTextOffset(), in.getTextLength());
        } else {
            out.writeString(in.getText());
        }
    }

    /** Returns the value that the parser is at, on one line. */
    static String textOf(JsonParser in) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            do {
                copyToken(in, out);
            } while (!out.getOutputContext().inRoot() && in.nextToken() != null);
        }
        return text.toString();
    }

    /** A tap reads its files in the encoding of its locale, and every one of those holds ASCII. */
    static byte[] ascii(JsonNode value) throws IOException {
        return TREES.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsBytes(value);
    }

    static String indented(JsonNode value) throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator(""));
        return TREES.writer(layout).with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value);
    }
}
