package dev.autoload.format.avro;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Limits;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.problem.Notice;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The table types of an Avro schema. What no table type fits is a string: see {@link RecordBuilder#textOf}. */
final class AvroTypes {
    /** A file whose items are not records has one column of this name. */
    static final String LONE_COLUMN = "value";

    private final Limits limits;
    private final Set<String> openRecords = new HashSet<>();
    private final List<Notice> notices = new ArrayList<>();
    private final Map<List<String>, FieldFacts> facts = new HashMap<>();
    private int columnCount;

    AvroTypes(Limits limits) {
        this.limits = limits;
    }

    /** Returns whether the items' own fields are the columns. */
    static boolean isRow(Schema schema) {
        if (schema.isUnion()) {
            List<Schema> branches = branchesOf(schema);
            return branches.size() == 1 && isRow(branches.get(0));
        }
        return schema.getType() == Schema.Type.RECORD && !schema.getFields().isEmpty();
    }

    /** Returns the name of a valid logical type, or else nothing. */
    static String meaningOf(Schema schema) {
        return schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
    }

    DataType.Struct rowOf(Schema schema) {
        return isRow(schema)
                ? (DataType.Struct) typeOf(schema, List.of(), 0)
                : new DataType.Struct(List.of(new Field(LONE_COLUMN, typeOf(schema, List.of(LONE_COLUMN), 1))));
    }

    List<Notice> notices() {
        return List.copyOf(notices);
    }

    Map<List<String>, FieldFacts> facts() {
        return Map.copyOf(facts);
    }

    private DataType typeOf(Schema schema, List<String> path, int depth) {
        TypedErrors.checkDepth(depth, limits);
        return switch (schema.getType()) {
            case RECORD -> structOf(schema, path, depth);
            case UNION -> unionOf(branchesOf(schema), path, depth);
            case ARRAY -> new DataType.ListOf(typeOf(schema.getElementType(), path, depth + 1));
            case MAP ->
                RecordBuilder.mapType(
                        column(Scalar.STRING),
                        typeOf(schema.getValueType(), FieldFacts.pathOf(path, "value"), depth + 2));
            case NULL -> untyped(path);
            default -> column(scalarOf(schema));
        };
    }

    private DataType structOf(Schema record, List<String> path, int depth) {
        if (record.getFields().isEmpty()) {
            return column(Scalar.STRING);
        }
        if (!openRecords.add(record.getFullName())) {
            return asText(path, "holds records of its own kind");
        }
        List<Field> fields = new ArrayList<>();
        for (Schema.Field field : record.getFields()) {
            List<String> member = FieldFacts.pathOf(path, field.name());
            fields.add(new Field(field.name(), typeOf(field.schema(), member, depth + 1)));
            if (!field.aliases().isEmpty()) {
                boolean untyped = facts.getOrDefault(member, FieldFacts.NONE).untyped();
                facts.put(member, new FieldFacts(untyped, List.copyOf(field.aliases()), null));
            }
        }
        openRecords.remove(record.getFullName());
        return new DataType.Struct(fields);
    }

    private DataType unionOf(List<Schema> branches, List<String> path, int depth) {
        if (branches.size() < 2) {
            return branches.isEmpty() ? untyped(path) : typeOf(branches.get(0), path, depth);
        }
        List<DataType> scalars = branches.stream().map(AvroTypes::scalarOf).toList();
        if (Set.of(Scalar.INT, Scalar.LONG).containsAll(scalars)) {
            return column(Scalar.LONG);
        }
        if (Set.of(Scalar.INT, Scalar.FLOAT, Scalar.DOUBLE).containsAll(scalars)) {
            return column(Scalar.DOUBLE);
        }
        return asText(path, "is a union of different types");
    }

    private static DataType scalarOf(Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return RecordBuilder.decimalType(decimal.getPrecision(), decimal.getScale());
        }
        String meaning = meaningOf(schema);
        if (meaning.contains("timestamp")) {
            return Scalar.TIMESTAMP;
        }
        if (meaning.equals("date")) {
            return Scalar.DATE;
        }
        if (Set.of("time-millis", "time-micros", "uuid", "duration", "big-decimal")
                .contains(meaning)) {
            return Scalar.STRING;
        }
        return switch (schema.getType()) {
            case BOOLEAN -> Scalar.BOOLEAN;
            case INT -> Scalar.INT;
            case LONG -> Scalar.LONG;
            case FLOAT -> Scalar.FLOAT;
            case DOUBLE -> Scalar.DOUBLE;
            case BYTES, FIXED -> Scalar.BINARY;
            case STRING, ENUM, NULL, RECORD, ARRAY, MAP, UNION -> Scalar.STRING;
        };
    }

    private DataType untyped(List<String> path) {
        facts.put(path, FieldFacts.UNTYPED);
        return column(Scalar.STRING);
    }

    private DataType asText(List<String> path, String reason) {
        String field = path.get(path.size() - 1);
        notices.add(Notice.note("`" + field + "` " + reason + ", so it is text, and JSON where it is nested."));
        return column(Scalar.STRING);
    }

    private DataType column(DataType type) {
        TypedErrors.checkColumns(++columnCount, limits);
        return type;
    }

    private static List<Schema> branchesOf(Schema union) {
        return union.getTypes().stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
    }
}
