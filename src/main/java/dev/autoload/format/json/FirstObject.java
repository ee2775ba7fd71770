package dev.autoload.format.json;

import dev.autoload.format.LeftOut;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A survey of the object that a file starts with, to tell a wrapper from a record. */
final class FirstObject {
    private static final List<String> USUAL_NAMES =
            List.of("data", "items", "results", "records", "rows", "value", "features");

    enum Fate {
        ALONE,
        FOLLOWED,
        BROKEN,
        /** Not read to its end, since it has the stated member or is too large to be a record. */
        UNFINISHED
    }

    /** What an array member holds. */
    private static final class Elements {
        private final List<String> firstObjectMembers = new ArrayList<>();
        private long objects;
        private long others;
    }

    private final Cursor cursor;
    private final Walker walker;
    private final Set<String> members = new LinkedHashSet<>();
    private final Map<String, Elements> arrays = new HashMap<>();
    private final Fate fate;

    /** The cursor is at the opening brace. */
    FirstObject(Cursor cursor, @Nullable String statedPath) throws IOException {
        this.cursor = cursor;
        this.walker = new Walker(cursor);
        this.fate = survey(statedPath);
    }

    Fate fate() {
        return fate;
    }

    Set<String> members() {
        return members;
    }

    /** The member that holds the records, if this is a wrapper. A full array comes before an empty one. */
    Optional<String> recordsMember() {
        List<String> candidates = (members.size() == 1 ? List.copyOf(members) : USUAL_NAMES)
                .stream().filter(this::holdsObjects).toList();
        return candidates.stream()
                .filter(name -> !elementMembers(name).isEmpty())
                .findFirst()
                .or(() -> candidates.stream().findFirst());
    }

    List<String> elementMembers(String arrayName) {
        Elements elements = arrays.get(arrayName);
        return elements == null ? List.of() : elements.firstObjectMembers;
    }

    List<String> leftOutBy(String recordPath) {
        LeftOut leftOut = new LeftOut();
        members.stream().filter(name -> !name.equals(recordPath)).forEach(leftOut::add);
        return leftOut.names();
    }

    static boolean leadsTo(String member, String recordPath) {
        return recordPath.equals(member) || recordPath.startsWith(member + ".");
    }

    private boolean holdsObjects(String name) {
        Elements elements = arrays.get(name);
        return elements != null && elements.objects >= elements.others;
    }

    private Fate survey(@Nullable String statedPath) throws IOException {
        try {
            walker.enter();
            for (String name; (name = walker.nextMember()) != null; ) {
                members.add(name);
                if (members.size() > cursor.limits().maxColumns()
                        || (statedPath != null && leadsTo(name, statedPath))) {
                    return Fate.UNFINISHED;
                }
                if (cursor.peek(0) != '[') {
                    walker.skipValue();
                } else if (!surveyArray(name)) {
                    return Fate.UNFINISHED;
                }
            }
            return cursor.skipSpace() == Cursor.END ? Fate.ALONE : Fate.FOLLOWED;
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.FILE_UNREADABLE) {
                throw failure;
            }
            return Fate.BROKEN;
        }
    }

    /** Returns false when it stops early, since the array is too long to be anything but the records. */
    private boolean surveyArray(String name) throws IOException {
        Elements elements = new Elements();
        arrays.put(name, elements);
        boolean candidate = members.size() == 1 || USUAL_NAMES.contains(name);
        long largestRecord = Math.max(cursor.limits().maxRecordBytes(), Limits.DEFAULT.maxRecordBytes());
        walker.enter();
        while (walker.nextElement()) {
            if (cursor.peek(0) != '{') {
                elements.others += cursor.peek(0) == 'n' && elements.objects > 0 ? 0 : 1;
                walker.skipValue();
                continue;
            }
            elements.objects++;
            cursor.parseSoundValue();
            if (candidate && elements.objects == 1) {
                RawRecord record = cursor.record();
                for (int node = record.firstChild(RawRecord.ROOT);
                        node != RawRecord.NONE;
                        node = record.nextSibling(node)) {
                    elements.firstObjectMembers.add(record.name(node));
                }
            }
            cursor.advanceOverValue(cursor.valueLength());
            if (cursor.offset() > largestRecord && USUAL_NAMES.contains(name)) {
                return false;
            }
        }
        return true;
    }
}
