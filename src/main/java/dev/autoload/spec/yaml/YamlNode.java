package dev.autoload.spec.yaml;

import java.util.List;
import java.util.Optional;

/** Holds a YAML value and its place in the file. Scalars stay text, since their key decides what they mean. */
public sealed interface YamlNode {
    Span span();

    default int line() {
        return span().line();
    }

    default boolean isNull() {
        return false;
    }

    /** Returns the items of a list. Any other value counts as a list of one. */
    default List<YamlNode> asList() {
        return this instanceof Sequence list ? list.items() : List.of(this);
    }

    /**
     * @param line from 1
     * @param column from 0
     * @param start offset of the first character, an anchor included
     * @param end offset after the last character that is not white space or a comment
     * @param anchored whether the value has an anchor, and so may stand in several places
     */
    record Span(int line, int column, int start, int end, boolean anchored) {}

    /**
     * @param variables those that went into the text
     * @param unset those of them that have no value
     */
    record Scalar(Span span, String text, boolean plain, List<String> variables, List<String> unset)
            implements YamlNode {
        @Override
        public boolean isNull() {
            return plain
                    && (text.isEmpty() || (variables.isEmpty() && (text.equals("~") || text.equalsIgnoreCase("null"))));
        }
    }

    record Sequence(Span span, List<YamlNode> items, boolean flow) implements YamlNode {}

    record Entry(Scalar key, YamlNode value) {
        public String name() {
            return key.text();
        }
    }

    /** The entries include those merged in with {@code <<}. */
    record Mapping(Span span, List<Entry> entries, boolean flow) implements YamlNode {
        public static final Mapping EMPTY = new Mapping(new Span(1, 0, 0, 0, false), List.of(), false);

        public Optional<Entry> entry(String key) {
            return entries.stream().filter(entry -> entry.name().equals(key)).findFirst();
        }

        public Optional<YamlNode> get(String key) {
            return entry(key).map(Entry::value).filter(value -> !value.isNull());
        }

        public Optional<Mapping> mapping(String key) {
            return get(key).filter(Mapping.class::isInstance).map(Mapping.class::cast);
        }

        public Optional<String> text(String key) {
            return get(key).filter(Scalar.class::isInstance).map(value -> ((Scalar) value).text());
        }
    }
}
