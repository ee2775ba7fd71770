package dev.autoload.spec;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The table that holds the elements of an array under {@code nested: TABLES}.
 *
 * @param suffix what follows the name of the topmost table in this one's, such as {@code __lines__tags}
 * @param column the array's name among the columns of its parent
 * @param members the flattened members of the elements; none unless those are structs
 */
public record ChildTable(String suffix, String column, List<Attribute> members, List<ChildTable> children)
        implements Serializable {
    public static final String SEPARATOR = "__";
    /** This column holds an element that is no struct. */
    public static final String VALUE = "value";

    private static final List<Field> PLACE = List.of(Lineage.ROW_ID, Lineage.PARENT_ID, Lineage.INDEX);

    static List<ChildTable> allOf(List<Attribute> attributes) {
        return among(attributes, "", "");
    }

    private static List<ChildTable> among(List<Attribute> attributes, String suffix, String prefix) {
        List<ChildTable> tables = new ArrayList<>();
        for (Attribute attribute : attributes) {
            if (attribute.ignore() || attribute.script() != null) {
                continue;
            }
            String ownSuffix = suffix + SEPARATOR + attribute.finalName();
            String column = FlatColumns.nameOf(prefix, attribute.finalName());
            if (attribute.isArray()) {
                tables.add(of(attribute, attribute.arrayDepth(), ownSuffix, column));
            } else {
                tables.addAll(among(attribute.attributes(), ownSuffix, column));
            }
        }
        return tables;
    }

    private static ChildTable of(Attribute array, int depth, String suffix, String column) {
        return depth > 1
                ? new ChildTable(
                        suffix, column, List.of(), List.of(of(array, depth - 1, suffix + SEPARATOR + VALUE, VALUE)))
                : new ChildTable(
                        suffix,
                        column,
                        FlatColumns.of(array.attributes(), MetadataKeys.Nested.TABLES),
                        among(array.attributes(), suffix, ""));
    }

    /** Returns the tables and all that are under them, each before its children. */
    public static List<ChildTable> withDescendants(List<ChildTable> tables) {
        return tables.stream()
                .flatMap(table -> Stream.concat(Stream.of(table), withDescendants(table.children).stream()))
                .toList();
    }

    /** Returns the columns that stay in a table when these child tables take its arrays. */
    public static DataType.Struct without(List<ChildTable> tables, DataType.Struct columns) {
        return new DataType.Struct(columns.fields().stream()
                .filter(field -> find(tables, field).isEmpty())
                .toList());
    }

    /** Returns the one of the tables that holds this column. */
    public static Optional<ChildTable> find(List<ChildTable> tables, Field field) {
        return tables.stream()
                .filter(table -> table.column.equalsIgnoreCase(field.name()) && field.type() instanceof DataType.ListOf)
                .findFirst();
    }

    public TableId under(TableId top) {
        return new TableId(top.domain(), top.table() + suffix);
    }

    public DataType elementIn(DataType.Struct parent) {
        return ((DataType.ListOf) parent.field(column).orElseThrow().type()).element();
    }

    /** Returns the values of an element as columns, those that go to its own child tables too. */
    public DataType.Struct columnsIn(DataType.Struct parent) {
        DataType element = elementIn(parent);
        return element instanceof DataType.Struct struct
                ? struct
                : new DataType.Struct(List.of(new Field(VALUE, element)));
    }

    /** Returns the table's stored columns. */
    public DataType.Struct schemaIn(DataType.Struct parent, boolean hasLineage) {
        return without(children, columnsIn(parent)).with(PLACE).with(hasLineage ? Lineage.STORED : List.of());
    }

    /** Returns the stored columns of the tables and of all that are under them, by suffix. */
    public static Map<String, DataType.Struct> schemasIn(
            DataType.Struct parent, List<ChildTable> tables, boolean hasLineage) {
        Map<String, DataType.Struct> schemas = new HashMap<>();
        for (ChildTable table : tables) {
            schemas.put(table.suffix, table.schemaIn(parent, hasLineage));
            schemas.putAll(schemasIn(table.columnsIn(parent), table.children, hasLineage));
        }
        return schemas;
    }

    /** Returns whether a child table has this column whatever its elements are. */
    public static boolean isOwnColumn(Field field) {
        return Stream.concat(PLACE.stream(), Lineage.STORED.stream())
                .anyMatch(own -> own.name().equalsIgnoreCase(field.name()));
    }
}
