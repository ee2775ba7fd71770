package dev.autoload.format.json;

import dev.autoload.format.RawRecord;
import dev.autoload.format.document.LeftOut;
import dev.autoload.format.document.Member;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the elements of an array, bare or in a wrapper. Several may follow one another, as the saved pages of an API's
 * answer do. A wrapper's other records are yielded with a fault.
 */
final class ArrayReader extends JsonReader {
    private final JsonLayout layout;
    private final JsonWalker walker;
    private final LeftOut leftOut = new LeftOut();
    /** Holds the prefix of the paths in each open object around the records, innermost first. */
    private final Deque<String> openObjects = new ArrayDeque<>();

    private JsonSiblings siblings;
    private boolean inArray;
    private boolean pathFound;
    private boolean pathIsNull;
    /** Holds the path of the member that the reader is in, if that has other records than the table's. */
    private @Nullable String otherPath;

    ArrayReader(JsonCursor cursor, JsonLayout layout) {
        super(cursor);
        this.layout = layout;
        this.walker = new JsonWalker(cursor);
        this.siblings = new JsonSiblings(layout.recordPath(), layout.leaveOut());
    }

    @Override
    boolean readRecord() throws IOException {
        if (!toRecord()) {
            return false;
        }
        boolean isRecord = otherPath != null && cursor.peek(0) == '{' && (inArray || !siblings.objectsAreParts());
        cursor.parseSoundValue();
        int length = cursor.valueLength();
        take(length, otherPath == null ? cursor.fault(length) : siblings.rejection(otherPath, isRecord));
        return true;
    }

    /**
     * Returns the record's text. A record of another kind is put on one line after its member's name, so that a replay
     * rejects it until it is edited.
     */
    @Override
    public String rawText() {
        return otherPath == null
                ? super.rawText()
                : '"' + otherPath.replaceAll("[\"\\\\\\p{Cntrl}]", "_") + "\": "
                        + super.rawText().replaceAll("[\\r\\n]\\s*", " ");
    }

    private boolean toRecord() throws IOException {
        while (true) {
            if (inArray && !walker.nextElement()) {
                inArray = false;
            } else if (inArray) {
                if (otherPath == null || isRejectedElement(cursor.peek(0))) {
                    return true;
                }
                leftOut.add(otherPath);
                walker.skipValue();
            } else if (!openObjects.isEmpty()) {
                if (toMember()) {
                    return true;
                }
            } else if (cursor.skipComments() == JsonCursor.END) {
                return false;
            } else {
                enterDocument();
            }
        }
    }

    private boolean isRejectedElement(int first) {
        return first == '{' || (first != 'n' && siblings.rejectsValues());
    }

    private void enterDocument() throws IOException {
        inArray = layout.shape() == JsonLayout.Shape.ARRAY;
        if (cursor.peek(0) != (inArray ? '[' : '{')) {
            throw cursor.broken(JsonFlaw.TRAILING_TEXT);
        }
        walker.enter();
        if (!inArray) {
            openObjects.push("");
            pathFound = false;
            pathIsNull = false;
            siblings = new JsonSiblings(layout.recordPath(), layout.leaveOut());
        }
    }

    /** Returns whether the member is itself a record: some producers write one record without its array. */
    private boolean toMember() throws IOException {
        otherPath = null;
        String name = walker.nextMember();
        if (name == null) {
            openObjects.pop();
            if (openObjects.isEmpty() && !pathFound && !siblings.allowNoRecords(pathIsNull)) {
                throw ErrorCode.FILE_WRONG_TABLE.exception(
                        "The object that ends at line " + cursor.lineInFile() + " has no array `" + layout.recordPath()
                                + "`. If the records have moved, change `recordPath` in the spec.");
            }
            return false;
        }
        String path = openObjects.element() + name;
        int first = cursor.peek(0);
        if (path.equals(layout.recordPath()) && (first == '[' || first == '{')) {
            pathFound = true;
            if (first == '[') {
                enterArray();
            }
            return first == '{' && !skipIfEmpty();
        }
        if (first == 'n' && JsonOutline.leadsTo(path, layout.recordPath())) {
            pathIsNull = true;
            walker.skipValue();
            return false;
        }
        if (first == '{' && layout.recordPath().startsWith(path + ".")) {
            openObjects.push(path + ".");
            walker.enter();
            return false;
        }
        return toSibling(path, name, first);
    }

    /** Enters a second list, or passes over the member. Returns true instead when it is to be rejected. */
    private boolean toSibling(String path, String name, int first) throws IOException {
        if (first == '[' && siblings.isListOfRecords(path, name)) {
            otherPath = path;
            enterArray();
            return false;
        }
        if (first == '{' && siblings.mayBeRecord(path, name)) {
            cursor.parseSoundValue();
            List<Member> fields = cursor.record().memberNames(RawRecord.ROOT).stream()
                    .map(key -> Member.plain(key, ""))
                    .toList();
            if (siblings.holdsRecords(new Member(name, "", fields, false)) && !siblings.excusesAll(path, fields)) {
                otherPath = path;
                return true;
            }
        }
        if (first != '{' && first != '[' && siblings.rejectsValue(path, Member.plain(name, cursor.plainText()))) {
            siblings.noteRejectedValue();
            otherPath = path;
            return true;
        }
        siblings.pass(JsonOutline.of(name, cursor, walker).asMember());
        leftOut.add(path);
        return false;
    }

    private void enterArray() {
        inArray = true;
        walker.enter();
    }

    /** Skips the value if it is empty, and returns whether it was. Some producers write an empty list as {@code {}}. */
    private boolean skipIfEmpty() throws IOException {
        cursor.parseSoundValue();
        boolean isEmpty = cursor.record().firstChild(RawRecord.ROOT) == RawRecord.NONE;
        if (isEmpty) {
            cursor.advance(cursor.valueLength());
        }
        return isEmpty;
    }

    @Override
    public Ending ending() {
        List<Remark> remarks = Remark.aboutFile(layout.leftOutNotices(leftOut.besides(layout.leftOut())));
        return new Ending(cursor.offset(), cursor.lineEnds(), false, remarks);
    }
}
