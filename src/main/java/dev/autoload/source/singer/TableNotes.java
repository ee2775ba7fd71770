package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.source.Checkpoint;
import dev.autoload.source.ExactJson;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds what is remembered of each table that a tap has landed in. It is committed beside the tap's state. */
final class TableNotes {
    private static final String TABLES = "tables";
    private static final String STATE_HASH = "stateHash";
    private static final String KEY = "key";
    private static final String VERSION = "version";
    private static final String ORIGIN = "origin";
    private static final String NEW_KEY = "newKey";
    private static final String ROWS = "rows";
    private static final String WITHDRAWN = "withdrawn";
    private static final String DECLARED = "declared";

    /** Marks a table whose tap was seen to send rows again from a bookmark that did not move. */
    private static final String REPEATS = "repeats";

    /** A full refresh has begun, and has not yet replaced the table. */
    private static final String STALE = "stale";

    /**
     * Describes how a table's rows were last taken from their stream.
     *
     * @param leftOut the stream's columns that were not selected
     * @param hasNewKey the key has changed to one that earlier rows may share
     */
    record Origin(String target, String stream, List<String> leftOut, boolean hasNewKey) {}

    private final ObjectNode tables;

    TableNotes(Checkpoint stored) {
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
                ((ObjectNode) table).put(STALE, true).remove(List.of(VERSION, REPEATS));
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
        return ExactJson.texts(tables.path(target).path(KEY));
    }

    long activeVersion(String target) {
        return tables.path(target).path(VERSION).asLong(TapStream.NO_VERSION);
    }

    void landed(String target, List<String> key) {
        ObjectNode table = tables.withObjectProperty(target);
        table.remove(STALE);
        key.forEach(table.putArray(KEY)::add);
        if (!key.isEmpty()) {
            table.remove(ROWS);
        }
    }

    /** Returns the files that remember the table's rows, or nothing when its rows are not remembered. */
    Optional<List<FingerprintFile>> rowFiles(String target) {
        return Optional.ofNullable(tables.path(target).get(ROWS))
                .map(files -> files.valueStream().map(FingerprintFile::of).toList());
    }

    void setRowFiles(String target, @Nullable List<FingerprintFile> files) {
        if (tables.get(target) instanceof ObjectNode table) {
            table.remove(ROWS);
            if (files != null) {
                table.putArray(ROWS)
                        .addAll(files.stream().map(FingerprintFile::toJson).toList());
            }
        }
    }

    Set<String> withdrawn(String target) {
        return names(target, WITHDRAWN);
    }

    /** Returns every column that a schema of the keyless stream has ever declared. */
    Set<String> declaredColumns(String target) {
        return names(target, DECLARED);
    }

    private Set<String> names(String target, String member) {
        return Set.copyOf(ExactJson.texts(tables.path(target).path(member)));
    }

    /** Notes what the row files were made from. When that changes, they have to be made anew. */
    void noteBasisOfRows(String target, Set<String> withdrawnDeliveries, List<String> declaredNow) {
        if (tables.get(target) instanceof ObjectNode table) {
            new TreeSet<>(withdrawnDeliveries).forEach(table.putArray(WITHDRAWN)::add);
            Set<String> declared = new TreeSet<>(declaredColumns(target));
            declared.addAll(declaredNow);
            declared.forEach(table.putArray(DECLARED)::add);
        }
    }

    Set<String> rowFileNames() {
        return tables.valueStream()
                .flatMap(table -> table.path(ROWS).valueStream())
                .map(file -> FingerprintFile.of(file).name())
                .collect(Collectors.toSet());
    }

    boolean repeats(String target) {
        return tables.path(target).has(REPEATS);
    }

    void noteRepeats(String target) {
        tables.withObjectProperty(target).put(REPEATS, true);
    }

    List<Origin> origins() {
        return tables.propertyStream()
                .filter(table -> table.getValue().has(ORIGIN))
                .map(table -> originOf(table.getKey(), table.getValue()))
                .toList();
    }

    private static Origin originOf(String target, JsonNode table) {
        JsonNode note = table.path(ORIGIN);
        return new Origin(
                target, note.path("stream").asText(), ExactJson.texts(note.path("leftOut")), table.has(NEW_KEY));
    }

    void noteOrigin(String target, String stream, List<String> leftOut) {
        ObjectNode note = tables.withObjectProperty(target).withObjectProperty(ORIGIN);
        leftOut.forEach(note.put("stream", stream).putArray("leftOut")::add);
    }

    void noteNewKey(String target) {
        tables.withObjectProperty(target).put(NEW_KEY, true);
    }

    void forgetOrigin(String target) {
        tables.withObjectProperty(target).remove(List.of(ORIGIN, NEW_KEY));
    }

    void activated(String target, long version) {
        tables.withObjectProperty(target).put(VERSION, version);
    }
}
