package dev.autoload.format.text;

import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.tabular.Remarks;
import dev.autoload.format.tabular.Remarks.Skip;
import dev.autoload.problem.Problem;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Holds what readers of a table in lines of text have in common: the window, the count of lines, and the ending. */
public abstract class TextReader implements RecordReader {
    protected final TextWindow window;
    protected final Split split;
    protected final RawRecord record = new RawRecord();
    protected final Remarks remarks = new Remarks();
    protected long line;
    protected long lineEnds;
    protected boolean doubts;
    protected @Nullable Problem fault;

    private final long leadingLines;
    private final int skipRows;
    private boolean started;

    protected TextReader(TextWindow window, Split split, long leadingLines, int skipRows) {
        this.window = window;
        this.split = split;
        this.leadingLines = leadingLines;
        this.skipRows = skipRows;
    }

    /** Moves the window past a record and counts its lines. Returns false at the end of the text. */
    protected abstract boolean readRecord() throws IOException;

    protected abstract boolean isEmpty();

    /** Does the work of {@link #next}, once what stands before the data is passed. */
    protected abstract boolean nextRow() throws IOException;

    @Override
    public final boolean next() throws IOException {
        start();
        return nextRow();
    }

    /** Passes what stands before the data, once. */
    protected final void start() throws IOException {
        if (!started) {
            started = true;
            window.numberLinesBy(() -> lineEnds + 1);
            if (split.start() == 0) {
                skipLeadingRows();
            }
        }
    }

    private void skipLeadingRows() throws IOException {
        lineEnds = window.skipLines(leadingLines);
        int skipped = 0;
        while (skipped < skipRows && readRecord()) {
            remarks.skipped(isEmpty() ? Skip.EMPTY : Skip.STATED, line, 1);
            skipped += isEmpty() ? 0 : 1;
        }
    }

    @Override
    public final @Nullable Problem fault() {
        return fault;
    }

    @Override
    public final RawRecord record() {
        return record;
    }

    @Override
    public final long line() {
        return line;
    }

    @Override
    public final long storedBytesRead() {
        return Math.min(window.storedBytesRead(), split.end() - split.start());
    }

    @Override
    public final Ending ending() {
        return new Ending(window.offset(), lineEnds, doubts, remarks.list());
    }

    @Override
    public final void close() throws IOException {
        window.close();
    }
}
