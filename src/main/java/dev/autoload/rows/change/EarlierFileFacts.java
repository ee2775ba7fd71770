package dev.autoload.rows.change;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.event.EventSnapshot;
import dev.autoload.format.change.Positions;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.Rows;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Adds to events what the reader of their file could not know, because it is in an earlier file. */
public final class EarlierFileFacts {
    /** Allows for two clocks that differ: a snapshot has the connector's time, and a commit has the server's. */
    private static final long CLOCK_SKEW_MICROS = TimeUnit.MINUTES.toMicros(5);

    /** A snapshot of PostgreSQL: the lead of its places, its start and file, and the earliest time of an open transaction. */
    private record Snapshot(String lead, String start, String fileKey, long since) implements Serializable {
        boolean cameDuring(String position, long commitTime) {
            return commitTime >= since
                    && position.compareTo(start) < 0
                    && position.substring(position.lastIndexOf(' ') + 1).compareTo(fileKey) > 0;
        }
    }

    private EarlierFileFacts() {}

    /** Marks the inserts at these places as the second halves of changed keys. */
    public static Rows withKeyChangesAt(Rows events, Set<String> places) {
        if (places.isEmpty()) {
            return events;
        }
        int mark = events.schema().require(EventColumns.MAY_SHARE_KEY.name());
        int moved = events.schema().require(EventColumns.MOVED.name());
        int position = events.schema().require(EventColumns.POSITION.name());
        return events.map((row, out) -> row.isTrue(moved) && places.contains(Positions.placeOf(row.text(position)))
                ? RowBuilder.replace(row, mark, value -> value.addNumber(1))
                : row);
    }

    /**
     * Orders a transaction that was open during a PostgreSQL snapshot after that snapshot, although its LSNs are lower.
     * Such a transaction is the first that the connector sends, and so names no commit before it. An old transaction
     * that is sent again is recognized by its time.
     *
     * @param snapshots those of the source, earliest first
     */
    public static Rows afterSnapshots(Rows events, List<EventSnapshot> snapshots) {
        List<Snapshot> known = snapshots.stream()
                .map(snapshot -> new Snapshot(
                        Positions.postgresLead(snapshot.first()),
                        snapshot.start(),
                        Positions.fileKeyOf(snapshot.first()),
                        snapshot.timeMicros() == null ? Long.MIN_VALUE : snapshot.timeMicros() - CLOCK_SKEW_MICROS))
                .filter(snapshot -> !snapshot.lead().isEmpty())
                .toList();
        int time = events.schema().require(EventColumns.FIRST_COMMIT_TIME.name());
        int position = events.schema().require(EventColumns.POSITION.name());
        return events.map((row, out) -> {
            PackedRow placed = row;
            for (Snapshot snapshot : row.isNull(time) ? List.<Snapshot>of() : known) {
                if (snapshot.cameDuring(row.text(position), row.number(time))) {
                    String moved =
                            Positions.POSTGRES_LEAD.matcher(row.text(position)).replaceFirst(snapshot.lead());
                    placed = RowBuilder.replace(row, position, value -> value.addText(moved));
                }
            }
            return placed;
        });
    }
}
