package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.Event;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.change.Dms.Role;
import dev.autoload.format.csv.PlainRows;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the fields of a row of {@link Dms}, and finds its operation and place. */
final class DmsEnvelope extends EventEnvelope {
    /** A file that mixes tables has the table and its schema after the operation. */
    private static final int FIELDS_BEFORE_MIXED_ROW = 3;

    private final Dms dms;
    private final boolean delimited;
    private final boolean mixesTables;
    private final boolean isLoad;
    private final boolean padsShortRows;
    private final byte[] nullWord;
    private final MemberLookup<Role> roles;
    private final Map<SourceTable, List<String>> namesByTable = new HashMap<>();
    private int time;

    DmsEnvelope(Dms dms) {
        this.dms = dms;
        this.delimited = dms.records() instanceof PlainRows;
        this.mixesTables = delimited && dms.path().mixesDmsTables();
        this.isLoad = dms.path().isDmsLoad();
        this.padsShortRows = dms.settings().get(MetadataKeys.SHORT_ROWS) == MetadataKeys.ShortRows.PAD;
        this.nullWord = dms.settings().get(ChangeKeys.DMS_NULL_VALUE).getBytes(StandardCharsets.UTF_8);
        this.roles = new MemberLookup<>(dms::roleOf);
        this.flat = true;
        this.table = mixesTables ? table : dms.table();
    }

    @Override
    Kind decode(RecordReader reader, boolean firstOfFile) {
        Problem fault = reader.fault();
        if (fault != null) {
            return unreadable(fault);
        }
        if (!delimited) {
            record = reader.record();
            return event();
        }
        if (firstOfFile && !dms.header().isEmpty()) {
            return Kind.HEADER;
        }
        RawRecord fields = reader.record();
        int count = fields.nodeCount() - 1;
        if (mixesTables) {
            if (count < FIELDS_BEFORE_MIXED_ROW || !fields.hasText(2)) {
                return unreadable("The row does not name its table and schema after the operation.");
            }
            table = new SourceTable(null, fields.textOrNull(3), fields.text(2));
        }
        List<String> names = namesByTable.computeIfAbsent(table, this::namesOf);
        if (names.isEmpty()) {
            return unreadable(Dms.lacksColumns(table));
        }
        name(fields, names);
        Kind found = event();
        if (problem != null && dms.header().isEmpty() && !mixesTables && count == names.size() - 1) {
            return unreadable(problem);
        }
        // A delete may have only its key. Any other row of another width may have its values in the wrong columns.
        if (count > names.size() || (count < names.size() && operation != Event.Operation.DELETE && !padsShortRows)) {
            return unreadable(new Problem(
                    count > names.size() ? ErrorCode.ROW_TOO_MANY_FIELDS : ErrorCode.ROW_TOO_FEW_FIELDS,
                    "The row has " + Words.count(count, "field") + ", and " + names.size() + " are expected"
                            + (dms.header().isEmpty()
                                    ? " by `changes.dmsColumns`. List all columns of " + table
                                            + " there; with `shortRows: PAD`, rows may lack the last ones."
                                    : " by the header.")));
        }
        return found;
    }

    /** Returns a name for each field, with an empty one for those that name the table. */
    private List<String> namesOf(SourceTable of) {
        if (!dms.header().isEmpty()) {
            return dms.header();
        }
        List<String> names = new ArrayList<>(dms.columnsOf(of));
        if (!names.isEmpty() && dms.hasOp()) {
            names.addAll(0, mixesTables ? List.of(Dms.OP, "", "") : List.of(Dms.OP));
        }
        return names;
    }

    private void name(RawRecord fields, List<String> names) {
        record.clear();
        record.useBytes(fields.bytes());
        for (int field = 1; field <= Math.min(names.size(), fields.nodeCount() - 1); field++) {
            String name = names.get(field - 1);
            boolean isNull =
                    fields.is(field, ValueKind.TEXT) && (!fields.hasText(field) || fields.spells(field, nullWord));
            if (!name.isEmpty()) {
                ValueKind valueKind = isNull ? ValueKind.NULL : fields.kind(field);
                record.addScalar(RawRecord.ROOT, name, valueKind, fields.start(field), fields.end(field));
            }
        }
    }

    private Kind event() {
        int op = NONE;
        int sequence = NONE;
        time = NONE;
        int index = 0;
        for (int node = record.firstChild(RawRecord.ROOT); node != NONE; node = record.nextSibling(node)) {
            Role role = roles.find(index++, record.name(node));
            op = role == Role.OP ? node : op;
            time = role == Role.TIME ? node : time;
            sequence = role == Role.SEQUENCE ? node : sequence;
        }
        boolean oneLetter = record.hasText(op) && record.end(op) - record.start(op) == 1;
        boolean impliesInsert = op == NONE || (isLoad && !record.hasText(op));
        int letter = oneLetter ? record.bytes()[record.start(op)] : impliesInsert ? 'I' : '?';
        operation = switch (letter) {
            case 'I' -> isLoad ? Event.Operation.READ : Event.Operation.INSERT;
            case 'D' -> Event.Operation.DELETE;
            default -> Event.Operation.UPDATE;
        };
        before = letter == 'D' ? RawRecord.ROOT : NONE;
        after = letter == 'D' ? NONE : RawRecord.ROOT;
        if (letter != 'I' && letter != 'U' && letter != 'D') {
            return unusable(
                    "The row's operation is none of I, U and D. If these files have none, set `changes.dmsOp: NO_FILES`.");
        }
        return isLoad || !record.hasText(sequence) ? Kind.EVENT : placed(sequence);
    }

    private Kind placed(int sequence) {
        try {
            position.number(record, sequence);
            position.phase(false);
            return Kind.EVENT;
        } catch (NumberFormatException notANumber) {
            position.clear();
            return unusable("The row's change sequence is not a number, so it cannot be put in order.");
        }
    }

    @Override
    boolean isMetadata(String member) {
        return dms.roleOf(member) != Role.COLUMN;
    }

    @Override
    Event.Origin origin() {
        Long micros = record.hasText(time) ? TimeDecoder.microsOf(record.text(time)) : null;
        return new Event.Origin(null, table.schema(), table.table(), micros, null);
    }
}
