package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.problem.Words;
import dev.autoload.source.Extraction;
import dev.autoload.spec.source.TapKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the records of a keyless stream that an earlier extract has landed. Equal rows are counted, so three of them
 * against two earlier ones land one.
 *
 * <p>An equal row is not always the same row: a tap that goes on from an offset may send a second, identical event. So rows
 * are only left out where the state and the rows show that the tap is reading them again.
 */
final class KeylessStream {
    private final Extraction extraction;
    private final TapStream stream;
    private final Bookmarks bookmarks;
    private final TableNotes notes;
    private final LandedRows memory;
    private final StreamPlace start;
    private final Set<String> withdrawn;
    private final boolean keepsRepeats;
    private boolean isForgotten;
    private boolean hasCompared;
    private boolean isCursorFound;
    private long leftOutCount;
    private long doubtfulCount;

    /** With {@code isReplaced}, this extract replaces the table, so the table's earlier rows do not count. */
    KeylessStream(Extraction extraction, TapStream stream, Bookmarks bookmarks, TableNotes notes, boolean isReplaced)
            throws IOException {
        this.extraction = extraction;
        this.stream = stream;
        this.bookmarks = bookmarks;
        this.notes = notes;
        this.memory = new LandedRows(extraction);
        this.start = bookmarks.givenPlace(stream);
        // Under a key of the table's spec, a row that comes again may undo a change in between.
        this.keepsRepeats = extraction.setting(TapKeys.KEEP_REPEATS) || extraction.mergesByStatedKey(stream.target());
        boolean remembersRows = !keepsRepeats && notes.knows(stream.target());
        this.withdrawn = remembersRows ? extraction.withdrawnDeliveries(stream.target()) : Set.of();
        if (remembersRows && !isReplaced) {
            // The rows of a delivery that was taken back have to land again.
            Optional<List<FingerprintFile>> stored = notes.rowFiles(stream.target())
                    .filter(files -> notes.withdrawn(stream.target()).containsAll(withdrawn));
            if (stored.isEmpty() || !memory.recall(stored.get())) {
                learnFromDeliveries(Set.of());
            }
        }
    }

    private void learnFromDeliveries(Set<String> droppedColumns) throws IOException {
        memory.forget();
        isForgotten = !new EarlierDeliveries(extraction, stream.target(), withdrawn, droppedColumns).teach(memory);
    }

    /** A row that comes again without a column that the stream has dropped is still the same row. */
    private void forgetDroppedColumns(List<Spool.Part> parts) throws IOException {
        Set<String> dropped = new HashSet<>(notes.declaredColumns(stream.target()));
        dropped.removeAll(stream.columnNames());
        dropped.removeAll(KeylessRow.OPTIONAL_COLUMNS);
        if (!memory.hasAnyOf(dropped)) {
            return;
        }
        for (Spool.Part part : parts) {
            part.forEachLine(line -> KeylessRow.at(line).members().fieldNames().forEachRemaining(dropped::remove));
        }
        if (memory.hasAnyOf(dropped)) {
            learnFromDeliveries(dropped);
        }
    }

    /** Tells whether only a later state can show if the records so far are new. */
    boolean awaitsLaterState(@Nullable JsonNode state) {
        return memory.hasEarlierRows() && !isKnownToRepeat() && hasStayed(state);
    }

    /** Returns the parts without the records that were landed before, and remembers the others. */
    List<Spool.Part> withoutRepeats(List<Spool.Part> parts, @Nullable JsonNode state) throws IOException {
        if (keepsRepeats) {
            return parts;
        }
        if (!hasCompared) {
            forgetDroppedColumns(parts);
        }
        hasCompared = true;
        Predicate<FingerprintFile> isReadAgain = filesReadAgain(parts, state);
        List<Spool.Part> rest = new ArrayList<>();
        for (Spool.Part part : parts) {
            memory.declare(part.heading().names());
            Spool.Part fresh = part.heading().key().isEmpty()
                    ? part.rewritten(part.heading(), (line, out) -> copyIfNew(line, isReadAgain, out))
                    : part;
            if (fresh.rowCount() > 0) {
                rest.add(fresh);
            }
        }
        return rest;
    }

    private boolean copyIfNew(ByteLineReader line, Predicate<FingerprintFile> isReadAgain, OutputStream out)
            throws IOException {
        KeylessRow row = KeylessRow.at(line);
        if (memory.pair(row, isReadAgain)) {
            leftOutCount++;
            return false;
        }
        if (memory.pair(row, file -> !isReadAgain.test(file) && file.unfinishedFrom() == null)) {
            doubtfulCount++;
        }
        memory.add(row);
        out.write(line.bytes(), 0, line.length());
        out.write('\n');
        return true;
    }

    private Predicate<FingerprintFile> filesReadAgain(List<Spool.Part> parts, @Nullable JsonNode state)
            throws IOException {
        if (!memory.hasEarlierRows() || isKnownToRepeat() || hasStayed(state) || findCursor(parts, state)) {
            return file -> true;
        }
        // An extract that failed is taken up where its last state says: at its own start, or after its rows.
        String from = start.hash();
        boolean isWhole =
                (stream.rules().isAlwaysSentWhole() || stream.rules().isAskedWhole()) && !bookmarks.isChild(stream);
        return file -> file.unfinishedFrom() == null ? isWhole : from.equals(file.unfinishedFrom());
    }

    private boolean isKnownToRepeat() {
        return start.isStart() || isCursorFound || bookmarks.namesCursor(stream) || notes.repeats(stream.target());
    }

    /** Tells whether the stream's place has not moved, so that the next extract reads the same rows. */
    private boolean hasStayed(@Nullable JsonNode state) {
        return bookmarks.placeIn(state, stream).equals(start);
    }

    /** Tells whether the rows seem to hold their own bookmark. Equal rows then lie at the same place. */
    private boolean findCursor(List<Spool.Part> parts, @Nullable JsonNode state) throws IOException {
        CursorSearch search = new CursorSearch(start, bookmarks.placeIn(state, stream));
        for (Spool.Part part : parts) {
            part.forEachLine(line -> search.see(KeylessRow.at(line)));
        }
        // The times in a row of a log do not say when it was written.
        isCursorFound = search.showsRereading()
                || (search.showsTimes() && !stream.rules().isReadFromLog());
        return isCursorFound;
    }

    /** Puts the rows that are about to be committed into the notes. */
    void note(@Nullable JsonNode state, boolean isLast) throws IOException {
        if (keepsRepeats) {
            notes.setRowFiles(stream.target(), null);
            return;
        }
        List<FingerprintFile> files = memory.seal(start.hash());
        if (isLast) {
            memory.expire(stream.oldestLiveVersion());
            files = memory.finish();
            if (leftOutCount > 0 && !start.isStart() && hasStayed(state)) {
                notes.noteRepeats(stream.target());
            }
        }
        notes.setRowFiles(stream.target(), files);
        notes.noteBasisOfRows(stream.target(), withdrawn, stream.columnNames());
    }

    /** Says what a person should know at the end of an extract. */
    void tell() {
        String target = stream.target();
        if (leftOutCount > 0 && (start.isStart() || !bookmarks.namesCursor(stream))) {
            extraction.note(
                    target,
                    "Left out " + Words.count(leftOutCount, "record")
                            + " that an earlier extract landed. --full-refresh replaces the table with all that the tap has."
                            + " If equal records are new rows, set `tap.keepRepeats: true`.");
        }
        if (!memory.unfilledColumns().isEmpty()) {
            extraction.warn(
                    target,
                    "Rows that were landed before came again with values in the new columns "
                            + memory.unfilledColumns()
                            + ". The stream has no key to update them by. Extract with --full-refresh to fill those in.");
        }
        if (doubtfulCount > 0 && !stream.rules().isReadFromLog()) {
            extraction.warn(
                    target,
                    "Appended " + Words.count(doubtfulCount, "record")
                            + " equal to earlier rows, since the tap's bookmark has moved on and is in no column."
                            + " If they are new rows, set `tap.keepRepeats: true`. If the tap sent them again, give the"
                            + " stream a `key` or a `cursor` under `tables`, and extract with --full-refresh.");
        }
        if (isForgotten && start.isStart() && stream.recordCount() > 0) {
            extraction.warn(
                    target,
                    "The stream has no key and was read from its start, and neither the state folder nor"
                            + " the archive knows its earlier rows. Extract with --full-refresh, or they may be there twice.");
        }
    }
}
