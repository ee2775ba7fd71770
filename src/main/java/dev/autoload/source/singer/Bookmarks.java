package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.ExactJson;
import dev.autoload.source.Extraction;
import dev.autoload.spec.source.TapKeys;
import dev.autoload.type.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a tap's state says of each stream. A state means what its tap says, but most taps keep a member for each
 * stream under {@code bookmarks}.
 *
 * @param given what the tap was started with
 * @param isStream tells whether the name of a member is known to be that of a stream
 */
record Bookmarks(Extraction extraction, @Nullable JsonNode given, Predicate<String> isStream) {
    static final String BOOKMARKS = "bookmarks";
    static final String PARTITIONS = "partitions";
    static final String CONTEXT = "context";

    /** Taps keep the version that they activate under this name, which many tables also have for a column. */
    private static final String TABLE_VERSION = "version";

    /** Returns the stream's part of the state, or all of it when it has no such parts. */
    static @Nullable JsonNode of(JsonNode state, List<String> names) {
        JsonNode own = ownPart(state, names);
        return own.isMissingNode() ? (state.has(BOOKMARKS) ? null : state) : own;
    }

    StreamPlace givenPlace(TapStream stream) {
        return placeIn(given, stream);
    }

    /**
     * Returns the stream's place in the state. A member that is not known to be another stream's may be this one's
     * under a name of the tap's own.
     */
    StreamPlace placeIn(@Nullable JsonNode state, TapStream stream) {
        StreamPlace own = StreamPlace.in(ownPart(state, stream.rules().names()));
        // The position in a log is often one for all streams.
        if (!own.isStart() && !stream.rules().isReadFromLog()) {
            return own;
        }
        // Equal rows of two parents are told apart only by the parent's place.
        Set<String> parentKeys = parentKeys(stream);
        boolean lacksParent = !parentKeys.isEmpty() && parentKeys.stream().noneMatch(stream::hasColumn);
        return StreamPlace.in(state, name -> !lacksParent && isOtherStream(name, stream));
    }

    /** Tells whether the tap has nothing to go on from, so that what it sends of the stream is all of it. */
    boolean isSentFromStart(TapStream stream) {
        if (given == null || StreamPlace.in(given).isStart()) {
            return true;
        }
        JsonNode part = of(given, stream.rules().names());
        return !isChild(stream) && (part == null ? givenPlace(stream) : StreamPlace.in(part)).isStart();
    }

    /** Tells whether the stream is asked for whole and will be sent so. Many taps go on from a bookmark whatever the method. */
    boolean isSnapshot(TapStream stream) {
        return stream.rules().isWanted() && stream.rules().isAskedWhole() && isSentFromStart(stream);
    }

    /**
     * Returns the state with the bookmarks of these streams as they were given, so that the tap sends again what it has
     * sent of them. Empty when they also depend on other parts of the state that have moved.
     */
    Optional<JsonNode> rewound(JsonNode state, Set<TapStream> streams) {
        if (streams.isEmpty() || !extraction.setting(TapKeys.PASS_STATE)) {
            return Optional.of(state);
        }
        JsonNode rest = state;
        for (TapStream stream : streams) {
            for (String name : stream.rules().names()) {
                JsonNode before = ownPart(given, List.of(name));
                if (!StreamPlace.in(ownPart(rest, List.of(name))).equals(StreamPlace.in(before))) {
                    rest = ExactJson.with(rest, pathOf(state, name), before.isMissingNode() ? null : before);
                }
            }
        }
        Bookmarks reached = new Bookmarks(extraction, state, isStream);
        for (TapStream stream : streams) {
            Predicate<String> isUnrelated = name -> !reached.isChild(stream) && isOtherStream(name, stream);
            if (!StreamPlace.in(rest, isUnrelated).equals(StreamPlace.in(given, isUnrelated))) {
                return Optional.empty();
            }
        }
        return Optional.of(rest);
    }

    private static List<String> pathOf(JsonNode state, String stream) {
        return state.has(BOOKMARKS) ? List.of(BOOKMARKS, stream) : List.of(stream);
    }

    /** Tells whether the stream seems to have a parent. A child is sent only for the parents that are sent. */
    boolean isChild(TapStream stream) {
        return stream.rules().hasParent()
                || !parentKeys(stream).isEmpty()
                || (given != null
                        && given.path(BOOKMARKS).propertyStream().anyMatch(other -> mayBeParent(other, stream)));
    }

    /**
     * Tells whether the bookmark may be that of the stream's parent. A tap that keeps a bookmark for a stream which was
     * asked for whole ignores replication methods, as the taps of APIs do.
     */
    private boolean mayBeParent(Map.Entry<String, JsonNode> bookmark, TapStream stream) {
        String parent = Names.looseKey(bookmark.getKey());
        return isOtherStream(bookmark.getKey(), stream)
                && !StreamPlace.in(bookmark.getValue()).isStart()
                && new StreamRules(extraction, bookmark.getKey()).isAskedWhole()
                && stream.columnNames().stream()
                        .map(column -> Names.looseKey(column).replaceFirst("(id|key)$", ""))
                        .anyMatch(stem -> stem.contains("parent") || (stem.length() > 2 && parent.startsWith(stem)));
    }

    /** Returns the names in the contexts of the stream's partitions. */
    private Set<String> parentKeys(TapStream stream) {
        return ownPart(given, stream.rules().names())
                .path(PARTITIONS)
                .valueStream()
                .flatMap(partition -> partition.path(CONTEXT).propertyStream())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** Tells whether the rules, the catalog, the schema or the state name a column as the one that the tap goes on by. */
    boolean namesCursor(TapStream stream) {
        JsonNode own = ownPart(given, stream.rules().names());
        return Stream.concat(stream.cursor().stream(), own.findValuesAsText("replication_key").stream())
                        .anyMatch(stream::hasColumn)
                || own.propertyStream()
                        .map(Map.Entry::getKey)
                        .anyMatch(name -> !name.equals(TABLE_VERSION) && stream.hasColumn(name));
    }

    private static JsonNode ownPart(@Nullable JsonNode state, List<String> names) {
        JsonNode byStream =
                state == null ? MissingNode.getInstance() : state.has(BOOKMARKS) ? state.get(BOOKMARKS) : state;
        return names.stream()
                .filter(byStream::has)
                .map(byStream::get)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private boolean isOtherStream(String name, TapStream stream) {
        return isStream.test(name)
                && !stream.rules().names().contains(name)
                && !new StreamRules(extraction, name).target().equals(stream.target());
    }

    /** Returns the state without this stream's bookmark, or nothing if it has no bookmark that holds a place. */
    static Optional<JsonNode> withoutOwn(JsonNode state, List<String> names) {
        if (StreamPlace.in(ownPart(state, names)).isStart()) {
            return Optional.empty();
        }
        JsonNode rest = state;
        for (String name : names) {
            rest = ExactJson.with(rest, pathOf(state, name), null);
        }
        return Optional.of(rest);
    }

    /** Returns the state from which the tap reads these streams anew, and the others as ever. */
    static JsonNode without(JsonNode state, TapCatalog catalog, Predicate<CatalogEntry> isRefreshed) {
        JsonNode bookmarks = state.path(BOOKMARKS);
        if (!bookmarks.isObject()
                || bookmarks
                        .propertyStream()
                        .anyMatch(member -> catalog.named(member.getKey()).size() != 1)) {
            throw ErrorCode.USAGE.exception(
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
