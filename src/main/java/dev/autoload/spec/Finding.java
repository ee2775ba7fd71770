package dev.autoload.spec;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.setting.Origin;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Represents a fault in the project's files, or something to know about them. An error holds back its scope: one table,
 * one domain, or everything when both are null.
 *
 * @param code on a warning, {@code NOT_SUPPORTED} marks a Starlake key that has no effect here
 */
public record Finding(
        Severity severity,
        ErrorCode code,
        Origin origin,
        String message,
        @Nullable String domain,
        @Nullable String table)
        implements Serializable {
    public static final Comparator<Finding> BY_PLACE = Comparator.comparing((Finding finding) -> finding.origin.name())
            .thenComparingInt(finding -> finding.origin.line());

    public enum Severity {
        ERROR,
        WARNING
    }

    public static Finding error(Problem problem, Origin origin, TableId table) {
        return new Finding(Severity.ERROR, problem.code(), origin, problem.message(), table.domain(), table.table());
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    public boolean isIgnoredKey() {
        return !isError() && code == ErrorCode.NOT_SUPPORTED;
    }

    Finding in(@Nullable String otherDomain, @Nullable String otherTable) {
        return new Finding(severity, code, origin, message, otherDomain, otherTable);
    }

    public Finding withMessage(String other) {
        return new Finding(severity, code, origin, other, domain, table);
    }

    /** Returns the errors among the findings as one problem, a line for each. */
    public static Optional<Problem> problemOf(List<Finding> findings) {
        if (findings.isEmpty()) {
            return Optional.empty();
        }
        List<Finding> errors = findings.stream().filter(Finding::isError).toList();
        return errors.stream()
                .findFirst()
                .map(first -> new Problem(
                        first.code, errors.stream().map(Finding::toString).collect(Collectors.joining("\n"))));
    }

    @Override
    public String toString() {
        return origin.place() + ": " + message;
    }
}
