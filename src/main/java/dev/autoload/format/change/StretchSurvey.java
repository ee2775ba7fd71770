package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Surveys one stretch of a file. It knows nothing of earlier ones, so that stretches can be read in parallel. */
final class StretchSurvey {
    /** After so many unreadable records and nothing else, the rest will be no different. */
    private static final int TELLING_RECORDS = 1_000;

    final Split split;
    private final Map<SourceTable, TableFacts> tables = new LinkedHashMap<>();
    private final Map<SourceTable, Stretch.Start> starts = new HashMap<>();
    private final long[] countsByKind = new long[EventEnvelope.Kind.values().length];
    private final LineOwners owners = new LineOwners();
    private final Fingerprint scratch = new Fingerprint();

    /** Holds why the first record that is unreadable is so. */
    @Nullable
    Problem unreadable;

    long unreadableLine;

    /** Holds what stopped the reading, which counts only if the stretch starts where a record does. */
    @Nullable
    AutoloadException failure;

    long nextOffset;
    long lineCount;
    private long linesBefore;
    private long storedBytes;

    StretchSurvey(Split split) {
        this.split = split;
        this.nextOffset = split.start();
    }

    StretchSurvey read(Input input, EventFormat convention, Placeholder placeholder, boolean lenient)
            throws IOException {
        if (split.start() >= split.end()) {
            return this;
        }
        EventEnvelope event = convention.newEnvelope();
        try (RecordReader reader = convention.records().open(input, split)) {
            for (long count = 0; reader.next(); count++) {
                event.read(reader, count == 0 && split.start() == 0);
                take(event, reader, placeholder);
                if (unreadable != null && !lenient && (holdsChanges() || count > TELLING_RECORDS)) {
                    return this;
                }
            }
            owners.finish();
            nextOffset = reader.ending().nextOffset();
            lineCount = reader.ending().lineCount();
            storedBytes = reader.storedBytesRead();
        } catch (AutoloadException stopped) {
            failure = stopped;
        }
        return this;
    }

    private void take(EventEnvelope event, RecordReader reader, Placeholder placeholder) {
        countsByKind[event.kind.ordinal()]++;
        if (event.kind == EventEnvelope.Kind.EVENT) {
            tables.computeIfAbsent(event.table, table -> new TableFacts()).see(event, scratch, placeholder);
            owners.add(event.table, reader);
        } else if (event.kind == EventEnvelope.Kind.UNREADABLE && unreadable == null) {
            unreadable = event.problem;
            unreadableLine = reader.line();
        }
    }

    /** Moves its facts into those of the file so far, and notes the state in which each table enters the stretch. */
    void joinTo(Map<SourceTable, TableFacts> file, EventFormat convention, long linesSoFar) {
        linesBefore = linesSoFar;
        tables.forEach((table, seen) -> {
            TableFacts facts = file.computeIfAbsent(table, unused -> new TableFacts());
            starts.put(table, new Stretch.Start(facts.lastSchema, facts.lastDelete, facts.lastSnapshot));
            facts.state(convention.columns());
            facts.add(seen);
        });
        tables.clear();
    }

    /** Returns the stretch as the reader of these tables needs it. */
    Stretch stretchOf(List<SourceTable> wanted, boolean takesUnreadable) {
        Map<SourceTable, Stretch.Start> own = new HashMap<>(starts);
        own.keySet().retainAll(wanted);
        boolean hasUnreadable = unreadable != null && takesUnreadable;
        BitSet lines = hasUnreadable ? null : owners.linesOf(wanted);
        return new Stretch(split, nextOffset, linesBefore, lineCount, storedBytes, own, hasUnreadable, lines);
    }

    long count(EventEnvelope.Kind kind) {
        return countsByKind[kind.ordinal()];
    }

    /** Returns whether any record was one that a change file has. */
    boolean holdsChanges() {
        return LongStream.of(countsByKind).sum() > count(EventEnvelope.Kind.UNREADABLE);
    }
}
