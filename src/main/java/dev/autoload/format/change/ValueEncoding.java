package dev.autoload.format.change;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.spec.LogicalType;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes how a column's values are written in the events. */
sealed interface ValueEncoding extends Serializable {
    ValueEncoding UNSTATED = new Plain(null);
    ValueEncoding VARIABLE_DECIMAL = new Logical(new LogicalType(LogicalType.Kind.VARIABLE_SCALE_DECIMAL, 0, 0));

    /**
     * Returns the type that the values become, or null when inference has to tell.
     *
     * @param variable the type of the variable-scale decimals in the column
     */
    @Nullable
    DataType type(@Nullable DataType variable);

    /**
     * Tells whether Debezium sends a null, and no placeholder, for a large value of this type that an update left
     * alone. It has placeholders for arrays of texts, bytes, integers, big integers and dates, and for no others.
     */
    static boolean lacksPlaceholder(ValueEncoding encoding) {
        if (!(encoding instanceof ListOf list)) {
            return encoding instanceof Logical stated && stated.logical().kind() == LogicalType.Kind.BITS;
        }
        if (list.element() instanceof Logical stated) {
            return stated.logical().kind() != LogicalType.Kind.DATE;
        }
        return !(list.element() instanceof Plain plain
                && plain.stated() instanceof Scalar type
                && Set.of(Scalar.STRING, Scalar.BINARY, Scalar.INT, Scalar.LONG).contains(type));
    }

    /**
     * Tells whether the schema leaves open if Debezium has a placeholder. It has one for a {@code text[]} and none for an
     * {@code inet[]} or a {@code citext[]}, and states all of them as arrays of texts.
     */
    static boolean mayLackPlaceholder(ValueEncoding encoding) {
        return encoding.equals(new ListOf(new Plain(Scalar.STRING)));
    }

    /** Returns the encoding of the value at a path in Avro or Parquet. The meanings are Kafka Connect's names. */
    static ValueEncoding of(DataType type, List<String> path, Map<List<String>, String> meanings) {
        if (type instanceof DataType.ListOf list) {
            return new ListOf(of(list.element(), FieldFacts.pathOf(path, ""), meanings));
        }
        if (!(type instanceof DataType.Struct struct)) {
            return RowSchema.logical(meanings.getOrDefault(path, ""), "", "").orElse(new Plain(type));
        }
        Map<String, ValueEncoding> members = membersOf(struct, path, meanings);
        boolean isDecimal = members.equals(Map.of("scale", new Plain(Scalar.INT), "value", new Plain(Scalar.BINARY)));
        return isDecimal ? VARIABLE_DECIMAL : new Struct(members);
    }

    static Map<String, ValueEncoding> membersOf(
            DataType.Struct struct, List<String> path, Map<List<String>, String> meanings) {
        Map<String, ValueEncoding> members = new LinkedHashMap<>();
        for (Field field : struct.fields()) {
            members.put(field.name(), of(field.type(), FieldFacts.pathOf(path, field.name()), meanings));
        }
        return members;
    }

    /** These values need no decoding. */
    record Plain(@Nullable DataType stated) implements ValueEncoding {
        @Override
        public @Nullable DataType type(@Nullable DataType variable) {
            return stated;
        }
    }

    record Logical(LogicalType logical) implements ValueEncoding {
        /** Counts the digits, with the zeros that a negative or a large scale adds. */
        int precision() {
            return Math.max(logical.precision() - Math.min(logical.scale(), 0), logical.scale());
        }

        @Override
        public @Nullable DataType type(@Nullable DataType variable) {
            return switch (logical.kind()) {
                case DATE, ISO_DATE -> Scalar.DATE;
                case TIME, MICRO_TIME, NANO_TIME, MICRO_DURATION, ENUM -> Scalar.STRING;
                case TIMESTAMP, MICRO_TIMESTAMP, NANO_TIMESTAMP, ZONED_TIMESTAMP, ISO_TIMESTAMP -> Scalar.TIMESTAMP;
                case DECIMAL -> RecordBuilder.decimalType(Math.max(precision(), 1), Math.max(logical.scale(), 0));
                case VARIABLE_SCALE_DECIMAL -> variable;
                case BYTES, BITS -> Scalar.BINARY;
            };
        }
    }

    record ListOf(ValueEncoding element) implements ValueEncoding {
        @Override
        public @Nullable DataType type(@Nullable DataType variable) {
            DataType inner = element.type(variable);
            return inner == null ? null : new DataType.ListOf(inner);
        }
    }

    /** Becomes a list of keys and values, as the maps of Avro and Parquet do. */
    record MapOf(ValueEncoding key, ValueEncoding value) implements ValueEncoding {
        @Override
        public @Nullable DataType type(@Nullable DataType variable) {
            DataType keys = key.type(variable);
            DataType values = value.type(variable);
            return keys == null || values == null ? null : RecordBuilder.mapType(keys, values);
        }
    }

    record Struct(Map<String, ValueEncoding> members) implements ValueEncoding {
        @Override
        public @Nullable DataType type(@Nullable DataType variable) {
            List<Field> fields = new ArrayList<>();
            members.forEach((name, member) -> {
                DataType type = member.type(variable);
                if (type != null) {
                    fields.add(new Field(name, type));
                }
            });
            return fields.isEmpty() ? null : new DataType.Struct(fields);
        }
    }
}
