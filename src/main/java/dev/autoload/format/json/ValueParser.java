package dev.autoload.format.json;

import dev.autoload.format.HeapLimit;
import dev.autoload.format.RawRecord;
import dev.autoload.format.text.Utf8;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Parses one JSON value from UTF-8 bytes into a {@link RawRecord} whose scalars are slices of those bytes.
 *
 * <p>The text must be followed by a zero and the padding of {@link JsonWords}. No token can hold one, so the loops need no test for the end. Methods that
 * scan take a position and return the one after what they read, or {@link #BROKEN}.
 */
final class ValueParser {
    private static final int BROKEN = -1;

    private final RawRecord record = new RawRecord();
    private final KeyCache keys = new KeyCache();
    private final int maxDepth;
    private byte[] bytes = new byte[0];

    private int[] openNodes = new int[16];
    /** Holds, by depth, the serial number of an open object, or 0 for an array. */
    private long[] openObjects = new long[16];

    private long objectCount;
    private int depth;
    private String name = "";
    private KeyCache.Key lastKey = keys.startOfRecord();
    private boolean stringHasEscapes;
    private int[] escapedNodes = new int[16];
    private int escapedCount;
    private int escapedBytes;
    private int columnCount;
    private boolean spansLines;
    private @Nullable JsonFlaw flaw;
    private int flawAt;
    private int stop;

    ValueParser(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /**
     * Returns whether the syntax holds, so that {@link #stop} is the value's end. It may have a {@link #flaw} all the
     * same. A value that is no object becomes the root's only child.
     */
    boolean parse(byte[] text, int start) {
        bytes = text;
        record.clear();
        keys.forgetIfCrowded();
        flaw = null;
        name = "";
        lastKey = keys.startOfRecord();
        depth = 0;
        escapedCount = 0;
        escapedBytes = 0;
        columnCount = 0;
        spansLines = false;
        int at = start;
        do {
            int depthBefore = depth;
            at = record.nodeCount() < HeapLimit.MOST_NODES ? value(at) : broken(JsonFlaw.TOO_MANY_VALUES, at);
            if (at != BROKEN && depth > 0) {
                at = toNextValue(at, depth > depthBefore);
            }
        } while (at != BROKEN && depth > 0);
        if (at == BROKEN) {
            return false;
        }
        stop = at;
        if (text[start] != '{') {
            blemish(JsonFlaw.NOT_AN_OBJECT, start);
        }
        return true;
    }

    RawRecord record() {
        return record;
    }

    /** Returns where the value ends, or where its syntax broke. */
    int stop() {
        return stop;
    }

    @Nullable
    JsonFlaw flaw() {
        return flaw;
    }

    int flawAt() {
        return flawAt;
    }

    /** Keeps {@link #stop} and {@link #flawAt} true when the text has moved towards the start of its array. */
    void moved(int distance) {
        stop -= distance;
        flawAt -= distance;
    }

    boolean spansLines() {
        return spansLines;
    }

    int columnCount() {
        return columnCount;
    }

    int escapedBytes() {
        return escapedBytes;
    }

    /** Decodes the strings that have escapes into spare room, which leaves the source text as it was. */
    void finish(byte[] text, int spareStart) {
        int start = spareStart;
        for (int i = 0; i < escapedCount; i++) {
            int node = escapedNodes[i];
            int end = JsonStrings.unescape(text, record.start(node), record.end(node), text, start);
            record.redefine(node, ValueKind.STRING, start, end);
            start = end;
        }
        record.useBytes(text);
    }

    /** Reads a scalar, or the opening bracket of a container. */
    private int value(int at) {
        return switch (bytes[at]) {
            case '"' -> stringValue(at);
            case '{' -> open(at, ValueKind.OBJECT);
            case '[' -> open(at, ValueKind.ARRAY);
            case 't' -> word(at, "true", ValueKind.BOOLEAN);
            case 'f' -> word(at, "false", ValueKind.BOOLEAN);
            case 'n' -> word(at, "null", ValueKind.NULL);
            // These are not JSON, but Python writes them, and they can mean one thing only.
            case 'N' -> word(at, "NaN", ValueKind.NUMBER);
            case 'I' -> word(at, "Infinity", ValueKind.NUMBER);
            case '-' -> bytes[at + 1] == 'I' ? word(at, "-Infinity", ValueKind.NUMBER) : number(at, at + 1);
            default -> isDigit(bytes[at]) ? number(at, at) : broken(JsonFlaw.VALUE_EXPECTED, at);
        };
    }

    private int open(int at, ValueKind kind) {
        if (depth == maxDepth) {
            return broken(JsonFlaw.TOO_DEEP, at);
        }
        boolean object = kind == ValueKind.OBJECT;
        int node = depth == 0 && object ? RawRecord.ROOT : record.addContainer(openNodes[depth], name, kind);
        if (++depth == openNodes.length) {
            openNodes = Arrays.copyOf(openNodes, depth * 2);
            openObjects = Arrays.copyOf(openObjects, depth * 2);
        }
        openNodes[depth] = node;
        openObjects[depth] = object ? ++objectCount : 0;
        return at + 1;
    }

    /** Passes closing brackets, a comma and a member's name. */
    private int toNextValue(int from, boolean justOpened) {
        boolean first = justOpened;
        int at = skipSpace(from);
        while (bytes[at] == (openObjects[depth] == 0 ? ']' : '}')) {
            if (--depth == 0) {
                return at + 1;
            }
            first = false;
            at = skipSpace(at + 1);
        }
        if (!first) {
            if (bytes[at] != ',') {
                return broken(JsonFlaw.COMMA_EXPECTED, at);
            }
            at = skipSpace(at + 1);
        }
        if (openObjects[depth] == 0) {
            name = "";
            return at;
        }
        return memberName(at);
    }

    private int memberName(int at) {
        if (bytes[at] != '"') {
            return broken(JsonFlaw.NAME_EXPECTED, at);
        }
        KeyCache.Key key = lastKey.followerAt(bytes, at);
        int end = key == null ? string(at) : at + key.quotedLength();
        if (end == BROKEN) {
            return BROKEN;
        }
        if (key == null) {
            key = keys.find(bytes, at + 1, end - 1);
            lastKey.expect(key);
        }
        lastKey = key;
        if (key.repeatsIn(openObjects[depth], depth)) {
            blemish(JsonFlaw.REPEATED_KEY, at);
        }
        name = key.name();
        if (depth == 1) {
            columnCount++;
        }
        int colon = skipSpace(end);
        return bytes[colon] == ':' ? skipSpace(colon + 1) : broken(JsonFlaw.COLON_EXPECTED, colon);
    }

    private int stringValue(int at) {
        stringHasEscapes = false;
        int end = string(at);
        if (end == BROKEN) {
            return BROKEN;
        }
        int node = record.addScalar(openNodes[depth], name, ValueKind.STRING, at + 1, end - 1);
        if (stringHasEscapes) {
            if (escapedCount == escapedNodes.length) {
                escapedNodes = Arrays.copyOf(escapedNodes, escapedCount * 2);
            }
            escapedNodes[escapedCount++] = node;
            escapedBytes += end - at;
        }
        return end;
    }

    private int string(int quote) {
        byte[] text = bytes;
        int at = quote + 1;
        while (at != BROKEN) {
            at = JsonWords.plainTextEnd(text, at);
            if (text[at] == '"') {
                return at + 1;
            }
            at = text[at] == '\\' ? escape(at) : unusualCharacter(at);
        }
        return BROKEN;
    }

    private int unusualCharacter(int at) {
        if (bytes[at] >= 0) {
            return broken(
                    bytes[at] == '\n' || bytes[at] == '\r' ? JsonFlaw.UNCLOSED_STRING : JsonFlaw.CONTROL_CHARACTER, at);
        }
        int length = Utf8.sequenceLength(bytes, at, bytes.length);
        if (length == 0) {
            blemish(JsonFlaw.UNDECODABLE, at);
        }
        return at + Math.max(length, 1);
    }

    private int escape(int at) {
        stringHasEscapes = true;
        if (JsonStrings.isShortEscape(bytes[at + 1])) {
            return at + 2;
        }
        int unit = JsonStrings.unicodeEscape(bytes, at);
        if (unit < 0) {
            return broken(JsonFlaw.BAD_ESCAPE, at);
        }
        int end = at + JsonStrings.UNICODE_ESCAPE_BYTES;
        if (JsonStrings.isPair(unit, bytes, end)) {
            return end + JsonStrings.UNICODE_ESCAPE_BYTES;
        }
        if (Character.isSurrogate((char) unit)) {
            blemish(JsonFlaw.LONE_SURROGATE, at);
        }
        return end;
    }

    private int number(int start, int firstDigit) {
        int at = digits(firstDigit);
        if (at > firstDigit + 1 && bytes[firstDigit] == '0') {
            return broken(JsonFlaw.BAD_NUMBER, start);
        }
        if (at != BROKEN && bytes[at] == '.') {
            at = digits(at + 1);
        }
        if (at != BROKEN && (bytes[at] == 'e' || bytes[at] == 'E')) {
            at = digits(bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
        }
        if (at != BROKEN) {
            record.addScalar(openNodes[depth], name, ValueKind.NUMBER, start, at);
        }
        return at;
    }

    private int digits(int from) {
        int at = JsonWords.digitsEnd(bytes, from);
        return at > from ? at : broken(JsonFlaw.BAD_NUMBER, at);
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    private int word(int at, String word, ValueKind kind) {
        for (int i = 1; i < word.length(); i++) {
            if (bytes[at + i] != word.charAt(i)) {
                return broken(JsonFlaw.VALUE_EXPECTED, at);
            }
        }
        record.addScalar(openNodes[depth], name, kind, at, at + word.length());
        return at + word.length();
    }

    private int skipSpace(int from) {
        int at = from;
        for (byte next = bytes[at]; next <= ' '; next = bytes[++at]) {
            if (next == '\n' || next == '\r') {
                spansLines = true;
            } else if (next != ' ' && next != '\t') {
                break;
            }
        }
        return at;
    }

    /** Notes a flaw that spoils the record and leaves its extent clear. */
    private void blemish(JsonFlaw found, int at) {
        if (flaw == null) {
            flaw = found;
            flawAt = at;
        }
    }

    private int broken(JsonFlaw found, int at) {
        flaw = bytes[at] < 0 && Utf8.sequenceLength(bytes, at, bytes.length) == 0 ? JsonFlaw.UNDECODABLE : found;
        flawAt = at;
        stop = at;
        return BROKEN;
    }
}
