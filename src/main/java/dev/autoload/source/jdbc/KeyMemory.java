package dev.autoload.source.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.source.ExactJson;
import dev.autoload.source.Extraction;
import dev.autoload.source.Fingerprints;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Holds what the notes remember of a KEY table. Its files are never changed: a commit names new ones, so they always go
 * with what was landed.
 *
 * @param shape all that the target's rows depend on
 * @param keys sorted files, which together hold every key that was landed and not deleted; none when those are not
 *     known
 * @param window the {@link Fingerprints} of the rows that the next run reads again: those on the cursor's boundary,
 *     within the lookback, or without a cursor
 * @param cursor the one that the window was taken at
 * @param compared when {@code keys} was last compared with the source's
 * @param unstatedLookback the one that the window was taken with; zero in the notes of earlier releases
 */
record KeyMemory(
        String shape, List<Path> keys, Path window, JsonNode cursor, Instant compared, Duration unstatedLookback) {
    private static final String FOLDER = "keys";

    static String shapeOf(TablePlan plan, Extraction extraction, String database) throws IOException {
        List<Object> parts = List.of(
                database,
                extraction.domain().name(),
                plan.target(),
                plan.key(),
                plan.cursor().stream()
                        .map(column -> column.name() + " " + column.typeName())
                        .toList(),
                plan.columns().stream()
                        .map(column -> column.name() + " " + column.source().typeName() + " " + column.type())
                        .toList(),
                plan.rules().get(SourceKeys.DETECT_DELETES));
        return Hashes.ofContent(Location.Content.of(parts.toString()));
    }

    static Optional<KeyMemory> of(TablePlan plan, Extraction extraction) throws IOException {
        JsonNode note = extraction.checkpoint().notes().path("tables").path(plan.name());
        Path folder = extraction.keptFolder(FOLDER);
        return note.isMissingNode()
                ? Optional.empty()
                : Optional.of(new KeyMemory(
                        note.path("shape").asText(),
                        note.path("keys")
                                .valueStream()
                                .map(name -> folder.resolve(name.asText()))
                                .toList(),
                        folder.resolve(note.path("window").asText()),
                        note.path("cursor"),
                        Instant.ofEpochMilli(note.path("compared").asLong()),
                        Duration.ofSeconds(note.path("lookback").asLong())));
    }

    static Path newFile(Extraction extraction) throws IOException {
        return Files.createTempFile(extraction.keptFolder(FOLDER), "", "");
    }

    boolean isWhole() {
        return Files.exists(window) && keys.stream().allMatch(Files::exists);
    }

    /** Makes its files durable, and gives the note that names them. */
    JsonNode seal() throws IOException {
        ObjectNode note = ExactJson.object().put("shape", shape).put("compared", compared.toEpochMilli());
        note.put("lookback", unstatedLookback.toSeconds()).set("cursor", cursor);
        ArrayNode names = note.put("window", Location.of(window).name()).putArray("keys");
        for (Path file : keys) {
            Location.of(file).sync();
            names.add(Location.of(file).name());
        }
        Location.of(window).sync();
        Location.of(window).parent().sync();
        return note;
    }

    /** Deletes the files that commits have replaced, and those of runs that failed. */
    static void deleteUnused(Extraction extraction) throws IOException {
        Set<String> used = new HashSet<>();
        for (JsonNode note : extraction.checkpoint().notes().path("tables")) {
            used.add(note.path("window").asText());
            note.path("keys").forEach(name -> used.add(name.asText()));
        }
        extraction.deleteKeptFilesExcept(FOLDER, used);
    }
}
