package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.source.Checkpoint;
import dev.autoload.source.ExactJson;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is remembered of each table that a tap has landed in. It is committed with the state, which is the tap's alone. */
final class Notes {
    private static final String TABLES = "tables";
    private static final String STATE_HASH = "stateHash";
    private static final String KEY = "key";
    private static final String VERSION = "version";
    /** A full refresh has begun, and has not yet replaced the table. */
    private static final String STALE = "stale";

    private final ObjectNode tables;

    Notes(Checkpoint stored) {
        tables = stored.notes().get(TABLES) instanceof ObjectNode known ? known.deepCopy() : ExactJson.object();
        // From a state that someone has set, the tap may send only what is new, which must not replace a table.
        if (!stored.notes().path(STATE_HASH).asText().equals(hashOf(stored.state()))) {
            tables.forEach(table -> ((ObjectNode) table).remove(STALE));
        }
    }

    private static String hashOf(@Nullable JsonNode state) {
        return UUID.nameUUIDFromBytes(String.valueOf(state).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    Checkpoint with(@Nullable JsonNode state) {
        ObjectNode notes = ExactJson.object().put(STATE_HASH, hashOf(state));
        notes.set(TABLES, tables.deepCopy());
        return new Checkpoint(state, notes);
    }

    void beginRefresh(Predicate<String> isRefreshed) {
        tables.forEachEntry((target, table) -> {
            if (isRefreshed.test(target)) {
                ((ObjectNode) table).put(STALE, true).remove(VERSION);
            }
        });
    }

    boolean knows(String target) {
        return tables.has(target);
    }

    boolean isStale(String target) {
        return tables.path(target).has(STALE);
    }

    List<String> keyOf(String target) {
        return tables.path(target).path(KEY).valueStream().map(JsonNode::asText).toList();
    }

    long activeVersion(String target) {
        return tables.path(target).path(VERSION).asLong(TapStream.NO_VERSION);
    }

    void landed(String target, List<String> key) {
        ObjectNode table = tables.withObjectProperty(target);
        table.remove(STALE);
        key.forEach(table.putArray(KEY)::add);
    }

    void activated(String target, long version) {
        tables.withObjectProperty(target).put(VERSION, version);
    }
}
