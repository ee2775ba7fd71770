package dev.autoload.target.delta;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates between our types and those of Delta Kernel. */
final class KernelTypes {
    private KernelTypes() {}

    /** Returns the schema with the comments and tags of the attributes that have the columns' names. */
    static StructType toKernel(DataType.Struct struct, List<Attribute> attributes) {
        Map<String, Attribute> byName = new HashMap<>();
        attributes.forEach(attribute -> byName.put(attribute.finalName(), attribute));
        List<StructField> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            Attribute attribute = byName.get(field.name());
            List<Attribute> members = attribute == null ? List.of() : attribute.attributes();
            fields.add(new StructField(field.name(), toKernelType(field.type(), members), true, notes(attribute)));
        }
        return new StructType(fields);
    }

    private static FieldMetadata notes(@Nullable Attribute attribute) {
        FieldMetadata.Builder notes = FieldMetadata.builder();
        if (attribute != null && attribute.comment() != null) {
            notes.putString("comment", attribute.comment());
        }
        if (attribute != null && !attribute.tags().isEmpty()) {
            notes.putString("tags", String.join(",", attribute.tags()));
        }
        return notes.build();
    }

    private static io.delta.kernel.types.DataType toKernelType(DataType type, List<Attribute> members) {
        if (type instanceof DataType.Struct struct) {
            return toKernel(struct, members);
        }
        if (type instanceof DataType.ListOf list) {
            return new ArrayType(toKernelType(list.element(), members), true);
        }
        if (type instanceof DataType.Decimal decimal) {
            return new DecimalType(decimal.precision(), decimal.scale());
        }
        return switch ((Scalar) type) {
            case STRING -> StringType.STRING;
            case BOOLEAN -> BooleanType.BOOLEAN;
            case BYTE -> ByteType.BYTE;
            case SHORT -> ShortType.SHORT;
            case INT -> IntegerType.INTEGER;
            case LONG -> LongType.LONG;
            case FLOAT -> FloatType.FLOAT;
            case DOUBLE -> DoubleType.DOUBLE;
            case DATE -> DateType.DATE;
            case TIMESTAMP -> TimestampType.TIMESTAMP;
            case BINARY -> BinaryType.BINARY;
        };
    }

    static DataType.Struct fromKernel(StructType struct) {
        return new DataType.Struct(struct.fields().stream()
                .map(field -> new Field(field.getName(), fromKernel(field.getName(), field.getDataType())))
                .toList());
    }

    private static DataType fromKernel(String column, io.delta.kernel.types.DataType type) {
        if (type instanceof StructType struct) {
            return fromKernel(struct);
        }
        if (type instanceof ArrayType array) {
            return new DataType.ListOf(fromKernel(column, array.getElementType()));
        }
        if (type instanceof DecimalType decimal) {
            return new DataType.Decimal(decimal.getPrecision(), decimal.getScale());
        }
        return Arrays.stream(Scalar.values())
                .filter(scalar -> toKernelType(scalar, List.of()).equals(type))
                .findFirst()
                .orElseThrow(() -> ErrorCode.NOT_SUPPORTED.exception(
                        "Its column %s has the type %s, which Autoload cannot write. Load into another table."
                                .formatted(column, type)));
    }
}
