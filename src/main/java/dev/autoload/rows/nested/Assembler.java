package dev.autoload.rows.nested;

import dev.autoload.io.Location;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Groups;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.spec.ChildTable;
import dev.autoload.target.Filter;
import dev.autoload.target.KeyRanges;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** Puts the rows of child tables back into the arrays of their parents. It sorts by id, so its memory is bounded. */
public record Assembler(RowJobs jobs, StoredChildren stored, ZoneId zone, Location folder) {
    /** Gives at least the rows of a child table that have one of the parents, or nothing when there is no such table. */
    @FunctionalInterface
    public interface StoredChildren {
        Optional<StoredFiles> scan(ChildTable table, Filter parents) throws IOException;
    }

    private static final DataType.Struct PARENT_ID = new DataType.Struct(List.of(Lineage.PARENT_ID));
    private static final Field ARRAY = new Field("_autoload_array", DataType.Scalar.INT);
    private static final Field OWNER = new Field("_autoload_owner", DataType.Scalar.STRING);

    /**
     * Returns the rows with their arrays. An array without elements comes back as null.
     *
     * @param parents have the columns that are wanted, with their id and with nulls for the arrays
     */
    public Rows assemble(Rows parents, List<ChildTable> tables) throws IOException {
        DataType.Struct schema = parents.schema();
        List<ChildTable> wanted = schema.fields().stream()
                .flatMap(field -> ChildTable.find(tables, field).stream())
                .toList();
        if (wanted.isEmpty()) {
            return parents;
        }
        ParquetFiles once = jobs.write(parents, List.of(), folder);
        if (once.rowCount() == 0) {
            return Rows.none(schema);
        }
        // Each entry is a parent's id, the place of an array, an index there, and the parent or the element as one
        // value.
        DataType.Struct entries = new DataType.Struct(
                List.of(OWNER, ARRAY, Lineage.INDEX, new Field("_autoload_value", DataType.Scalar.BINARY)));
        int id = schema.require(Lineage.ROW_ID.name());
        Rows all = Rows.of(once)
                .map(
                        entries,
                        (row, out) -> out.add(row, id)
                                .addNumber(-1)
                                .addNull()
                                .addNested(row)
                                .build());
        Rows ids = Rows.of(once).select(List.of(Lineage.ROW_ID.name())).renamed(PARENT_ID.names());
        for (ChildTable table : wanted) {
            all = all.and(elementsOf(table, schema, ids, entries));
        }
        Sorted sorted = Sorted.of(
                jobs,
                all,
                RowOrder.ascending(entries, List.of(OWNER.name())),
                RowOrder.ascending(entries, List.of(ARRAY.name(), Lineage.INDEX.name())),
                folder);
        return Rows.of(sorted.write(jobs, schema, List.of(), folder, Assembler::join));
    }

    private Rows elementsOf(ChildTable table, DataType.Struct parent, Rows ids, DataType.Struct entries)
            throws IOException {
        Filter ofParents = new Filter.WithKeys(
                PARENT_ID,
                new KeyRanges(List.of(List.of())),
                () -> Sorted.distinct(jobs, ids.where(row -> !row.isNull(0)), folder));
        StoredFiles files = stored.scan(table, ofParents).orElse(null);
        if (files == null) {
            return Rows.none(entries);
        }
        DataType.Struct values = table.columnsIn(parent);
        int width = values.fields().size();
        Rows rows = Rows.of(files)
                .conformedTo(values.with(List.of(Lineage.PARENT_ID, Lineage.INDEX, Lineage.ROW_ID)), zone);
        int array = parent.require(table.column());
        boolean isStruct = table.elementIn(parent) instanceof DataType.Struct;
        return assemble(KeyFilter.of(jobs, ids, PARENT_ID, zone).applyTo(rows), table.children())
                .map(entries, (row, out) -> {
                    out.add(row, width).addNumber(array).add(row, width + 1);
                    return (isStruct
                                    ? out.addNested(
                                            new RowBuilder().add(row, 0, width).build())
                                    : out.add(row, 0))
                            .build();
                });
    }

    /** Elements whose parent is not there are left out. One that was deleted by hand leaves a null, so the others keep their ids. */
    private static void join(Groups entries, IOConsumer<PackedRow> out) throws IOException {
        PackedRow entry = entries.next();
        while (entry != null && entry.number(1) < 0) {
            PackedRow parent = entry.nested(3);
            for (entry = entries.next(); entry != null && entry.number(1) >= 0; ) {
                int array = (int) entry.number(1);
                RowBuilder elements = new RowBuilder();
                for (long index = 0; entry != null && entry.number(1) == array; entry = entries.next(), index++) {
                    for (; index < entry.number(2); index++) {
                        elements.addNull();
                    }
                    elements.add(entry, 3);
                }
                parent = RowBuilder.replace(parent, array, value -> value.addNested(elements.build()));
            }
            out.accept(parent);
        }
    }
}
