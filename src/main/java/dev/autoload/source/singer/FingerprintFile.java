package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.source.ExactJson;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Describes a sorted file of the fingerprints of some landed rows of a keyless stream, as the notes describe it.
 *
 * @param columns those that the stream had when the rows landed
 * @param version the rows' version, or {@link TapStream#NO_VERSION}
 * @param unfinishedFrom the place that the tap was started at, until an extract has come to its end; null after that
 */
record FingerprintFile(
        String name,
        Set<String> columns,
        long version,
        @Nullable String unfinishedFrom) {
    static FingerprintFile of(JsonNode note) {
        return new FingerprintFile(
                note.path("name").asText(),
                note.path("columns").valueStream().map(JsonNode::asText).collect(Collectors.toSet()),
                note.path("version").asLong(TapStream.NO_VERSION),
                note.path("unfinishedFrom").textValue());
    }

    JsonNode toJson() {
        ObjectNode note =
                ExactJson.object().put("name", name).put("version", version).put("unfinishedFrom", unfinishedFrom);
        new TreeSet<>(columns).forEach(note.putArray("columns")::add);
        return note;
    }

    /** A row of another version must land again, since the activation of that version removes the earlier one. */
    boolean mayHold(KeylessRow row) {
        return version == TapStream.NO_VERSION || version == row.version();
    }

    boolean canJoin(FingerprintFile other) {
        return version == other.version && columns.equals(other.columns);
    }

    FingerprintFile finishedAs(String otherName) {
        return new FingerprintFile(otherName, columns, version, null);
    }
}
