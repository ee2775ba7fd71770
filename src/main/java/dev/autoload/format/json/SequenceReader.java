package dev.autoload.format.json;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.LineSkipping;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads objects that follow one another: one to a line, several to a line, or each over many lines. */
final class SequenceReader extends JsonReader implements LineSkipping {
    private static final int RECORD_SEPARATOR = 0x1E;
    private static final int DOS_END_OF_FILE = 0x1A;

    private final long endOffset;
    private @Nullable LineBlocks blocks;
    private int indent;
    private boolean lineStart;

    SequenceReader(JsonCursor cursor, long endOffset) {
        super(cursor);
        this.endOffset = endOffset;
    }

    @Override
    boolean readRecord() throws IOException {
        if (!toRecord()) {
            return false;
        }
        boolean object = cursor.peek(0) == '{';
        if (!cursor.parseValue()) {
            int length = new BrokenRecord(cursor, indent).length();
            cursor.checkLength(length);
            take(length, cursor.fault(length));
            return true;
        }
        int length = cursor.valueLength();
        int after = cursor.byteAfterValue();
        if (indent > 0 && JsonCursor.isLineEnd(after) && isFragment(length)) {
            take(length, cursor.faultAt(JsonFlaw.FRAGMENT, 0));
        } else if (after == JsonCursor.END
                || JsonCursor.isLineEnd(after)
                || isFiller(after)
                || (object && after == '{')) {
            take(length, cursor.fault(length));
            if (blocks != null && fault() == null) {
                blocks.see(record());
            }
        } else {
            int withRest = new BrokenRecord(cursor, indent).endOfLine(length);
            cursor.checkLength(withRest);
            take(withRest, cursor.faultAt(JsonFlaw.TRAILING_TEXT, length));
        }
        return true;
    }

    @Override
    public @Nullable FieldBlock peekBlock(int mostRecords) throws IOException {
        if (blocks == null) {
            blocks = new LineBlocks(cursor, endOffset);
        }
        if (blocks.isPaused()) {
            return null;
        }
        passRecord();
        return blocks.peek(mostRecords);
    }

    @Override
    public void skipBlock() {
        Objects.requireNonNull(blocks).skip();
    }

    // What is left of a pretty-printed record that lost its start has whole objects in it.
    private boolean isFragment(int length) throws IOException {
        boolean fragment = new BrokenRecord(cursor, indent).isFragment(length);
        // Looking ahead may have moved the bytes from under the record.
        cursor.parseValue();
        return fragment;
    }

    /** Stops at the split's end only where a line starts, so that the next reader sees the same indentation. */
    private boolean toRecord() throws IOException {
        lineStart = cursor.isAtStart();
        indent = 0;
        while (!(lineStart && indent == 0 && cursor.offset() >= endOffset)) {
            int next = cursor.peek(0);
            if (JsonCursor.isLineEnd(next)) {
                cursor.advance(next == '\r' && cursor.peek(1) == '\n' ? 2 : 1);
                lineStart = true;
                indent = 0;
            } else if (JsonCursor.isBlank(next) || isFiller(next)) {
                cursor.advance(1);
                indent += lineStart ? 1 : 0;
            } else if (next == 0xEF && cursor.peek(1) == 0xBB && cursor.peek(2) == 0xBF) {
                // Files that were joined keep their byte order marks.
                cursor.advance(3);
                lineStart = false;
            } else {
                return next != JsonCursor.END;
            }
        }
        return false;
    }

    @Override
    public boolean startsLine() {
        return lineStart;
    }

    // The last line end is left to toRecord, which then sees the indentation.
    @Override
    public void skipTo(long line) throws IOException {
        passRecord();
        while (line() < line && cursor.toLineEnd() && line() + 1 < line) {
            cursor.advance(cursor.peek(0) == '\r' && cursor.peek(1) == '\n' ? 2 : 1);
        }
    }

    private static boolean isFiller(int value) {
        return value == RECORD_SEPARATOR || value == DOS_END_OF_FILE;
    }

    @Override
    public Ending ending() {
        return new Ending(cursor.offset(), cursor.lineEnds(), false, List.of());
    }
}
