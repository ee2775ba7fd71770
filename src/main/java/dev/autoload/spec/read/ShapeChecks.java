package dev.autoload.spec.read;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.FlatColumns;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import dev.autoload.type.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the keys that shape a table against each other, and against its attributes. */
record ShapeChecks(ProjectContext context, Settings metadata, SpecReport report) {
    /** The origins are those of the attributes at any depth, by identity. */
    void check(List<Attribute> attributes, Map<Attribute, Origin> origins) {
        metadata.get(MetadataKeys.COLUMN_TYPES)
                .values()
                .forEach(type -> report.attempt(
                        metadata.origin(MetadataKeys.COLUMN_TYPES),
                        "A type in 'columnTypes'",
                        () -> context.types().get(type)));
        boolean flattens = metadata.get(MetadataKeys.NESTED) != MetadataKeys.Nested.KEEP;
        if (flattens) {
            refuseWithChanges(MetadataKeys.NESTED, "nested: KEEP");
            checkNames(attributes, "", reserved(List.of(Lineage.ROW_ID)), origins);
        }
        if (metadata.statesBlockOf(MetadataKeys.UNPIVOT_KEEP)) {
            checkUnpivot();
        }
    }

    private void refuseWithChanges(Setting<?> key, String remedy) {
        if (ChangeKeys.areIn(metadata)) {
            report.error(
                    ErrorCode.NOT_SUPPORTED,
                    metadata.origin(key),
                    "Change events keep the columns of their source. Write '" + remedy + "' for their domain.");
        }
    }

    private void checkUnpivot() {
        Origin origin = metadata.origin(Stream.<Setting<?>>of(MetadataKeys.UNPIVOT_KEEP, MetadataKeys.UNPIVOT_NAME)
                .filter(metadata::states)
                .findFirst()
                .orElse(MetadataKeys.UNPIVOT_VALUE));
        if (!metadata.states(MetadataKeys.UNPIVOT_KEEP)) {
            report.error(origin, "'unpivot' needs the columns that stay. Add 'keep: [...]', or 'keep: []' for none.");
        }
        if (ChangeKeys.areIn(metadata)) {
            report.error(
                    ErrorCode.NOT_SUPPORTED,
                    origin,
                    "Change events keep the columns of their source. Remove 'unpivot'.");
        }
        Set<String> seen = new HashSet<>();
        Stream.concat(
                        metadata.get(MetadataKeys.UNPIVOT_KEEP).stream(),
                        Stream.of(metadata.get(MetadataKeys.UNPIVOT_NAME), metadata.get(MetadataKeys.UNPIVOT_VALUE)))
                .filter(name -> !seen.add(Names.looseKey(name)))
                .forEach(name -> report.error(
                        origin,
                        "'unpivot' would give two columns the name '" + name + "'. State another 'name' or 'value'."));
    }

    private boolean makesTables() {
        return metadata.get(MetadataKeys.NESTED) == MetadataKeys.Nested.TABLES;
    }

    /** Returns what takes the names that Autoload's own columns have, by those names. */
    private Map<String, String> reserved(List<Field> ofTables) {
        Map<String, String> taken = new HashMap<>();
        Stream.concat(
                        makesTables() ? ofTables.stream() : Stream.empty(),
                        metadata.get(MetadataKeys.LINEAGE) ? Lineage.STORED.stream() : Stream.empty())
                .forEach(field -> taken.put(field.name(), "a column that Autoload adds"));
        return taken;
    }

    private void checkNames(
            List<Attribute> attributes, String prefix, Map<String, String> taken, Map<Attribute, Origin> origins) {
        for (Attribute attribute : attributes) {
            String name = FlatColumns.nameOf(prefix, attribute.finalName());
            Origin origin = Objects.requireNonNull(origins.get(attribute));
            boolean namesTable = makesTables() && attribute.anyMatch(Attribute::isArray);
            if (namesTable
                    && (attribute.finalName().contains(ChildTable.SEPARATOR)
                            || !SpecNames.isFolder(attribute.finalName()))) {
                report.error(
                        origin,
                        "'" + attribute.finalName()
                                + "' would be part of a table's name, so it cannot hold '__' or a slash. Write 'rename: "
                                + SpecNames.tidy(attribute.finalName()) + "'.");
            }
            if (FlatColumns.dissolves(attribute)) {
                checkNames(attribute.attributes(), name, taken, origins);
                continue;
            }
            String rival = taken.putIfAbsent(SpecNames.folded(name), "the attribute on line " + origin.line());
            if (rival != null) {
                report.error(
                        origin,
                        "Under 'nested' this becomes the column '" + name + "', and so does " + rival
                                + ". Give it a 'rename'.");
            }
            if (namesTable) {
                checkNames(
                        attribute.attributes(),
                        "",
                        reserved(List.of(Lineage.ROW_ID, Lineage.PARENT_ID, Lineage.INDEX)),
                        origins);
            }
        }
    }
}
