package dev.autoload.rows.change;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the events that a change log does not hold yet. */
public final class ChangeLog {
    private ChangeLog() {}

    /** Returns the position of the log's latest event. It must have one. */
    public static String lastPosition(RowJobs jobs, TableScanner table) throws IOException {
        Rows positions = Rows.of(table.scan(Projection.of(List.of(EventColumns.POSITION.name())), Filter.ALL));
        return Collections.max(jobs.scan(positions, rows -> {
            String last = "";
            for (PackedRow row = rows.next(); row != null; row = rows.next()) {
                String position = row.text(0);
                last = position.compareTo(last) > 0 ? position : last;
            }
            return last;
        }));
    }

    /**
     * Writes the new events as the table stores them. Equal events of one file all count, as a table without a key can
     * take equal rows at one position. So the nth of them is a resend only of another file's nth.
     */
    public static ParquetFiles newEvents(
            RowJobs jobs, Rows events, StoredRows stored, TableDefinition table, Location folder) throws IOException {
        DataType.Struct schema = table.schema().with(Lineage.ORDER);
        List<String> identity = List.of(EventColumns.IDENTITY.name());
        Rows all = events.conformedTo(schema, table.zone());
        if (!stored.isEmpty()) {
            Rows keys = events.select(identity);

            Rows known = KeyFilter.of(jobs, keys, keys.schema(), table.zone())
                    .applyTo(stored.matching(keys, Projection.of(identity)));
            all = all.and(known.where(row -> !row.isNull(0)).conformedTo(schema, table.zone()));
        }
        int file = schema.require(Lineage.ORDER_FILE);
        int line = schema.require(Lineage.ORDER_LINE);
        int offset = schema.indexOf(ChangeColumns.OFFSET.name());
        // A stored event is read without its position and file, so it comes first and counts as one more file.
        return Sorted.of(jobs, all, RowOrder.ascending(schema, identity), EventTimeline.order(schema), folder)
                .write(jobs, table.schema(), table.partitionColumns(), folder, (copies, out) -> {
                    Map<Long, Long> countByFile = new HashMap<>();
                    long held = 0;
                    for (PackedRow row = copies.next(); row != null; row = copies.next()) {
                        PackedRow event = row;
                        long nth = countByFile.merge(event.isNull(file) ? -1 : event.number(file), 1L, Long::sum);
                        if (nth > held && !event.isNull(file)) {
                            out.accept(
                                    offset < 0
                                            ? event
                                            : RowBuilder.replace(event, offset, value -> value.add(event, line)));
                        }
                        held = Math.max(held, nth);
                    }
                });
    }
}
