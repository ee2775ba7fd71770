package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.RawRecord;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.LogicalType;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueKind;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies the values of an event into a row, decoded. */
final class ValueDecoder {
    private static final Set<String> ODD_FLOATS = Set.of("NaN", "Infinity", "-Infinity");

    private final RecordBuilder out;
    private final TimeDecoder moments;
    private final boolean trims;
    private RawRecord record = new RawRecord();
    private int variablePrecision;

    ValueDecoder(RecordBuilder out, boolean trimsTrailingSpaces) {
        this.out = out;
        this.moments = new TimeDecoder(out);
        this.trims = trimsTrailingSpaces;
    }

    /** Adds a value to the row and returns null, or returns why it cannot. The row is then of no use. */
    @Nullable
    Problem add(EventColumn column, RawRecord event, int node) {
        record = event;
        variablePrecision = column.variablePrecision();
        try {
            write(RawRecord.ROOT, column.name(), column.encoding(), node);
            return null;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException malformed) {
            String type = column.encoding() instanceof ValueEncoding.Logical stated
                    ? "a " + stated.logical()
                    : "of its stated type";
            boolean isTime = malformed instanceof DateTimeException;
            return ErrorCode.VALUE_WRONG_TYPE.problem("The value of `" + column.name() + "` is not " + type
                    + (isTime ? " in the years 1 to 9999." : "."));
        }
    }

    private void write(int parent, String name, ValueEncoding encoding, int node) {
        ValueKind kind = record.kind(node);
        out.at(parent, name);
        if (kind == ValueKind.NULL) {
            out.nothing();
        } else if (encoding instanceof ValueEncoding.Logical logical) {
            decode(logical, node, kind);
        } else if (!record.isContainer(node)) {
            copy(node, kind == ValueKind.STRING && isOddFloat(encoding, node) ? ValueKind.NUMBER : kind);
        } else if (encoding instanceof ValueEncoding.MapOf map) {
            writeMap(map, node);
        } else {
            int container = out.container(kind);
            for (int child = record.firstChild(node); child != NONE; child = record.nextSibling(child)) {
                write(container, record.name(child), encodingWithin(encoding, record.name(child)), child);
            }
        }
    }

    // JSON has no such numbers, so they come as strings.
    private boolean isOddFloat(ValueEncoding encoding, int node) {
        return encoding instanceof ValueEncoding.Plain plain
                && (plain.stated() == DataType.Scalar.DOUBLE || plain.stated() == DataType.Scalar.FLOAT)
                && ODD_FLOATS.contains(record.text(node));
    }

    private static ValueEncoding encodingWithin(ValueEncoding container, String member) {
        if (container instanceof ValueEncoding.Struct struct) {
            return struct.members().getOrDefault(member, ValueEncoding.UNSTATED);
        }
        return container instanceof ValueEncoding.ListOf list ? list.element() : ValueEncoding.UNSTATED;
    }

    // A map comes as an object where its keys are texts, and else as a list of pairs.
    private void writeMap(ValueEncoding.MapOf map, int node) {
        int list = out.container(ValueKind.ARRAY);
        for (int child = record.firstChild(node); child != NONE; child = record.nextSibling(child)) {
            int entry = out.at(list, "").container(ValueKind.OBJECT);
            if (record.kind(node) == ValueKind.OBJECT) {
                out.at(entry, "key").string(record.name(child));
                write(entry, "value", map.value(), child);
            } else {
                List<Integer> pair = record.children(child);
                require(pair.size() == 2);
                write(entry, "key", map.key(), pair.get(0));
                write(entry, "value", map.value(), pair.get(1));
            }
        }
    }

    private void copy(int node, ValueKind kind) {
        int end = record.end(node);
        while (trims && kind != ValueKind.BINARY && end > record.start(node) && record.bytes()[end - 1] == ' ') {
            end--;
        }
        out.scalar(kind, record.bytes(), record.start(node), end);
    }

    private void decode(ValueEncoding.Logical encoding, int node, ValueKind kind) {
        LogicalType.Kind type = encoding.logical().kind();
        if (type == LogicalType.Kind.VARIABLE_SCALE_DECIMAL && kind != ValueKind.NUMBER) {
            require(Decimals.isVariable(record, node));
            out.decimal(Decimals.variable(record, node), variablePrecision);
            return;
        }
        require(!record.isContainer(node));
        switch (type) {
            case DATE, ISO_DATE -> {
                if (kind == ValueKind.NUMBER) {
                    moments.date(record.whole(node));
                } else {
                    moments.text(record, node, true, false);
                }
            }
            case TIMESTAMP -> timestamp(node, RecordBuilder.MILLIS);
            case MICRO_TIMESTAMP -> timestamp(node, RecordBuilder.MICROS);
            case NANO_TIMESTAMP -> timestamp(node, RecordBuilder.NANOS);
            case ZONED_TIMESTAMP -> moments.text(record, node, false, true);
            case ISO_TIMESTAMP -> moments.text(record, node, false, false);
            case TIME -> time(node, RecordBuilder.MILLIS);
            case MICRO_TIME -> time(node, RecordBuilder.MICROS);
            case NANO_TIME -> time(node, RecordBuilder.NANOS);
            case MICRO_DURATION ->
                out.string(Duration.of(record.whole(node), ChronoUnit.MICROS).toString());
            case DECIMAL ->
                decimal(node, encoding.precision(), encoding.logical().scale());
            case VARIABLE_SCALE_DECIMAL -> decimal(node, variablePrecision, 0);
            case BYTES, BITS, ENUM -> copy(node, kind);
        }
    }

    // Avro's own timestamps come decoded, and as texts when they are replayed.
    private void timestamp(int node, long perSecond) {
        if (record.kind(node) == ValueKind.NUMBER) {
            moments.timestamp(record.whole(node), perSecond);
        } else {
            moments.text(record, node, false, false);
        }
    }

    private void time(int node, long perSecond) {
        if (record.kind(node) == ValueKind.NUMBER) {
            out.clockTime(record.whole(node), perSecond);
        } else {
            copy(node, ValueKind.STRING);
        }
    }

    private void decimal(int node, int precision, int scale) {
        if (record.kind(node) == ValueKind.NUMBER) {
            copy(node, precision > DataType.Decimal.MAX_PRECISION ? ValueKind.STRING : ValueKind.NUMBER);
        } else if (Decimals.isShort(record, node)) {
            out.decimal(Decimals.shortValue(record, node), precision, scale);
        } else {
            out.decimal(Decimals.of(record, node, scale), precision);
        }
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
