package dev.autoload.source;

import dev.autoload.spec.Wildcard;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Applies the {@code table.column} patterns of {@code select}, in which any exclusion overrides any inclusion. A table
 * is given by all of its names, and a nested field by its path.
 */
public final class Selection {
    private static final Pattern PARTS = Pattern.compile("(!?)((?:[^.\\\\]|\\\\.?)*)(?:\\.(.*))?", Pattern.DOTALL);

    private record Rule(String text, boolean excludes, Wildcard table, Wildcard column) {
        static Rule of(String text) {
            Matcher parts = PARTS.matcher(text);
            if (!parts.matches()) {
                throw new IllegalStateException("every text is a pattern");
            }
            return new Rule(
                    text,
                    !parts.group(1).isEmpty(),
                    Wildcard.of(parts.group(2)),
                    Wildcard.of(Objects.requireNonNullElse(parts.group(3), "*")));
        }

        boolean isAbout(List<String> names) {
            return names.stream().anyMatch(table::matches);
        }

        /** Tells whether it matches the field, or one inside it. */
        boolean leadsTo(List<String> path) {
            String dotted = String.join(".", path);
            String text = column.text();
            return column.matches(dotted)
                    || IntStream.range(0, text.length())
                            .anyMatch(i -> text.charAt(i) == '.'
                                    && Wildcard.of(text.substring(0, i)).matches(dotted));
        }
    }

    private final List<Rule> rules;

    public Selection(List<String> patterns) {
        this.rules = patterns.stream().map(Rule::of).toList();
    }

    /** Returns every name by which a pattern can match the table {@code schema.name}. */
    public static List<String> namesOf(String qualified) {
        return List.of(qualified, qualified.substring(qualified.indexOf('.') + 1), qualified.replaceFirst("\\.", "-"));
    }

    public boolean includes(List<String> names) {
        return rules.stream().anyMatch(rule -> !rule.excludes && rule.isAbout(names))
                && rules.stream()
                        .noneMatch(rule -> rule.excludes
                                && rule.isAbout(names)
                                && rule.column.text().equals("*"));
    }

    public boolean includes(List<String> names, List<String> path) {
        return rules.stream().anyMatch(rule -> !rule.excludes && rule.isAbout(names) && rule.leadsTo(path))
                && !excludes(names, path);
    }

    /** Tells whether an exclusion matches the field, or one that holds it. */
    public boolean excludes(List<String> names, List<String> path) {
        return IntStream.rangeClosed(1, path.size())
                .mapToObj(depth -> String.join(".", path.subList(0, depth)))
                .anyMatch(dotted -> rules.stream()
                        .anyMatch(rule -> rule.excludes && rule.isAbout(names) && rule.column.matches(dotted)));
    }

    /** Returns the patterns that are about none of these names. */
    public List<String> idlePatterns(List<String> namesOfAllTables) {
        return rules.stream()
                .filter(rule -> !rule.isAbout(namesOfAllTables))
                .map(Rule::text)
                .toList();
    }

    /** Returns the patterns that name a table or a column outright, and match nothing. Each table is given by its names. */
    public List<String> misspeltPatterns(Map<List<String>, List<String>> columnsByTable) {
        return rules.stream()
                .filter(rule -> rule.table.isPlain() || rule.column.isPlain())
                .filter(rule -> columnsByTable.entrySet().stream()
                        .noneMatch(table -> rule.isAbout(table.getKey())
                                && table.getValue().stream().anyMatch(rule.column::matches)))
                .map(Rule::text)
                .toList();
    }

    /** Returns the part of each inclusion that names tables. */
    public List<Wildcard> includedTables() {
        return rules.stream().filter(rule -> !rule.excludes).map(Rule::table).toList();
    }
}
