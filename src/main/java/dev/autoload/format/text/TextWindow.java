package dev.autoload.format.text;

import dev.autoload.format.ContentStream;
import dev.autoload.format.Limits;
import dev.autoload.problem.AutoloadException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * A sliding window of UTF-8 over a text in any encoding. A line feed always stands at {@link #limit}, with room behind
 * it, so that a scan for a line end needs no bounds test and may read whole words. It is not thread-safe.
 */
public final class TextWindow implements Closeable {
    private static final int PADDING = 16;
    // A little over a power of two, so that a record at a round limit needs no further doubling.
    private static final int FIRST_CAPACITY = 18 << 8;
    private static final int WORKING_CAPACITY = 18 << 14;
    private static final int LARGEST_RECORD = 1 << 30;

    private final InputStream stored;
    private final InputStream source;

    private final boolean countsCharacters;
    private final Limits limits;
    private final int maxRecordBytes;
    private byte[] bytes = new byte[PADDING];
    private int position;
    private int limit;
    private boolean ended;
    private boolean keepsAll;
    private boolean transcoded;
    private int countedTo;
    /** These bytes are known to be whole characters. */
    private int validFrom;

    private int validTo;

    /** The bytes from here up to {@code plainTo} are known to hold no backslash. */
    private int plainFrom;

    private int plainTo;

    private long countedOffset;
    private LongSupplier currentLine = this::lineInWindow;

    /** @param offset where in the file the stream starts */
    TextWindow(InputStream stream, long offset, Charset charset, Limits limits) {
        this.transcoded = !charset.equals(StandardCharsets.UTF_8);
        this.countsCharacters = transcoded && TextEncoding.isSingleByte(charset);
        this.stored = stream;
        this.source = transcoded ? new Transcoder(stream, charset) : stream;
        this.maxRecordBytes = (int) Math.min(limits.maxRecordBytes(), LARGEST_RECORD);
        this.limits = limits;
        this.countedOffset = offset;
    }

    /** Returns a window on a copy of some of this one's bytes. */
    public TextWindow slice(int start, int end) {
        var copy = new TextWindow(InputStream.nullInputStream(), 0, StandardCharsets.UTF_8, limits);
        copy.bytes = Arrays.copyOfRange(bytes, start, end + PADDING);
        copy.limit = end - start;
        copy.bytes[copy.limit] = '\n';
        copy.ended = true;
        copy.transcoded = transcoded;
        return copy;
    }

    /** Stops the window from sliding, so that positions stay good and the text can be read again. */
    public TextWindow keepAll() {
        keepsAll = true;
        return this;
    }

    /** Returns the window's array, which anything that reads more may replace or shift. */
    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public void moveTo(int index) {
        position = index;
    }

    public int limit() {
        return limit;
    }

    public boolean ended() {
        return ended;
    }

    public int maxRecordBytes() {
        return maxRecordBytes;
    }

    /** Returns the position's offset in the file, which is exact only in encodings that can be split. */
    public long offset() {
        if (countsCharacters) {
            for (int at = Utf8.skipAscii(bytes, countedTo, position);
                    at < position;
                    at = Utf8.skipAscii(bytes, at + 1, position)) {
                countedOffset -= bytes[at] == Transcoder.BAD_BYTE_MARK ? 2 : Utf8.isContinuation(bytes[at]) ? 1 : 0;
            }
        }
        countedOffset += position - countedTo;
        countedTo = position;
        return countedOffset;
    }

    /** Returns a measure of progress, which runs ahead of the position by up to a window. */
    long storedBytesRead() {
        return stored instanceof ContentStream content ? content.storedBytesRead() : 0;
    }

    /** Reads on until this many bytes follow the position. Returns false when the text ends first. */
    public boolean has(int count) throws IOException {
        while (limit - position < count && !ended) {
            readMore();
        }
        return limit - position >= count;
    }

    /** Drops what is before the position, and at least doubles what follows it unless the text ends. */
    public void readMore() throws IOException {
        validFrom = 0;
        validTo = 0;
        plainFrom = 0;
        plainTo = 0;
        if (!keepsAll) {
            offset();
            System.arraycopy(bytes, position, bytes, 0, limit - position);
            limit -= position;
            position = 0;
            countedTo = 0;
        }
        int capacity = bytes.length - PADDING;
        if (capacity < WORKING_CAPACITY || limit > capacity / 2) {
            long grown = capacity < WORKING_CAPACITY ? Math.max(FIRST_CAPACITY, capacity * 4) : capacity * 2L;
            capacity = (int) Math.min(grown, Integer.MAX_VALUE - 2 * PADDING);
            bytes = Arrays.copyOf(bytes, capacity + PADDING);
        }
        limit += source.readNBytes(bytes, limit, capacity - limit);
        ended = limit < capacity;
        limit = ended ? Math.max(position, endOfText()) : limit;
        bytes[limit] = '\n';
        if (!ended && isFiller(bytes[limit - 1]) && limit - position <= maxRecordBytes) {
            // Only what follows tells whether the text ends here.
            readMore();
        }
    }

    /** Returns where the filler at the end starts, ignoring line ends within it, or else the limit. */
    private int endOfText() {
        int end = limit;
        for (int at = limit;
                at > 0 && (isFiller(bytes[at - 1]) || bytes[at - 1] == '\n' || bytes[at - 1] == '\r');
                at--) {
            end = isFiller(bytes[at - 1]) ? at - 1 : end;
        }
        return end;
    }

    /** DOS ends a text with the byte 1A, and some systems fill its last block with zeros. */
    static boolean isFiller(int character) {
        return character == 0 || character == 0x1A;
    }

    /** Reads on until the line that holds the byte so far after the position is whole, and gives where it ends. */
    public int readLine(int distance) throws IOException {
        while (true) {
            int end = lineEnd(position + distance);
            if (end - position > maxRecordBytes) {
                throw recordTooLong();
            }
            if (ended || end + 1 < limit) {
                return end;
            }
            readMore();
        }
    }

    /** Returns the first CR or LF from here on, or the limit. */
    public int lineEnd(int from) {
        int at = from;
        while (at < limit && bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return at;
    }

    /** Returns where the line after this line end starts. */
    public int afterLineEnd(int end) {
        return Math.min(limit, end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1));
    }

    /** Steps over a byte order mark, which files that were joined have on inner lines too. */
    public int afterByteOrderMark(int at) {
        return bytes[at] == (byte) 0xEF && bytes[at + 1] == (byte) 0xBB && bytes[at + 2] == (byte) 0xBF ? at + 3 : at;
    }

    /** Returns how many line ends it passed. */
    public long skipLines(long count) throws IOException {
        long passed = 0;
        for (long line = 0; line < count && has(1); line++) {
            int end = readLine(0);
            passed += end < limit ? 1 : 0;
            position = afterLineEnd(end);
        }
        return passed;
    }

    /** Returns whether these bytes hold none that could not be decoded. */
    public boolean isText(int start, int end) {
        // One long scan is far quicker than one for each record.
        if (start < validFrom || end > validTo) {
            validFrom = start;
            validTo = Utf8.skipValid(bytes, start, limit);
        }
        return start == end
                || (end <= validTo
                        && !Utf8.isContinuation(bytes[start])
                        && (end == validTo || !Utf8.isContinuation(bytes[end])));
    }

    public boolean hasBackslash(int start, int end) {
        if (start < plainFrom || end > plainTo) {
            plainFrom = start;
            plainTo = Utf8.indexOf(bytes, start, limit, (byte) '\\');
        }
        return plainTo < end;
    }

    /** Returns a slice of this window's bytes, or of a copy of them, as {@link Utf8#text} spells it. */
    public String text(byte[] utf8, int start, int end) {
        return Utf8.text(utf8, start, end, transcoded);
    }

    /** Whoever lets the window slide counts its lines, and tells on which one the position is. */
    public void numberLinesBy(LongSupplier counter) {
        currentLine = counter;
    }

    private long lineInWindow() {
        long line = 1;
        for (int end = lineEnd(0); end < position; end = lineEnd(afterLineEnd(end))) {
            line++;
        }
        return line;
    }

    public AutoloadException recordTooLong() {
        return limits.recordTooLarge(currentLine.getAsLong());
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
