package dev.autoload.source.singer;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds records that are not landed yet, in a file for each stream and schema. A mark only notes how long the files
 * are, so a tap may send a state after every record. No file is kept open, so it may have thousands of streams.
 */
final class Spool {
    private static final int MOST_BUFFERED_BYTES = 4 << 20;

    /** Describes the start of a file, which is to be one delivery. */
    record Part(Heading heading, Path file, long sizeBytes, long rowCount) {
        @FunctionalInterface
        interface Editor {
            /** Writes what is to take the line's place, and tells whether there is anything. */
            boolean edit(ByteLineReader line, OutputStream out) throws IOException;
        }

        void forEachLine(IOConsumer<ByteLineReader> reader) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                ByteLineReader lines = new ByteLineReader(in, Long.MAX_VALUE);
                for (long i = 0; i < rowCount; i++) {
                    if (!lines.next()) {
                        throw new EOFException(file + " was cut short");
                    }
                    reader.accept(lines);
                }
            }
        }

        /** Returns the edited lines as a part in the same file, which loses whatever came after the mark. */
        Part rewritten(Heading other, Editor editor) throws IOException {
            Path draft = file.resolveSibling("draft");
            LongAdder kept = new LongAdder();
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                forEachLine(line -> kept.add(editor.edit(line, out) ? 1 : 0));
            }
            Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
            return new Part(other, file, Files.size(file), kept.sum());
        }

        void copyTo(OutputStream out) throws IOException {
            try (InputStream in = Files.newInputStream(file)) {
                if (IOUtils.copyLarge(in, out, 0, sizeBytes) != sizeBytes) {
                    throw new EOFException(file + " was cut short");
                }
            }
        }
    }

    private static final class Segment {
        final Path file;
        Heading heading;
        /** The last record came with this heading. */
        Heading latest;

        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        long sizeBytes;
        long rowCount;

        @Nullable
        Part marked;

        Segment(Path file, Heading heading) {
            this.file = file;
            this.heading = heading;
            this.latest = heading;
        }
    }

    private final Path folder;
    private final List<Segment> segments = new ArrayList<>();
    private final Map<String, Segment> byStream = new HashMap<>();
    private final Set<Segment> unmarked = new HashSet<>();
    private int fileCount;
    private long bufferedBytes;
    private long sizeBytes;

    Spool(Path folder) {
        this.folder = folder;
    }

    void add(Heading heading, ByteArrayOutputStream line) throws IOException {
        Segment segment = segmentFor(heading);
        line.writeTo(segment.buffer);
        segment.sizeBytes += line.size();
        segment.rowCount++;
        unmarked.add(segment);
        sizeBytes += line.size();
        bufferedBytes += line.size();
        if (bufferedBytes > MOST_BUFFERED_BYTES) {
            flush();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Spares comparing the columns for each record.
    private Segment segmentFor(Heading heading) {
        Segment segment = byStream.get(heading.stream());
        if (segment != null && segment.latest == heading) {
            return segment;
        }
        Optional<Heading> joined = segment == null ? Optional.empty() : segment.heading.joinedWith(heading);
        if (segment != null && joined.isPresent()) {
            segment.heading = joined.get();
            segment.latest = heading;
            return segment;
        }
        Segment fresh = new Segment(folder.resolve(fileCount++ + ".jsonl"), heading);
        segments.add(fresh);
        byStream.put(heading.stream(), fresh);
        return fresh;
    }

    private void flush() throws IOException {
        for (Segment segment : segments) {
            if (segment.buffer.size() > 0) {
                try (OutputStream out =
                        Files.newOutputStream(segment.file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                    segment.buffer.writeTo(out);
                }
                segment.buffer = new ByteArrayOutputStream();
            }
        }
        bufferedBytes = 0;
    }

    void mark() {
        unmarked.forEach(segment ->
                segment.marked = new Part(segment.heading, segment.file, segment.sizeBytes, segment.rowCount));
        unmarked.clear();
    }

    boolean endsAtMark() {
        return unmarked.isEmpty();
    }

    long rowsAfterMark() {
        return unmarked.stream()
                .mapToLong(segment -> segment.rowCount - (segment.marked == null ? 0 : segment.marked.rowCount()))
                .sum();
    }

    long sizeBytes() {
        return sizeBytes;
    }

    /** Returns the headings of what came before the last mark. */
    List<Heading> markedHeadings() {
        return segments.stream()
                .flatMap(segment -> Stream.ofNullable(segment.marked))
                .map(Part::heading)
                .toList();
    }

    /** Returns all that came before the last mark, each stream's in order. */
    List<Part> marked() throws IOException {
        flush();
        return segments.stream()
                .flatMap(segment -> Stream.ofNullable(segment.marked))
                .toList();
    }

    /** Drops the records of all other headings, and starts counting the size anew. */
    void retain(Predicate<Heading> isKept) throws IOException {
        flush();
        for (Segment segment : segments) {
            if (!isKept.test(segment.heading)) {
                Files.deleteIfExists(segment.file);
            }
        }
        for (Collection<Segment> some : List.of(segments, byStream.values(), unmarked)) {
            some.removeIf(segment -> !isKept.test(segment.heading));
        }
        sizeBytes = 0;
    }
}
