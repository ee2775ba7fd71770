package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import dev.autoload.format.typed.JsonText;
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
final class RowSchema implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern LOGICAL_NAME =
            Pattern.compile("(?:io\\.debezium\\.(?:time|data)|org\\.apache\\.kafka\\.connect\\.data)\\.(\\w+)");

    private final byte[] fingerprint;
    private final String json;
    private final Map<String, Encoding> columns;

    private RowSchema(byte[] fingerprint, String json, Map<String, Encoding> columns) {
        this.fingerprint = fingerprint;
        this.json = json;
        this.columns = columns;
    }

    /** The schema that the event, or its hints, state; {@code last} itself when that is the same or there is none. */
    static @Nullable RowSchema inForce(Envelope event, @Nullable RowSchema last, Fingerprint scratch) {
        RawRecord record = event.record;
        int fields = event.schemaFields == RawRecord.NONE ? ReplayHints.schemaFields(event) : event.schemaFields;
        if (!Nodes.is(record, fields, ValueKind.ARRAY)) {
            return last;
        }
        scratch.clear().add(record, fields);
        if (last != null && scratch.is(last.fingerprint)) {
            return last;
        }
        Map<String, Encoding> columns = membersOf(record, fields);
        columns.keySet().removeIf(name -> event.flat && event.isMetadata(name));
        return new RowSchema(scratch.toBytes(), JsonText.of(record, fields), columns);
    }

    Map<String, Encoding> columns() {
        return columns;
    }

    /** The list of fields. */
    String json() {
        return json;
    }

    private static Map<String, Encoding> membersOf(RawRecord record, int fields) {
        Map<String, Encoding> members = new LinkedHashMap<>();
        for (int field : Nodes.children(record, fields)) {
            String name = textOf(record, field, "field");
            if (!name.isEmpty()) {
                members.put(name, encodingOf(record, field));
            }
        }
        return members;
    }

    private static Encoding encodingOf(RawRecord record, int schema) {
        int parameters = Nodes.member(record, schema, "parameters");
        Optional<Encoding> logical = logical(
                textOf(record, schema, "name"),
                textOf(record, parameters, "connect.decimal.precision"),
                textOf(record, parameters, "scale"));
        return logical.orElseGet(() -> switch (textOf(record, schema, "type")) {
            case "int8" -> new Encoding.Plain(Scalar.BYTE);
            case "int16" -> new Encoding.Plain(Scalar.SHORT);
            case "int32" -> new Encoding.Plain(Scalar.INT);
            case "int64" -> new Encoding.Plain(Scalar.LONG);
            case "float", "float32" -> new Encoding.Plain(Scalar.FLOAT);
            case "double", "float64" -> new Encoding.Plain(Scalar.DOUBLE);
            case "boolean" -> new Encoding.Plain(Scalar.BOOLEAN);
            case "string" -> new Encoding.Plain(Scalar.STRING);
            case "bytes" -> new Encoding.Plain(Scalar.BINARY);
            case "array" -> new Encoding.ListOf(encodingOf(record, Nodes.member(record, schema, "items")));
            case "map" ->
                new Encoding.MapOf(
                        encodingOf(record, Nodes.member(record, schema, "keys")),
                        encodingOf(record, Nodes.member(record, schema, "values")));
            case "struct" -> new Encoding.Struct(membersOf(record, Nodes.member(record, schema, "fields")));
            default -> Encoding.UNSTATED;
        });
    }

    /** Empty for a name that changes nothing, such as {@code Json}. The numbers are those of a decimal, or empty. */
    static Optional<Encoding> logical(String name, String precision, String scale) {
        Matcher known = LOGICAL_NAME.matcher(name);
        if (!known.matches()) {
            return Optional.empty();
        }
        if (known.group(1).equals("Decimal") && scale.matches("-?\\d{1,4}")) {
            Integer digits = precision.matches("[1-9]\\d{0,5}") ? Integer.valueOf(precision) : null;
            return Optional.of(new Encoding.Logical(LogicalType.decimal(digits, Integer.parseInt(scale))));
        }
        return LogicalType.named(known.group(1)).map(Encoding.Logical::new);
    }

    private static String textOf(RawRecord record, int object, String member) {
        return Objects.requireNonNullElse(Nodes.text(record, Nodes.member(record, object, member)), "");
    }
}
