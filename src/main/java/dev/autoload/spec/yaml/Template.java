package dev.autoload.spec.yaml;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Represents a file's text with a placeholder for each template expression. YAML is parsed first and the values go into
 * its scalars afterwards, so that no value can break the YAML or add to it, and an expression in a comment is never
 * run.
 */
final class Template {
    private static final Pattern EXPRESSION =
            Pattern.compile("\\{\\{(-?)([^\\r\\n]+?)(-?)}}|\\$\\{([A-Za-z_][\\w.-]*)}");
    private static final Pattern DOLLAR_EXPRESSION = Pattern.compile("\\$\\{([A-Za-z_][\\w.-]*)}");
    private static final Pattern STATEMENT =
            Pattern.compile("(?s)\\{%-?\\s*raw\\s*-?%}.*?endraw\\s*-?%}|\\{%.*?%}|\\{#.*?#}");
    private static final Pattern STATEMENT_OR_EXPRESSION =
            Pattern.compile(STATEMENT.pattern() + "|\\{\\{(-?)(.+?)(-?)}}");
    private static final Pattern NAME_AND_DEFAULT =
            Pattern.compile("([A-Za-z_]\\w*)(?:\\s*\\|\\s*default\\(\\s*(['\"])([^'\"\\\\]*)\\2\\s*\\))?");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");

    // Placeholders are private-use characters: the marker, a number in two digits, and more markers as padding.
    private static final char FIRST_DIGIT = 0xE000;
    private static final int BASE = 0x1000;
    private static final int SHORTEST_PLACEHOLDER = 3;

    private record Value(String text, List<String> variables, List<String> unset) {}

    private record Slot(int length, Supplier<Value> value) {}

    private final Variables variables;
    private final char marker;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Integer> sourceLines = new ArrayList<>();
    private String text;

    private Template(String source, Variables variables) {
        this.variables = variables;
        this.text = source;
        String folded = source.toLowerCase(Locale.ROOT);
        char unused = FIRST_DIGIT + BASE;
        while (source.indexOf(unused) >= 0 || folded.contains(Integer.toHexString(unused))) {
            unused++;
        }
        this.marker = unused;
    }

    static Template literal(String source) {
        return new Template(source, new Variables(Map.of(), Set.of()));
    }

    static Template of(String source, Variables variables) {
        if (!STATEMENT.matcher(source).find()) {
            return inPlace(source, variables);
        }
        Template template = new Template(source, variables);
        template.runStatements();
        return template;
    }

    /** Keeps every character's offset, by blanking out statements where {@link #of} would run them. */
    static Template inPlace(String source, Variables variables) {
        Template template = new Template(source, variables);
        String blanked = STATEMENT
                .matcher(source)
                .replaceAll(statement -> statement.group().replaceAll("[^\\r\\n]", " "));
        template.text = EXPRESSION.matcher(blanked).replaceAll(found -> {
            String expression = found.group(2);
            String name = found.group(4);
            return template.placeholder(
                    found.group().length(),
                    () -> name != null ? template.dollar(name) : template.evaluate(expression.strip()));
        });
        return template;
    }

    String text() {
        return text;
    }

    /** Returns the line of the source, from 1, that gave this line of {@link #text}, from 0. */
    int sourceLine(int line) {
        return sourceLines.isEmpty() ? line + 1 : sourceLines.get(Math.min(line, sourceLines.size() - 1));
    }

    YamlNode.Scalar fill(YamlNode.Span span, String masked, boolean plain) {
        if (masked.indexOf(marker) < 0) {
            return new YamlNode.Scalar(span, masked, plain, List.of(), List.of());
        }
        StringBuilder filled = new StringBuilder();
        Set<String> used = new LinkedHashSet<>();
        Set<String> unset = new LinkedHashSet<>();
        int done = 0;
        for (int at = masked.indexOf(marker); at >= 0; at = masked.indexOf(marker, done)) {
            Slot slot = slots.get((masked.charAt(at + 1) - FIRST_DIGIT) * BASE + masked.charAt(at + 2) - FIRST_DIGIT);
            Value value;
            try {
                value = slot.value().get();
            } catch (Mistake mistake) {
                throw new Mistake(span.line(), mistake.description());
            }
            filled.append(masked, done, at).append(value.text());
            used.addAll(value.variables());
            unset.addAll(value.unset());
            done = at + slot.length();
        }
        return new YamlNode.Scalar(
                span, filled.append(masked.substring(done)).toString(), plain, List.copyOf(used), List.copyOf(unset));
    }

    private String placeholder(int length, Supplier<Value> value) {
        int number = slots.size();
        slots.add(new Slot(length, value));
        return "" + marker + (char) (FIRST_DIGIT + number / BASE) + (char) (FIRST_DIGIT + number % BASE)
                + String.valueOf(marker).repeat(length - SHORTEST_PLACEHOLDER);
    }

    private Value dollar(String name) {
        return variable(name, variables.dormant().contains(name) ? "" : "${" + name + "}");
    }

    private Value variable(String name, String whenUnset) {
        String value = variables.values().get(name);
        return new Value(value == null ? whenUnset : value, List.of(name), value == null ? List.of(name) : List.of());
    }

    private Value evaluate(String expression) {
        if (variables.values().containsKey(expression)) {
            return variable(expression, "");
        }
        Matcher simple = NAME_AND_DEFAULT.matcher(expression);
        if (simple.matches()) {
            String name = simple.group(1);
            String fallback = simple.group(3);
            return fallback == null
                    ? variable(name, "")
                    : new Value(variables.values().getOrDefault(name, fallback), List.of(name), List.of());
        }
        List<String> used = WORD.matcher(expression)
                .results()
                .map(word -> word.group())
                .filter(word -> variables.values().containsKey(word)
                        || variables.dormant().contains(word))
                .toList();
        return new Value(Jinja.render("{{ " + expression + " }}", variables.values()), used, List.of());
    }

    private void runStatements() {
        // A macro's output is YAML that its author wrote, so it has to reach the parser.
        boolean hasMacros = text.contains("endmacro");
        StringBuilder prepared = new StringBuilder();
        Matcher tag = STATEMENT_OR_EXPRESSION.matcher(text);
        int done = 0;
        while (tag.find()) {
            appendNumbered(prepared, done, tag.start());
            String expression = tag.group(2);
            if (expression == null || (hasMacros && expression.contains("("))) {
                prepared.append(tag.group());
            } else {
                prepared.append(
                        "{{%s (%s)|%s %s}}".formatted(tag.group(1), expression, Jinja.CAPTURE_FILTER, tag.group(3)));
            }
            done = tag.end();
        }
        appendNumbered(prepared, done, text.length());
        String rendered = Jinja.render(
                prepared.toString(),
                variables.values(),
                value -> placeholder(SHORTEST_PLACEHOLDER, () -> new Value(value, List.of(), List.of())));
        text = DOLLAR_EXPRESSION.matcher(takeLineNumbers(rendered)).replaceAll(found -> {
            String name = found.group(1);
            return placeholder(SHORTEST_PLACEHOLDER, () -> dollar(name));
        });
    }

    /** Tags the first word of each line with the line's number, which so survives loops and conditions. */
    private void appendNumbered(StringBuilder prepared, int from, int to) {
        long line = 1 + text.substring(0, from).chars().filter(c -> c == '\n').count();
        boolean tagged = false;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            if (c == '\n') {
                line++;
                tagged = false;
            } else if (!tagged && !Character.isWhitespace(c)) {
                prepared.append(marker).append('<').append(line).append('>');
                tagged = true;
            }
            prepared.append(c);
        }
    }

    private String takeLineNumbers(String rendered) {
        Pattern number = Pattern.compile(marker + "<(\\d+)>");
        int line = 1;
        for (String renderedLine : rendered.split("\n", -1)) {
            Matcher found = number.matcher(renderedLine);
            line = found.find() ? Integer.parseInt(found.group(1)) : line;
            sourceLines.add(line);
        }
        return number.matcher(rendered).replaceAll("");
    }
}
