package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.Names;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the names by which a column of a table, or a member of a struct, is found in a file. */
record TableColumn(String name, String finalName, List<String> aliases) {
    static TableColumn of(Attribute attribute) {
        return new TableColumn(attribute.name(), attribute.finalName(), attribute.aliases());
    }

    TableColumn withAliases(List<String> more) {
        if (aliases.containsAll(more)) {
            return this;
        }
        Stream<String> all = Stream.concat(aliases.stream(), more.stream());
        return new TableColumn(name, finalName, all.distinct().toList());
    }

    /** A final name that is only the name without its signs does not count: "margin" is not "margin %". */
    List<String> looseKeys() {
        String stem = Names.snakeCase(name).isEmpty() ? "column" : Names.snakeCase(name);
        boolean dropsSigns = Names.hasSigns(name) && finalName.matches(Pattern.quote(stem) + "(_\\d+)?");
        return Stream.concat(dropsSigns ? Stream.of(name) : Stream.of(name, finalName), aliases.stream())
                .map(Names::looseKey)
                .distinct()
                .toList();
    }

    boolean answersTo(String other) {
        return looseKeys().contains(Names.looseKey(other));
    }
}
