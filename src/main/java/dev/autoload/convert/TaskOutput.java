package dev.autoload.convert;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import dev.autoload.type.ValueLimit;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what tasks write.
 *
 * @param addsLineage whether the attributes are followed by the columns of lineage, and those that the shape adds
 * @param folder null to write nothing
 * @param children the tables that take arrays of the schema, which the parts then lack
 */
record TaskOutput(
        DataType.Struct schema,
        List<String> partition,
        PartShape shape,
        boolean addsLineage,
        long batchId,
        @Nullable Location folder,
        Map<String, ValueLimit> limits,
        List<ChildTable> children)
        implements Serializable {
    private static final List<Field> LINEAGE =
            List.of(new Field(Lineage.FILE, Scalar.STRING), new Field(Lineage.BATCH_ID, Scalar.LONG));
    private static final List<Field> ORDER = List.of(
            new Field(Lineage.ORDER_FILE, Scalar.INT),
            new Field(Lineage.ORDER_LINE, Scalar.LONG),
            new Field(Lineage.ORDER_INDEX, Scalar.LONG));

    static TaskOutput of(TableSpec spec, ConversionRequest request) {
        if (request.shape() == PartShape.KEYS) {
            DataType.Struct key = new DataType.Struct(spec.writeStrategy().key().stream()
                    .flatMap(name -> spec.schema().field(name).stream())
                    .toList());
            return new TaskOutput(key, List.of(), PartShape.KEYS, false, 0, request.workFolder(), Map.of(), List.of());
        }
        boolean forSql = !request.shape().isFinal();
        List<Field> fields =
                new ArrayList<>(forSql ? sourceColumns(spec) : spec.schema().fields());
        // A truncate is an event without a column.
        boolean hasRows = !fields.isEmpty() || request.shape() == PartShape.FOR_EVENTS;
        boolean lineage = hasRows && (forSql || spec.get(MetadataKeys.LINEAGE));
        fields.addAll(lineage ? LINEAGE : List.of());
        fields.addAll(lineage && forSql ? ORDER : List.of());
        fields.addAll(lineage && request.shape() == PartShape.FOR_EVENTS ? EventColumns.under(spec) : List.of());
        DataType.Struct schema = new DataType.Struct(fields);
        List<String> partition = forSql ? List.of() : spec.partition();
        return new TaskOutput(
                schema,
                partition,
                request.shape(),
                lineage,
                request.batchId(),
                request.workFolder(),
                Map.of(),
                request.shape() == PartShape.FAMILY ? spec.childTables() : List.of());
    }

    TaskOutput within(Map<String, ValueLimit> ofTarget) {
        return new TaskOutput(schema, partition, shape, addsLineage, batchId, folder, ofTarget, children);
    }

    private static List<Field> sourceColumns(TableSpec spec) {
        List<Field> fields = new ArrayList<>();
        spec.columns().stream()
                .filter(column -> column.script() == null)
                .forEach(column -> fields.add(new Field(column.finalName(), column.dataType())));
        fields.addAll(spec.hasRowIds() && !fields.isEmpty() ? List.of(Lineage.ROW_ID) : List.of());
        return fields;
    }

    int firstAddedColumn() {
        return schema.fields().lastIndexOf(LINEAGE.get(0));
    }

    int firstEventColumn() {
        int first = schema.fields().indexOf(EventColumns.DELETES);
        return first < 0 ? schema.fields().size() : first;
    }
}
