package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.Event;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.EventField;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a record of {@link Debezium} out of its wrappers, and finds its parts. */
final class DebeziumEnvelope extends EventEnvelope {
    static final Problem NOT_AN_EVENT = ErrorCode.EVENT_UNUSABLE.problem(
            "The record is not a change event: it has no `op` with `before` or `after`.");

    private static final byte[] TRUE = "true".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] AFTER = "after".getBytes(StandardCharsets.US_ASCII);
    private static final Event.Operation[] OPERATIONS = Event.Operation.values();
    private static final Set<EventField> ENVELOPE_PARTS =
            EnumSet.of(EventField.BEFORE, EventField.AFTER, EventField.METADATA, EventField.OP);
    private static final Set<String> CLOCKS = Set.of("ts_ms", "ts_us", "ts_ns");

    /** Tells what a member of a message means, by its name. */
    private enum Role {
        ENVELOPE_PART,
        INNER,
        SCHEMA,
        POSITION,
        UNCHANGED,
        DEFERRABLE,
        KEY,
        HINTS,
        MARK_OF_FLAT_ROW,
        OTHER
    }

    private record Meaning(@Nullable EventField field, Role role) {}

    private final FieldNames names;
    private final MemberLookup<Meaning> messageMembers = MemberLookup.forgetful(this::meaningOf);
    private final MemberLookup<Meaning> sourceMembers = MemberLookup.forgetful(this::meaningOf);
    private final @Nullable SourceTable tableOfPath;
    private final SourceFields source = new SourceFields();
    private int schema;
    private int statedPosition;

    private int inner;

    DebeziumEnvelope(FieldNames names, EventPath path) {
        this.names = names;
        this.tableOfPath = path.table().orElse(null);
    }

    @Override
    Kind decode(RecordReader reader, boolean firstOfFile) {
        Problem fault = reader.fault();
        if (fault != null) {
            return reader.rawText().strip().equals("null") ? Kind.TOMBSTONE : unreadable(fault);
        }
        record = reader.record();
        schema = NONE;
        statedPosition = NONE;
        int message = RawRecord.ROOT;
        while (isWrapper(message)) {
            message = inner;
            if (record.kind(message) != ValueKind.OBJECT) {
                return record.isNull(message)
                        ? Kind.TOMBSTONE
                        : unreadable(
                                "The message's value is not an object. Have it written as JSON, and not as a text that holds JSON.");
            }
        }
        mayHavePlaceholders = statedPosition == NONE;
        leftOut = mayHavePlaceholders ? NONE : leftOut;
        hasDeferrableKey &= !mayHavePlaceholders;
        return flat ? flatRow(message) : envelope(message);
    }

    /** Notes the object's members. For a wrapper, {@link #inner} is then what it wraps. */
    private boolean isWrapper(int object) {
        source.clear(record);
        flat = false;
        inner = NONE;
        int hints = NONE;
        int ownSchema = NONE;
        int ownPosition = NONE;
        int key = NONE;
        int index = 0;
        for (int node = record.firstChild(object); node != NONE; node = record.nextSibling(node)) {
            Meaning meaning = messageMembers.find(index++, record.name(node));
            switch (meaning.role()) {
                case ENVELOPE_PART -> source.set(meaning.field(), node);
                case INNER -> inner = node;
                case SCHEMA -> ownSchema = node;
                case POSITION -> ownPosition = node;
                case UNCHANGED -> leftOut = node;
                case DEFERRABLE -> hasDeferrableKey = record.spells(node, TRUE);
                case KEY -> key = node;
                case HINTS -> hints = node;
                case MARK_OF_FLAT_ROW -> flat = true;
                case OTHER -> {}
            }
        }
        if (flat) {
            return false;
        }
        schema = record.is(ownSchema, ValueKind.OBJECT) ? ownSchema : schema;
        statedPosition = record.is(ownPosition, ValueKind.ARRAY) ? ownPosition : statedPosition;
        keyImage = record.is(key, ValueKind.OBJECT) ? unwrappedKey(key) : keyImage;
        replayHints = hints == NONE ? replayHints : hints;
        boolean alone = inner == record.firstChild(object) && inner != NONE && record.nextSibling(inner) == NONE;
        boolean showsWrapper = ownSchema != NONE
                || key != NONE
                || hints != NONE
                || (alone && record.name(inner).equals("payload"));
        return inner != NONE && source.node(EventField.OP) == NONE && showsWrapper;
    }

    private Meaning meaningOf(String name) {
        EventField field = names.find(name);
        Role role =
                switch (name) {
                    case "payload", "value" -> Role.INNER;
                    case "schema" -> Role.SCHEMA;
                    case "position" -> Role.POSITION;
                    case "unchanged" -> Role.UNCHANGED;
                    case "deferrable" -> Role.DEFERRABLE;
                    case "key" -> Role.KEY;
                    case ReplayHints.MEMBER -> Role.HINTS;
                    default -> FieldNames.marksFlatRow(name) ? Role.MARK_OF_FLAT_ROW : Role.OTHER;
                };
        return new Meaning(field, ENVELOPE_PARTS.contains(field) ? Role.ENVELOPE_PART : role);
    }

    private int unwrappedKey(int key) {
        int payload = record.member(key, "payload");
        if (payload == NONE || record.member(key, "schema") == NONE) {
            return key;
        }
        return record.kind(payload) == ValueKind.OBJECT ? payload : NONE;
    }

    private Kind envelope(int message) {
        int metadata = source.node(EventField.METADATA);
        int beforeNode = source.node(EventField.BEFORE);
        int afterNode = source.node(EventField.AFTER);
        boolean hasMetadata = record.is(metadata, ValueKind.OBJECT);
        int index = 0;
        for (int node = record.firstMember(metadata); node != NONE; node = record.nextSibling(node)) {
            source.set(sourceMembers.find(index++, record.name(node)).field(), node);
        }
        boolean hasImage = beforeNode != NONE || afterNode != NONE;
        char letter = source.operationLetter();
        boolean mayLackImage = hasMetadata ? source.has(EventField.OP) : letter == 't' || letter == 'm';
        if (!hasImage && !mayLackImage) {
            return withoutOperation(message);
        }
        before = record.is(beforeNode, ValueKind.OBJECT) ? beforeNode : NONE;
        after = record.is(afterNode, ValueKind.OBJECT) ? afterNode : NONE;
        int fields = record.member(schema, "fields");
        for (int field = record.is(fields, ValueKind.ARRAY) ? record.firstChild(fields) : NONE;
                field != NONE;
                field = record.nextSibling(field)) {
            if (record.spells(record.member(field, "field"), AFTER)) {
                schemaFields = record.member(field, "fields");
            }
        }
        return event(letter);
    }

    private Kind withoutOperation(int message) {
        List<String> members = record.memberNames(message);
        if (members.contains("ddl") || members.contains("tableChanges")) {
            return Kind.DDL;
        }
        if (!members.isEmpty() && CLOCKS.containsAll(members)) {
            return Kind.HEARTBEAT;
        }
        String status = record.textOrNull(record.member(message, "status"));
        return members.contains("event_count") && ("BEGIN".equals(status) || "END".equals(status))
                ? Kind.OTHER
                : unreadable(NOT_AN_EVENT);
    }

    private Kind flatRow(int row) {
        source.clear(record);
        int deleted = NONE;
        for (int node = record.firstChild(row); node != NONE; node = record.nextSibling(node)) {
            String name = record.name(node);
            source.set(names.findFlat(name), node);
            deleted = name.equals("__deleted") ? node : deleted;
        }
        schemaFields = record.member(schema, "fields");
        char letter = source.has(EventField.OP) || !record.hasText(deleted) ? source.operationLetter() : 'u';
        if (letter == 'd' || record.spells(deleted, TRUE)) {
            before = row;
            return event('d');
        }
        after = row;
        return event(letter);
    }

    private Kind event(char letter) {
        if (letter == 'm') {
            return Kind.OTHER;
        }
        SourceTable named = source.table(record.member(schema, "name"), tableOfPath);
        if (named == null) {
            return unreadable("The event names no table. Put the file in a folder that is named for its table.");
        }
        table = named;
        for (Event.Operation known : OPERATIONS) {
            if (known.letter().charAt(0) == letter) {
                operation = known;
                return readPosition();
            }
        }
        operation = Event.Operation.UPDATE;
        return unusable("The event's operation is none of r, c, u, d and t.");
    }

    private Kind readPosition() {
        try {
            source.readPosition(statedPosition, operation, position);
        } catch (NumberFormatException notANumber) {
            position.clear();
            return unusable("The event's place in the source's log is not a number, so it cannot be put in order.");
        }
        if (source.isOfSnapshot(operation)) {
            snapshotPart = source.snapshotPart();
        }
        if (operation == Event.Operation.TRUNCATE || row() != NONE) {
            return Kind.EVENT;
        }
        return unusable(
                operation.hasRow()
                        ? "The event has no row: `after` is missing, or not an object."
                        : "The delete does not say which row: `before` is null. In PostgreSQL, give the table a primary key or REPLICA IDENTITY FULL.");
    }

    @Override
    boolean isMetadata(String member) {
        return names.isFlatMetadata(member);
    }

    @Override
    Event.Origin origin() {
        return new Event.Origin(
                table.database(), table.schema(), table.table(), source.timeMicros(), source.transaction());
    }

    @Override
    List<String> keyNames() {
        if (keyImage != NONE) {
            return record.memberNames(keyImage);
        }
        int listed = source.node(EventField.KEY);
        if (record.isNull(listed)) {
            return List.of();
        }
        if (record.hasText(listed)) {
            return Stream.of(record.text(listed).split(",")).map(String::strip).toList();
        }
        return record.is(listed, ValueKind.OBJECT)
                ? record.memberNames(listed)
                : record.children(listed).stream()
                        .filter(record::hasText)
                        .map(record::text)
                        .toList();
    }
}
