package dev.autoload.format.document;

import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Yields the records of another kind after the table's own records of the same line.
 *
 * <p>A stored correction names its row by its place in the line, and a whole document may be one line. This order keeps
 * those places the same whether other records are rejected or, as under {@code leaveOut}, skipped.
 */
public final class OthersLast implements RecordReader {
    private static final int MOST_HELD_CHARACTERS = 16 << 20;

    private final RecordReader reader;
    private final Deque<Held> held = new ArrayDeque<>();
    private long heldCharacters;
    private @Nullable Held current;
    /** Is true when the reader is at a record that has not been yielded. */
    private boolean isAhead;

    private boolean ended;

    private record Held(long line, Problem fault, String rawText) {}

    public OthersLast(RecordReader reader) {
        this.reader = reader;
    }

    @Override
    public boolean next() throws IOException {
        while (true) {
            if (!isAhead && !ended) {
                isAhead = reader.next();
                ended = !isAhead;
            }
            Held first = held.peek();
            if (first != null && (ended || first.line() < reader.line() || heldCharacters > MOST_HELD_CHARACTERS)) {
                current = held.remove();
                heldCharacters -=
                        first.rawText().length() + first.fault().message().length();
                return true;
            }
            current = null;
            isAhead = false;
            Problem fault = ended ? null : reader.fault();
            if (fault == null
                    || (fault.code() != ErrorCode.ROW_OTHER_RECORD && fault.code() != ErrorCode.ROW_OTHER_VALUE)) {
                return !ended;
            }
            String text = reader.rawText();
            held.add(new Held(reader.line(), fault, text));
            heldCharacters += text.length() + fault.message().length();
        }
    }

    @Override
    public @Nullable Problem fault() {
        return current == null ? reader.fault() : current.fault();
    }

    @Override
    public RawRecord record() {
        return reader.record();
    }

    @Override
    public long line() {
        return current == null ? reader.line() : current.line();
    }

    @Override
    public String rawText() {
        return current == null ? reader.rawText() : current.rawText();
    }

    @Override
    public long storedBytesRead() {
        return reader.storedBytesRead();
    }

    @Override
    public Ending ending() {
        return reader.ending();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
