package dev.autoload.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a source remembers between extracts. Neither tree may be changed.
 *
 * @param state what {@code autoload state} shows and sets; null before the first extract
 * @param notes the extractor's own, which {@code state set} and {@code state clear} leave as they are
 */
public record Checkpoint(@Nullable JsonNode state, JsonNode notes) {
    /** Returns the state's member at this path, which is a missing node when there is none. */
    public JsonNode member(String... path) {
        JsonNode found = state == null ? ExactJson.object() : state;
        for (String name : path) {
            found = found.path(name);
        }
        return found;
    }

    public Checkpoint withState(@Nullable JsonNode other) {
        return new Checkpoint(other, notes);
    }

    /** Returns a copy whose state has this value at the path. Null removes the member. */
    public Checkpoint withMember(List<String> path, @Nullable JsonNode value) {
        return withState(ExactJson.with(state, path, value));
    }

    public Checkpoint withNote(List<String> path, @Nullable JsonNode value) {
        return new Checkpoint(state, ExactJson.with(notes, path, value));
    }
}
