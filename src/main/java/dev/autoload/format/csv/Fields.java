package dev.autoload.format.csv;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.RawRecord;
import dev.autoload.format.text.TextWindow;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds where one record's fields lie in the window. Those past the column limit are counted, and share a slot. */
final class Fields {
    static final byte PLAIN = 0;
    static final byte QUOTED = 1;
    /** Marks a field whose escapes are still to be decoded. Such a field counts as quoted. */
    static final byte ESCAPED = 2;

    private final char quote;
    private final char escape;
    private final boolean escapesAll;
    private final byte separator;
    private final int maxColumns;
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private byte[] styles = new byte[16];
    private byte[] unescaped = new byte[0];
    private int count;
    private int filled;
    private int extent;
    private int allStyles;

    Fields(Dialect dialect, int maxColumns) {
        this.quote = dialect.quote();
        this.escape = dialect.escape();
        this.escapesAll = dialect.escapesAll();
        this.separator = dialect.separatorBytes()[0];
        this.maxColumns = maxColumns;
    }

    void clear() {
        count = 0;
        filled = 0;
        extent = 0;
        allStyles = PLAIN;
    }

    /** Adds a quoted field of nothing but white space, which as a surplus field counts as empty. */
    void addBlank(int start, int end) {
        int before = extent;
        add(start, end, QUOTED);
        extent = before;
    }

    void add(int start, int end, byte style) {
        int slot = Math.min(count++, maxColumns);
        if (end > start) {
            filled++;
            extent = count;
        } else if (extent > maxColumns) {
            return;
        }
        if (slot == starts.length) {
            grow();
        }
        starts[slot] = start;
        ends[slot] = end;
        styles[slot] = style;
        allStyles |= style;
    }

    /** Marks the last field as having escapes if it holds a backslash, and is not the {@code \N} of a null. */
    void markEscapes(byte[] bytes) {
        int slot = stored() - 1;
        boolean isNull = styles[slot] == PLAIN && ends[slot] - starts[slot] == 2 && bytes[ends[slot] - 1] == 'N';
        for (int at = starts[slot]; at < ends[slot] && !isNull; at++) {
            if (bytes[at] == '\\') {
                styles[slot] = ESCAPED;
                allStyles |= ESCAPED;
                return;
            }
        }
    }

    /** Moves each field to its column, and makes the other columns empty. The columns must be in ascending order. */
    void spread(int[] columns, int width) {
        int[] oldStarts = Arrays.copyOf(starts, count);
        int[] oldEnds = Arrays.copyOf(ends, count);
        byte[] oldStyles = Arrays.copyOf(styles, count);
        clear();
        for (int column = 0, next = 0; column < width; column++) {
            if (next < columns.length && columns[next] == column) {
                add(oldStarts[next], oldEnds[next], oldStyles[next]);
                next++;
            } else {
                add(oldStarts[0], oldStarts[0], PLAIN);
            }
        }
    }

    private void grow() {
        starts = Arrays.copyOf(starts, starts.length * 2);
        ends = Arrays.copyOf(ends, starts.length);
        styles = Arrays.copyOf(styles, starts.length);
    }

    int count() {
        return count;
    }

    /** Counts the fields that are not empty. */
    int filled() {
        return filled;
    }

    /** Counts the fields up to the last that is not blank. */
    int extent() {
        return extent;
    }

    boolean anyQuoted() {
        return allStyles != PLAIN;
    }

    int firstFilled() {
        int field = 0;
        while (starts[field] == ends[field]) {
            field++;
        }
        return field;
    }

    int start(int field) {
        return starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    /** Returns whether an unquoted field starts with the character, which may then be the file's real quote. */
    boolean anyStartsWith(byte[] bytes, char character) {
        for (int i = 0; i < stored(); i++) {
            if (styles[i] == PLAIN && ends[i] > starts[i] && bytes[starts[i]] == character) {
                return true;
            }
        }
        return false;
    }

    List<String> texts(TextWindow window) {
        List<String> texts = new ArrayList<>(stored());
        for (int i = 0; i < stored(); i++) {
            if (styles[i] == ESCAPED) {
                byte[] copy = Arrays.copyOfRange(window.bytes(), starts[i], ends[i]);
                texts.add(window.text(copy, 0, unescape(copy, 0, copy.length)));
            } else {
                texts.add(window.text(window.bytes(), starts[i], ends[i]));
            }
        }
        return texts;
    }

    /** The record points into the window, or into a copy when escapes must go: the raw text has to stay as it is. */
    void copyTo(RawRecord record, int width, byte[] bytes, int recordStart, int recordEnd) {
        record.startFields(width);
        int present = Math.min(count, width);
        if (!anyEscaped()) {
            record.useBytes(bytes);
            for (int i = 0; i < present; i++) {
                record.redefine(i + 1, kindOf(i), starts[i], ends[i]);
            }
        } else {
            copyUnescaped(record, present, bytes, recordStart, recordEnd);
        }
        for (int i = present; i < width; i++) {
            record.redefine(i + 1, ValueKind.TEXT, 0, 0);
        }
    }

    private void copyUnescaped(RawRecord record, int present, byte[] bytes, int recordStart, int recordEnd) {
        int length = recordEnd - recordStart;
        if (unescaped.length < length) {
            unescaped = new byte[length + length / 4];
        }
        System.arraycopy(bytes, recordStart, unescaped, 0, length);
        record.useBytes(unescaped);
        for (int i = 0; i < present; i++) {
            int start = starts[i] - recordStart;
            int end = ends[i] - recordStart;
            record.redefine(i + 1, kindOf(i), start, styles[i] == ESCAPED ? unescape(unescaped, start, end) : end);
        }
    }

    private ValueKind kindOf(int field) {
        return styles[field] == PLAIN ? ValueKind.TEXT : ValueKind.QUOTED_TEXT;
    }

    void copyTo(FieldBlock block, int row) {
        int present = Math.min(count, block.width());
        for (int i = 0; i < present; i++) {
            block.set(block.first(i) + row, starts[i], ends[i], styles[i] != PLAIN);
        }
        for (int i = present; i < block.width(); i++) {
            block.set(block.first(i) + row, 0, 0, false);
        }
    }

    boolean anyEscaped() {
        return (allStyles & ESCAPED) != 0;
    }

    /** Takes the escapes out of that row, in a copy of the window's bytes. */
    void unescape(FieldBlock block, int row, byte[] copy) {
        for (int i = 0; i < Math.min(count, block.width()); i++) {
            if (styles[i] == ESCAPED) {
                block.set(block.first(i) + row, starts[i], unescape(copy, starts[i], ends[i]), true);
            }
        }
    }

    /** Decodes a field in place, and returns its new end. A backslash that escapes nothing is kept. */
    private int unescape(byte[] bytes, int start, int end) {
        if (escapesAll) {
            return Backslashes.decode(bytes, start, end, separator, quote);
        }
        int to = start;
        int at = start;
        while (at < end) {
            byte value = bytes[at++];
            if (at < end && (value == escape || value == quote) && (bytes[at] == quote || bytes[at] == value)) {
                value = bytes[at++];
            }
            bytes[to++] = value;
        }
        return to;
    }

    /** Returns how many fields are stored, which is at most one more than the limit on columns. */
    int stored() {
        return count > maxColumns ? maxColumns + 1 : count;
    }
}
