package dev.autoload.format.json;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads JSON lines as blocks, for as long as they are like the records that were read alone before them. */
final class LineBlocks {
    /** No block is longer, so neither is any of its records. */
    private static final int MOST_BYTES = 1 << 18;

    private static final int MOST_COLUMNS = 500;
    private static final int SMALLEST_USEFUL_BLOCK = 8;
    private static final int LONGEST_PAUSE = 255;
    /** A file of fewer records is not worth the columns. */
    private static final int FIRST_PAUSE = 100;

    private final JsonCursor cursor;
    private final long endOffset;
    private final JsonColumns columns = new JsonColumns();
    private final ColumnParser parser = new ColumnParser();
    private int roomForColumns;
    private boolean learnsNextRecord;
    /** So many records are read alone before the next try. Each try that fails doubles the pause after it. */
    private int pause = FIRST_PAUSE;

    private int nextPause;
    private int blockBytes;

    LineBlocks(JsonCursor cursor, long endOffset) {
        this.cursor = cursor;
        this.endOffset = endOffset;
        Limits limits = cursor.limits();
        // Within these bounds no record of a block can break a limit. It is no deeper than the ones that were learnt.
        this.roomForColumns = limits.maxRecordBytes() < MOST_BYTES ? 0 : Math.min(MOST_COLUMNS, limits.maxColumns());
    }

    /** Takes each sound record that is read alone. */
    void see(RawRecord record) {
        if (learnsNextRecord) {
            learnsNextRecord = false;
            int added = columns.learn(record, RawRecord.ROOT, roomForColumns);
            roomForColumns -= added;
            if (added > 0) {
                pause = 0;
                nextPause = 0;
            }
        }
    }

    boolean isPaused() {
        return roomForColumns == 0 || (pause > 0 && pause-- > 0);
    }

    /** Returns the records on the lines after the cursor, which stands at the end of a record, or null for none. */
    @Nullable
    FieldBlock peek(int mostRecords) throws IOException {
        cursor.prepareForBlock(MOST_BYTES);
        columns.begin();
        int records = cursor.isAfterReturn() ? 0 : parse(mostRecords);
        learnsNextRecord = true;
        pause = records < SMALLEST_USEFUL_BLOCK ? nextPause : 0;
        nextPause = records < SMALLEST_USEFUL_BLOCK ? Math.min(LONGEST_PAUSE, 2 * nextPause + 1) : 0;
        columns.complete(cursor.window(), records, cursor.lineEnds() + 2);
        return records == 0 ? null : columns.block();
    }

    /** Moves the cursor to the end of the block's last record. */
    void skip() {
        cursor.advanceOverLines(blockBytes, columns.block().rows());
    }

    private int parse(int mostRecords) {
        byte[] text = cursor.window();
        int first = cursor.position();
        long pastLastStart = first + Math.min(endOffset - cursor.offset(), MOST_BYTES);
        parser.begin(text, cursor.spareStart());
        int at = first;
        int records = 0;
        while (records < mostRecords) {
            int lineFeed = text[at] == '\r' ? at + 1 : at;
            int end = text[lineFeed] == '\n' && lineFeed + 1 < pastLastStart
                    ? parser.record(columns, lineFeed + 1, records)
                    : ColumnParser.GAVE_UP;
            if (end == ColumnParser.GAVE_UP || end - first > MOST_BYTES || !JsonCursor.isLineEnd(text[end])) {
                break;
            }
            at = end;
            records++;
        }
        blockBytes = at - first;
        return records;
    }
}
