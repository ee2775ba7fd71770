package dev.autoload.format.json;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions.LeaveOut;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.OthersLast;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Describes how a JSON file holds its records.
 *
 * @param recordPath of a wrapper, with dots between the names of nested members; otherwise empty
 * @param leftOut the wrapper's other members, as far as detection read
 * @param leaveOut the members that the spec says to skip, even if they hold records
 */
record JsonLayout(Shape shape, TextEncoding encoding, String recordPath, List<String> leftOut, LeaveOut leaveOut)
        implements Layout {
    enum Shape {
        SEQUENCE,
        ARRAY,
        WRAPPER
    }

    JsonLayout {
        leftOut = List.copyOf(leftOut);
    }

    static JsonLayout bare(Shape shape, TextEncoding encoding) {
        return new JsonLayout(shape, encoding, "", List.of(), LeaveOut.ANY_VALUE);
    }

    @Override
    public LayoutFacts facts() {
        FileFormat format = shape == Shape.ARRAY ? FileFormat.JSON_ARRAY : FileFormat.JSON;
        return LayoutFacts.of(format, encoding.name()).withRecords(shape == Shape.WRAPPER ? recordPath : null, null);
    }

    @Override
    public List<Notice> notices() {
        return leftOutNotices(leftOut);
    }

    List<Notice> leftOutNotices(List<String> passed) {
        List<String> members = passed.stream()
                .filter(path -> !leaveOut.contains(path) && !leaveOut.contains(lastName(path)))
                .toList();
        if (members.isEmpty()) {
            return List.of();
        }
        String what = "The records are in `" + recordPath + "`. Left out: " + String.join(", ", members) + ".";
        String advice = " Set `recordPath` to another member, or to \"\" to load the whole object as one row.";
        boolean onlyEnvelope = members.stream().map(JsonLayout::lastName).allMatch(Envelope::isNamedBy);
        return List.of(onlyEnvelope ? Notice.note(what) : Notice.warning(what + advice));
    }

    @Override
    public Optional<String> envelopeValue(Input input, List<String> path) throws IOException {
        return JsonEnvelope.valueAt(path, input, encoding);
    }

    static String lastName(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    @Override
    public List<Split> splits(Input input, int count) throws IOException {
        if (count < 2 || shape != Shape.SEQUENCE || !encoding.isUtf8() || !input.isSeekable()) {
            return List.of(Split.WHOLE_FILE);
        }
        long step = Math.max(1, input.location().size() / count);
        List<Long> cuts = new ArrayList<>();
        long start = 0;
        for (int i = 1; i < count; i++) {
            long cut = objectLineBetween(input, Math.max(start, i * step), (i + 1) * step);
            if (cut > start) {
                cuts.add(cut);
                start = cut;
            }
        }
        return Split.at(cuts);
    }

    /** Returns where a line starts with a brace, which a pretty-printer's nested objects never do; or 0. */
    private long objectLineBetween(Input input, long from, long to) throws IOException {
        try (JsonCursor cursor = new JsonCursor(input, encoding, from)) {
            for (; cursor.offset() < to && cursor.peek(1) != JsonCursor.END; cursor.advance(1)) {
                if (cursor.peek(0) == '\n' && cursor.peek(1) == '{') {
                    return cursor.offset() + 1;
                }
            }
            return 0;
        }
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        JsonCursor cursor = new JsonCursor(input, encoding, split.start());
        return switch (shape) {
            case SEQUENCE -> new SequenceReader(cursor, split.end());
            case ARRAY -> new ArrayReader(cursor, this);
            case WRAPPER -> new OthersLast(new ArrayReader(cursor, this));
        };
    }

    /** Returns JSON lines and never an array, in which one broken record would cost the others. */
    @Override
    public ReplayForm replayForm() {
        return ReplayForm.JSON_LINES;
    }
}
