package dev.autoload.format.json;

import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions.LeaveOut;
import dev.autoload.format.document.LeftOut;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A survey of the object that a file starts with, to tell a wrapper from a record. */
record FirstObject(JsonOutline outline, Fate fate) {
    private static final Pattern LINES_NAME = Pattern.compile("(?i).*\\.(jsonl|ndjson)(\\.\\w+)?");

    enum Fate {
        ALONE,
        /** The object is the only line of a file that is named as JSON lines. */
        ONLY_LINE,
        FOLLOWED,
        BROKEN,
        /** The object has the stated member or is too large to be a record, so it may not have been read to its end. */
        UNFINISHED
    }

    static FirstObject survey(Input input, JsonCursor cursor, @Nullable String statedPath) throws IOException {
        JsonOutline outline = new JsonOutline("");
        long firstLine = cursor.lineEnds();
        try {
            if (!outline.readDocument(cursor, name -> statedPath != null && JsonOutline.leadsTo(name, statedPath))) {
                return new FirstObject(outline, Fate.UNFINISHED);
            }
            boolean isTooLarge = cursor.offset() > cursor.limits().maxRecordBytes();
            boolean isLine = cursor.lineEnds() == firstLine
                    && LINES_NAME.matcher(input.name()).matches();
            Fate ifLast = isLine ? Fate.ONLY_LINE : isTooLarge ? Fate.UNFINISHED : Fate.ALONE;
            return new FirstObject(outline, cursor.skipComments() == JsonCursor.END ? ifLast : Fate.FOLLOWED);
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.FILE_UNREADABLE) {
                throw failure;
            }
            return new FirstObject(outline, Fate.BROKEN);
        }
    }

    boolean startsJsonLines() {
        return fate == Fate.FOLLOWED || fate == Fate.ONLY_LINE;
    }

    /** Returns the members beside the records that are sure to be left out. */
    List<String> leftOutBy(String recordPath, LeaveOut leaveOut) {
        JsonSiblings siblings = new JsonSiblings(recordPath, leaveOut);
        LeftOut leftOut = new LeftOut();
        outline.members().stream()
                .filter(member -> !JsonOutline.leadsTo(member.name(), recordPath))
                .filter(member -> !siblings.holdsRecords(member.asMember()))
                .filter(member -> !siblings.rejectsValue(member.name(), member.asMember()))
                .forEach(member -> leftOut.add(member.name()));
        return leftOut.names();
    }
}
