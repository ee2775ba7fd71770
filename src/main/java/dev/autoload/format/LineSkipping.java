package dev.autoload.format;

import java.io.IOException;

/** A {@link RecordReader} that can pass over lines much faster than it reads them. */
public interface LineSkipping {
    /** Returns whether nothing but blanks stands before the current record on its line. */
    boolean startsLine();

    /**
     * Makes the next record the one on that line, of which an earlier reading found that it {@link #startsLine}. The
     * line counts as in {@link RecordReader#line}.
     */
    void skipTo(long line) throws IOException;
}
