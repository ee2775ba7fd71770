package dev.autoload.table;

import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Unpivot;
import dev.autoload.target.Schemas;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import dev.autoload.type.NamedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the edits of a spec that its table's stored rows cannot follow without being read again from their files. */
final class SpecFit {
    static final String OTHER_ROWS = "`unpivot` was added or removed, which gives other columns";

    private final @Nullable ColumnShapes before;
    private final List<String> misfits = new ArrayList<>();

    private SpecFit(@Nullable ColumnShapes before) {
        this.before = before;
    }

    /** Returns a phrase for each such edit. The earlier shapes are null for a table that this ledger has not written. */
    static List<String> misfits(TableSpec spec, DataType.Struct stored, @Nullable ColumnShapes before) {
        SpecFit fit = new SpecFit(before);
        fit.compareMembers("", stored, spec.schema());
        if (before != null) {
            fit.compare(before, ColumnShapes.of(spec));
        }
        if (before != null
                && before.columns().containsKey(ColumnShapes.UNPIVOTED)
                        != Unpivot.of(spec).isPresent()) {
            return List.of(OTHER_ROWS);
        }
        boolean hasIds = spec.schema().fields().contains(Lineage.ROW_ID);
        if (spec.hasRowIds() && hasIds && !stored.fields().contains(Lineage.ROW_ID)) {
            return List.of("the spec has `nested: TABLES`, and the stored rows have no ids");
        }
        if (!hasIds && before != null && before.columns().containsKey(Lineage.ROW_ID.name())) {
            return List.of("the table has child tables, and the spec no longer has `nested: TABLES`");
        }
        if (spec.hasRowIds() && before != null) {
            fit.compareChildren(before, ColumnShapes.of(spec), stored);
        }
        return fit.misfits;
    }

    /** A child table that is left out of the loads, or is begun anew, would no longer agree with its parent. */
    private void compareChildren(ColumnShapes then, ColumnShapes now, DataType.Struct stored) {
        for (String path :
                then.columns().keySet().stream().filter(then::isArray).toList()) {
            if (!now.isArray(path)) {
                misfits.add("the spec no longer has the array " + path + ", which is a child table");
            } else if (!has(stored, List.of(path.split("\\.")))) {
                misfits.add("the child table of " + path + " is missing");
            }
        }
    }

    private static boolean has(DataType type, List<String> path) {
        if (type instanceof DataType.ListOf list) {
            return has(list.element(), path);
        }
        return path.isEmpty()
                || (type instanceof DataType.Struct struct
                        && struct.field(path.get(0))
                                .filter(field -> has(field.type(), path.subList(1, path.size())))
                                .isPresent());
    }

    private void compareMembers(String parent, DataType.Struct stored, DataType.Struct wanted) {
        for (Field field : wanted.fields()) {
            stored.field(field.name()).ifPresent(found -> compare(parent + field.name(), found.type(), field.type()));
        }
    }

    private void compare(String path, DataType stored, DataType wanted) {
        if (before != null && before.isProvisional(path)) {
            return;
        }
        if (stored instanceof DataType.Struct from && wanted instanceof DataType.Struct to) {
            compareMembers(path + ".", from, to);
        } else if (stored instanceof DataType.ListOf from && wanted instanceof DataType.ListOf to) {
            compare(path, from.element(), to.element());
        } else if (!Schemas.alwaysWidens(stored, wanted)) {
            misfits.add("%s is %s in the spec and %s in the table"
                    .formatted(path, NamedType.nameOf(wanted), NamedType.nameOf(stored)));
        }
    }

    private void compare(ColumnShapes then, ColumnShapes now) {
        List<String> gone = then.missingFrom(now);
        List<String> come = now.missingFrom(then);
        if (!gone.isEmpty() && !come.isEmpty()) {
            misfits.add("the spec has %s where the table has %s"
                    .formatted(String.join(", ", come), String.join(", ", gone)));
        }
        for (Map.Entry<String, ColumnShapes.Column> column : now.columns().entrySet()) {
            ColumnShapes.Column was = then.columns().get(column.getKey());
            if (was != null
                    && !was.isPrivate()
                    && !was.provisional()
                    && column.getValue().isPrivate()) {
                misfits.add(column.getKey() + " has privacy in the spec, and clear values in the table");
            }
        }
        if (now.columns().containsKey(Lineage.FILE) && !then.columns().containsKey(Lineage.FILE)) {
            misfits.add("the spec has lineage, and the stored rows have none");
        }
    }
}
