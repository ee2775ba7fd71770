package dev.autoload.format.json;

import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.problem.Problem;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Holds what the JSON readers share. The cursor stays at the current record until the next is asked for. */
abstract class JsonReader implements RecordReader {
    final JsonCursor cursor;

    private int length;
    private @Nullable Problem fault;

    JsonReader(JsonCursor cursor) {
        this.cursor = cursor;
    }

    /** Finds the next record, and {@link #take}s it. */
    abstract boolean readRecord() throws IOException;

    final void take(int recordLength, @Nullable Problem problem) throws IOException {
        cursor.checkColumns();
        length = recordLength;
        fault = problem;
    }

    @Override
    public final boolean next() throws IOException {
        passRecord();
        return readRecord();
    }

    final void passRecord() {
        cursor.advanceOverValue(length);
        length = 0;
    }

    @Override
    public final @Nullable Problem fault() {
        return fault;
    }

    @Override
    public final RawRecord record() {
        return cursor.record();
    }

    @Override
    public final long line() {
        return cursor.lineEnds() + 1;
    }

    @Override
    public String rawText() {
        return cursor.sourceText(length);
    }

    @Override
    public final long storedBytesRead() {
        return cursor.storedBytesRead();
    }

    @Override
    public final void close() throws IOException {
        cursor.close();
    }
}
