package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/** Knows what Debezium sends for a large value that an update left alone, whose shape follows the column's type. */
final class Placeholder {
    private final String text;
    private final byte[] bytes;
    private final byte[][] spellings;
    private final byte[] uuid;

    /** With {@code hex:} before it, the setting spells bytes. */
    Placeholder(String setting) {
        text = setting;
        bytes = setting.matches("hex:(\\p{XDigit}{2})+")
                ? HexFormat.of().parseHex(setting.substring(4))
                : utf8(setting);
        uuid = utf8(UUID.nameUUIDFromBytes(bytes).toString());
        spellings = new byte[][] {
            utf8(setting),
            bytes,
            Base64.getEncoder().encode(bytes),
            Base64.getUrlEncoder().encode(bytes),
            utf8(HexFormat.of().formatHex(bytes)),
            // An hstore comes as JSON in a text.
            utf8("{\"" + setting + "\":\"" + setting + "\"}")
        };
    }

    boolean isAt(RawRecord record, int node) {
        return switch (record.kind(node)) {
            case STRING, BINARY -> record.end(node) - record.start(node) >= bytes.length && isSpeltAt(record, node);
            case ARRAY -> isList(record, record.firstChild(node));
            case OBJECT -> isObject(record, node);
            case NULL, TEXT, QUOTED_TEXT, NUMBER, BOOLEAN, DATE, TIMESTAMP -> false;
        };
    }

    private boolean isSpeltAt(RawRecord record, int node) {
        for (byte[] spelling : spellings) {
            if (record.spells(node, spelling)) {
                return true;
            }
        }
        return false;
    }

    private boolean isList(RawRecord record, int first) {
        if (first == NONE) {
            return false;
        }
        if (record.nextSibling(first) == NONE && record.kind(first) != ValueKind.NUMBER) {
            return isAt(record, first) || record.spells(first, uuid);
        }
        int element = first;
        for (byte value : bytes) {
            if (!record.is(element, ValueKind.NUMBER) || !record.text(element).equals(Byte.toString(value))) {
                return false;
            }
            element = record.nextSibling(element);
        }
        return element == NONE;
    }

    // The object may be a map of one entry, that entry as Avro has it, or a decimal.
    private boolean isObject(RawRecord record, int node) {
        int first = record.firstChild(node);
        if (first == NONE || record.nextSibling(first) == NONE) {
            return first != NONE && record.name(first).equals(text);
        }
        boolean isPair = record.nextSibling(record.nextSibling(first)) == NONE;
        return isPair && isSpeltAt(record, record.member(node, Decimals.isVariable(record, node) ? "value" : "key"));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
