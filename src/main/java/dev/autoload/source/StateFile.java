package dev.autoload.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds the stored form of a source's state. Replacing this file is what commits a shipment.
 *
 * @param stamp of the newest delivery, in milliseconds; later ones sort after it whatever the clock says
 * @param pending the folders of the last commit, under the landing zone, which may not be revealed yet
 * @param targets by {@code domain.table} in lower case
 */
public record StateFile(Checkpoint checkpoint, long stamp, List<String> pending, Map<String, Target> targets) {
    private static final String NAME = "state.json";
    private static final int VERSION = 1;

    /**
     * Describes a table that the source has landed in.
     *
     * @param stream the source's name for it
     * @param cursor of its last delivery, as JSON with secrets masked
     */
    public record Target(
            TableId table, String stream, @Nullable String cursor, Instant landed) {
        static String keyOf(TableId table) {
            return table.toString().toLowerCase(Locale.ROOT);
        }
    }

    public StateFile {
        pending = List.copyOf(pending);
        targets = Collections.unmodifiableMap(new TreeMap<>(targets));
    }

    /** Reads the state without a lock. */
    public static StateFile read(SourceFolder folder) throws IOException {
        JsonNode root;
        try {
            root = folder.read(NAME);
        } catch (JsonProcessingException notJson) {
            throw ErrorCode.IO_FAILED.exception(folder.path().resolve(NAME)
                    + " is damaged. Restore it, or delete it and extract with --full-refresh.");
        }
        if (root.path("version").asInt() > VERSION) {
            throw ErrorCode.NEWER_FORMAT.exception(
                    folder.path().resolve(NAME) + " was written by a newer release. Upgrade Autoload.");
        }
        Map<String, Target> targets = new TreeMap<>();
        for (JsonNode target : root.path("targets")) {
            TableId table = new TableId(
                    target.path("domain").asText(), target.path("table").asText());
            Instant landed = Instant.ofEpochMilli(target.path("landed").asLong());
            String cursor = target.path("cursor").textValue();
            targets.put(
                    Target.keyOf(table), new Target(table, target.path("stream").asText(), cursor, landed));
        }
        JsonNode notes = root.has("notes") ? root.get("notes") : ExactJson.object();
        Checkpoint checkpoint = new Checkpoint(root.get("state"), notes);
        return new StateFile(checkpoint, root.path("stamp").asLong(), ExactJson.texts(root.path("pending")), targets);
    }

    void write(SourceFolder folder) throws IOException {
        ObjectNode root = ExactJson.object().put("version", VERSION).put("stamp", stamp);
        if (checkpoint.state() != null) {
            root.set("state", checkpoint.state());
        }
        root.set("notes", checkpoint.notes());
        pending.forEach(root.putArray("pending")::add);
        ArrayNode landed = root.putArray("targets");
        targets.values()
                .forEach(target -> landed.addObject()
                        .put("domain", target.table().domain())
                        .put("table", target.table().table())
                        .put("stream", target.stream())
                        .put("cursor", target.cursor())
                        .put("landed", target.landed().toEpochMilli()));
        folder.write(NAME, root);
    }
}
