package dev.autoload.format.json;

import dev.autoload.format.LeftOut;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Reads the elements of an array, bare or in a wrapper. Several may follow one another, as the saved pages of an API's
 * answer do.
 */
final class ArrayReader extends JsonReader {
    private final JsonLayout layout;
    private final Walker walker;
    private final LeftOut leftOut = new LeftOut();
    /** For each open object around the records, innermost first: its path and a dot, or nothing for the outermost. */
    private final Deque<String> openObjects = new ArrayDeque<>();

    private boolean inArray;
    private boolean pathFound;

    ArrayReader(Cursor cursor, JsonLayout layout) {
        super(cursor);
        this.layout = layout;
        this.walker = new Walker(cursor);
    }

    @Override
    boolean readRecord() throws IOException {
        if (!toRecord()) {
            return false;
        }
        cursor.parseSoundValue();
        take(cursor.valueLength(), cursor.fault(cursor.valueLength()));
        return true;
    }

    private boolean toRecord() throws IOException {
        while (true) {
            if (inArray) {
                inArray = walker.nextElement();
                if (inArray) {
                    return true;
                }
            } else if (!openObjects.isEmpty()) {
                if (toMember()) {
                    return true;
                }
            } else if (cursor.skipSpace() == Cursor.END) {
                return false;
            } else {
                enterDocument();
            }
        }
    }

    private void enterDocument() throws IOException {
        inArray = layout.shape() == JsonLayout.Shape.ARRAY;
        if (cursor.peek(0) != (inArray ? '[' : '{')) {
            throw cursor.broken(Flaw.TRAILING_TEXT);
        }
        walker.enter();
        if (!inArray) {
            openObjects.push("");
            pathFound = false;
        }
    }

    /** Returns whether the member is itself a record: some producers write one record without its array. */
    private boolean toMember() throws IOException {
        String name = walker.nextMember();
        if (name == null) {
            openObjects.pop();
            if (openObjects.isEmpty() && !pathFound) {
                throw noRecords(layout.recordPath(), cursor.lineInFile());
            }
            return false;
        }
        String path = openObjects.element() + name;
        int first = cursor.peek(0);
        if (path.equals(layout.recordPath()) && (first == '[' || first == '{')) {
            pathFound = true;
            inArray = first == '[';
            if (inArray) {
                walker.enter();
            }
            return !inArray;
        }
        if (first == '{' && layout.recordPath().startsWith(path + ".")) {
            openObjects.push(path + ".");
            walker.enter();
        } else {
            leftOut.add(path);
            walker.skipValue();
        }
        return false;
    }

    private static AutoloadException noRecords(String recordPath, long line) {
        return new AutoloadException(
                ErrorCode.FILE_WRONG_TABLE,
                "The object that ends at line " + line + " has no array `" + recordPath
                        + "`. If the records have moved, change `recordPath` in the spec.");
    }

    @Override
    public Ending ending() {
        List<Remark> remarks =
                JsonLayout.leftOutNotices(layout.recordPath(), leftOut.besides(layout.leftOut())).stream()
                        .map(notice -> new Remark(0, notice))
                        .toList();
        return new Ending(cursor.offset(), cursor.lineEnds(), false, remarks);
    }
}
