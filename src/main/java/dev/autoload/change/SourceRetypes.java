package dev.autoload.change;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.infer.Attributes;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.DraftType;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Schemas;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the types and the key that the source has changed. Only a snapshot can follow that, since no stored row
 * outlasts it. A column whose type is not the one that the last delivery stated has been chosen by the user, and stays.
 */
record SourceRetypes(TableDocument document, Manifest last) {
    /** Returns how the spec must change for a snapshot that takes the place of all rows. */
    List<SpecChange> ofSnapshot(Manifest snapshot) {
        if (document.spec().get(MetadataKeys.SCHEMA_DRIFT) != MetadataKeys.SchemaDrift.EVOLVE) {
            return List.of();
        }
        Map<String, DataType> before = typesOf(last);
        List<SpecChange> changes = new ArrayList<>();
        typesOf(snapshot)
                .forEach((column, type) -> SourceNames.find(document.spec().attributes(), column)
                        .filter(attribute -> attribute.dataType().equals(before.get(column))
                                && !attribute.dataType().equals(type))
                        .filter(attribute -> Attributes.hasPlainType(attribute) && attribute.script() == null)
                        .ifPresent(attribute -> draftOf(type)
                                .ifPresent(draft -> changes.add(new SpecChange.Retype(
                                        List.of(attribute.finalName()), draft, "the source changed its type")))));
        rekey(document.spec(), last.key(), snapshot.key()).ifPresent(changes::add);
        return changes;
    }

    /** A key that is not the last delivery's has been chosen by the user too. */
    private static Optional<SpecChange> rekey(TableSpec spec, List<String> before, List<String> now) {
        if (before.equals(now) || !spec.primaryKey().equals(SourceNames.finalNames(spec.attributes(), before))) {
            return Optional.empty();
        }
        // A new column gets its attribute only while the snapshot is read.
        List<String> key = now.stream()
                .map(column -> SourceNames.find(spec.attributes(), column)
                        .map(Attribute::finalName)
                        .orElse(Names.snakeCase(column)))
                .toList();
        return Optional.of(new SpecChange.Rekey(key, "the source changed its key"));
    }

    /**
     * Returns why a delivery of change events, which the stored rows outlast, would be rejected or misread under the
     * spec's types.
     */
    Optional<String> misfit(Manifest delivery) {
        Map<String, DataType> before = typesOf(last);
        return typesOf(delivery).entrySet().stream()
                .flatMap(column -> SourceNames.find(document.spec().attributes(), column.getKey())
                        .filter(attribute -> attribute.dataType().equals(before.get(column.getKey()))
                                && !canDrift(attribute.dataType(), column.getValue()))
                        .filter(attribute -> !attribute.ignore() && attribute.script() == null)
                        .map(attribute ->
                                "The source has changed the type of '%s' from %s to %s. Give it that type in the table's spec, and run %s."
                                        .formatted(
                                                column.getKey(),
                                                NamedType.nameOf(attribute.dataType()),
                                                NamedType.nameOf(column.getValue()),
                                                OpenTable.rebuildCommand(document.id())))
                        .stream())
                .findFirst();
    }

    private static boolean canDrift(DataType from, DataType to) {
        if (from instanceof DataType.ListOf old && to instanceof DataType.ListOf now) {
            return canDrift(old.element(), now.element());
        }
        return (from == DataType.Scalar.STRING && to != DataType.Scalar.BINARY && !(to instanceof DataType.ListOf))
                || Schemas.alwaysWidens(from, to)
                || kindOf(from).equals(kindOf(to));
    }

    /** One type stands for those among which a column widens by itself. */
    private static DataType kindOf(DataType type) {
        if (type instanceof DataType.Decimal || type.isWhole()) {
            return DataType.Scalar.LONG;
        }
        return type == DataType.Scalar.FLOAT
                ? DataType.Scalar.DOUBLE
                : type == DataType.Scalar.DATE ? DataType.Scalar.TIMESTAMP : type;
    }

    private static Map<String, DataType> typesOf(Manifest manifest) {
        Map<String, DataType> types = new LinkedHashMap<>();
        for (Manifest.Column column : manifest.columns()) {
            if (column.type() != null) {
                types.put(column.name(), column.type());
            }
        }
        return types;
    }

    /** Returns nothing for a struct, whose members drift one by one. */
    private static Optional<DraftType> draftOf(DataType type) {
        if (type instanceof DataType.ListOf list) {
            return draftOf(list.element()).map(element -> element.withArrayDepth(element.arrayDepth() + 1));
        }
        return type instanceof DataType.Struct ? Optional.empty() : Optional.of(DraftType.of(type));
    }
}
