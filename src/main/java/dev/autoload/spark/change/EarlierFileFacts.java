package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.event.EventSnapshot;
import dev.autoload.format.change.Positions;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkRows;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** Adds to events what the reader of their file could not know, because it is in an earlier file. */
public final class EarlierFileFacts {
    /** Allows for two clocks that differ: a snapshot has the connector's time, and a commit has the server's. */
    private static final long CLOCK_SKEW_MICROS = TimeUnit.MINUTES.toMicros(5);

    private EarlierFileFacts() {}

    /** Marks the inserts at these places as the second halves of changed keys. */
    public static Rows withKeyChangesAt(Rows events, Set<String> places) {
        if (places.isEmpty()) {
            return events;
        }
        String mark = EventColumns.MAY_SHARE_KEY.name();
        Column isHalf = column(EventColumns.MOVED.name())
                .and(functions
                        .substring_index(column(EventColumns.POSITION.name()), " ", 1)
                        .isInCollection(places));
        return new SparkRows(
                SparkRows.of(events).data().withColumn(mark, column(mark).or(isHalf)), events.schema());
    }

    /**
     * Orders a transaction that was open during a PostgreSQL snapshot after that snapshot, although its LSNs are lower.
     * Such a transaction is the first that the connector sends, and so names no commit before it. An old transaction
     * that is sent again is recognized by its time.
     *
     * @param snapshots those of the source, earliest first
     */
    public static Rows afterSnapshots(Rows events, List<EventSnapshot> snapshots) {
        Column position = column(EventColumns.POSITION.name());
        Column placed = position;
        for (EventSnapshot snapshot : snapshots) {
            String lead = Positions.postgresLead(snapshot.first());
            long since = snapshot.timeMicros() == null ? Long.MIN_VALUE : snapshot.timeMicros() - CLOCK_SKEW_MICROS;
            Column wasOpen = column(EventColumns.FIRST_COMMIT_TIME.name())
                    .geq(since)
                    .and(position.lt(snapshot.start()))
                    .and(functions.substring_index(position, " ", -1).gt(Positions.fileKeyOf(snapshot.first())));
            Column moved = functions.regexp_replace(position, Positions.POSTGRES_LEAD, lead);
            placed = lead.isEmpty() ? placed : functions.when(wasOpen, moved).otherwise(placed);
        }
        return new SparkRows(
                SparkRows.of(events).data().withColumn(EventColumns.POSITION.name(), placed), events.schema());
    }
}
