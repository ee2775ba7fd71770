package dev.autoload.rows.change;

import dev.autoload.format.change.Positions;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Groups;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row whose key was changed the unchanged values that it had under its old key. While it does so, the row is a
 * moving one: it has its old key in the key's columns, and its new key in further columns at the end.
 */
record KeyMoves(RowJobs jobs, EventTimeline timeline, Truncates truncates, Location folder) {
    private static final String NEW_KEY = "_autoload_new_key_";
    private static final Field PLACE = new Field("_autoload_place", Scalar.STRING);

    private record Round(List<Part> parts, long filled, boolean lacksValue) implements Serializable {}

    /**
     * Returns the events with every value that can be filled in. A row may change its key several times, so this works
     * in rounds.
     *
     * @param sql null unless the spec's SQL needs values that events leave out. Then rows that keep their key get those
     *     values here too.
     */
    Rows resolve(Rows events, Rows earlier, ChangeCopy.@Nullable SecondPass sql) throws IOException {
        EventTimeline line = timeline;
        RowTest isMoved = row -> line.leavesOutValues(row) && line.isNewUnderKey(row);
        RowTest isMoving = sql == null ? isMoved : line::leavesOutValues;
        Rows others = events.where(isMoving.negated());
        DataType.Struct schema = movingSchema();
        Rows moving = Rows.of(underOldKeys(events, isMoved));
        if (sql != null) {
            moving = moving.and(events.where(isMoving)
                    .where(isMoved.negated())
                    .map(schema, (row, out) -> movingFrom(line, row, row)));
        }
        boolean trustsNamesakes = false;
        boolean goesOn;
        do {
            Rows known = timeline.keysOf(jobs, moving)
                    .applyTo(others.and(underNewKeys(moving)).and(earlier));
            // A moving row comes before itself under its new key, where the two keys are the same.
            List<Round> rounds = timeline.sorted(jobs, moving.and(known.conformedTo(schema, timeline.zone)), folder)
                    .reduce(jobs, new Fill(timeline, truncates, schema, trustsNamesakes, folder, jobs.sizes()));
            goesOn = rounds.stream().anyMatch(round -> round.filled() > 0);
            if (!goesOn && !trustsNamesakes && rounds.stream().anyMatch(Round::lacksValue)) {
                trustsNamesakes = true;
                goesOn = true;
            }
            moving = Rows.of(new ParquetFiles(
                    schema,
                    rounds.stream().flatMap(round -> round.parts().stream()).toList()));
        } while (goesOn);
        return others.and(sql == null ? underNewKeys(moving) : sql.apply(underNewKeys(moving)));
    }

    private DataType.Struct movingSchema() {
        List<Field> key = timeline.keySchema().fields();
        return timeline.schema.with(IntStream.range(0, key.size())
                .mapToObj(i -> new Field(NEW_KEY + i, key.get(i).type()))
                .toList());
    }

    /** Returns an event as a moving row. Its old key is that of the other row, or null if there is none. */
    private static PackedRow movingFrom(EventTimeline timeline, PackedRow event, @Nullable PackedRow old) {
        RowBuilder out = new RowBuilder().add(event, 0, timeline.schema.fields().size());
        IntStream.of(timeline.keyIndexes).forEach(column -> out.add(event, column));
        PackedRow moving = out.build();
        for (int column : timeline.keyIndexes) {
            moving = RowBuilder.replace(
                    moving, column, old == null ? RowBuilder::addNull : value -> value.add(old, column));
        }
        return timeline.withKind(moving, EventTimeline.Kind.MOVING, out);
    }

    /**
     * Writes the moved rows under their old keys. A row's old key is that of the delete just before it at the same
     * place in the log, or null when there is none. A place in PostgreSQL's log has only one change, so there the
     * delete may also come after the row, in the file of another partition.
     */
    private ParquetFiles underOldKeys(Rows events, RowTest isMoved) throws IOException {
        EventTimeline line = timeline;
        RowTest isDelete = row -> line.kindOf(row) == EventTimeline.Kind.DELETE;
        DataType.Struct placed = events.schema().with(List.of(PLACE));
        Rows halves = events.where(row -> isDelete.passes(row) || isMoved.passes(row))
                .map(
                        placed,
                        (row, out) -> out.add(row, 0, row.width())
                                .addText(Positions.placeOf(line.positionOf(row)))
                                .build());
        return Sorted.of(
                        jobs,
                        halves,
                        RowOrder.ascending(placed, List.of(PLACE.name())),
                        EventTimeline.order(placed),
                        folder)
                .write(jobs, movingSchema(), List.of(), folder, (place, out) -> {
                    List<PackedRow> waiting = new ArrayList<>();
                    PackedRow delete = null;
                    for (PackedRow row = place.next(); row != null; row = place.next()) {
                        if (isDelete.passes(row)) {
                            for (PackedRow moved : waiting) {
                                out.accept(movingFrom(line, moved, row));
                            }
                            waiting.clear();
                        }
                        if (isMoved.passes(row)
                                && delete == null
                                && Positions.POSTGRES_LEAD
                                        .matcher(line.positionOf(row))
                                        .find()) {
                            waiting.add(row);
                        } else if (isMoved.passes(row)) {
                            out.accept(movingFrom(line, row, delete));
                        }
                        delete = isDelete.passes(row) ? row : null;
                    }
                    for (PackedRow moved : waiting) {
                        out.accept(movingFrom(line, moved, null));
                    }
                });
    }

    private Rows underNewKeys(Rows moving) {
        EventTimeline line = timeline;
        int width = line.schema.fields().size();
        return moving.map(line.schema, (row, out) -> {
            PackedRow event = out.add(row, 0, width).build();
            for (int i = 0; i < line.keyIndexes.length; i++) {
                int newKey = width + i;
                event = RowBuilder.replace(event, line.keyIndexes[i], value -> value.add(row, newKey));
            }
            return line.withKind(event, EventTimeline.Kind.ROW, out);
        });
    }

    /** Writes the moving rows again, with the values that their old keys have by then. */
    private record Fill(
            EventTimeline timeline,
            Truncates truncates,
            DataType.Struct schema,
            boolean trustsNamesakes,
            Location folder,
            RowJobs.Sizes sizes)
            implements Sorted.Reduce<Round> {
        @Override
        public Round over(Groups keys) throws IOException {
            try (PartWriter out = sizes.writer(schema, List.of(), folder)) {
                long filled = 0;
                boolean lacksValue = false;
                while (keys.nextGroup()) {
                    PackedRow first = keys.take();
                    KeyHistory history = new KeyHistory(timeline, truncates, first, trustsNamesakes);
                    for (PackedRow row = first; row != null; row = keys.next()) {
                        if (timeline.kindOf(row) == EventTimeline.Kind.MOVING) {
                            RowVersion stated = RowVersion.of(timeline, row);
                            RowVersion whole = stated.after(history.earlierVersionOf(row));
                            write(whole, out);
                            filled += whole.carried().equals(stated.carried()) ? 0 : 1;
                            lacksValue |= whole.lacksValue();
                        } else {
                            history.add(row);
                        }
                    }
                }
                return new Round(out.finish(), filled, lacksValue);
            }
        }

        private void write(RowVersion row, PartWriter out) throws IOException {
            row.write(column -> false, out);
            for (int i = timeline.table.fields().size(); i < schema.fields().size(); i++) {
                RowValues.write(row.row(), i, schema.fields().get(i).type(), out.column(i));
            }
            out.endRow();
        }
    }
}
