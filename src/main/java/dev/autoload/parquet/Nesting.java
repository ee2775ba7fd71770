package dev.autoload.parquet;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes where a value sits in the schema, in Parquet's terms. A level is an entry's repetition level in the high
 * half of an int and its definition level in the low half.
 *
 * @param definition the definition level of a value that is present here
 * @param repetition how many lists are around it
 * @param list the innermost of those
 */
record Nesting(
        List<String> path,
        int definition,
        int repetition,
        @Nullable ListWriter list) {
    static final Nesting ROW = new Nesting(List.of(), 0, 0, null);
    static final int REPETITION_SHIFT = 16;
    static final int DEFINITION_MASK = 0xFFFF;
    static final String LIST_GROUP = "list";
    static final String LIST_ELEMENT = "element";

    Nesting field(String name) {
        return new Nesting(pathTo(name), definition + 1, repetition, list);
    }

    Nesting elementOf(ListWriter owner) {
        return new Nesting(pathTo(LIST_GROUP, LIST_ELEMENT), definition + 2, repetition + 1, owner);
    }

    /** Returns the level of the entry that is written here now. */
    int level(int definitionLevel) {
        return list == null ? definitionLevel : list.elementRepetition() | definitionLevel;
    }

    private List<String> pathTo(String... names) {
        return Stream.concat(path.stream(), Stream.of(names)).toList();
    }

    @Override
    public String toString() {
        return String.join(".", path);
    }
}
