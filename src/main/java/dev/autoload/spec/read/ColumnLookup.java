package dev.autoload.spec.read;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.type.DataType;
import java.util.List;
import java.util.Optional;

/** Checks references to a table's stored columns. A table whose files have shown no column yet takes any name on trust. */
record ColumnLookup(List<Attribute> attributes) {
    /** Returns the column's name as the table spells it, or throws a {@link Mistake}. */
    String named(String name) {
        return find(name).map(Attribute::finalName).orElse(name);
    }

    /** Does what {@link #named} does, and refuses a column whose values cannot be compared. */
    String scalar(String name) {
        if (find(name).filter(column -> column.isStruct() || column.isArray()).isPresent()) {
            throw new Mistake("names '" + name + "', which is a struct or an array. Name a column of single values.");
        }
        return named(name);
    }

    /** Does what {@link #named} does, and refuses a column that is no date or timestamp. */
    String temporal(String name) {
        DataType type = typeOf(name).orElse(null);
        if (type != null && !type.isTemporal()) {
            throw new Mistake("names '" + name + "', which is of type " + type + ". Name a date or a timestamp.");
        }
        return scalar(name);
    }

    /** Returns nothing while the type is not known. */
    Optional<DataType> typeOf(String name) {
        return find(name)
                .filter(column -> !column.provisional() && !AttributeReader.UNKNOWN_TYPE.equals(column.type()))
                .map(Attribute::dataType);
    }

    private Optional<Attribute> find(String name) {
        if (attributes.stream()
                .allMatch(attribute ->
                        attribute.from() != null && !attribute.finalName().equalsIgnoreCase(name))) {
            return Optional.empty();
        }
        Attribute column = attributes.stream()
                .filter(attribute -> attribute.finalName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> unknown(name));
        if (column.ignore()) {
            throw new Mistake(
                    "names '" + name + "', which is not stored. Remove its 'ignore', or name another column.");
        }
        return Optional.of(column);
    }

    private Mistake unknown(String name) {
        String meant = attributes.stream()
                .filter(attribute -> attribute.name().equalsIgnoreCase(name))
                .map(Attribute::finalName)
                .findFirst()
                .orElse(name);
        List<String> columns = attributes.stream().map(Attribute::finalName).toList();
        return new Mistake(
                "names '" + name + "', which is not a column of the table." + Suggestions.offer(meant, columns));
    }
}
