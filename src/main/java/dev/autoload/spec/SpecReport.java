package dev.autoload.spec;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.Mistake;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the findings of one scope while files are read. */
public final class SpecReport {
    private final @Nullable String domain;
    private final @Nullable String table;
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final List<SqlExpression> expressions = new ArrayList<>();

    public SpecReport(@Nullable String domain, @Nullable String table) {
        this.domain = domain;
        this.table = table;
    }

    public static SpecReport ofApplication() {
        return new SpecReport(null, null);
    }

    public void error(Origin origin, String message) {
        error(ErrorCode.SPEC_INVALID, origin, message);
    }

    public void error(ErrorCode code, Origin origin, String message) {
        findings.add(new Finding(Finding.Severity.ERROR, code, origin, message, domain, table));
    }

    public void warn(Origin origin, String message) {
        findings.add(new Finding(Finding.Severity.WARNING, ErrorCode.SPEC_INVALID, origin, message, domain, table));
    }

    /** Reports a Starlake key that has no effect. Such findings belong to the project, which tells each once. */
    public void ignored(Origin origin, String key, String reason) {
        String message = "'" + key + "' has no effect in Autoload: " + reason + ".";
        findings.add(new Finding(Finding.Severity.WARNING, ErrorCode.NOT_SUPPORTED, origin, message, null, null));
    }

    /** Keeps SQL of a table for whoever wants to check it. */
    public void sql(Origin origin, String key, String sql) {
        if (domain != null && table != null) {
            expressions.add(new SqlExpression(new TableId(domain, table), origin, key, sql));
        }
    }

    public List<SqlExpression> expressions() {
        return List.copyOf(expressions);
    }

    /** Gives the value, or records the {@link Mistake} in a sentence that starts with the subject. */
    public <T> Optional<T> attempt(Origin origin, String subject, Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (Mistake mistake) {
            Origin place = new Origin(origin.kind(), origin.name(), mistake.lineOr(origin.line()), List.of());
            error(place, subject + " " + mistake.description());
            return Optional.empty();
        }
    }

    /** Parses the value of a key, if it is stated, and records a {@link Mistake} under that key. */
    public <T> Optional<T> parse(Settings settings, Setting<String> key, Function<String, T> parser) {
        return settings.find(key)
                .flatMap(text -> attempt(settings.origin(key), "'" + key + "'", () -> parser.apply(text)));
    }

    /** Takes over findings that were made before their scope was known. */
    public void adopt(SpecReport other) {
        other.findings.forEach(finding -> findings.add(finding.isIgnoredKey() ? finding : finding.in(domain, table)));
    }

    public List<Finding> findings() {
        return findings.stream().sorted(Finding.BY_PLACE).toList();
    }

    public Optional<Problem> problem() {
        return Finding.problemOf(findings());
    }
}
