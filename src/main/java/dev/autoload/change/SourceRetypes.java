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
    private record Retyped(String name, Attribute attribute, DataType before, DataType now) {}

    /** Returns how the spec must change for a snapshot that takes the place of all rows. */
    List<SpecChange> ofSnapshot(Manifest snapshot) {
        if (document.spec().get(MetadataKeys.SCHEMA_DRIFT) != MetadataKeys.SchemaDrift.EVOLVE) {
            return List.of();
        }
        List<SpecChange> changes = new ArrayList<>();
        for (Retyped column : retypedIn(snapshot)) {
            Optional<DraftType> draft = draftOf(column.now());
            if (draft.isPresent() && Attributes.hasPlainType(column.attribute())) {
                List<String> path = List.of(column.attribute().finalName());
                changes.add(new SpecChange.Retype(path, draft.get(), "the source changed its type"));
            }
        }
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

    /** Returns why change events, which the stored rows outlast, would be rejected or misread by the spec's types. */
    Optional<String> misfit(Manifest delivery) {
        return retypedIn(delivery).stream()
                .filter(column -> !column.attribute().ignore() && !canDrift(column.before(), column.now()))
                .findFirst()
                .map(column -> "The source has changed the type of '" + column.name() + "' from "
                        + NamedType.nameOf(column.before()) + " to " + NamedType.nameOf(column.now())
                        + ". Give it that type in the table's spec, and run " + OpenTable.rebuildCommand(document.id())
                        + ".");
    }

    /** Returns the columns whose type has changed since the last delivery, and which the spec has as it was then. */
    private List<Retyped> retypedIn(Manifest delivery) {
        Map<String, DataType> before = typesOf(last);
        List<Retyped> retyped = new ArrayList<>();
        typesOf(delivery)
                .forEach((name, type) -> SourceNames.find(document.spec().attributes(), name)
                        .filter(attribute -> attribute.dataType().equals(before.get(name)))
                        .filter(attribute -> !attribute.dataType().equals(type) && attribute.script() == null)
                        .ifPresent(attribute -> retyped.add(new Retyped(name, attribute, attribute.dataType(), type))));
        return retyped;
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
