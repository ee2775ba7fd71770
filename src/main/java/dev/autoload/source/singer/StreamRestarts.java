package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.source.Extraction;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Restarts a stream from its beginning when going on from its bookmark would leave its table with missing rows, missing
 * values or several rows for a key.
 *
 * @param rules by the stream's id
 */
record StreamRestarts(Extraction extraction, TableNotes notes, Function<String, StreamRules> rules) {
    /** Returns the state without the bookmarks of such streams, and changes the notes to go with it. */
    @Nullable
    JsonNode applyTo(@Nullable JsonNode state) {
        JsonNode rest = state;
        for (TableNotes.Origin origin : notes.origins()) {
            StreamRules now = rules.apply(origin.stream());
            Optional<String> reason = now.isSelected() && now.isWanted() ? reason(origin, now) : Optional.empty();
            if (reason.isPresent()) {
                notes.forgetOrigin(origin.target());
                rest = rest == null || StreamPlace.in(rest).isStart() ? rest : restart(rest, now, reason.get());
            }
        }
        return rest;
    }

    private static Optional<String> reason(TableNotes.Origin origin, StreamRules now) {
        if (!now.target().equals(origin.target())) {
            return Optional.of("The stream has a new table");
        }
        if (origin.hasNewKey()) {
            return Optional.of("The stream has a new key");
        }
        return origin.leftOut().stream()
                .filter(column -> now.isIncluded(List.of(column)))
                .findFirst()
                .map(column -> "The column '" + column + "' is now selected");
    }

    private JsonNode restart(JsonNode state, StreamRules stream, String reason) {
        Optional<JsonNode> rest = Bookmarks.withoutOwn(state, stream.names());
        if (rest.isPresent()) {
            extraction.note(stream.target(), reason + ", so it is read from its start.");
        } else {
            extraction.warn(
                    stream.target(),
                    reason + ", and the tap's state has no bookmark of its own to forget."
                            + " Unless the tap always sends all of it, extract with --full-refresh.");
        }
        return rest.orElse(state);
    }
}
