package dev.autoload.format.parquet;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Limits;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** A Parquet schema as structs, lists and scalars, by the format's rules for today's and older forms of lists and maps. */
final class SchemaTree {
    /** The members of a map's entry get these names, whatever the file calls them. */
    static final List<String> ENTRY_NAMES = List.of("key", "value");

    private final Limits limits;
    private final Map<List<String>, TimeUnit> storedUnits;
    private final Map<List<String>, TimeUnit> wantedUnits;
    private final Map<List<String>, FieldFacts> facts = new HashMap<>();
    private final List<SchemaNode.Leaf> leaves = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();
    private final SchemaNode.Group root;

    /** The levels of a value that is present, how many structs and lists are around it, and its path. */
    private record Place(int definition, int repetition, int depth, List<String> path) {
        Place optional() {
            return new Place(definition + 1, repetition, depth, path);
        }

        Place repeated() {
            return new Place(definition + 1, repetition + 1, depth + 1, path);
        }

        Place member(String name) {
            return new Place(definition, repetition, depth + 1, FieldFacts.pathOf(path, name));
        }
    }

    /** Takes the units of durations by their paths: as the file has them, and as they are to be read. */
    SchemaTree(
            MessageType schema, Limits limits, Map<List<String>, TimeUnit> stored, Map<List<String>, TimeUnit> wanted) {
        this.limits = limits;
        this.storedUnits = stored;
        this.wantedUnits = wanted;
        if (!hasColumns(schema)) {
            throw TypedErrors.unsupported("has no columns", "Ask for it to be sent again.");
        }
        this.root = struct(schema, namesOf(schema), new Place(0, 0, 0, List.of()));
    }

    SchemaNode.Group root() {
        return root;
    }

    /** Returns the columns in the order of a row group's chunks. */
    List<SchemaNode.Leaf> leaves() {
        return leaves;
    }

    List<Notice> notices() {
        return List.copyOf(notices);
    }

    Map<List<String>, FieldFacts> facts() {
        return Map.copyOf(facts);
    }

    /** Returns whether some column is not read as its Parquet type alone says. */
    boolean convertsDurations() {
        return !storedUnits.entrySet().containsAll(wantedUnits.entrySet());
    }

    private SchemaNode field(Type type, Place outer) {
        return switch (type.getRepetition()) {
            case REQUIRED -> value(type, outer);
            case OPTIONAL -> {
                SchemaNode present = value(type, outer.optional());
                yield new SchemaNode.Optional(present.type(), present.firstLeaf(), present, outer.definition() + 1);
            }
            case REPEATED -> listOf(value(type, outer.repeated()), outer);
        };
    }

    private SchemaNode value(Type type, Place place) {
        TypedErrors.checkDepth(place.depth(), limits);
        if (type.isPrimitive()) {
            return leaf(type.asPrimitiveType(), place);
        }
        GroupType group = type.asGroupType();
        LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
        if (group.getFieldCount() == 1 && group.getType(0).isRepetition(Type.Repetition.REPEATED)) {
            if (meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
                return listOf(element(group, place.repeated()), place);
            }
            if (meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                    || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation) {
                GroupType entry = group.getType(0).asGroupType();
                return listOf(struct(entry, ENTRY_NAMES, place.repeated()), place);
            }
        }
        if (meaning instanceof LogicalTypeAnnotation.VariantLogicalTypeAnnotation) {
            notices.add(Notice.warning("`" + group.getName()
                    + "` is a variant, and is loaded in its binary form. To query it, have it sent as JSON text."));
        }
        return struct(group, namesOf(group), place);
    }

    private SchemaNode.Leaf leaf(PrimitiveType column, Place place) {
        ColumnDescriptor descriptor =
                new ColumnDescriptor(new String[] {column.getName()}, column, place.repetition(), place.definition());
        SchemaNode.Leaf leaf = new SchemaNode.Leaf(descriptor, scalar(column, place.path()));
        leaves.add(leaf);
        TypedErrors.checkColumns(leaves.size(), limits);
        return leaf;
    }

    private ScalarDecoder scalar(PrimitiveType column, List<String> path) {
        ScalarDecoder scalar = ScalarDecoder.of(column);
        TimeUnit unit = storedUnits.get(path);
        if (column.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation) {
            facts.put(path, FieldFacts.UNTYPED);
        } else if (unit != null
                && column.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT64
                && scalar.type() == DataType.Scalar.LONG) {
            facts.put(path, new FieldFacts(false, List.of(), unit));
            TimeUnit wanted = wantedUnits.getOrDefault(path, unit);
            return new ScalarDecoder(scalar.type(), (in, out) -> out.duration(in.getLong(), unit, wanted));
        }
        return scalar;
    }

    // In the older forms the repeated field is itself the element.
    private SchemaNode element(GroupType list, Place place) {
        Type repeated = list.getType(0);
        boolean wrapsElement = !repeated.isPrimitive()
                && repeated.asGroupType().getFieldCount() == 1
                && !repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
                && !repeated.getName().equals("array")
                && !repeated.getName().equals(list.getName() + "_tuple");
        return wrapsElement ? field(repeated.asGroupType().getType(0), place) : value(repeated, place);
    }

    private SchemaNode.Group struct(GroupType group, List<String> names, Place place) {
        List<Field> fields = new ArrayList<>();
        List<SchemaNode> nodes = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < group.getFieldCount(); i++) {
            if (!taken.add(names.get(i))) {
                throw ErrorCode.FILE_AMBIGUOUS_COLUMN.exception(
                        "Two columns are named `" + names.get(i) + "`. Have the file written with distinct names.");
            }
            if (hasColumns(group.getType(i))) {
                SchemaNode node = field(group.getType(i), place.member(names.get(i)));
                nodes.add(node);
                fields.add(new Field(names.get(i), node.type()));
            }
        }
        return new SchemaNode.Group(new DataType.Struct(fields), nodes.get(0).firstLeaf(), List.copyOf(nodes));
    }

    private static SchemaNode listOf(SchemaNode element, Place outer) {
        DataType type = new DataType.ListOf(element.type());
        return new SchemaNode.Repeated(
                type, element.firstLeaf(), element, outer.definition() + 1, outer.repetition() + 1);
    }

    private static boolean hasColumns(Type type) {
        return type.isPrimitive() || type.asGroupType().getFields().stream().anyMatch(SchemaTree::hasColumns);
    }

    private static List<String> namesOf(GroupType group) {
        return group.getFields().stream().map(Type::getName).toList();
    }
}
