package dev.autoload.format.json;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.json.JsonColumns.Column;
import dev.autoload.format.text.Utf8;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * This is the fast path that parses a line of JSON straight into {@link JsonColumns}. It judges nothing: it gives up on
 * a record that has a flaw, a line break, or a member or a kind of value that the columns do not know. {@link
 * ValueParser} then reads that record.
 *
 * <p>The text is as {@link JsonWords} needs it. Methods that scan take a position and return the one after what they
 * read, or {@link #GAVE_UP}.
 */
final class ColumnParser {
    static final int GAVE_UP = -1;

    private static final long NULL = wordOf("null");
    private static final long TRUE = wordOf("true");
    private static final long FALSE = wordOf("false");
    private static final long FOUR_BYTES = JsonWords.firstBytes(4);
    private static final long FIVE_BYTES = JsonWords.firstBytes(5);

    private byte[] bytes = new byte[0];
    private int spare;
    private int record;

    private static long wordOf(String text) {
        return Utf8.word(Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), Long.BYTES), 0);
    }

    /** Starts a block. Strings that have escapes are decoded into the array from {@code spareStart} on. */
    void begin(byte[] text, int spareStart) {
        bytes = text;
        spare = spareStart;
    }

    /** Parses the object that starts here as this record of the block. */
    int record(JsonColumns columns, int at, int index) {
        record = index;
        return bytes[at] == '{' ? object(columns, at) : GAVE_UP;
    }

    private int object(JsonColumns members, int brace) {
        byte[] text = bytes;
        Column[] columns = members.columns();
        FieldBlock block = members.block();
        int row = members.addRow(record);
        int at = afterSpaces(text, brace + 1);
        if (row < 0 || text[at] == '}') {
            return row < 0 ? GAVE_UP : at + 1;
        }
        // Members mostly come in the order in which they were learnt.
        for (int number = 0; ; number++) {
            if (number == columns.length || !columns[number].name.isAt(text, at)) {
                number = find(columns, at, number);
            }
            // A field that is there already belongs to a repeated key.
            if (number < 0 || !block.isMissing(block.first(number) + row)) {
                return GAVE_UP;
            }
            at = afterSpaces(text, at + columns[number].name.length());
            at = text[at] == ':'
                    ? value(columns[number], block, block.first(number) + row, afterSpaces(text, at + 1))
                    : GAVE_UP;
            if (at == GAVE_UP) {
                return GAVE_UP;
            }
            at = afterSpaces(text, at);
            if (text[at] != ',') {
                return text[at] == '}' ? at + 1 : GAVE_UP;
            }
            at = afterSpaces(text, at + 1);
        }
    }

    /** Returns the number of the column that is named here, or -1. The search starts at the likeliest one. */
    private int find(Column[] columns, int at, int likeliest) {
        for (int tried = 0, number = likeliest; tried < columns.length; tried++, number++) {
            number = number == columns.length ? 0 : number;
            if (columns[number].name.isAt(bytes, at)) {
                return number;
            }
        }
        return -1;
    }

    private int value(Column column, FieldBlock block, int index, int at) {
        byte first = bytes[at];
        ValueKind kind = column.kind;
        if (first == '"') {
            return kind == ValueKind.STRING ? string(block, index, at + 1) : GAVE_UP;
        }
        if (first <= '9') {
            return kind == ValueKind.NUMBER ? scalar(block, index, at, numberEnd(bytes, at)) : GAVE_UP;
        }
        JsonColumns inner = column.inner;
        if (first == '{' && kind == ValueKind.OBJECT && inner != null) {
            block.setContainer(index, 1);
            return object(inner, at);
        }
        if (first == '[' && kind == ValueKind.ARRAY && inner != null) {
            return list(inner, block, index, at);
        }
        return word(kind, block, index, at);
    }

    private int list(JsonColumns elements, FieldBlock holder, int index, int bracket) {
        int at = afterSpaces(bytes, bracket + 1);
        int count = 0;
        for (boolean hasMore = bytes[at] != ']'; hasMore; count++) {
            int row = elements.columns().length == 0 ? -1 : elements.addRow(record);
            at = row < 0 ? GAVE_UP : value(elements.columns()[0], elements.block(), row, at);
            if (at == GAVE_UP) {
                return GAVE_UP;
            }
            at = afterSpaces(bytes, at);
            hasMore = bytes[at] == ',';
            at = hasMore ? afterSpaces(bytes, at + 1) : at;
        }
        holder.setContainer(index, count);
        return bytes[at] == ']' ? at + 1 : GAVE_UP;
    }

    private int word(ValueKind kind, FieldBlock block, int index, int at) {
        long word = Utf8.word(bytes, at);
        if ((word & FOUR_BYTES) == NULL) {
            block.set(index, at, at, false);
            return at + 4;
        }
        int end = (word & FOUR_BYTES) == TRUE ? at + 4 : (word & FIVE_BYTES) == FALSE ? at + 5 : GAVE_UP;
        return kind == ValueKind.BOOLEAN ? scalar(block, index, at, end) : GAVE_UP;
    }

    private static int scalar(FieldBlock block, int index, int start, int end) {
        block.set(index, start, end, true);
        return end;
    }

    private int string(FieldBlock block, int index, int start) {
        int end = JsonWords.plainTextEnd(bytes, start);
        if (bytes[end] != '"') {
            return unusualString(block, index, start, end);
        }
        block.set(index, start, end, true);
        return end + 1;
    }

    private int unusualString(FieldBlock block, int index, int start, int firstUnusual) {
        boolean hasEscapes = false;
        int end = firstUnusual;
        while (bytes[end] != '"') {
            hasEscapes |= bytes[end] == '\\';
            int length = bytes[end] == '\\'
                    ? JsonStrings.soundEscapeLength(bytes, end)
                    : Utf8.sequenceLength(bytes, end, bytes.length);
            if (length == 0) {
                return GAVE_UP;
            }
            end = JsonWords.plainTextEnd(bytes, end + length);
        }
        if (!hasEscapes) {
            block.set(index, start, end, true);
        } else if (end - start <= bytes.length - spare) {
            int decodedEnd = JsonStrings.unescape(bytes, start, end, bytes, spare);
            block.set(index, spare, decodedEnd, true);
            spare = decodedEnd;
        } else {
            return GAVE_UP;
        }
        return end + 1;
    }

    private static int numberEnd(byte[] text, int start) {
        int first = text[start] == '-' ? start + 1 : start;
        int at = JsonWords.digitsEnd(text, first);
        if (at == first || (text[first] == '0' && at > first + 1)) {
            return GAVE_UP;
        }
        if (text[at] == '.') {
            at = someDigitsEnd(text, at + 1);
        }
        if (at != GAVE_UP && (text[at] | 0x20) == 'e') {
            at = someDigitsEnd(text, text[at + 1] == '+' || text[at + 1] == '-' ? at + 2 : at + 1);
        }
        return at;
    }

    private static int someDigitsEnd(byte[] text, int from) {
        int at = JsonWords.digitsEnd(text, from);
        return at == from ? GAVE_UP : at;
    }

    private static int afterSpaces(byte[] text, int from) {
        int at = from;
        while (text[at] == ' ') {
            at++;
        }
        return at;
    }
}
