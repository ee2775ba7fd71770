package dev.autoload.convert.event;

import dev.autoload.format.Event;
import dev.autoload.format.change.Positions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Represents rows of one snapshot of a source table: all of them, or those that some files hold. The memory of change
 * tables stores it.
 *
 * @param first the position of its earliest row
 * @param last the position of its latest row
 * @param begins whether a row is marked as the table's first
 * @param ends whether a row is marked as the table's last
 * @param hasBody whether any row is not marked as the last
 * @param timeMicros the source's time of its earliest row
 */
public record EventSnapshot(
        String first,
        String last,
        long rows,
        boolean begins,
        boolean ends,
        boolean hasBody,
        @Nullable Long timeMicros) implements Serializable {
    static EventSnapshot of(Event row) {
        Event.SnapshotPart part = row.clues().snapshot();
        return new EventSnapshot(
                row.position(),
                row.position(),
                1,
                part == Event.SnapshotPart.FIRST,
                part == Event.SnapshotPart.LAST,
                part != Event.SnapshotPart.LAST,
                row.origin().timeMicros());
    }

    /** Returns a position that sorts before all of the snapshot's rows, and after every event that came before it. */
    public String start() {
        return Positions.placeElseWhole(first);
    }

    /**
     * Returns whether the later rows continue this snapshot. Most connectors give all rows of a snapshot one place in
     * the log. Where they do not, only the marks on the first and last rows tell where it ends.
     */
    public boolean goesOnIn(EventSnapshot later) {
        return last.equals(later.first)
                || Positions.placeElseWhole(last).equals(later.start())
                || (!ends && !later.begins && !hasOnePlace() && !later.hasOnePlace());
    }

    public EventSnapshot and(EventSnapshot later) {
        return new EventSnapshot(
                first.compareTo(later.first) <= 0 ? first : later.first,
                last.compareTo(later.last) >= 0 ? last : later.last,
                rows + later.rows,
                begins || later.begins,
                ends || later.ends,
                hasBody || later.hasBody,
                timeMicros == null ? later.timeMicros : timeMicros);
    }

    private boolean hasOnePlace() {
        return rows > 1 && Positions.hasPlace(first) && start().equals(Positions.placeElseWhole(last));
    }
}
