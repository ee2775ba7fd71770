package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;
import static dev.autoload.spec.EventField.CHANGE_LSN;
import static dev.autoload.spec.EventField.COMMIT_LSN;
import static dev.autoload.spec.EventField.COMMIT_SCN;
import static dev.autoload.spec.EventField.DB;
import static dev.autoload.spec.EventField.EVENT_SERIAL_NO;
import static dev.autoload.spec.EventField.FILE;
import static dev.autoload.spec.EventField.GTID;
import static dev.autoload.spec.EventField.LSN;
import static dev.autoload.spec.EventField.OP;
import static dev.autoload.spec.EventField.POS;
import static dev.autoload.spec.EventField.ROW;
import static dev.autoload.spec.EventField.RS_ID;
import static dev.autoload.spec.EventField.SCHEMA;
import static dev.autoload.spec.EventField.SCN;
import static dev.autoload.spec.EventField.SEQUENCE;
import static dev.autoload.spec.EventField.SNAPSHOT;
import static dev.autoload.spec.EventField.SSN;
import static dev.autoload.spec.EventField.TABLE;
import static dev.autoload.spec.EventField.TS_MS;
import static dev.autoload.spec.EventField.TS_US;
import static dev.autoload.spec.EventField.TX_ID;
import static dev.autoload.spec.EventField.TX_SEQ;

import dev.autoload.format.Event;
import dev.autoload.format.RawRecord;
import dev.autoload.spec.EventField;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of the current event that say where it comes from, wherever in its record they stand. */
final class SourceFields {
    private static final byte[] FALSE = "false".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] INCREMENTAL = "incremental".getBytes(StandardCharsets.US_ASCII);
    private static final Pattern SCHEMA_NAME = Pattern.compile("(?:.*\\.)?([^.]+)\\.([^.]+)\\.(?:Envelope|Value)");
    private static final EventField[] NAME_PARTS = {DB, SCHEMA, TABLE};

    private final int[] nodes = new int[EventField.values().length];
    private final Fingerprint name = new Fingerprint();
    private RawRecord record = new RawRecord();
    private byte[] lastName = new byte[0];
    private @Nullable SourceTable lastTable;

    void clear(RawRecord next) {
        record = next;
        Arrays.fill(nodes, NONE);
    }

    /** Notes a field's node, unless it has one already. */
    void set(@Nullable EventField field, int node) {
        if (field != null && nodes[field.ordinal()] == NONE) {
            nodes[field.ordinal()] = node;
        }
    }

    int node(EventField field) {
        return nodes[field.ordinal()];
    }

    boolean has(EventField field) {
        return record.hasText(node(field));
    }

    /** Returns the operation's letter in lower case, or {@code ?} when there is none. */
    char operationLetter() {
        if (!has(OP)) {
            return '?';
        }
        int op = node(OP);
        if (record.end(op) - record.start(op) == 1) {
            char letter = Character.toLowerCase((char) record.bytes()[record.start(op)]);
            return letter == 'i' ? 'c' : letter;
        }
        return switch (record.text(op).toLowerCase(Locale.ROOT)) {
            case "read" -> 'r';
            case "create", "insert" -> 'c';
            case "update" -> 'u';
            case "delete" -> 'd';
            case "truncate" -> 't';
            default -> '?';
        };
    }

    /** Finds the table by these fields, then by the name of the event's schema, then by the file's path. */
    @Nullable
    SourceTable table(int schemaName, @Nullable SourceTable ofPath) {
        name.clear();
        for (EventField part : NAME_PARTS) {
            addToName(node(part));
        }
        addToName(has(TABLE) && (has(DB) || has(SCHEMA)) ? NONE : schemaName);
        if (!name.is(lastName)) {
            lastName = name.toBytes();
            lastTable = tableNamed(record.textOrNull(schemaName), ofPath);
        }
        return lastTable;
    }

    private void addToName(int node) {
        if (node == NONE) {
            name.add("");
        } else {
            name.add(record, node);
        }
    }

    private @Nullable SourceTable tableNamed(@Nullable String schemaName, @Nullable SourceTable ofPath) {
        String database = record.textOrNull(node(DB));
        String schema = record.textOrNull(node(SCHEMA));
        String table = record.textOrNull(node(TABLE));
        boolean qualified = database != null || schema != null;
        if (table == null || !qualified) {
            Matcher topic = SCHEMA_NAME.matcher(schemaName == null ? "" : schemaName);
            if (topic.matches()) {
                return new SourceTable(
                        database, qualified ? schema : topic.group(1), table == null ? topic.group(2) : table);
            }
        }
        if (table != null) {
            return new SourceTable(database, schema, table);
        }
        return qualified && ofPath != null ? new SourceTable(database, schema, ofPath.table()) : ofPath;
    }

    /** Leaves the position unknown when no field states one. A malformed one is a {@code NumberFormatException}. */
    void readPosition(int stated, Event.Operation operation, LogPosition out) {
        boolean snapshot = isOfSnapshot(operation);
        if (stated != NONE && record.firstChild(stated) != NONE) {
            for (int node = record.firstChild(stated); node != NONE; node = record.nextSibling(node)) {
                out.number(record, node);
            }
            out.phase(snapshot);
        } else if (has(LSN) || hasSequence()) {
            postgres(snapshot, out);
        } else if (has(FILE) && has(POS)) {
            int file = node(FILE);
            int digits = record.end(file);
            while (digits > record.start(file) && isDigit(digits - 1)) {
                digits--;
            }
            out.number(record.bytes(), digits, record.end(file));
            out.number(record, node(POS));
            out.phase(snapshot);
            out.binlogRow(record, node(ROW));
        } else if (has(COMMIT_LSN) || has(CHANGE_LSN)) {
            out.hex(record, node(has(COMMIT_LSN) ? COMMIT_LSN : CHANGE_LSN));
            out.phase(snapshot);
            out.hex(record, node(CHANGE_LSN));
            out.number(record, node(EVENT_SERIAL_NO));
        } else if (has(COMMIT_SCN) || has(SCN)) {
            out.number(record, node(has(COMMIT_SCN) ? COMMIT_SCN : SCN));
            out.phase(snapshot);
            out.number(record, node(SCN));
            out.number(record, node(TX_SEQ));
            out.hex(record, node(RS_ID));
            out.number(record, node(SSN));
        }
    }

    // An incremental snapshot runs inside the stream, and its rows take their places there.
    boolean isOfSnapshot(Event.Operation operation) {
        if (record.spells(node(SNAPSHOT), INCREMENTAL)) {
            return false;
        }
        return operation == Event.Operation.READ
                || (operation == Event.Operation.INSERT && has(SNAPSHOT) && !record.spells(node(SNAPSHOT), FALSE));
    }

    /** Returns where in its snapshot the row is. Applies only to a row of a snapshot. */
    Event.SnapshotPart snapshotPart() {
        String mark = Objects.toString(record.textOrNull(node(SNAPSHOT)), "");
        return switch (mark.toLowerCase(Locale.ROOT)) {
            case "first", "first_in_data_collection" -> Event.SnapshotPart.FIRST;
            case "last", "last_in_data_collection" -> Event.SnapshotPart.LAST;
            default -> Event.SnapshotPart.MIDDLE;
        };
    }

    private boolean hasSequence() {
        return has(SEQUENCE) && record.bytes()[record.start(node(SEQUENCE))] == '[';
    }

    /** {@code sequence} is the text of a JSON array: the commit before this transaction, then the LSN. */
    private void postgres(boolean snapshot, LogPosition out) {
        byte[] bytes = record.bytes();
        boolean commitIsNull = false;
        int start = 0;
        int end = 0;
        if (hasSequence()) {
            int limit = record.end(node(SEQUENCE));
            int comma = record.start(node(SEQUENCE));
            while (comma < limit && bytes[comma] != ',') {
                comma++;
            }
            int commit = skip(record.start(node(SEQUENCE)), comma, false);
            commitIsNull = commit == comma;
            if (!commitIsNull) {
                out.number(bytes, commit, skip(commit, comma, true));
            }
            start = skip(comma, limit, false);
            end = skip(start, limit, true);
        }
        if (has(LSN)) {
            start = record.start(node(LSN));
            end = record.end(node(LSN));
        }
        if (start == end) {
            out.clear();
        } else if (skip(start, end, true) == end) {
            out.postgres(bytes, start, end, snapshot, commitIsNull);
        } else {
            byte[] digits = digitsOfLsn(record.text(node(LSN)));
            out.postgres(digits, 0, digits.length, snapshot, commitIsNull);
        }
    }

    /** Converts PostgreSQL's own spelling, such as {@code 16/B374D848}. */
    private static byte[] digitsOfLsn(String text) {
        int slash = text.indexOf('/');
        long high = Integer.toUnsignedLong(Integer.parseUnsignedInt(text.substring(0, Math.max(slash, 0)), 16));
        long low = Integer.toUnsignedLong(Integer.parseUnsignedInt(text.substring(slash + 1), 16));
        return Long.toUnsignedString(high << 32 | low).getBytes(StandardCharsets.US_ASCII);
    }

    private int skip(int from, int limit, boolean digits) {
        int at = from;
        while (at < limit && isDigit(at) == digits) {
            at++;
        }
        return at;
    }

    private boolean isDigit(int at) {
        return record.bytes()[at] >= '0' && record.bytes()[at] <= '9';
    }

    @Nullable
    Long timeMicros() {
        EventField field = has(TS_US) ? TS_US : TS_MS;
        if (!has(field)) {
            return null;
        }
        if (record.kind(node(field)) != ValueKind.NUMBER) {
            return TimeDecoder.microsOf(record.text(node(field)));
        }
        try {
            long micros = Math.multiplyExact(record.whole(node(field)), field == TS_US ? 1L : 1_000L);
            // Old connectors give the rows of a snapshot the time 0.
            return micros == 0 ? null : micros;
        } catch (NumberFormatException | ArithmeticException notATime) {
            return null;
        }
    }

    @Nullable
    String transaction() {
        return record.textOrNull(node(has(TX_ID) ? TX_ID : GTID));
    }
}
