package dev.autoload.type;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a stored column, whose values and list elements may be null. Users see {@code toString}. */
public sealed interface DataType extends Serializable {
    default boolean isWhole() {
        return this == Scalar.LONG || this == Scalar.INT || this == Scalar.SHORT || this == Scalar.BYTE;
    }

    /** Returns whether the type is one of numbers that are not all whole. */
    default boolean hasFractions() {
        return this == Scalar.DOUBLE
                || this == Scalar.FLOAT
                || (this instanceof Decimal decimal && decimal.scale() > 0);
    }

    default boolean isNumeric() {
        return isWhole() || hasFractions() || this instanceof Decimal;
    }

    default boolean isTemporal() {
        return this == Scalar.DATE || this == Scalar.TIMESTAMP;
    }

    enum Scalar implements DataType {
        STRING,
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        /** A date is stored as days since 1970-01-01. */
        DATE,
        /** A timestamp is an instant, stored as microseconds since 1970-01-01T00:00Z. */
        TIMESTAMP,
        BINARY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Decimal(int precision, int scale) implements DataType {
        public static final int MAX_PRECISION = 38;

        public Decimal {
            if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
                throw new IllegalArgumentException("decimal(" + precision + "," + scale + ") is out of range");
            }
        }

        @Override
        public String toString() {
            return "decimal(" + precision + "," + scale + ")";
        }
    }

    record ListOf(DataType element) implements DataType {
        @Override
        public String toString() {
            return "array<" + element + ">";
        }
    }

    /** The schema of a table is a struct too. */
    record Struct(List<Field> fields) implements DataType {
        public Struct {
            fields = List.copyOf(fields);
        }

        public List<String> names() {
            return fields.stream().map(Field::name).toList();
        }

        public Struct with(List<Field> more) {
            return new Struct(Stream.concat(fields.stream(), more.stream()).toList());
        }

        /** Returns the place of the field with this name in any case, or -1. */
        public int indexOf(String name) {
            for (int i = 0; i < fields.size(); i++) {
                if (fields.get(i).name().equalsIgnoreCase(name)) {
                    return i;
                }
            }
            return -1;
        }

        /** Returns the place of each field, by its name in any case. With many look-ups it is quicker than {@link #indexOf}. */
        public Map<String, Integer> places() {
            Map<String, Integer> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (int i = 0; i < fields.size(); i++) {
                places.putIfAbsent(fields.get(i).name(), i);
            }
            return places;
        }

        /** Returns the place of a field that must be there. */
        public int require(String name) {
            int index = indexOf(name);
            if (index < 0) {
                throw new IllegalArgumentException("There is no column " + name + " in " + this);
            }
            return index;
        }

        /** Column names differ beyond case, so any case finds the field. */
        public Optional<Field> field(String name) {
            return fields.stream()
                    .filter(field -> field.name().equalsIgnoreCase(name))
                    .findFirst();
        }

        @Override
        public String toString() {
            return fields.stream()
                    .map(field -> field.name() + ":" + field.type())
                    .collect(Collectors.joining(",", "struct<", ">"));
        }
    }
}
