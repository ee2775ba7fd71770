package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.source.Extraction;
import dev.autoload.source.OpenDelivery;
import dev.autoload.source.Shipment;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns spooled records into deliveries, and commits them with the state that follows them. */
final class SpoolCommitter {
    private final Extraction extraction;
    private final Bookmarks bookmarks;
    private final TableNotes notes;
    private final RecordHolds holds;
    private final Spool spool;
    private final Map<String, TapStream> streams;
    private final Map<TapStream, KeylessStream> keylessStreams = new LinkedHashMap<>();
    private final Set<String> landedTargets = new HashSet<>();

    /** Takes the streams by their id, in a map that grows as the tap runs. */
    SpoolCommitter(
            Extraction extraction, Bookmarks bookmarks, TableNotes notes, Spool spool, Map<String, TapStream> streams) {
        this.extraction = extraction;
        this.bookmarks = bookmarks;
        this.notes = notes;
        this.holds = new RecordHolds(bookmarks, notes, landedTargets);
        this.spool = spool;
        this.streams = streams;
    }

    /** Lands what came before the spool's mark while the tap goes on. Returns false when that needs a later state. */
    boolean commitMidway(JsonNode state) throws IOException {
        Set<TapStream> held = heldStreams(false).keySet();
        for (Heading heading : spool.markedHeadings()) {
            TapStream stream = streamOf(heading);
            if (heading.key().isEmpty()
                    && !held.contains(stream)
                    && keyless(stream, heading).awaitsLaterState(state)) {
                return false;
            }
        }
        return commitWithout(held, state);
    }

    /** Returns the streams whose records before the spool's mark cannot land yet. */
    Map<TapStream, RecordHolds.Reason> heldStreams(boolean hasTapFailed) {
        Map<TapStream, RecordHolds.Reason> held = new LinkedHashMap<>();
        for (Heading heading : spool.markedHeadings()) {
            TapStream stream = streamOf(heading);
            holds.reason(stream, heading, hasTapFailed).ifPresent(reason -> held.putIfAbsent(stream, reason));
        }
        return held;
    }

    /**
     * Lands what the other streams sent before the spool's mark, with a state from which the tap sends the held ones
     * again. Returns false, and lands nothing, when there is no such state.
     */
    boolean commitWithout(Set<TapStream> held, JsonNode state) throws IOException {
        Optional<JsonNode> rewound = bookmarks.rewound(state, held);
        if (rewound.isPresent()) {
            commit(rewound.get(), held, false);
        }
        return rewound.isPresent();
    }

    /** Finishes a tap that succeeded: lands the rest, activates versions, and handles the streams that had no records. */
    void finish(@Nullable JsonNode state) throws IOException {
        spool.mark();
        commit(state, Set.of(), true);
        keylessStreams.values().forEach(KeylessStream::tell);
    }

    private void commit(@Nullable JsonNode state, Set<TapStream> held, boolean isLast) throws IOException {
        Map<TapStream, List<Spool.Part>> byStream = new LinkedHashMap<>();
        for (Spool.Part part : spool.marked()) {
            TapStream stream = streamOf(part.heading());
            if (!held.contains(stream)) {
                byStream.computeIfAbsent(stream, unused -> new ArrayList<>()).add(withVersion(part));
            }
        }
        if (isLast) {
            streams.values().forEach(stream -> byStream.putIfAbsent(stream, List.of()));
        }
        try (Shipment shipment = extraction.newShipment()) {
            for (Map.Entry<TapStream, List<Spool.Part>> marked : byStream.entrySet()) {
                land(shipment, marked.getKey(), marked.getValue(), state, isLast);
            }
            shipment.commit(old -> notes.with(state));
        }
        spool.retain(heading -> held.contains(streamOf(heading)));
    }

    private void land(
            Shipment shipment, TapStream stream, List<Spool.Part> marked, @Nullable JsonNode state, boolean isLast)
            throws IOException {
        Optional<Heading> keylessHeading = Stream.concat(
                        marked.stream().map(Spool.Part::heading), stream.heading().stream())
                .filter(heading -> heading.key().isEmpty() && stream.isSelected())
                .findFirst();
        KeylessStream keyless = keylessHeading.isPresent() ? keyless(stream, keylessHeading.get()) : null;
        List<Spool.Part> parts = keyless == null ? marked : keyless.withoutRepeats(marked, state);
        for (int i = 0; i < parts.size(); i++) {
            Spool.Part part = parts.get(i);
            boolean expires = isLast && i == parts.size() - 1 && isActivating(stream);
            part.copyTo(open(shipment, stream, part.heading(), expires, state).lines(part.rowCount()));
        }
        Optional<Heading> empty = isLast && parts.isEmpty() ? emptyHeading(stream) : Optional.empty();
        if (empty.isPresent()) {
            open(shipment, stream, empty.get(), isActivating(stream), state);
        }
        if (stream.heading().isPresent()
                && stream.isSelected()
                && stream.rules().isWanted()
                && notes.knows(stream.target())) {
            notes.noteOrigin(stream.target(), stream.rules().id(), stream.leftOut());
        }
        if (keyless != null && notes.keyOf(stream.target()).isEmpty()) {
            keyless.note(state, isLast);
        }
    }

    /** Gives the records of batches their version, if they came before it was known. */
    private Spool.Part withVersion(Spool.Part part) throws IOException {
        TapStream stream = streamOf(part.heading());
        long version = stream.versionOfEarlyBatches(notes.activeVersion(stream.target()));
        if (!part.heading().awaitsVersion() || version == TapStream.NO_VERSION) {
            return part;
        }
        return part.rewritten(part.heading().with(RecordWriter.VERSION, DataType.Scalar.LONG), (line, out) -> {
            RecordWriter.copyWithVersion(line, version, out);
            return true;
        });
    }

    private TapStream streamOf(Heading heading) {
        return Objects.requireNonNull(streams.get(heading.stream()));
    }

    private KeylessStream keyless(TapStream stream, Heading heading) throws IOException {
        KeylessStream known = keylessStreams.get(stream);
        if (known == null) {
            known = new KeylessStream(extraction, stream, bookmarks, notes, isReplaced(stream, heading));
            keylessStreams.put(stream, known);
        }
        return known;
    }

    /** Returns a heading if a delivery without rows has something to do: create the table, empty it, or expire rows. */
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
        boolean isRefreshed = (bookmarks.isSnapshot(stream)
                        || (extraction.request().isFullRefresh()
                                && stream.rules().isWanted()))
                && !landedTargets.contains(stream.target());
        return heading.key().isEmpty() && (isRefreshed || notes.isStale(stream.target()));
    }

    private OpenDelivery open(
            Shipment shipment, TapStream stream, Heading heading, boolean expires, @Nullable JsonNode state)
            throws IOException {
        if (hasNewKey(stream, heading.key()) && !bookmarks.isSentFromStart(stream)) {
            notes.noteNewKey(stream.target());
            extraction.warn(
                    stream.target(),
                    "The stream's key is now " + heading.key()
                            + ", which earlier rows may share. The next extract reads the stream from its start, to leave one row for each key.");
        }
        Manifest.Strategy keyless =
                isReplaced(stream, heading) ? Manifest.Strategy.OVERWRITE : Manifest.Strategy.APPEND;
        OpenDelivery delivery = shipment.open(
                heading.stream(), stream.target(), heading.key().isEmpty() ? keyless : Manifest.Strategy.UPSERT_BY_KEY);

        delivery.setKey(heading.key());
        delivery.setColumns((expires ? heading.with(RecordWriter.VERSION, DataType.Scalar.LONG) : heading).columns());
        if (!heading.key().isEmpty() && heading.has(RecordWriter.DELETED_AT)) {
            delivery.setDeleteColumn(RecordWriter.DELETED_AT);
        }
        if (expires) {
            delivery.setExpiry(new Manifest.Expiry(RecordWriter.VERSION, stream.oldestLiveVersion()));
            notes.activated(stream.target(), stream.activated());
        }
        delivery.setCursor(
                state == null ? null : Bookmarks.of(state, stream.rules().names()));
        notes.landed(stream.target(), heading.key());
        landedTargets.add(stream.target());
        return delivery;
    }

    /** A merge replaces only the rows whose key comes again, and the others were never held to this key. */
    private boolean hasNewKey(TapStream stream, List<String> key) {
        List<String> before = notes.keyOf(stream.target());
        boolean isStillUnique = !before.isEmpty() && key.containsAll(before);
        return notes.knows(stream.target()) && !notes.isStale(stream.target()) && !key.isEmpty() && !isStillUnique;
    }
}
