package dev.autoload.target.delta;

import dev.autoload.parquet.ColumnStats;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartReader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.ValueLimit;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code NOT NULL} constraints on a column of a Delta table, and on what is nested in it. Only other programs set them.
 *
 * @param path the column's name, and those of the members down to this one
 * @param nested the members that have a constraint, or the elements of a list if they have
 */
record NotNullConstraint(String name, String path, boolean isRequired, List<NotNullConstraint> nested)
        implements ValueLimit {
    /** Returns the constraints of the columns that have any. */
    static List<NotNullConstraint> of(StructType schema) {
        return ofMembers("", schema);
    }

    private static List<NotNullConstraint> ofMembers(String parent, StructType struct) {
        return struct.fields().stream()
                .flatMap(field ->
                        find(field.getName(), parent + field.getName(), field.getDataType(), field.isNullable())
                                .stream())
                .toList();
    }

    private static Optional<NotNullConstraint> find(
            String name, String path, io.delta.kernel.types.DataType type, boolean isNullable) {
        List<NotNullConstraint> nested = List.of();
        if (type instanceof StructType struct) {
            nested = ofMembers(path + ".", struct);
        } else if (type instanceof ArrayType array) {
            nested = find("", path + "[]", array.getElementType(), array.containsNull()).stream()
                    .toList();
        }
        return isNullable && nested.isEmpty()
                ? Optional.empty()
                : Optional.of(new NotNullConstraint(name, path, !isNullable, nested));
    }

    @Override
    public @Nullable String ofNull() {
        return isRequired ? "The table declares " + path + " NOT NULL, and it has no value." : null;
    }

    @Override
    public boolean checksWholeValues() {
        return !nested.isEmpty();
    }

    @Override
    public @Nullable String ofValue(DataType type, Object value) {
        for (NotNullConstraint inner : nested) {
            String reason = null;
            if (type instanceof DataType.ListOf list) {
                reason = ((List<?>) value)
                        .stream()
                                .map(element -> inner.ofAny(list.element(), element))
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null);
            } else if (type instanceof DataType.Struct struct) {
                reason = inner.ofMemberIn(struct, (List<?>) value);
            }
            if (reason != null) {
                return reason;
            }
        }
        return null;
    }

    private @Nullable String ofMemberIn(DataType.Struct struct, List<?> members) {
        Field field = struct.field(name).orElse(null);
        return field == null
                ? ofNull()
                : ofAny(field.type(), members.get(struct.fields().indexOf(field)));
    }

    private @Nullable String ofAny(DataType type, @Nullable Object value) {
        return value == null ? ofNull() : ofValue(type, value);
    }

    /** Throws if a row that is about to be committed breaks the constraints, as one from a script or a merge can. */
    void check(ParquetFiles parts, List<String> partitionColumns) throws IOException {
        int partition = partitionColumns.indexOf(name);
        for (Part part : parts.files()) {
            // Delta reads an empty text in a partition column as null.
            boolean isNullPartition = partition >= 0 && part.partitionValues().get(partition) == null;
            String reason = isNullPartition ? ofNull() : breachIn(parts.schema(), part);
            if (reason != null) {
                throw ErrorCode.ROWS_REFUSED.exception(
                        reason + " Give every row a value, or the column a `default` in the spec.");
            }
        }
    }

    private @Nullable String breachIn(DataType.Struct schema, Part part) throws IOException {
        Field field = schema.field(name).orElse(null);
        if (field == null) {
            return ofNull();
        }
        for (ColumnStats column : nested.isEmpty() ? part.stats() : List.<ColumnStats>of()) {
            if (column.path().equals(List.of(field.name()))) {
                return column.nullCount() > 0 ? ofNull() : null;
            }
        }
        int index = schema.fields().indexOf(field);
        String reason = null;
        try (PartReader rows = new PartReader(schema, part)) {
            while (reason == null && rows.next()) {
                reason = ofAny(field.type(), rows.value(index));
            }
        }
        return reason;
    }
}
