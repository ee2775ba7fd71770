package dev.autoload.spec.setting;

import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlNode;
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
 * Tells what a key may hold, and how that is read.
 *
 * @param hint how the reference page names it
 * @param block the keys of the nested blocks, for the three shapes that have them
 * @param reader throws {@link Mistake} with the rest of a sentence that starts with the key
 */
public record ValueType<T>(
        Shape shape,
        String hint,
        List<String> choices,
        @Nullable Supplier<Section> block,
        Function<YamlNode, T> reader) {
    public enum Shape {
        /** The empty string is a value of this shape. For any other, it leaves the key unset. */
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

    public static final ValueType<String> TEXT = scalar(Shape.TEXT, "text", text -> text);
    public static final ValueType<String> EXACT_TEXT = scalar(Shape.EXACT_TEXT, "text", text -> text);
    public static final ValueType<Boolean> BOOLEAN = scalar(Shape.BOOLEAN, "`true`, `false`", ValueParsers::bool);
    public static final ValueType<Duration> DURATION = parsed("duration", ValueParsers::duration);
    public static final ValueType<Long> BYTES = parsed("bytes, or a size such as `64MB`", ValueParsers::bytes);
    public static final ValueType<String> NAME = parsed("name", SpecNames::folder);
    public static final ValueType<String> TIME_PATTERN = parsed("pattern", ValueParsers::calendarPattern);
    public static final ValueType<ZoneId> ZONE = parsed("time zone", ValueParsers::zone);
    public static final ValueType<List<String>> TEXT_LIST = of(Shape.TEXT_LIST, "list", ValueType::textList);
    public static final ValueType<Map<String, String>> TEXT_MAP =
            of(Shape.TEXT_MAP, "map", node -> textMap(node, false));
    public static final ValueType<Map<String, List<String>>> LIST_MAP =
            of(Shape.LIST_MAP, "map of lists", ValueType::listMap);

    /** Nested keys come out joined by dots. */
    public static final ValueType<Map<String, String>> NESTED_MAP =
            of(Shape.NESTED_MAP, "nested map", node -> textMap(node, true));

    /** Keeps lists, blocks and the quoting of values. */
    public static final ValueType<YamlNode.Mapping> ANY_MAP = of(Shape.NESTED_MAP, "nested map", ValueType::mapping);

    private static <T> ValueType<T> of(Shape shape, String hint, Function<YamlNode, T> reader) {
        return new ValueType<>(shape, hint, List.of(), null, reader);
    }

    public static <T> ValueType<T> scalar(Shape shape, String hint, Function<String, T> parser) {
        return of(shape, hint, node -> parser.apply(text(node)));
    }

    public static <T> ValueType<T> parsed(String hint, Function<String, T> parser) {
        return scalar(Shape.TEXT, hint, parser);
    }

    public static ValueType<Integer> integer(int least) {
        return scalar(
                Shape.INTEGER, "number from " + least, text -> ValueParsers.integer(text, least, Integer.MAX_VALUE));
    }

    public static ValueType<Integer> year() {
        return scalar(Shape.INTEGER, "year", text -> ValueParsers.integer(text, 1000, 9900));
    }

    public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        return choice(byName(type));
    }

    public static <E extends Enum<E>> Map<String, E> byName(Class<E> type) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            byName.put(constant.name(), constant);
        }
        return byName;
    }

    public static ValueType<String> word(List<String> words) {
        Map<String, String> byName = new LinkedHashMap<>();
        words.forEach(word -> byName.put(word, word));
        return choice(byName);
    }

    /** Takes one of the map's keys, in any case. */
    public static <T> ValueType<T> choice(Map<String, T> byName) {
        List<String> names = List.copyOf(byName.keySet());
        return new ValueType<>(Shape.CHOICE, "", names, null, node -> ValueParsers.choice(text(node), byName));
    }

    /** Reads a map of texts, and parses each of its keys and values. */
    public static <K, V> ValueType<Map<K, V>> mapOf(Function<String, K> key, Function<String, V> value) {
        return of(Shape.TEXT_MAP, "map", node -> {
            Map<K, V> parsed = new LinkedHashMap<>();
            textMap(node, false).forEach((name, text) -> parsed.put(key.apply(name), value.apply(text)));
            return Collections.unmodifiableMap(parsed);
        });
    }

    public static ValueType<YamlNode> block(Supplier<Section> keys) {
        return new ValueType<>(Shape.BLOCK, "block", List.of(), keys, node -> node);
    }

    public static ValueType<List<YamlNode>> blockList(Supplier<Section> keys) {
        return new ValueType<>(Shape.BLOCK_LIST, "list of blocks", List.of(), keys, ValueType::items);
    }

    public static List<YamlNode> items(YamlNode node) {
        if (node instanceof YamlNode.Sequence sequence) {
            return sequence.items();
        }
        throw new Mistake("must be a list, each item led by '- '.");
    }

    public static ValueType<YamlNode.Mapping> blockMap(Supplier<Section> keys) {
        return new ValueType<>(Shape.BLOCK_MAP, "blocks by name", List.of(), keys, ValueType::mapping);
    }

    public static YamlNode.Mapping mapping(YamlNode node) {
        if (node instanceof YamlNode.Mapping mapping) {
            return mapping;
        }
        throw new Mistake(node.line(), "must be a block of 'key: value' lines.");
    }

    private static String text(YamlNode node) {
        if (node instanceof YamlNode.Scalar scalar) {
            return scalar.text();
        }
        throw new Mistake(
                node.line(),
                "must be one value, not a list or a block. Put quotes around text that holds ': ' or starts with [ or {.");
    }

    private static List<String> textList(YamlNode node) {
        if (!node.asList().stream().allMatch(YamlNode.Scalar.class::isInstance)) {
            throw new Mistake("must be a list of values, such as [a, b]. Put quotes around an item that holds ': '.");
        }
        return node.asList().stream().map(ValueType::text).toList();
    }

    private static Map<String, String> textMap(YamlNode node, boolean nested) {
        Map<String, String> values = new LinkedHashMap<>();
        for (YamlNode.Entry entry : mapping(node).entries()) {
            YamlNode value = entry.value();
            if (nested && value instanceof YamlNode.Mapping) {
                textMap(value, true).forEach((key, text) -> values.put(entry.name() + "." + key, text));
            } else if (nested && value instanceof YamlNode.Sequence) {
                values.put(entry.name(), String.join(",", textList(value)));
            } else if (!(value instanceof YamlNode.Scalar)) {
                throw new Mistake(
                        value.line(),
                        "takes one value for each key, and '" + entry.name() + "' holds a list or a block.");
            } else if (!value.isNull()) {
                values.put(entry.name(), text(value));
            }
        }
        return Collections.unmodifiableMap(values);
    }

    private static Map<String, List<String>> listMap(YamlNode node) {
        Map<String, List<String>> lists = new LinkedHashMap<>();
        for (YamlNode.Entry entry : mapping(node).entries()) {
            lists.put(entry.name(), entry.value().isNull() ? List.of() : textList(entry.value()));
        }
        return Collections.unmodifiableMap(lists);
    }
}
