package dev.autoload.rows.merge;

import dev.autoload.io.Location;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;

/** Picks a batch's rows by the keys of others. */
public final class KeyJoins {
    private static final Field IS_CHOSEN = new Field("_autoload_is_chosen", Scalar.BOOLEAN);

    private KeyJoins() {}

    /** Writes those of the rows that have the key of one of the chosen rows. Both have the same schema. */
    public static ParquetFiles sharingKeys(RowJobs jobs, Rows rows, Rows chosen, List<String> key, Location folder)
            throws IOException {
        DataType.Struct schema = rows.schema();
        DataType.Struct marked = schema.with(List.of(IS_CHOSEN));
        int mark = schema.fields().size();
        RowOrder byKey = RowOrder.ascending(schema, key);
        Rows marks = chosen.select(key)
                .conformedTo(schema, ZoneOffset.UTC)
                .map(marked, (row, out) -> out.add(row, 0, mark).addNumber(1).build());
        Rows likely = KeyFilter.of(jobs, chosen, rows.select(key).schema(), ZoneOffset.UTC)
                .applyTo(rows)
                .conformedTo(marked, ZoneOffset.UTC);
        return Sorted.of(jobs, marks.and(likely), byKey, RowOrder.NONE, folder)
                .write(jobs, schema, List.of(), folder, (group, out) -> {
                    if (group.take().isTrue(mark)) {
                        for (PackedRow row = group.next(); row != null; row = group.next()) {
                            if (!row.isTrue(mark)) {
                                out.accept(row);
                            }
                        }
                    }
                });
    }
}
