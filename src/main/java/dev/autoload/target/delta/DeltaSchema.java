package dev.autoload.target.delta;

import dev.autoload.problem.ErrorCode;
import dev.autoload.target.TableDefinition;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The schema that a commit gives a table: the definition's columns, with what other programs declared on them. Their
 * {@code NOT NULL}, comments and other metadata stay, unless the spec states its own.
 */
final class DeltaSchema {
    /** This property lists the column metadata from the spec, so that a comment taken out of the spec goes. */
    private static final String FROM_SPEC = "autoload.columnMetadata";

    private final Map<String, String> storedProperties;
    private final Set<String> fromEarlierSpec;
    private final List<String> fromSpec = new ArrayList<>();
    private final StructType columns;

    DeltaSchema(TableDefinition definition, StructType stored, Map<String, String> storedProperties) {
        this.storedProperties = storedProperties;
        this.fromEarlierSpec =
                storedProperties.getOrDefault(FROM_SPEC, "").lines().collect(Collectors.toSet());
        this.columns = members("", KernelTypes.toKernel(definition.schema(), definition.attributes()), stored);
    }

    StructType columns() {
        return columns;
    }

    /** Returns the stored properties, with the record of what came from the spec. */
    Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>(storedProperties);
        properties.remove(FROM_SPEC);
        if (!fromSpec.isEmpty()) {
            properties.put(FROM_SPEC, String.join("\n", fromSpec));
        }
        return properties;
    }

    private StructType members(String parent, StructType wanted, StructType stored) {
        List<StructField> fields = new ArrayList<>();
        for (StructField field : wanted.fields()) {
            StructField before = stored.fields().stream()
                    .filter(one -> one.getName().equalsIgnoreCase(field.getName()))
                    .findFirst()
                    .orElse(null);
            String path = parent + field.getName() + ".";
            fields.add(new StructField(
                    field.getName(),
                    type(path, field.getDataType(), before == null ? null : before.getDataType()),
                    before == null || before.isNullable(),
                    metadata(
                            path, field.getMetadata(), before == null ? FieldMetadata.empty() : before.getMetadata())));
        }
        return new StructType(fields);
    }

    private DataType type(String path, DataType wanted, @Nullable DataType stored) {
        if (wanted instanceof StructType struct) {
            return members(path, struct, stored instanceof StructType before ? before : new StructType());
        }
        if (wanted instanceof ArrayType array) {
            return stored instanceof ArrayType before
                    ? new ArrayType(type(path, array.getElementType(), before.getElementType()), before.containsNull())
                    : new ArrayType(type(path, array.getElementType(), stored), true);
        }
        return wanted;
    }

    private FieldMetadata metadata(String path, FieldMetadata wanted, FieldMetadata stored) {
        if (stored.contains("delta.invariants")) {
            throw ErrorCode.NOT_SUPPORTED.exception(
                    "Its column %s has an invariant, which Autoload cannot check. Drop it, and use an expectation in the spec."
                            .formatted(path.substring(0, path.length() - 1)));
        }
        FieldMetadata.Builder merged = FieldMetadata.builder().fromMetadata(stored);
        stored.getEntries().keySet().stream()
                .filter(key -> fromEarlierSpec.contains(path + key))
                .forEach(merged::remove);
        wanted.getEntries().keySet().stream().sorted().forEach(key -> fromSpec.add(path + key));
        return merged.fromMetadata(wanted).build();
    }
}
