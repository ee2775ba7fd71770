package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.ExactJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A state means what its tap says. Most taps keep a member for each stream under {@code bookmarks}. */
final class Bookmarks {
    private static final String BOOKMARKS = "bookmarks";

    /** What database taps keep of a stream that they have read whole. */
    private static final Set<String> NO_PLACE = Set.of("last_replication_method", "initial_full_table_complete");

    private Bookmarks() {}

    /** The stream's part of the state, or all of it when it has no such parts. */
    static @Nullable JsonNode of(JsonNode state, List<String> names) {
        JsonNode byStream = state.has(BOOKMARKS) ? state.get(BOOKMARKS) : state;
        return names.stream()
                .filter(byStream::has)
                .map(byStream::get)
                .findFirst()
                .orElse(state.has(BOOKMARKS) ? null : state);
    }

    /**
     * Whether a tap that is given this state has no place in the stream to go on from. A member that is not known to be
     * another stream's may be this one's under a name of the tap's own.
     */
    static boolean lacksPlace(@Nullable JsonNode state, List<String> names, Predicate<String> isOtherStream) {
        if (state == null || isBlank(state)) {
            return true;
        }
        JsonNode own = of(state, names);
        if (own != null) {
            return isBlank(own) || (own.isObject() && isBlankBut(own, NO_PLACE::contains));
        }
        return isBlankBut(state, Set.of(BOOKMARKS, "currently_syncing")::contains)
                && state.get(BOOKMARKS).isObject()
                && isBlankBut(state.get(BOOKMARKS), isOtherStream);
    }

    private static boolean isBlankBut(JsonNode object, Predicate<String> isPassedOver) {
        return object.propertyStream()
                .allMatch(member -> isBlank(member.getValue()) || isPassedOver.test(member.getKey()));
    }

    private static boolean isBlank(JsonNode value) {
        return value.isNull() || (value.isContainerNode() && value.valueStream().allMatch(Bookmarks::isBlank));
    }

    /** The state from which the tap reads these streams anew, and the others as ever. */
    static JsonNode without(JsonNode state, Catalog catalog, Predicate<CatalogEntry> isRefreshed) {
        JsonNode bookmarks = state.path(BOOKMARKS);
        if (!bookmarks.isObject()
                || bookmarks
                        .propertyStream()
                        .anyMatch(member -> catalog.named(member.getKey()).size() != 1)) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "The tap's state is not one bookmark for each stream, so it cannot be forgotten in part. Use --full-refresh without --tables.");
        }
        JsonNode rest = state;
        for (Map.Entry<String, JsonNode> bookmark : bookmarks.properties()) {
            if (isRefreshed.test(catalog.named(bookmark.getKey()).get(0))) {
                rest = ExactJson.with(rest, List.of(BOOKMARKS, bookmark.getKey()), null);
            }
        }
        return rest;
    }
}
