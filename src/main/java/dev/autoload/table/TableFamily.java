package dev.autoload.table;

import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Location;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.Rows;
import dev.autoload.rows.nested.Assembler;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.Projection;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import dev.autoload.target.Target;
import dev.autoload.target.ValueLimits;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A stored table together with its child tables, seen as one table whose columns include arrays. A table that has no children
 * is seen as it is.
 */
public record TableFamily(Target target, TableId id, String writer, RowJobs jobs, WorkFolder workFolder) {
    /** Returns the table with an array for each of the spec's child tables that exists. */
    public Optional<StoredTable> describe(TableSpec spec) throws IOException {
        StoredTable parent = target.describe(id, writer).orElse(null);
        return parent == null
                ? Optional.empty()
                : Optional.of(new StoredTable(
                        withArrays(parent.schema(), spec.childTables()),
                        parent.lastNumber(),
                        parent.foreignTextColumns()));
    }

    private DataType.Struct withArrays(DataType.Struct columns, List<ChildTable> children) throws IOException {
        List<Field> arrays = new ArrayList<>();
        for (ChildTable child : children) {
            StoredTable stored = columns.field(child.column()).isPresent()
                    ? null
                    : target.describe(child.under(id), writer).orElse(null);
            if (stored != null) {
                DataType.Struct values = withArrays(
                        new DataType.Struct(stored.schema().fields().stream()
                                .filter(field -> !ChildTable.isOwnColumn(field))
                                .toList()),
                        child.children());
                boolean isSingle = child.members().isEmpty() && values.names().equals(List.of(ChildTable.VALUE));
                arrays.add(new Field(
                        child.column(),
                        new DataType.ListOf(isSingle ? values.fields().get(0).type() : values)));
            }
        }
        return columns.with(arrays);
    }

    /** Returns a scanner of the table, which must exist and have these columns. It reads a child table only if its array is asked for. */
    public TableScanner scanner(TableSpec spec, DataType.Struct stored) {
        List<ChildTable> children = spec.childTables();
        return (columns, rows) -> {
            DataType.Struct wanted = stored.fields().isEmpty() ? stored : columns.apply(stored);
            if (ChildTable.without(children, wanted).equals(wanted)) {
                return target.scan(id, columns, rows);
            }
            DataType.Struct withId =
                    wanted.fields().contains(Lineage.ROW_ID) ? wanted : wanted.with(List.of(Lineage.ROW_ID));
            ZoneId zone = spec.get(MetadataKeys.TIMEZONE);
            Location folder = workFolder.newPath("children");
            Rows parents = Rows.of(target.scan(id, Projection.of(withId.names()), rows))
                    .conformedTo(withId, zone);
            return StoredFiles.of(jobs.write(
                    assembler(zone, folder).assemble(parents, children).conformedTo(wanted, zone), List.of(), folder));
        };
    }

    Assembler assembler(ZoneId zone, Location folder) {
        Assembler.StoredChildren children =
                (child, parents) -> target.describe(child.under(id), writer).isEmpty()
                        ? Optional.empty()
                        : Optional.of(target.scan(child.under(id), Projection.ALL, parents));
        return new Assembler(jobs, children, zone, folder);
    }

    /** Returns the limits of the columns. Those of an array's values are those of its child table. */
    public Map<String, ValueLimit> limits(TableSpec spec, TableDefinition definition) throws IOException {
        return limits(id, definition, definition, spec.childTables());
    }

    private Map<String, ValueLimit> limits(
            TableId table, TableDefinition top, TableDefinition own, List<ChildTable> children) throws IOException {
        if (!(target instanceof ValueLimits limited)) {
            return Map.of();
        }
        Map<String, ValueLimit> limits = new HashMap<>(
                limited.limits(table, own.with(ChildTable.without(children, own.schema()), own.partitionColumns())));
        for (ChildTable child : children) {
            DataType.Struct values = child.columnsIn(own.schema());
            TableDefinition ofChild = definitionOf(child, own.schema(), top).with(values, List.of());
            Map<String, ValueLimit> inner = limits(child.under(id), top, ofChild, child.children());
            if (!inner.isEmpty()) {
                limits.put(
                        child.column(),
                        new ChildLimit(inner, child.elementIn(own.schema()) instanceof DataType.Struct));
            }
        }
        return limits;
    }

    /** Returns what a child table is to be, given the columns of its parent and what the topmost table is to be. */
    static TableDefinition definitionOf(ChildTable child, DataType.Struct parent, TableDefinition top) {
        DataType.Struct schema =
                child.schemaIn(parent, top.schema().field(Lineage.FILE).isPresent());
        List<String> key = top.primaryKey().isEmpty() ? List.of() : List.of(Lineage.ROW_ID.name());
        return new TableDefinition(schema, List.of(), child.members(), null, List.of(), top.zone(), key);
    }

    /** Holds the limits of a child table's columns, as that of the array and of its elements. */
    private record ChildLimit(Map<String, ValueLimit> columns, boolean holdsStructs) implements ValueLimit {
        @Override
        public ValueLimit ofElements() {
            return holdsStructs ? this : ofMember(ChildTable.VALUE);
        }

        @Override
        public ValueLimit ofMember(String name) {
            return columns.getOrDefault(name, NONE);
        }
    }
}
