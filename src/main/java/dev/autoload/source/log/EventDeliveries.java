package dev.autoload.source.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.autoload.format.Event;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.Shipment;
import dev.autoload.source.jdbc.JsonRows;
import dev.autoload.source.jdbc.TablePlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one extract's events, numbered in their order, and commits them with the log's state. */
final class EventDeliveries implements Closeable {
    /** This note names the slot that the source has made. */
    static final List<String> SLOT_NOTE = List.of(LogState.MEMBER, "slot");

    private static final List<String> RUN_NOTE = List.of(LogState.MEMBER, "run");

    private final Extraction extraction;
    private final Shipment shipment;
    private final Map<String, EventFile> files = new LinkedHashMap<>();
    private final Map<TablePlan, JsonRows> rows = new LinkedHashMap<>();
    private final long run;
    private long count;
    private long committedCount;

    EventDeliveries(Extraction extraction) throws IOException {
        this.extraction = extraction;
        this.shipment = extraction.newShipment();
        // The note outlives `state clear` and a clock that is set back; the clock outlives a lost state folder.
        this.run = Math.max(note(extraction, RUN_NOTE).asLong() + 1, System.currentTimeMillis());
    }

    static JsonNode note(Extraction extraction, List<String> path) throws IOException {
        return extraction.checkpoint().notes().at("/" + String.join("/", path));
    }

    Optional<LogState> storedState() throws IOException {
        try {
            return LogState.of(extraction.checkpoint());
        } catch (IllegalArgumentException damaged) {
            if (extraction.request().isFullRefresh()) {
                return Optional.empty();
            }
            throw ErrorCode.SOURCE_NOT_READY.exception(
                    "The member 'log' of the source's state is not as Autoload wrote it. Set it back, or run `"
                            + extraction.command()
                            + " --full-refresh`. To read from another position, use --start-position.");
        }
    }

    /** Writes the truncate that starts a snapshot. The caller then writes the rows, and commits. */
    void beginSnapshot(TablePlan table, long time) throws IOException {
        write(
                table,
                new RowChange(Event.Operation.TRUNCATE, null, null, time, null, false),
                Manifest.Strategy.SNAPSHOT);
    }

    void write(TablePlan table, RowChange change) throws IOException {
        write(table, change, Manifest.Strategy.CHANGES);
    }

    private void write(TablePlan table, RowChange change, Manifest.Strategy ofNewDelivery) throws IOException {
        String name = table.name();
        EventFile file = files.get(name);
        if (file == null) {
            file = new EventFile(
                    table, rows.computeIfAbsent(table, JsonRows::new), table.open(shipment, ofNewDelivery));
            files.put(name, file);
        }
        file.write(change, run, ++count);
    }

    long uncommittedCount() {
        return count - committedCount;
    }

    /** Commits the events so far with this state. Null leaves the source without a position. */
    void commit(@Nullable LogState state) throws IOException {
        for (EventFile file : files.values()) {
            file.finish(Objects.requireNonNull(state).position());
        }
        shipment.commit(old -> old.withMember(List.of(LogState.MEMBER), state == null ? null : state.toJson())
                .withNote(RUN_NOTE, LongNode.valueOf(run)));
        files.clear();
        committedCount = count;
    }

    /** Forgets the position and the slot. */
    void release() throws IOException {
        shipment.commit(old -> old.withMember(List.of(LogState.MEMBER), null).withNote(SLOT_NOTE, null));
    }

    /** Takes back what is not committed. */
    void discard() throws IOException {
        for (EventFile file : files.values()) {
            shipment.discard(file.delivery());
        }
        files.clear();
        committedCount = count;
    }

    @Override
    public void close() throws IOException {
        rows.forEach(
                (table, written) -> written.warnings().forEach(warning -> extraction.warn(table.target(), warning)));
        shipment.close();
    }
}
