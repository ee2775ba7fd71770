package dev.autoload.rows.change;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Groups;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Picks what a batch merges into its table, from the rows that all of the table's files give. The other rows stay as they are,
 * whatever has been edited in the spec since they were loaded.
 */
public record ChangeRepair(RowJobs jobs, Rows whole, List<String> key, TableDefinition table, Location folder) {
    /** Says why a row is among those of its key. */
    private enum Role {
        TOUCHED,
        STORED,
        RIGHT
    }

    private static final Field ROLE = new Field("_autoload_role", Scalar.INT);

    /**
     * Writes a row or a delete for each key that the batch touches, and for each row whose carried values have changed.
     *
     * @param changes what the batch would merge without the earlier files
     */
    public ParquetFiles inPlaceOf(ParquetFiles changes, Rows events, StoredRows stored) throws IOException {
        DataType.Struct schema = changes.schema();
        Rows keyed = events.where(Truncates.isTruncate(events.schema()).negated());
        Rows all = as(Role.TOUCHED, Rows.of(changes).select(key), schema)
                .and(as(Role.TOUCHED, keyed.select(key), schema))
                .and(as(Role.RIGHT, whole, schema));
        int carried = schema.indexOf(ChangeColumns.CARRIED.name());
        if (carried >= 0) {
            all = all.and(as(Role.STORED, stored.all(), schema).where(row -> !row.isNull(carried)));
        }
        int[] compared = IntStream.range(0, schema.fields().size())
                .filter(i -> !Lineage.STORED.contains(schema.fields().get(i)))
                .toArray();
        Set<Integer> keyColumns = key.stream().map(schema::require).collect(Collectors.toSet());
        return Sorted.of(jobs, all, RowOrder.ofKey(schema, key, table.partitionColumns()), RowOrder.NONE, folder)
                .write(
                        jobs,
                        schema,
                        List.of(),
                        folder,
                        new Pick(carried, compared, keyColumns, schema.require(EventColumns.DELETES.name())));
    }

    private Rows as(Role role, Rows rows, DataType.Struct schema) {
        return rows.conformedTo(schema, table.zone())
                .map(
                        schema.with(List.of(ROLE)),
                        (row, out) -> out.add(row, 0, row.width())
                                .addNumber(role.ordinal())
                                .build());
    }

    /** @param compared all columns but those that say when a row was loaded */
    @SuppressWarnings("ArrayRecordComponent")
    private record Pick(int carried, int[] compared, Set<Integer> keyColumns, int deletes)
            implements Sorted.GroupFunction {
        @Override
        public void apply(Groups key, IOConsumer<PackedRow> out) throws IOException {
            PackedRow first = key.take();
            List<PackedRow> right = new ArrayList<>();
            Set<PackedRow> carryingNow = new HashSet<>();
            Set<PackedRow> carryingBefore = new HashSet<>();
            boolean isTouched = false;
            for (PackedRow row = first; row != null; row = key.next()) {
                switch (Role.values()[(int) row.number(row.width() - 1)]) {
                    case TOUCHED -> isTouched = true;
                    case STORED -> carryingBefore.add(valuesOf(row));
                    case RIGHT -> right.add(row);
                }
            }
            right.stream()
                    .filter(row -> carried >= 0 && !row.isNull(carried))
                    .forEach(row -> carryingNow.add(valuesOf(row)));
            if (isTouched || !carryingNow.equals(carryingBefore)) {
                for (PackedRow row : right.isEmpty() ? List.of(deleteOf(first)) : right) {
                    out.accept(row);
                }
            }
        }

        private PackedRow valuesOf(PackedRow row) {
            RowBuilder values = new RowBuilder();
            IntStream.of(compared).forEach(column -> values.add(row, column));
            return values.build();
        }

        private PackedRow deleteOf(PackedRow row) {
            RowBuilder delete = new RowBuilder();
            for (int column = 0; column < row.width(); column++) {
                if (keyColumns.contains(column)) {
                    delete.add(row, column);
                } else if (column == deletes) {
                    delete.addNumber(1);
                } else {
                    delete.addNull();
                }
            }
            return delete.build();
        }
    }
}
