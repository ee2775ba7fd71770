package dev.autoload.format.json;

import dev.autoload.format.RawRecord;
import dev.autoload.format.document.Member;
import dev.autoload.format.document.RecordChoice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A summary of a JSON value: an object's members to a few levels, or what kind of elements an array has. */
final class JsonOutline {
    private static final int LEVELS = 6;
    private static final int MOST_NESTED_MEMBERS = 10_000;

    private final String name;
    private final Map<String, JsonOutline> members = new LinkedHashMap<>();
    private final List<String> elementKeys = new ArrayList<>();
    private int firstByte;
    private String value = "";
    private long objects;
    private long others;
    private boolean isHuge;

    /** The state of one reading, which limits how many nested members are summarised. */
    private static final class Survey {
        private final JsonCursor cursor;
        private final JsonWalker walker;
        private final long longestList;
        private int nestedMembers;

        Survey(JsonCursor cursor, JsonWalker walker, long longestList) {
            this.cursor = cursor;
            this.walker = walker;
            this.longestList = longestList;
        }
    }

    JsonOutline(String name) {
        this.name = name;
    }

    /**
     * Reads the object that a file starts with. What was read is kept when its syntax breaks.
     *
     * @param stopsAt whether to give up at a member of this name
     * @return false when it gave up: at such a member, at too many members, or in a list that {@link #isHuge}
     */
    boolean readDocument(JsonCursor cursor, Predicate<String> stopsAt) throws IOException {
        int mostMembers = cursor.limits().maxColumns();
        Survey survey = new Survey(cursor, new JsonWalker(cursor), RecordChoice.LARGEST_WHOLE_DOCUMENT);
        return read(survey, key -> stopsAt.test(key) || members.size() > mostMembers, LEVELS);
    }

    /** Reads the value that the cursor is at to its end. */
    static JsonOutline of(String name, JsonCursor cursor, JsonWalker walker) throws IOException {
        JsonOutline value = new JsonOutline(name);
        value.read(new Survey(cursor, walker, Long.MAX_VALUE), key -> false, LEVELS);
        return value;
    }

    private boolean read(Survey survey, Predicate<String> stopsAt, int levels) throws IOException {
        JsonCursor cursor = survey.cursor;
        firstByte = cursor.peek(0);
        if (firstByte == '[') {
            return readElements(cursor, survey.walker, survey.longestList);
        }
        if (firstByte != '{') {
            value = cursor.plainText();
            cursor.advance(cursor.valueLength());
            return true;
        }
        survey.walker.enter();
        for (String key; (key = survey.walker.nextMember()) != null; ) {
            if (levels == 0 || (levels < LEVELS && ++survey.nestedMembers > MOST_NESTED_MEMBERS)) {
                survey.walker.skipValue();
                continue;
            }
            JsonOutline member = new JsonOutline(key);
            members.put(key, member);
            if (stopsAt.test(key) || !member.read(survey, nested -> false, levels - 1)) {
                return false;
            }
        }
        return true;
    }

    private boolean readElements(JsonCursor cursor, JsonWalker walker, long longestList) throws IOException {
        long start = cursor.offset();
        walker.enter();
        while (!isHuge && walker.nextElement()) {
            if (cursor.peek(0) != '{') {
                others += cursor.peek(0) == 'n' && objects > 0 ? 0 : 1;
                walker.skipValue();
                continue;
            }
            objects++;
            cursor.parseSoundValue();
            if (objects == 1) {
                elementKeys.addAll(cursor.record().memberNames(RawRecord.ROOT));
            }
            cursor.advanceOverValue(cursor.valueLength());
            isHuge = cursor.offset() - start > longestList;
        }
        return !isHuge;
    }

    /** Returns whether this value is a list that is too long to be anything but the records. */
    boolean isHuge() {
        return isHuge;
    }

    String name() {
        return name;
    }

    Collection<JsonOutline> members() {
        return members.values();
    }

    Set<String> keys() {
        return members.keySet();
    }

    /** Returns the member that a record path is, or leads through. */
    Optional<JsonOutline> memberTowards(String recordPath) {
        return members().stream()
                .filter(member -> leadsTo(member.name, recordPath))
                .findFirst();
    }

    static boolean leadsTo(String member, String recordPath) {
        return recordPath.equals(member) || recordPath.startsWith(member + ".");
    }

    List<String> recordKeys() {
        return isObject() ? List.copyOf(keys()) : elementKeys;
    }

    boolean isNull() {
        return firstByte == 'n';
    }

    boolean isObject() {
        return firstByte == '{';
    }

    /** Returns whether this value is an array of mostly objects, or an empty one. */
    boolean isList() {
        return firstByte == '[' && objects >= others;
    }

    long objects() {
        return objects;
    }

    Member asMember() {
        return new Member(
                name, value, members().stream().map(JsonOutline::asMember).toList(), objects + others > 0);
    }

    List<Member> beside(JsonOutline member) {
        return members().stream()
                .filter(other -> !other.equals(member))
                .map(JsonOutline::asMember)
                .toList();
    }
}
