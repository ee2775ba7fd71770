package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.Notice;
import dev.autoload.source.Extraction;
import dev.autoload.source.OpenDelivery;
import dev.autoload.source.Shipment;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns spooled records into deliveries, and commits them with the state that follows them. */
final class Landing {
    private final Extraction extraction;
    private final Predicate<String> isInCatalog;
    private final Notes notes;
    private final Spool spool;
    private final Map<String, TapStream> streams;
    private final @Nullable JsonNode givenState;
    private final Set<String> landedTargets = new HashSet<>();
    private final Set<String> extendedTargets = new HashSet<>();

    /**
     * @param streams by their id; it grows as the tap runs
     * @param givenState what the tap was started with
     */
    Landing(
            Extraction extraction,
            Predicate<String> isInCatalog,
            Notes notes,
            Spool spool,
            Map<String, TapStream> streams,
            @Nullable JsonNode givenState) {
        this.givenState = givenState;
        this.extraction = extraction;
        this.isInCatalog = isInCatalog;
        this.notes = notes;
        this.spool = spool;
        this.streams = streams;
    }

    /** Lands what came before the spool's mark, and drops the rest. */
    void commit(@Nullable JsonNode state) throws IOException {
        commit(state, false);
    }

    /** For a tap that succeeded: lands the rest, activates versions, and sees to the streams that had no records. */
    void finish(@Nullable JsonNode state) throws IOException {
        spool.mark();
        commit(state, true);
    }

    /** Whether this run may have added the whole of the stream to the rows of an earlier one, which stay. */
    boolean hasAppendedAgain(TapStream stream) {
        return extendedTargets.contains(stream.target())
                && (isReadFromStart(stream)
                        || stream.rules().isAlwaysSentWhole()
                        || stream.rules().isAskedWhole());
    }

    private boolean isReadFromStart(TapStream stream) {
        return Bookmarks.lacksPlace(givenState, stream.rules().names(), name -> isOtherStream(name, stream));
    }

    private boolean isOtherStream(String name, TapStream stream) {
        String target = new StreamRules(extraction, name).target();
        return !target.equals(stream.target()) && (isInCatalog.test(name) || notes.knows(target));
    }

    private void commit(@Nullable JsonNode state, boolean isLast) throws IOException {
        try (Shipment shipment = extraction.newShipment()) {
            List<Spool.Part> parts = spool.marked();
            Map<String, Spool.Part> lastParts = new HashMap<>();
            parts.forEach(part -> lastParts.put(part.heading().stream(), part));
            for (Spool.Part part : parts) {
                TapStream stream = Objects.requireNonNull(streams.get(part.heading().stream()));
                boolean expires = isLast && part.equals(lastParts.get(part.heading().stream())) && isActivating(stream);
                part.copyTo(
                        open(shipment, stream, part.heading(), expires, state).lines(part.rowCount()));
            }
            for (TapStream stream : isLast ? streams.values() : List.<TapStream>of()) {
                Optional<Heading> empty =
                        lastParts.containsKey(stream.rules().id()) ? Optional.empty() : emptyHeading(stream);
                if (empty.isPresent()) {
                    open(shipment, stream, empty.get(), isActivating(stream), state);
                }
            }
            shipment.commit(old -> notes.with(state));
        }
        spool.clear();
    }

    /** Present when a delivery without rows has something to do: make the table, empty it, or expire rows of it. */
    private Optional<Heading> emptyHeading(TapStream stream) {
        String target = stream.target();
        if (!stream.isSelected()) {
            return Optional.empty();
        }
        Optional<Heading> described =
                stream.heading().filter(heading -> !heading.columns().isEmpty());
        if (!notes.knows(target)) {
            return described;
        }
        List<String> key = notes.keyOf(target);
        Heading heading = described.orElse(new Heading(
                stream.rules().id(),
                key,
                key.stream().map(name -> new Manifest.Column(name, null, null)).toList()));
        return isActivating(stream) || (described.isPresent() && isReplaced(stream, heading))
                ? Optional.of(heading)
                : Optional.empty();
    }

    private boolean isActivating(TapStream stream) {
        return stream.activated() > notes.activeVersion(stream.target());
    }

    /** A keyless stream that is read anew would be doubled by an append. */
    private boolean isReplaced(TapStream stream, Heading heading) {
        // Many taps go on from their bookmark whatever the method, and then replacing would lose the rest.
        boolean isSnapshot = stream.rules().isAskedWhole() && isReadFromStart(stream);
        boolean isRefreshed = (extraction.request().isFullRefresh() || isSnapshot)
                && stream.rules().isWanted()
                && !landedTargets.contains(stream.target());
        return heading.key().isEmpty() && (isRefreshed || notes.isStale(stream.target()));
    }

    private OpenDelivery open(
            Shipment shipment, TapStream stream, Heading heading, boolean expires, @Nullable JsonNode state)
            throws IOException {
        Manifest.Strategy keyless =
                isReplaced(stream, heading) ? Manifest.Strategy.OVERWRITE : Manifest.Strategy.APPEND;
        OpenDelivery delivery = shipment.open(
                heading.stream(), stream.target(), heading.key().isEmpty() ? keyless : Manifest.Strategy.UPSERT_BY_KEY);
        if (heading.key().isEmpty()
                && keyless == Manifest.Strategy.APPEND
                && notes.knows(stream.target())
                && !landedTargets.contains(stream.target())) {
            extendedTargets.add(stream.target());
        }
        warnOfNewKey(stream, heading.key());
        delivery.setKey(heading.key());
        delivery.setColumns((expires ? heading.with(RecordWriter.VERSION, DataType.Scalar.LONG) : heading).columns());
        if (!heading.key().isEmpty() && heading.has(RecordWriter.DELETED_AT)) {
            delivery.setDeleteColumn(RecordWriter.DELETED_AT);
        }
        if (expires) {
            delivery.setExpiry(new Manifest.Expiry(RecordWriter.VERSION, stream.activated()));
            notes.activated(stream.target(), stream.activated());
            if (heading.has(RecordWriter.VERSION)) {
                extendedTargets.remove(stream.target());
            }
        }
        delivery.setCursor(
                state == null ? null : Bookmarks.of(state, stream.rules().names()));
        notes.landed(stream.target(), heading.key());
        landedTargets.add(stream.target());
        return delivery;
    }

    /** A merge replaces only the rows whose key comes again, and the others were never held to this key. */
    private void warnOfNewKey(TapStream stream, List<String> key) {
        List<String> before = notes.keyOf(stream.target());
        boolean isStillUnique = !before.isEmpty() && key.containsAll(before);
        if (notes.knows(stream.target()) && !notes.isStale(stream.target()) && !key.isEmpty() && !isStillUnique) {
            extraction.tell(
                    stream.target(),
                    Notice.warning("The stream's key is now " + key + ", which earlier rows may share. Extract with"
                            + " --full-refresh to leave one row for each key that the tap still has."));
        }
    }
}
