package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.Event;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds what one record of a change file says, until its reader moves on to the next. */
abstract class EventEnvelope {
    enum Kind {
        EVENT,
        TOMBSTONE,
        HEARTBEAT,
        DDL,
        /** The record is a transaction marker or a logical message. */
        OTHER,
        HEADER,
        /** Nobody can tell whose event it is. */
        UNREADABLE
    }

    final LogPosition position = new LogPosition();

    Kind kind = Kind.OTHER;
    /** Holds why the record is unreadable, or the event of no use. */
    @Nullable
    Problem problem;

    SourceTable table = new SourceTable(null, null, "");
    Event.Operation operation = Event.Operation.READ;

    /** Holds the nodes below. The images are objects, or {@link RawRecord#NONE}. */
    RawRecord record = new RawRecord();

    int before;
    int after;
    /** Holds the key message's columns. */
    int keyImage;
    /** Holds the list of the row's fields in a Kafka Connect schema. */
    int schemaFields;

    int replayHints;
    /** Is true when the row's members stand among the event's own, which {@link #isMetadata} tells apart. */
    boolean flat;

    /** Is true when a value may be a placeholder. Autoload's own log source uses {@link #leftOut} instead. */
    boolean mayHavePlaceholders;

    int leftOut;

    /** Is true when Autoload's own log source says that the key is deferrable. Images are then whole rows. */
    boolean hasDeferrableKey;

    Event.SnapshotPart snapshotPart = Event.SnapshotPart.NONE;

    /** Takes the reader's current record. */
    final void read(RecordReader reader, boolean firstOfFile) {
        position.clear();
        problem = null;
        before = NONE;
        after = NONE;
        keyImage = NONE;
        schemaFields = NONE;
        replayHints = NONE;
        leftOut = NONE;
        mayHavePlaceholders = false;
        hasDeferrableKey = false;
        snapshotPart = Event.SnapshotPart.NONE;
        kind = decode(reader, firstOfFile);
    }

    abstract Kind decode(RecordReader reader, boolean firstOfFile);

    abstract boolean isMetadata(String member);

    abstract Event.Origin origin();

    /** Returns the columns of the key, if this event names them. */
    List<String> keyNames() {
        return List.of();
    }

    /** Returns the image that holds the event's row. */
    final int row() {
        if (operation != Event.Operation.DELETE) {
            return operation.hasRow() ? after : NONE;
        }
        return before == NONE ? keyImage : before;
    }

    final Kind unreadable(Problem why) {
        problem = why;
        return Kind.UNREADABLE;
    }

    final Kind unreadable(String why) {
        return unreadable(ErrorCode.EVENT_UNUSABLE.problem(why));
    }

    final Kind unusable(String why) {
        problem = ErrorCode.EVENT_UNUSABLE.problem(why);
        return Kind.EVENT;
    }

    /** Returns the place of a usable delete, which the insert of a changed key shares, or null for any other event. */
    final @Nullable String deletePlace() {
        return operation == Event.Operation.DELETE && problem == null ? position.ownPart() : null;
    }
}
