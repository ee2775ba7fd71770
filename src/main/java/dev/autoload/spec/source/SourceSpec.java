package dev.autoload.spec.source;

import dev.autoload.problem.Problem;
import dev.autoload.spec.Connection;
import dev.autoload.spec.Environment;
import dev.autoload.spec.Finding;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.DataType;
import dev.autoload.type.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Represents a database or a tap to extract from. A table may go by several names, such as {@code orders} and
 * {@code public-orders}; a pattern matches it when it matches any of them.
 *
 * @param settings read with {@link SourceKeys}, {@link TapKeys} and {@link LogKeys}; variables are applied
 * @param connection null for a tap
 * @param findings an error among them holds back this source alone
 */
public record SourceSpec(
        String name,
        String domain,
        Origin origin,
        Settings settings,
        @Nullable Connection connection,
        List<Rule> rules,
        Environment environment,
        List<Finding> findings) {
    public record Rule(Wildcard tables, Settings settings, Origin origin) {
        public boolean matches(List<String> names) {
            return names.stream().anyMatch(tables::matches);
        }
    }

    public SourceSpec {
        rules = List.copyOf(rules);
        findings = List.copyOf(findings);
    }

    public Optional<Problem> problem() {
        return Finding.problemOf(findings);
    }

    /** Returns the table's rules over the source's settings. {@link Settings#find} tells what was stated. */
    public Settings rulesFor(List<String> names) {
        Settings merged = settings;
        for (Rule rule : rules) {
            merged = rule.matches(names) ? merged.overriddenBy(rule.settings()) : merged;
        }
        return merged;
    }

    public Optional<DataType> typeOf(List<String> names, String column) {
        return rules.stream()
                .filter(rule -> rule.matches(names))
                .flatMap(rule -> rule.settings().get(SourceKeys.TYPES).entrySet().stream())
                .filter(type -> Wildcard.of(type.getKey()).matches(column))
                .map(Map.Entry::getValue)
                .reduce((earlier, later) -> later);
    }

    /** Returns the table that it lands in: its {@code rename}, else this name in snake case. */
    public String targetOf(List<String> names, String name) {
        String folded = Names.snakeCase(name);
        return rulesFor(names).find(SourceKeys.RENAME).orElse(folded.isEmpty() ? "unnamed" : folded);
    }

    @Override
    public String toString() {
        return name;
    }
}
