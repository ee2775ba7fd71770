package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds the values in a state from which a tap may go on reading a stream.
 *
 * @param marks the text of each such value, by its path; none when the tap has to read the stream from its start
 */
record StreamPlace(Map<String, String> marks) {
    /** Taps keep these members in a state, but do not resume from them. */
    private static final Set<String> NO_MARK =
            Set.of("last_replication_method", "initial_full_table_complete", "currently_syncing");

    /** Returns the place that consists of every value in this part of a state. */
    static StreamPlace in(@Nullable JsonNode part) {
        return in(part, stream -> false);
    }

    /** Returns the place that consists of every value in a whole state, except those of other streams. */
    static StreamPlace in(@Nullable JsonNode state, Predicate<String> isOtherStream) {
        StreamPlace place = new StreamPlace(new TreeMap<>());
        if (state != null) {
            place.collect(state, JsonPointer.empty(), isOtherStream);
        }
        return place;
    }

    private void collect(JsonNode value, JsonPointer path, Predicate<String> isOtherStream) {
        String spelled = path.toString();
        if (value.isObject()) {
            boolean namesStreams = spelled.isEmpty() || spelled.equals("/" + Bookmarks.BOOKMARKS);
            // A partition's context only says which parent it belongs to.
            boolean isPartition = path.head() != null && path.head().toString().endsWith("/" + Bookmarks.PARTITIONS);
            value.forEachEntry((name, member) -> {
                if (!NO_MARK.contains(name)
                        && !(namesStreams && isOtherStream.test(name))
                        && !(isPartition && name.equals(Bookmarks.CONTEXT))) {
                    collect(member, path.appendProperty(name), isOtherStream);
                }
            });
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                collect(value.get(i), path.appendIndex(i), isOtherStream);
            }
        } else if (!value.isNull() && !value.isMissingNode()) {
            marks.put(spelled, value.isTextual() ? value.textValue() : value.toString());
        }
    }

    boolean isStart() {
        return marks.isEmpty();
    }

    /** Returns a text that is equal for equal places, and shows none of their values. */
    String hash() {
        return UUID.nameUUIDFromBytes(marks.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
