package dev.autoload.rows.change;

import dev.autoload.rows.PackedRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key's events at its latest place in a binlog, which a whole transaction may share. Within a file their order holds.
 * A later file may go on with the transaction or send it again, and only the events themselves tell which.
 */
final class SeenEvents {
    /** A key's oldest events are forgotten past this many. If those are sent again, the rest must follow them. */
    private static final int MOST_EVENTS = 32;

    enum Verdict {
        NEW,
        /** The latest event, sent again. */
        SAME,
        /** An event that a later one has overtaken, sent again. */
        OVERTAKEN
    }

    private final EventTimeline timeline;
    private final List<String> identities = new ArrayList<>();
    private @Nullable PackedRow latest;

    SeenEvents(EventTimeline timeline) {
        this.timeline = timeline;
    }

    Verdict add(PackedRow event) {
        String identity = timeline.notesOf(event);
        moveTo(event);
        if (identity.isEmpty()) {
            return Verdict.NEW;
        }
        int index = identities.indexOf(identity);
        boolean isResend = index >= 0 && latest != null && timeline.fileOf(latest) != timeline.fileOf(event);
        if (isResend && index < identities.size() - 1) {
            return Verdict.OVERTAKEN;
        }
        // A file that repeats an event has gone back to it, and what came after it is due again.
        identities
                .subList(index < 0 ? identities.size() : index, identities.size())
                .clear();
        append(identity);
        latest = event;
        return isResend ? Verdict.SAME : Verdict.NEW;
    }

    /** Adds the identities that an earlier batch noted, which come after the events so far. */
    void addEarlier(PackedRow row, List<String> noted) {
        moveTo(row);
        identities.removeAll(noted);
        noted.forEach(this::append);
        latest = row;
    }

    private void moveTo(PackedRow row) {
        if (latest != null && !identities.isEmpty() && !timeline.haveSamePlace(latest, row)) {
            identities.clear();
        }
    }

    private void append(String identity) {
        if (identities.size() == MOST_EVENTS) {
            identities.remove(0);
        }
        identities.add(identity);
    }

    List<String> identities() {
        return identities;
    }
}
