package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import dev.autoload.format.typed.RecordJson;
import dev.autoload.spec.LogicalType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.ValueKind;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a row as a Kafka Connect schema states them. */
record RowSchema(byte[] fingerprint, String json, Map<String, ValueEncoding> columns) implements Serializable {
    private static final Pattern LOGICAL_NAME =
            Pattern.compile("(?:io\\.debezium\\.(?:time|data)|org\\.apache\\.kafka\\.connect\\.data)\\.(\\w+)");

    /** Returns the schema that the event or its hints state, or {@code last} if it is the same or there is none. */
    static @Nullable RowSchema inForce(EventEnvelope event, @Nullable RowSchema last, Fingerprint scratch) {
        RawRecord record = event.record;
        int fields = event.schemaFields == RawRecord.NONE
                ? record.member(event.replayHints, ReplayHints.FIELDS)
                : event.schemaFields;
        if (!record.is(fields, ValueKind.ARRAY)) {
            return last;
        }
        scratch.clear().add(record, fields);
        if (last != null && scratch.is(last.fingerprint)) {
            return last;
        }
        Map<String, ValueEncoding> columns = membersOf(record, fields);
        columns.keySet().removeIf(name -> event.flat && event.isMetadata(name));
        return new RowSchema(scratch.toBytes(), RecordJson.of(record, fields), columns);
    }

    private static Map<String, ValueEncoding> membersOf(RawRecord record, int fields) {
        Map<String, ValueEncoding> members = new LinkedHashMap<>();
        for (int field : record.children(fields)) {
            String name = textOf(record, field, "field");
            if (!name.isEmpty()) {
                members.put(name, encodingOf(record, field));
            }
        }
        return members;
    }

    private static ValueEncoding encodingOf(RawRecord record, int schema) {
        int parameters = record.member(schema, "parameters");
        Optional<ValueEncoding> logical = logical(
                textOf(record, schema, "name"),
                textOf(record, parameters, "connect.decimal.precision"),
                textOf(record, parameters, "scale"));
        return logical.orElseGet(() -> switch (textOf(record, schema, "type")) {
            case "int8" -> new ValueEncoding.Plain(Scalar.BYTE);
            case "int16" -> new ValueEncoding.Plain(Scalar.SHORT);
            case "int32" -> new ValueEncoding.Plain(Scalar.INT);
            case "int64" -> new ValueEncoding.Plain(Scalar.LONG);
            case "float", "float32" -> new ValueEncoding.Plain(Scalar.FLOAT);
            case "double", "float64" -> new ValueEncoding.Plain(Scalar.DOUBLE);
            case "boolean" -> new ValueEncoding.Plain(Scalar.BOOLEAN);
            case "string" -> new ValueEncoding.Plain(Scalar.STRING);
            case "bytes" -> new ValueEncoding.Plain(Scalar.BINARY);
            case "array" -> new ValueEncoding.ListOf(encodingOf(record, record.member(schema, "items")));
            case "map" ->
                new ValueEncoding.MapOf(
                        encodingOf(record, record.member(schema, "keys")),
                        encodingOf(record, record.member(schema, "values")));
            case "struct" -> new ValueEncoding.Struct(membersOf(record, record.member(schema, "fields")));
            default -> ValueEncoding.UNSTATED;
        });
    }

    /** Returns the encoding that a logical name stands for, if any. The numbers are a decimal's, or empty. */
    static Optional<ValueEncoding> logical(String name, String precision, String scale) {
        Matcher known = LOGICAL_NAME.matcher(name);
        if (!known.matches()) {
            return Optional.empty();
        }
        if (known.group(1).equals("Decimal") && scale.matches("-?\\d{1,4}")) {
            Integer digits = precision.matches("[1-9]\\d{0,5}") ? Integer.valueOf(precision) : null;
            return Optional.of(new ValueEncoding.Logical(LogicalType.decimal(digits, Integer.parseInt(scale))));
        }
        return LogicalType.named(known.group(1)).map(ValueEncoding.Logical::new);
    }

    private static String textOf(RawRecord record, int object, String member) {
        return Objects.requireNonNullElse(record.textOrNull(record.member(object, member)), "");
    }
}
