package dev.autoload.format.json;

import java.io.IOException;

/**
 * Finds where a record with broken syntax ends. Its brackets cannot be trusted, so its layout decides: it is one line,
 * unless the next goes on with it as a pretty-printer would. Objects nested in it must never pass for records.
 */
record BrokenRecord(JsonCursor cursor, int indent) {
    /** A line that is not blank, by distances from the cursor. */
    private record Line(int indent, int start, int firstByte) {}

    int length() throws IOException {
        int end = endOfLine(0);
        Line line = lineAfter(end);
        if (!goesOn(lastByte(end), line)) {
            return end;
        }
        boolean indented = line.indent() > indent;
        for (; line.firstByte() != JsonCursor.END; line = lineAfter(end)) {
            if (line.indent() <= indent) {
                // With no indentation to go by, an object is nested when it follows what asks for a value.
                if (line.firstByte() == '{' && (indented || !isOneOf("[,:", lastByte(end)))) {
                    return end;
                }
                if (line.firstByte() == '}' && indented) {
                    return cursor.peek(line.start() + 1) == '{' ? line.start() + 1 : endOfLine(line.start());
                }
            }
            end = endOfLine(line.start());
        }
        return end;
    }

    private boolean goesOn(int lastByte, Line second) throws IOException {
        if (!isOneOf("{[", cursor.peek(0)) || lastByte == '}') {
            return false;
        }
        if (second.firstByte() == '{') {
            return second.indent() > indent && isOneOf("[{:", lastByte);
        }
        // After a line break inside a string, it is the third line that shows the indentation.
        return second.indent() > indent
                || isOneOf("\",}]", second.firstByte())
                || lineAfter(endOfLine(second.start())).indent() > indent;
    }

    /** Returns whether the sound value of this length is followed by what only follows a nested one. */
    boolean isFragment(int length) throws IOException {
        return isOneOf(",]}", lineAfter(length).firstByte());
    }

    int endOfLine(int from) throws IOException {
        int at = from;
        while (cursor.peek(at) != JsonCursor.END && !JsonCursor.isLineEnd(cursor.peek(at))) {
            at++;
        }
        return at;
    }

    private Line lineAfter(int lineEnd) throws IOException {
        int blanks = 0;
        for (int at = lineEnd; ; at++) {
            int next = cursor.peek(at);
            if (JsonCursor.isLineEnd(next)) {
                blanks = 0;
            } else if (JsonCursor.isBlank(next)) {
                blanks++;
            } else {
                return new Line(blanks, at, next);
            }
        }
    }

    private int lastByte(int lineEnd) throws IOException {
        int at = lineEnd - 1;
        while (JsonCursor.isBlank(cursor.peek(at))) {
            at--;
        }
        return cursor.peek(at);
    }

    private static boolean isOneOf(String characters, int value) {
        return value > 0 && characters.indexOf(value) >= 0;
    }
}
