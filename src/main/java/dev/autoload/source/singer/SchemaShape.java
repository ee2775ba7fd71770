package dev.autoload.source.singer;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.Map;
import java.util.Set;

/** Describes what a JSON Schema says of a value, as far as a column can hold it. */
sealed interface SchemaShape {
    SchemaShape ANY = new Any();

    DataType type();

    record Plain(DataType type) implements SchemaShape {}

    /** Is stored as JSON text, in which a string keeps its quotes, so that {@code 1} and {@code "1"} stay apart. */
    record Any() implements SchemaShape {
        @Override
        public DataType type() {
            return DataType.Scalar.STRING;
        }
    }

    record Items(SchemaShape item) implements SchemaShape {
        @Override
        public DataType type() {
            return new DataType.ListOf(item.type());
        }
    }

    /** Describes an object. The members that are left out are declared, but not selected. */
    record Members(Map<String, SchemaShape> members, Set<String> leftOut) implements SchemaShape {
        @Override
        public DataType type() {
            return new DataType.Struct(members.entrySet().stream()
                    .map(member -> new Field(member.getKey(), member.getValue().type()))
                    .toList());
        }
    }
}
