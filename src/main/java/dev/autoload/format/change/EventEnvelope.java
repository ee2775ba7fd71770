package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.Event;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one record of a change file says. Reused from record to record, and valid until its reader moves on. */
abstract class EventEnvelope {
    enum Kind {
        EVENT,
        TOMBSTONE,
        HEARTBEAT,
        DDL,
        /** A transaction marker or a logical message. */
        OTHER,
        HEADER,
        /** Nobody can tell whose event it is. */
        UNREADABLE
    }

    final LogPosition position = new LogPosition();

    Kind kind = Kind.OTHER;
    /** Why the record is unreadable, or the event of no use. */
    @Nullable
    Problem problem;

    SourceTable table = new SourceTable(null, null, "");
    Event.Operation operation = Event.Operation.READ;

    /** Holds the nodes below. The images are objects, or {@link RawRecord#NONE}. */
    RawRecord record = new RawRecord();

    int before;
    int after;
    /** The key message's columns. */
    int keyImage;
    /** The list of the row's fields in a Kafka Connect schema. */
    int schemaFields;
    /** As {@link ReplayHints} writes them. */
    int replayHints;
    /** Whether the row's members stand among the event's own, which {@link #isMetadata} tells. */
    boolean flat;

    /** Whether a value may be a placeholder. Our own log source lists the columns in {@link #leftOut} instead. */
    boolean mayHavePlaceholders;

    int leftOut;

    /**
     * Is true when Autoload's own log source says that the table's key is deferrable. The event's images are then whole
     * rows.
     */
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

    /** The columns of the key, if this event names them. */
    abstract List<String> keyNames();

    /** The image that holds the event's row. */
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
        return unreadable(new Problem(ErrorCode.EVENT_UNUSABLE, why));
    }

    final Kind unusable(String why) {
        problem = new Problem(ErrorCode.EVENT_UNUSABLE, why);
        return Kind.EVENT;
    }

    /** Of an ISO timestamp, which is in UTC unless it has an offset; null for any other text. */
    static @Nullable Long microsOf(String text) {
        try {
            Instant time = TimeDecoder.parse(text.replace(' ', 'T'));
            return Math.addExact(
                    Math.multiplyExact(time.getEpochSecond(), RecordBuilder.MICROS), time.getNano() / 1000);
        } catch (DateTimeException | ArithmeticException notATime) {
            return null;
        }
    }

    /** Of a delete that can be applied: its place, which the insert of a changed key shares. Else null. */
    final @Nullable String deletePlace() {
        return operation == Event.Operation.DELETE && problem == null ? position.ownPart() : null;
    }
}
