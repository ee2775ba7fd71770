package dev.autoload.format.typed;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;

/** A typed value as one line of JSON. Binary is in Base64, and NaN and the infinities are strings. */
public final class RecordJson {
    private final RawRecord record;
    private final StringBuilder out = new StringBuilder();

    private RecordJson(RawRecord record) {
        this.record = record;
    }

    public static String of(RawRecord record, int node) {
        RecordJson json = new RecordJson(record);
        json.value(node);
        return json.out.toString();
    }

    private void value(int node) {
        switch (record.kind(node)) {
            case NULL -> out.append("null");
            case BOOLEAN -> out.append(record.text(node));
            case NUMBER -> number(record.text(node));
            case OBJECT -> children(node, '{', '}');
            case ARRAY -> children(node, '[', ']');
            case BINARY -> quote(Base64.getEncoder().encodeToString(record.copyOf(node)));
            case TEXT, QUOTED_TEXT, STRING, DATE, TIMESTAMP -> string(ByteBuffer.wrap(record.copyOf(node)));
        }
    }

    private void number(String text) {
        if (Character.isDigit(text.charAt(text.length() - 1))) {
            out.append(text);
        } else {
            quote(text);
        }
    }

    private void children(int node, char opening, char closing) {
        out.append(opening);
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            if (child != record.firstChild(node)) {
                out.append(',');
            }
            if (record.kind(node) == ValueKind.OBJECT) {
                quote(record.name(child));
                out.append(':');
            }
            value(child);
        }
        out.append(closing);
    }

    // An undecodable byte is written as \xE9. JSON has no such escape, so the record cannot be replayed uncorrected.
    private void string(ByteBuffer text) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        CharBuffer decoded = CharBuffer.allocate(text.remaining());
        out.append('"');
        while (text.hasRemaining()) {
            boolean broken = decoder.decode(text, decoded.clear(), true).isError();
            JsonStringEncoder.getInstance().quoteAsString(decoded.flip(), out);
            if (broken) {
                out.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits(text.get()));
            }
        }
        out.append('"');
    }

    private void quote(String text) {
        out.append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, out);
        out.append('"');
    }
}
