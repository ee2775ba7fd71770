package dev.autoload.source;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps two tables, of one source or of two, from landing in one target unasked. */
final class TargetClaims {
    private record Owner(String source, String stream) {}

    private final Project project;
    private final SourceSpec spec;
    private final boolean forgetsOwn;
    private @Nullable Map<String, Owner> owners;

    TargetClaims(Project project, SourceSpec spec, boolean forgetsOwn) {
        this.project = project;
        this.spec = spec;
        this.forgetsOwn = forgetsOwn;
    }

    synchronized void claim(String stream, TableId target) throws IOException {
        if (owners == null) {
            owners = readOwners();
        }
        Owner ours = new Owner(spec.name(), stream);
        Owner owner = owners.putIfAbsent(StateFile.Target.keyOf(target), ours);
        boolean isAsked = spec.rules().stream()
                .anyMatch(rule -> rule.matches(Selection.namesOf(stream))
                        && rule.settings()
                                .find(SourceKeys.RENAME)
                                .filter(target.table()::equals)
                                .isPresent());
        if (owner != null && !owner.equals(ours) && !isAsked) {
            String or = owner.source().equals(spec.name()) ? ", or replace that table with --full-refresh" : "";
            throw ErrorCode.SOURCE_NOT_READY.exception(
                    "'%s' would land in %s, which holds '%s' of the source %s. Give it a 'rename' under 'tables' in %s%s."
                            .formatted(
                                    stream,
                                    target,
                                    owner.stream(),
                                    owner.source(),
                                    spec.origin().name(),
                                    or));
        }
    }

    private Map<String, Owner> readOwners() throws IOException {
        Map<String, Owner> found = new HashMap<>();
        for (SourceSpec source : project.sources()) {
            boolean isOurs = source.name().equals(spec.name());
            if (isOurs ? !forgetsOwn : source.domain().equalsIgnoreCase(spec.domain())) {
                StateFile.read(SourceFolder.of(project.application(), source.name()))
                        .targets()
                        .forEach((key, target) -> found.merge(
                                key,
                                new Owner(source.name(), target.stream()),
                                (other, next) -> isOurs ? next : other));
            }
        }
        return found;
    }
}
