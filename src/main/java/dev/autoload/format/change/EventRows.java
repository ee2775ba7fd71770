package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.Event;
import dev.autoload.format.Event.Operation;
import dev.autoload.format.RawRecord;
import dev.autoload.format.change.ReplayHints.Part;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes rows of one table's events: one of each, or two of an update that changes the key. */
final class EventRows {
    private final EventMapping plan;
    private final EventEnvelope envelope;
    private final RecordBuilder row;
    private final ValueDecoder values;
    private final String fileKey;
    private final boolean isLog;
    private final boolean isDebezium;
    private final Placeholder placeholder;
    private final ClueFinder clues;
    private final Fingerprint scratch = new Fingerprint();
    private final Fingerprint otherScratch = new Fingerprint();
    private final List<String> unchanged = new ArrayList<>();
    private MemberLookup<EventColumn> columns;
    private @Nullable RowSchema schema;
    private @Nullable String lastDelete;
    private @Nullable String lastSnapshot;

    private @Nullable String snapshot;
    private long line;
    private Part part = Part.WHOLE;
    private boolean rowFollows;
    private boolean movedKey;
    private @Nullable Problem fault;
    private @Nullable Event event;

    EventRows(EventLayout layout, EventMapping plan, EventEnvelope envelope, RecordBuilder row) {
        this.plan = plan;
        this.envelope = envelope;
        this.row = row;
        this.values = new ValueDecoder(row, layout.trims());
        this.fileKey = layout.convention().fileKey();
        this.isLog = layout.isLog();
        this.isDebezium = layout.convention() instanceof Debezium;
        this.placeholder = new Placeholder(layout.placeholder());
        this.clues = new ClueFinder(plan, envelope);
        this.columns = columnsUnder(null);
    }

    void resume(Stretch.Start start) {
        use(start.schema() == null ? plan.firstSchema() : start.schema());
        lastDelete = start.lastDelete();
        lastSnapshot = start.lastSnapshot();
    }

    private void use(@Nullable RowSchema next) {
        if (!Objects.equals(next, schema)) {
            schema = next;
            columns = columnsUnder(next);
        }
    }

    private MemberLookup<EventColumn> columnsUnder(@Nullable RowSchema stated) {
        return new MemberLookup<>(name -> plan.column(name, stated, envelope.isMetadata(name)));
    }

    /** Makes the first row of the envelope's event, which stands on that line of the whole file. */
    void take(long lineInFile) {
        lastSnapshot = envelope.position.snapshotOr(lastSnapshot);
        use(RowSchema.inForce(envelope, schema, scratch));
        snapshot = envelope.replayHints == NONE ? lastSnapshot : ReplayHints.text(envelope, ReplayHints.SNAPSHOT);
        line = lineInFile;
        part = isLog || envelope.operation != Operation.UPDATE ? Part.WHOLE : ReplayHints.part(envelope);
        rowFollows = part == Part.WHOLE && changesKey();
        part = rowFollows ? Part.OLD_KEY : part;
        build();
        // Without positions any delete and insert might be a pair, but only a pair's insert leaves values out.
        movedKey = !isLog
                && envelope.operation == Operation.INSERT
                && lastDelete != null
                && lastDelete.equals(envelope.position.ownPart())
                && (envelope.position.isKnown() || !unchanged.isEmpty());
        lastDelete = envelope.deletePlace();
    }

    /** Moves on to the new row of a changed key, if that is due. */
    boolean nextPart() {
        if (!rowFollows) {
            return false;
        }
        rowFollows = false;
        part = Part.NEW_ROW;
        movedKey = fault == null;
        build();
        return true;
    }

    private boolean changesKey() {
        if (isLog || envelope.operation != Operation.UPDATE || envelope.before == NONE || envelope.problem != null) {
            return false;
        }
        boolean differs = false;
        for (String column : plan.key()) {
            int old = keyNode(envelope.before, column);
            int now = keyNode(envelope.after, column);
            if (old == NONE || now == NONE) {
                return false;
            }
            differs |= !scratch.clear()
                    .add(envelope.record, old)
                    .is(otherScratch.clear().add(envelope.record, now));
        }
        return differs;
    }

    private int keyNode(int image, String column) {
        int node = envelope.record.member(image, column);
        return envelope.record.isNull(node) || isUnchanged(node) ? NONE : node;
    }

    private boolean isUnchanged(int node) {
        RawRecord record = envelope.record;
        if (envelope.leftOut != NONE && record.kind(node) == ValueKind.NULL) {
            return record.children(envelope.leftOut).stream()
                    .anyMatch(listed -> record.name(node).equals(record.textOrNull(listed)));
        }
        return envelope.mayHavePlaceholders && placeholder.isAt(record, node);
    }

    private Operation operation() {
        return part == Part.OLD_KEY ? Operation.DELETE : envelope.operation;
    }

    private void build() {
        row.clear();
        unchanged.clear();
        event = null;
        fault = envelope.problem;
        if (fault != null) {
            return;
        }
        if (operation() == Operation.TRUNCATE) {
            plan.key().forEach(column -> row.at(RawRecord.ROOT, column).nothing());
        } else if (operation() == Operation.DELETE && !isLog && !plan.key().isEmpty()) {
            fault = addKey();
        } else {
            fault = addAll(envelope.row());
        }
    }

    private @Nullable Problem addKey() {
        for (String column : plan.key()) {
            int node = keyNode(envelope.before, column);
            node = node == NONE ? keyNode(envelope.keyImage, column) : node;
            if (node == NONE) {
                return ErrorCode.KEY_NULL.problem(
                        "The delete has no value for `" + column + "`, which is part of the key.");
            }
            Problem problem = values.add(columns.find(column), envelope.record, node);
            if (problem != null) {
                return problem;
            }
        }
        return null;
    }

    private @Nullable Problem addAll(int image) {
        RawRecord record = envelope.record;
        int index = 0;
        for (int node = record.firstChild(image); node != NONE; node = record.nextSibling(node)) {
            EventColumn column = columns.find(index++, record.name(node));
            if (column.excluded() || (envelope.flat && column.metadata())) {
                continue;
            }
            if (isUnchanged(node)) {
                unchanged.add(column.name());
                row.at(RawRecord.ROOT, column.name()).nothing();
                continue;
            }
            Problem problem = values.add(column, record, node);
            if (problem != null) {
                return problem;
            }
        }
        return null;
    }

    @Nullable
    Problem fault() {
        return fault;
    }

    @Nullable
    Event event() {
        if (event == null && fault == null) {
            event = new Event(
                    operation(),
                    envelope.position.toPosition(snapshot, fileKey),
                    isLog
                            ? identity()
                            : envelope.position.isInBinlogStream() ? clues.binlogIdentity(columns, operation()) : "",
                    unchanged.isEmpty() ? List.of() : List.copyOf(unchanged),
                    movedKey,
                    envelope.origin(),
                    isDebezium && !isLog ? clues.find(columns, operation(), changedKey()) : Event.Clues.NONE);
        }
        return event;
    }

    /** Tells whether the row had another key before. So had an insert that leaves out a value, as no true one does. */
    private boolean changedKey() {
        return movedKey || part == Part.NEW_ROW || (operation() == Operation.INSERT && !unchanged.isEmpty());
    }

    /** Hashes the values as they came, so that no type changes it. It omits hidden ones, which it would give away. */
    private String identity() {
        String hinted = ReplayHints.text(envelope, ReplayHints.IDENTITY);
        if (hinted != null) {
            return hinted;
        }
        scratch.clear().add(plan.table().toString()).add(envelope.operation.letter());
        scratch.add(envelope.position.isKnown() ? envelope.position.ownPart() : fileKey + " " + line);
        RawRecord record = envelope.record;
        int index = 0;
        for (int node = record.firstMember(envelope.row()); node != NONE; node = record.nextSibling(node)) {
            EventColumn column = columns.find(index++, record.name(node));
            if (!(envelope.flat && column.metadata()) && !column.excluded() && !plan.isPrivate(column.name())) {
                scratch.add(column.name()).add(record, node);
            }
        }
        return scratch.hash();
    }

    /** Returns the record's text, with what it needs to be read again on its own. */
    String withHints(String text) {
        if (!isDebezium || envelope.replayHints != NONE) {
            return text;
        }
        String inherited = schema == null ? ReplayHints.fieldsOf(plan.fileColumns()) : schema.json();
        return ReplayHints.around(
                text,
                part,
                envelope.schemaFields == NONE ? inherited : null,
                envelope.position.isOvertakenBy(snapshot) ? snapshot : null,
                isLog && envelope.problem == null && !envelope.position.isKnown() ? identity() : null);
    }
}
