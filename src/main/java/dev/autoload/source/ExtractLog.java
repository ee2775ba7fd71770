package dev.autoload.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records how a source's extracts went. It is kept beside the state and not in the ledger, since an extract does not
 * hold the data directory.
 *
 * @param started of the last extract that came to an end; null before the first
 * @param succeeded when the last extract without an error ended
 * @param failures of the last extract
 * @param events the newest errors and warnings, oldest first
 */
public record ExtractLog(
        @Nullable Instant started, @Nullable Instant succeeded, List<Event> failures, List<Event> events) {
    private static final String NAME = "runs.json";
    private static final int MOST_EVENTS = 1000;

    /** Is an error, or a warning if it has no code. The table's name is empty when it concerns the whole source. */
    public record Event(
            Instant time, TableId table, @Nullable ErrorCode code, String message) {
        private boolean repeats(Event other) {
            return table.equals(other.table) && code == other.code && message.equals(other.message);
        }
    }

    public ExtractLog {
        failures = List.copyOf(failures);
        events = List.copyOf(events);
    }

    /** Reads the log without a lock. A damaged log counts as empty, since nothing depends on it. */
    public static ExtractLog read(SourceFolder folder) throws IOException {
        try {
            JsonNode root = folder.read(NAME);
            return new ExtractLog(
                    timeOf(root.path("started")),
                    timeOf(root.path("succeeded")),
                    eventsOf(root.path("failures")),
                    eventsOf(root.path("events")));
        } catch (JsonProcessingException | IllegalArgumentException damaged) {
            return new ExtractLog(null, null, List.of(), List.of());
        }
    }

    /**
     * Adds an extract's events to the log. A repeated event replaces its earlier entry.
     *
     * @param wasTried the failures of tables that the extract left out still stand
     */
    public static void record(SourceStore store, Instant started, List<Event> news, Predicate<TableId> wasTried)
            throws IOException {
        ExtractLog old = read(store.folder());
        List<Event> failures = Stream.concat(
                        old.failures.stream().filter(failure -> !wasTried.test(failure.table())),
                        news.stream().filter(event -> event.code() != null))
                .toList();
        List<Event> events = new ArrayList<>(old.events);
        for (Event event : news) {
            events.removeIf(event::repeats);
            events.add(event);
        }
        ObjectNode root = ExactJson.object().put("started", started.toEpochMilli());
        Instant succeeded = failures.isEmpty() ? Instant.now() : old.succeeded;
        if (succeeded != null) {
            root.put("succeeded", succeeded.toEpochMilli());
        }
        write(root.putArray("failures"), failures);
        write(root.putArray("events"), events.subList(Math.max(0, events.size() - MOST_EVENTS), events.size()));
        store.folder().write(NAME, root);
    }

    private static void write(ArrayNode list, List<Event> events) {
        events.forEach(event -> list.addObject()
                .put("time", event.time().toEpochMilli())
                .put("domain", event.table().domain())
                .put("table", event.table().table())
                .put("code", event.code() == null ? null : event.code().name())
                .put("message", event.message()));
    }

    private static @Nullable Instant timeOf(JsonNode millis) {
        return millis.isNumber() ? Instant.ofEpochMilli(millis.asLong()) : null;
    }

    private static List<Event> eventsOf(JsonNode list) {
        return list.valueStream()
                .map(event -> new Event(
                        Instant.ofEpochMilli(event.path("time").asLong()),
                        new TableId(
                                event.path("domain").asText(),
                                event.path("table").asText()),
                        event.path("code").isTextual()
                                ? ErrorCode.valueOf(event.path("code").asText())
                                : null,
                        event.path("message").asText()))
                .toList();
    }
}
