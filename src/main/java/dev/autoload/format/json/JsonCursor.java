package dev.autoload.format.json;

import dev.autoload.format.ContentStream;
import dev.autoload.format.HeapLimit;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.format.text.Transcoder;
import dev.autoload.format.text.Utf8;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A position in a JSON file, with a window on the UTF-8 bytes ahead of it that grows to hold one record. Lengths and
 * distances count bytes from the position.
 */
final class JsonCursor implements Closeable {
    static final int END = -1;

    private static final int INITIAL_WINDOW = 32 << 10;
    private static final int MAX_WINDOW = 1 << 30;
    /** This is more than the longest token that could look broken only because the window ends inside it. */
    private static final int LOOK_AHEAD = JsonWords.PADDING;

    private static final long PAST_RETURNS = 0x0101010101010101L * ('\r' + 1);

    private final Input input;
    private final TextEncoding encoding;
    private final ContentStream content;
    private final InputStream text;
    private final ValueParser parser;
    private final long startOffset;

    /** Holds the window, a zero, and then spare room for decoded strings. */
    private byte[] bytes = new byte[INITIAL_WINDOW + LOOK_AHEAD];

    private int windowSize = INITIAL_WINDOW;
    private int position;
    private int limit;
    private long windowOffset;
    private boolean exhausted;
    private long lineEnds;
    private long lastReturnOffset = Long.MIN_VALUE;

    JsonCursor(Input input, TextEncoding encoding, long offset) throws IOException {
        this.input = input;
        this.encoding = encoding;
        this.startOffset = Math.max(offset, encoding.markBytes());
        this.windowOffset = startOffset;
        this.parser = new ValueParser(input.limits().maxDepth());
        this.content = input.open(startOffset);
        this.text = encoding.isUtf8() ? content : new Transcoder(content, encoding.charset());
    }

    Limits limits() {
        return input.limits();
    }

    long offset() {
        return windowOffset + position;
    }

    boolean isAtStart() {
        return offset() == startOffset;
    }

    long lineEnds() {
        return lineEnds;
    }

    long storedBytesRead() {
        return content.storedBytesRead();
    }

    /** Returns the byte at that distance, or {@link #END}. It spoils the slices of the last record. */
    int peek(int distance) throws IOException {
        while (position + distance >= limit) {
            if (!fill()) {
                return END;
            }
        }
        return bytes[position + distance] & 0xFF;
    }

    /** Moves over bytes that were peeked at. */
    void advance(int length) {
        for (int end = position + length; position < end; position++) {
            if (bytes[position] == '\r') {
                lastReturnOffset = offset();
                lineEnds++;
            } else if (bytes[position] == '\n' && lastReturnOffset != offset() - 1) {
                lineEnds++;
            }
        }
    }

    /** Works like {@link #advance}, and is quick for a value of one line that was just parsed. */
    void advanceOverValue(int length) {
        if (parser.spansLines() || length != valueLength()) {
            advance(length);
        } else {
            position += length;
        }
    }

    /** Moves over so many bytes, which hold so many line ends and do not end in one. */
    void advanceOverLines(int length, int lines) {
        position += length;
        lineEnds += lines;
    }

    /** Widens the window to this size, with as much spare room after it, and reads on if little of it is left. */
    void prepareForBlock(int size) throws IOException {
        windowSize = Math.max(windowSize, size);
        if (bytes.length < windowSize + LOOK_AHEAD + size) {
            bytes = Arrays.copyOf(bytes, windowSize + LOOK_AHEAD + size);
        }
        if (limit - position < size / 4) {
            fill();
        }
    }

    /** Returns the array that holds the window. Anything that reads more may replace or shift it. */
    byte[] window() {
        return bytes;
    }

    int position() {
        return position;
    }

    /** Returns where the room for decoded strings starts in the {@link #window}'s array. */
    int spareStart() {
        return limit + 1;
    }

    boolean isAfterReturn() {
        return lastReturnOffset == offset() - 1;
    }

    /** Moves to the next byte that is not white space, and returns it. */
    int skipSpace() throws IOException {
        int next = peek(0);
        while (isBlank(next) || isLineEnd(next)) {
            advance(1);
            next = peek(0);
        }
        return next;
    }

    /** Works like {@link #skipSpace}, and also skips the comment lines and Markdown fences around a document. */
    int skipComments() throws IOException {
        int next = skipSpace();
        while (next == '#' || ((next == '/' || next == '`') && peek(1) == next)) {
            toLineEnd();
            next = skipSpace();
        }
        return next;
    }

    /** Moves to the next line end. Returns false when the text ends first. */
    boolean toLineEnd() throws IOException {
        while (true) {
            // Marks the first of eight bytes that is a carriage return or less, as the zero after the window is.
            long word = Utf8.word(bytes, position);
            long controls = (word - PAST_RETURNS) & ~word & Utf8.HIGH_BITS;
            position += Long.numberOfTrailingZeros(controls) >>> 3;
            if (controls == 0) {
                continue;
            }
            if (position == limit) {
                if (!fill()) {
                    return false;
                }
            } else if (isLineEnd(bytes[position])) {
                return true;
            } else {
                position++;
            }
        }
    }

    static boolean isBlank(int value) {
        return value == ' ' || value == '\t';
    }

    static boolean isLineEnd(int value) {
        return value == '\n' || value == '\r';
    }

    /** Parses the value that starts here, without moving. Returns whether its syntax holds. */
    boolean parseValue() throws IOException {
        boolean sound;
        do {
            sound = parser.parse(bytes, position);
        } while ((sound ? afterBlanks(parser.stop()) : parser.stop()) + LOOK_AHEAD > limit && fill());
        if (parser.flaw() == JsonFlaw.TOO_DEEP) {
            throw limits().tooDeep(lineInFile());
        }
        checkLength(valueLength());
        if (parser.flaw() == JsonFlaw.TOO_MANY_VALUES) {
            throw HeapLimit.exceededBy("The record at line " + lineInFile()).toException();
        }
        if (sound) {
            if (limit + 1 + parser.escapedBytes() > bytes.length) {
                bytes = Arrays.copyOf(bytes, windowSize + LOOK_AHEAD + parser.escapedBytes() * 3 / 2);
            }
            parser.finish(bytes, limit + 1);
        }
        return sound;
    }

    /** Works like {@link #parseValue}, but fails the file if the syntax is broken. */
    void parseSoundValue() throws IOException {
        if (!parseValue()) {
            advance(valueLength());
            throw broken(Objects.requireNonNull(parser.flaw()));
        }
    }

    /** Parses the string, number or word that starts here, without moving, and returns its text. A null has none. */
    String plainText() throws IOException {
        boolean isNull = peek(0) == 'n';
        parseSoundValue();
        return isNull ? "" : record().text(record().firstChild(RawRecord.ROOT));
    }

    void checkLength(int length) throws IOException {
        if (length > limits().maxRecordBytes()) {
            throw limits().recordTooLarge(lineInFile());
        }
    }

    void checkColumns() throws IOException {
        if (parser.columnCount() > limits().maxColumns()) {
            throw limits().tooManyColumns(lineInFile());
        }
    }

    RawRecord record() {
        return parser.record();
    }

    /** Returns the length of the value just parsed, or of its part before the break. */
    int valueLength() {
        return parser.stop() - position;
    }

    /** Returns the first byte after a sound value that is not a blank. */
    int byteAfterValue() {
        int at = afterBlanks(parser.stop());
        return at < limit ? bytes[at] & 0xFF : END;
    }

    /** Returns what is wrong with the value just parsed. One that breaks past the length is cut off there. */
    @Nullable
    Problem fault(int length) {
        JsonFlaw flaw = parser.flaw();
        if (flaw == null) {
            return null;
        }
        int distance = parser.flawAt() - position;
        return faultAt(distance >= length ? JsonFlaw.CUT_OFF : flaw, Math.min(distance, length));
    }

    Problem faultAt(JsonFlaw flaw, int distance) {
        int characters = 1;
        for (int i = position; i < position + distance; i++) {
            characters += Utf8.isContinuation(bytes[i]) ? 0 : 1;
        }
        return flaw.at(characters);
    }

    /** Returns the text at the position. JSON has no escape {@code \xE9}, so an undecodable byte cannot load uncorrected. */
    String sourceText(int length) {
        return Utf8.text(bytes, position, position + length, !encoding.isUtf8());
    }

    /** Returns the failure of the whole file, at the position. */
    AutoloadException broken(JsonFlaw flaw) throws IOException {
        Place place = placeInFile();
        return ErrorCode.FILE_UNREADABLE.exception(
                "The JSON is broken at line " + place.line() + ", column " + place.column() + ": "
                        + (peek(0) == END ? JsonFlaw.CUT_OFF : flaw).words()
                        + ". Correct the file, or ask for it to be sent again.");
    }

    long lineInFile() throws IOException {
        return startOffset == encoding.markBytes()
                ? lineEnds + 1
                : placeInFile().line();
    }

    private record Place(long line, long column) {}

    // Reading the file again for a failure spares every good file the counting of columns.
    private Place placeInFile() throws IOException {
        try (JsonCursor again = new JsonCursor(input, encoding, 0)) {
            long column = 1;
            for (int next; again.offset() < offset() && (next = again.peek(0)) != END; again.advance(1)) {
                column = isLineEnd(next) ? 1 : column + (Utf8.isContinuation(next) ? 0 : 1);
            }
            return new Place(again.lineEnds + 1, column);
        }
    }

    private int afterBlanks(int from) {
        int at = from;
        while (isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Moves what is ahead to the start of the window and reads on. Returns false, and moves nothing, at the end. */
    private boolean fill() throws IOException {
        if (exhausted) {
            return false;
        }
        int ahead = limit - position;
        if (ahead == windowSize) {
            long largest = Math.min(limits().maxRecordBytes(), MAX_WINDOW) + INITIAL_WINDOW;
            if (windowSize >= largest) {
                throw limits().recordTooLarge(lineInFile());
            }
            windowSize = (int) (windowSize * 3L > largest ? largest : windowSize * 2L);
            bytes = Arrays.copyOf(bytes, windowSize + LOOK_AHEAD);
        }
        System.arraycopy(bytes, position, bytes, 0, ahead);
        windowOffset += position;
        parser.moved(position);
        position = 0;
        limit = ahead + text.readNBytes(bytes, ahead, windowSize - ahead);
        bytes[limit] = 0;
        exhausted = limit < windowSize;
        return true;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
