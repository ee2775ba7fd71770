package dev.autoload.spec.write;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.FlatColumns;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.setting.SpecNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renames new attributes whose flattened names other columns have. As with a repeated header, the newcomer gets {@code _2},
 * and since the spec then says so, no later column can take a name from an earlier one.
 */
public final class FlatNames {
    /** The columns of one table, and the start of the names in one of its structs. */
    private record Scope(Set<String> taken, String prefix) {
        String nameOf(String member) {
            return FlatColumns.nameOf(prefix, member);
        }
    }

    private final MetadataKeys.Nested nested;
    /** Holds the scope inside each struct that is flattened, by its path. */
    private final Map<List<String>, Scope> scopes = new HashMap<>();

    public FlatNames(TableSpec spec) {
        this.nested = spec.nested();
        if (nested != MetadataKeys.Nested.KEEP) {
            enter(spec.attributes(), List.of(), new Scope(new HashSet<>(), ""));
        }
    }

    private void enter(List<Attribute> attributes, List<String> path, Scope scope) {
        scopes.put(path, scope);
        for (Attribute attribute : attributes) {
            if (!FlatColumns.dissolves(attribute)) {
                scope.taken.add(SpecNames.folded(scope.nameOf(attribute.finalName())));
            }
            List<String> own = Stream.concat(path.stream(), Stream.of(attribute.finalName()))
                    .toList();
            inside(scope, attribute.finalName(), attribute.isArray())
                    .ifPresent(inner -> enter(attribute.attributes(), own, inner));
        }
    }

    private Optional<Scope> inside(Scope outer, String name, boolean isArray) {
        if (!isArray) {
            return Optional.of(new Scope(outer.taken, outer.nameOf(name)));
        }
        return nested == MetadataKeys.Nested.TABLES ? Optional.of(new Scope(new HashSet<>(), "")) : Optional.empty();
    }

    /** Returns the attributes of a new spec. */
    public List<DraftAttribute> ofNew(List<DraftAttribute> attributes) {
        return freed(attributes, scopes.get(List.<String>of()));
    }

    public List<SpecChange> of(List<SpecChange> changes) {
        List<SpecChange> plainFreed = changes.stream()
                .map(change -> addsPlainColumn(change) ? freed(change) : change)
                .toList();
        return plainFreed.stream()
                .map(change -> addsPlainColumn(change) ? change : freed(change))
                .toList();
    }

    private static boolean addsPlainColumn(SpecChange change) {
        return change instanceof SpecChange.AddAttribute add && isPlain(add.attribute());
    }

    private static boolean isPlain(DraftAttribute attribute) {
        return attribute.type().primitive() != null || attribute.type().arrayDepth() > 0;
    }

    private SpecChange freed(SpecChange change) {
        if (change instanceof SpecChange.AddAttribute add) {
            return new SpecChange.AddAttribute(
                    add.parent(),
                    freed(List.of(add.attribute()), scopes.get(add.parent())).get(0),
                    add.reason());
        }
        if (change instanceof SpecChange.Retype retype) {
            Scope scope = retype.type().arrayDepth() > 0 && nested == MetadataKeys.Nested.TABLES
                    ? new Scope(new HashSet<>(), "")
                    : retype.type().arrayDepth() > 0 ? null : scopes.get(retype.path());
            return new SpecChange.Retype(
                    retype.path(), retype.type().withMembers(freed(retype.type().members(), scope)), retype.reason());
        }
        return change;
    }

    /** Plain columns choose first, so that {@code buyer_name} keeps its name beside a struct {@code buyer}. */
    private List<DraftAttribute> freed(List<DraftAttribute> attributes, @Nullable Scope scope) {
        if (scope == null) {
            return attributes;
        }
        List<DraftAttribute> named = attributes.stream()
                .map(attribute -> isPlain(attribute) ? withFreeName(attribute, scope) : attribute)
                .toList();
        return named.stream()
                .map(attribute -> {
                    DraftType type = attribute.type();
                    Scope inner = inside(scope, attribute.finalName(), type.arrayDepth() > 0)
                            .orElse(null);
                    return new DraftAttribute(
                            attribute.name(),
                            attribute.finalName(),
                            type.withMembers(freed(type.members(), inner)),
                            attribute.reason());
                })
                .toList();
    }

    private static DraftAttribute withFreeName(DraftAttribute attribute, Scope scope) {
        String name = attribute.finalName();
        for (int repeat = 2; !scope.taken.add(SpecNames.folded(scope.nameOf(name))); repeat++) {
            name = attribute.finalName() + "_" + repeat;
        }
        return name.equals(attribute.finalName())
                ? attribute
                : new DraftAttribute(
                        attribute.name(),
                        name,
                        attribute.type(),
                        Objects.requireNonNullElse(
                                attribute.reason(), "another column is named " + scope.nameOf(attribute.finalName())));
    }
}
