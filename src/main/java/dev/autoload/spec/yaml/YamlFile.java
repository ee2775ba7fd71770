package dev.autoload.spec.yaml;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Parses YAML into {@link YamlNode}s. They are built from the parser's events, since SnakeYAML's composer forgets where an
 * alias stood, which editing a file in place has to know.
 */
public final class YamlFile {
    /** The root is null when the file is empty or cannot be parsed. */
    public record Parsed(@Nullable YamlNode root, List<Mistake> mistakes) {}

    private static final int MAX_DEPTH = 500;
    private static final int MAX_NODES = 2_000_000;

    /** The size counts every node that an alias of this one stands for. */
    private record Anchored(YamlNode node, int size) {}

    private final Template template;
    private final String text;
    private final int[] offsets;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final List<Mistake> mistakes = new ArrayList<>();
    private int nodes;

    private YamlFile(Template template) {
        this.template = template;
        this.text = template.text();
        this.offsets = offsetsOfCodePoints(text);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        this.parser = new ParserImpl(
                new StreamReader(new StringReader(text) {
                    @Override
                    public int read(char[] buffer, int offset, int length) throws IOException {
                        // SnakeYAML overruns its buffer when a full one ends in half of a surrogate pair.
                        return super.read(buffer, offset, Math.max(1, length - 1));
                    }
                }),
                options);
    }

    /** Reads text that is no template. */
    public static Parsed parse(String text) {
        return parse(() -> Template.literal(text));
    }

    public static Parsed parse(String text, Variables variables) {
        return parse(() -> Template.of(text, variables));
    }

    private static Parsed parse(Supplier<Template> template) {
        try {
            return new YamlFile(template.get()).read();
        } catch (Mistake mistake) {
            return new Parsed(null, List.of(mistake));
        }
    }

    /** Parses a text for editing. It skips Jinja statements, so that spans are offsets into the text. */
    public static Parsed outline(String text, Variables variables) {
        return parse(() -> Template.inPlace(text, variables));
    }

    private Parsed read() {
        try {
            YamlNode root = null;
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                if (!(parser.peekEvent() instanceof NodeEvent)) {
                    parser.getEvent();
                    continue;
                }
                YamlNode document = node(0);
                if (!document.isNull() && root != null) {
                    throw new Mistake(document.line(), "A second YAML document starts here. Keep one in each file.");
                }
                root = document.isNull() ? root : document;
            }
            return new Parsed(root, List.copyOf(mistakes));
        } catch (MarkedYAMLException bad) {
            throw syntaxMistake(bad);
        } catch (ReaderException bad) {
            String before = text.substring(0, Math.max(0, text.indexOf(bad.getCodePoint())));
            String character = String.format(Locale.ROOT, "U+%04X", bad.getCodePoint());
            throw new Mistake(
                    template.sourceLine(StringUtils.countMatches(before, '\n')),
                    "YAML cannot hold the character " + character
                            + ". Remove it, or write it as an escape in double quotes.");
        }
    }

    private Mistake syntaxMistake(MarkedYAMLException bad) {
        String problem = bad.getProblem().replaceFirst("\\.? ?\\(Do not use.*", "");
        String context = Objects.toString(bad.getContext(), "");
        // An unclosed quote or bracket, or a missing colon, is only noticed further down.
        boolean startedEarlier =
                bad.getContextMark() != null && context.matches(".*(quoted scalar|simple key|flow (sequence|mapping))");
        Mark mark = startedEarlier ? bad.getContextMark() : bad.getProblemMark();
        String advice = "Check the indentation, quotes and brackets here and just above.";
        if (problem.contains("TAB")) {
            advice = "Indent with spaces.";
        } else if (problem.contains("escape")) {
            advice = "Put text that holds a backslash in single quotes.";
        } else if (context.contains("alias")) {
            advice = "Put quotes around text that starts with *.";
        }
        return new Mistake(template.sourceLine(mark.getLine()), "This is not valid YAML: " + problem + ". " + advice);
    }

    private YamlNode node(int depth) {
        Event event = parser.getEvent();
        int nodesBefore = nodes++;
        if (depth > MAX_DEPTH || nodes > MAX_NODES) {
            throw new Mistake(lineOf(event), "The file nests too deeply, or its aliases expand to too much.");
        }
        if (event instanceof AliasEvent alias) {
            return resolve(alias);
        }
        YamlNode node;
        if (event instanceof ScalarEvent scalar) {
            node = template.fill(span(event, endOf(event)), scalar.getValue(), scalar.isPlain());
        } else if (event.is(Event.ID.SequenceStart)) {
            node = sequence((CollectionStartEvent) event, depth);
        } else {
            node = mapping((CollectionStartEvent) event, depth);
        }
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            anchors.put(anchor, new Anchored(node, nodes - nodesBefore));
        }
        return node;
    }

    private YamlNode resolve(AliasEvent alias) {
        Anchored anchored = anchors.get(alias.getAnchor());
        if (anchored == null) {
            throw new Mistake(
                    lineOf(alias),
                    "No anchor &" + alias.getAnchor()
                            + " is complete above this alias. If it is text, put quotes around it.");
        }
        nodes += anchored.size();
        YamlNode.Span span = span(alias, endOf(alias));
        if (anchored.node() instanceof YamlNode.Scalar scalar) {
            return new YamlNode.Scalar(span, scalar.text(), scalar.plain(), scalar.variables(), scalar.unset());
        }
        return anchored.node() instanceof YamlNode.Sequence sequence
                ? new YamlNode.Sequence(span, sequence.items(), true)
                : new YamlNode.Mapping(span, ((YamlNode.Mapping) anchored.node()).entries(), true);
    }

    private YamlNode sequence(CollectionStartEvent start, int depth) {
        List<YamlNode> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1));
        }
        Event end = parser.getEvent();
        int lastEnd =
                start.isFlow() ? endOf(end) : items.get(items.size() - 1).span().end();
        return new YamlNode.Sequence(span(start, lastEnd), List.copyOf(items), start.isFlow());
    }

    private YamlNode mapping(CollectionStartEvent start, int depth) {
        Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
        List<YamlNode> merged = new ArrayList<>();
        int lastEnd = 0;
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            YamlNode keyNode = node(depth + 1);
            if (!(keyNode instanceof YamlNode.Scalar key)) {
                throw new Mistake(
                        keyNode.line(), "A key must be a word. Put quotes around text that starts with [ or {.");
            }
            YamlNode value = node(depth + 1);
            lastEnd = value.span().end();
            if (key.plain() && key.text().equals("<<")) {
                merged.addAll(value.asList());
                continue;
            }
            YamlNode.Entry earlier = entries.putIfAbsent(key.text(), new YamlNode.Entry(key, value));
            if (earlier != null) {
                mistakes.add(new Mistake(
                        key.line(),
                        "'" + key.text() + "' is already set on line "
                                + earlier.key().line() + ". Remove one of the two."));
            }
        }
        for (YamlNode source : merged) {
            if (!(source instanceof YamlNode.Mapping block)) {
                throw new Mistake(source.line(), "Only a block of keys can be merged with <<.");
            }
            block.entries().forEach(entry -> entries.putIfAbsent(entry.name(), entry));
        }
        Event end = parser.getEvent();
        return new YamlNode.Mapping(
                span(start, start.isFlow() ? endOf(end) : lastEnd), List.copyOf(entries.values()), start.isFlow());
    }

    private YamlNode.Span span(Event start, int end) {
        String anchor = ((NodeEvent) start).getAnchor();
        Mark mark = start.getStartMark();
        return new YamlNode.Span(
                lineOf(start),
                mark.getColumn(),
                Math.min(offsets[mark.getIndex()], end),
                end,
                anchor != null && text.contains("*" + anchor));
    }

    private int endOf(Event event) {
        int end = offsets[event.getEndMark().getIndex()];
        while (end > 0 && " \t\r\n".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private int lineOf(Event event) {
        return template.sourceLine(event.getStartMark().getLine());
    }

    /** SnakeYAML counts code points, and Java's strings count chars. */
    private static int[] offsetsOfCodePoints(String text) {
        int[] offsets = new int[text.codePointCount(0, text.length()) + 1];
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] = offsets[i - 1] + Character.charCount(text.codePointAt(offsets[i - 1]));
        }
        return offsets;
    }
}
