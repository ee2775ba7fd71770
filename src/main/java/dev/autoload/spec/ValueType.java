package dev.autoload.spec;

import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.Node;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a key may hold, and how that is read.
 *
 * @param hint how the reference page names it
 * @param block the keys of the nested blocks, for the three shapes that have them
 * @param reader throws {@link Mistake} with the rest of a sentence that starts with the key
 */
record ValueType<T>(
        Shape shape,
        String hint,
        List<String> choices,
        @Nullable Supplier<Section> block,
        Function<Node, T> reader) {
    enum Shape {
        /** Text in which the empty string is a value; elsewhere it leaves the key unset. */
        EXACT_TEXT,
        TEXT,
        BOOLEAN,
        INTEGER,
        CHOICE,
        TEXT_LIST,
        TEXT_MAP,
        LIST_MAP,
        NESTED_MAP,
        BLOCK,
        BLOCK_LIST,
        BLOCK_MAP
    }

    static final ValueType<String> TEXT = scalar(Shape.TEXT, "text", text -> text);
    static final ValueType<String> EXACT_TEXT = scalar(Shape.EXACT_TEXT, "text", text -> text);
    static final ValueType<Boolean> BOOLEAN = scalar(Shape.BOOLEAN, "`true`, `false`", ValueParsers::bool);
    static final ValueType<Duration> DURATION = parsed("duration", ValueParsers::duration);
    static final ValueType<String> NAME = parsed("name", SpecNames::folder);
    static final ValueType<String> TIME_PATTERN = parsed("pattern", ValueParsers::calendarPattern);
    static final ValueType<ZoneId> ZONE = parsed("time zone", ValueParsers::zone);
    static final ValueType<List<String>> TEXT_LIST = of(Shape.TEXT_LIST, "list", ValueType::textList);
    static final ValueType<Map<String, String>> TEXT_MAP = of(Shape.TEXT_MAP, "map", node -> textMap(node, false));
    static final ValueType<Map<String, List<String>>> LIST_MAP = of(Shape.LIST_MAP, "map of lists", ValueType::listMap);

    /** Nested keys come out joined by dots. */
    static final ValueType<Map<String, String>> NESTED_MAP =
            of(Shape.NESTED_MAP, "nested map", node -> textMap(node, true));

    /** Keeps lists, blocks and the quoting of values. */
    static final ValueType<Node.Mapping> ANY_MAP = of(Shape.NESTED_MAP, "nested map", ValueType::mapping);

    private static <T> ValueType<T> of(Shape shape, String hint, Function<Node, T> reader) {
        return new ValueType<>(shape, hint, List.of(), null, reader);
    }

    static <T> ValueType<T> scalar(Shape shape, String hint, Function<String, T> parser) {
        return of(shape, hint, node -> parser.apply(text(node)));
    }

    static <T> ValueType<T> parsed(String hint, Function<String, T> parser) {
        return scalar(Shape.TEXT, hint, parser);
    }

    static ValueType<Integer> integer(int least) {
        return scalar(
                Shape.INTEGER, "number from " + least, text -> ValueParsers.integer(text, least, Integer.MAX_VALUE));
    }

    static ValueType<Integer> year() {
        return scalar(Shape.INTEGER, "year", text -> ValueParsers.integer(text, 1000, 9900));
    }

    static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        return choice(byName(type));
    }

    static <E extends Enum<E>> Map<String, E> byName(Class<E> type) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            byName.put(constant.name(), constant);
        }
        return byName;
    }

    static ValueType<String> word(List<String> words) {
        Map<String, String> byName = new LinkedHashMap<>();
        words.forEach(word -> byName.put(word, word));
        return choice(byName);
    }

    /** One of the map's keys, in any case. */
    static <T> ValueType<T> choice(Map<String, T> byName) {
        List<String> names = List.copyOf(byName.keySet());
        return new ValueType<>(Shape.CHOICE, "", names, null, node -> ValueParsers.choice(text(node), byName));
    }

    static ValueType<Node> block(Supplier<Section> keys) {
        return new ValueType<>(Shape.BLOCK, "block", List.of(), keys, node -> node);
    }

    static ValueType<List<Node>> blockList(Supplier<Section> keys) {
        return new ValueType<>(Shape.BLOCK_LIST, "list of blocks", List.of(), keys, ValueType::items);
    }

    static List<Node> items(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return sequence.items();
        }
        throw new Mistake("must be a list, each item led by '- '.");
    }

    static ValueType<Node.Mapping> blockMap(Supplier<Section> keys) {
        return new ValueType<>(Shape.BLOCK_MAP, "blocks by name", List.of(), keys, ValueType::mapping);
    }

    static Node.Mapping mapping(Node node) {
        if (node instanceof Node.Mapping mapping) {
            return mapping;
        }
        throw new Mistake(node.line(), "must be a block of 'key: value' lines.");
    }

    private static String text(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw new Mistake(
                node.line(),
                "must be one value, not a list or a block. Put quotes around text that holds ': ' or starts with [ or {.");
    }

    private static List<String> textList(Node node) {
        List<Node> items = node instanceof Node.Sequence sequence ? sequence.items() : List.of(node);
        if (!items.stream().allMatch(Node.Scalar.class::isInstance)) {
            throw new Mistake("must be a list of values, such as [a, b]. Put quotes around an item that holds ': '.");
        }
        return items.stream().map(ValueType::text).toList();
    }

    private static Map<String, String> textMap(Node node, boolean nested) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Node.Entry entry : mapping(node).entries()) {
            Node value = entry.value();
            if (nested && value instanceof Node.Mapping) {
                textMap(value, true).forEach((key, text) -> values.put(entry.name() + "." + key, text));
            } else if (nested && value instanceof Node.Sequence) {
                values.put(entry.name(), String.join(",", textList(value)));
            } else if (!(value instanceof Node.Scalar)) {
                throw new Mistake(
                        value.line(),
                        "takes one value for each key, and '" + entry.name() + "' holds a list or a block.");
            } else if (!value.isNull()) {
                values.put(entry.name(), text(value));
            }
        }
        return Collections.unmodifiableMap(values);
    }

    private static Map<String, List<String>> listMap(Node node) {
        Map<String, List<String>> lists = new LinkedHashMap<>();
        mapping(node)
                .entries()
                .forEach(
                        entry -> lists.put(entry.name(), entry.value().isNull() ? List.of() : textList(entry.value())));
        return Collections.unmodifiableMap(lists);
    }
}
