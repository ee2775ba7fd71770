package dev.autoload.format.json;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps through the arrays and objects around the records, which may be of any size. Broken syntax fails the file. */
final class JsonWalker {
    private final JsonCursor cursor;
    private boolean justEntered;

    JsonWalker(JsonCursor cursor) {
        this.cursor = cursor;
    }

    /** Moves over the opening bracket that the cursor is at. */
    void enter() {
        cursor.advance(1);
        justEntered = true;
    }

    /** Moves to the array's next element, or else out of the array. */
    boolean nextElement() throws IOException {
        return nextItem(']');
    }

    /** Moves to the value of the object's next member and gives its name, or else moves out of the object. */
    @Nullable
    String nextMember() throws IOException {
        if (!nextItem('}')) {
            return null;
        }
        if (cursor.peek(0) != '"') {
            throw cursor.broken(JsonFlaw.NAME_EXPECTED);
        }
        String name = cursor.plainText();
        cursor.advance(cursor.valueLength());
        pass(':', JsonFlaw.COLON_EXPECTED);
        return name;
    }

    void skipValue() throws IOException {
        skipValue(1);
    }

    private void skipValue(int depth) throws IOException {
        int first = cursor.peek(0);
        if (first != '{' && first != '[') {
            cursor.parseSoundValue();
            cursor.advance(cursor.valueLength());
            return;
        }
        if (depth > cursor.limits().maxDepth()) {
            throw cursor.limits().tooDeep(cursor.lineInFile());
        }
        enter();
        while (first == '{' ? nextMember() != null : nextElement()) {
            skipValue(depth + 1);
        }
    }

    private boolean nextItem(char closing) throws IOException {
        boolean first = justEntered;
        justEntered = false;
        if (cursor.skipSpace() == closing) {
            cursor.advance(1);
            return false;
        }
        if (!first) {
            pass(',', JsonFlaw.COMMA_EXPECTED);
        }
        return true;
    }

    private void pass(char expected, JsonFlaw otherwise) throws IOException {
        if (cursor.skipSpace() != expected) {
            throw cursor.broken(otherwise);
        }
        cursor.advance(1);
        cursor.skipSpace();
    }
}
