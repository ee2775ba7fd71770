package dev.autoload.spec;

import dev.autoload.type.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the attributes for columns as a source names them. */
public final class SourceNames {
    private SourceNames() {}

    /** Finds the attribute by its name, else by an alias or its final name, else whatever its case and spacing. */
    public static Optional<Attribute> find(List<Attribute> attributes, String column) {
        List<Predicate<Attribute>> tests = List.of(
                attribute -> attribute.name().equals(column),
                attribute -> attribute.aliases().contains(column)
                        || attribute.finalName().equals(column),
                attribute -> Names.looseKey(attribute.name()).equals(Names.looseKey(column)));
        return tests.stream().flatMap(test -> attributes.stream().filter(test)).findFirst();
    }

    /** Leaves out the columns that no attribute is for. */
    public static List<String> finalNames(List<Attribute> attributes, List<String> columns) {
        return columns.stream()
                .flatMap(column -> find(attributes, column).stream())
                .map(Attribute::finalName)
                .toList();
    }

    /** Returns all the names of the attributes that have privacy, or a member with it. */
    public static List<String> ofPrivate(List<Attribute> attributes) {
        return attributes.stream()
                .filter(attribute -> attribute.anyMatch(each -> !each.privacy().equals(Privacy.NONE)))
                .flatMap(attribute ->
                        Stream.concat(Stream.of(attribute.name(), attribute.finalName()), attribute.aliases().stream()))
                .toList();
    }
}
