package dev.autoload.intake;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a private table's file, under a name that points elsewhere, from becoming a new table in the clear. */
public final class PrivacyGuard {
    private PrivacyGuard() {}

    /** Returns a hold if the new table has a private column of another, and also that table's name or mostly its columns. */
    public static Optional<Hold> by(TableSpec inferred, List<TableSpec> others) {
        Set<String> own = keysOf(inferred);
        for (TableSpec other : others) {
            Optional<Attribute> exposed = other.attributes().stream()
                    .flatMap(PrivacyGuard::withMembers)
                    .filter(attribute ->
                            attribute.isPrivate() && namesOf(attribute).anyMatch(own::contains))
                    .findFirst();
            if (exposed.isPresent() && resembles(inferred, own, other)) {
                return Optional.of(Reasons.exposes(inferred.id(), exposed.get().finalName(), other.id()));
            }
        }
        return Optional.empty();
    }

    private static boolean resembles(TableSpec inferred, Set<String> own, TableSpec other) {
        long shared = keysOf(other).stream().filter(own::contains).count();
        return 2 * shared > own.size()
                || ("_" + inferred.id().table() + "_").contains("_" + other.id().table() + "_");
    }

    private static Set<String> keysOf(TableSpec spec) {
        return spec.attributes().stream()
                .flatMap(PrivacyGuard::withMembers)
                .flatMap(PrivacyGuard::namesOf)
                .collect(Collectors.toSet());
    }

    private static Stream<Attribute> withMembers(Attribute attribute) {
        return Stream.concat(
                Stream.of(attribute), attribute.attributes().stream().flatMap(PrivacyGuard::withMembers));
    }

    private static Stream<String> namesOf(Attribute attribute) {
        return Stream.concat(Stream.of(attribute.name(), attribute.finalName()), attribute.aliases().stream())
                .map(Names::looseKey)
                .filter(key -> !key.isEmpty());
    }
}
