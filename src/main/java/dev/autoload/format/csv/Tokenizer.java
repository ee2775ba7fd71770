package dev.autoload.format.csv;

import dev.autoload.format.RawRecord;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.text.TextWindow;
import dev.autoload.format.text.Utf8;
import java.io.IOException;

/**
 * Cuts the records of a window into fields, with no object for a record or a value.
 *
 * <p>Scans go eight bytes at a time and test no bounds, since the window ends in a line feed and padding. A record that
 * meets that line feed before the text has ended is scanned again once more has been read.
 */
final class Tokenizer {
    enum Outcome {
        COMPLETE,
        /** The record was cut at the end of the line on which the quote opens. */
        UNCLOSED_QUOTE,
        /** A quote was still open at the record limit; the record was cut at the end of its first line. */
        OPEN_PAST_LIMIT
    }

    /** These bits of {@link #signs} show escaping inside quotes, and quotes that do not wrap their field properly. */
    static final int DOUBLED_QUOTE = 1;

    static final int BACKSLASH_BEFORE_QUOTE = 2;
    static final int IRREGULAR_QUOTE = 4;

    private static final int FAILED = -1;
    private static final long ONES = 0x0101010101010101L;
    private static final long BELOW_CARRIAGE_RETURN = ONES * ('\r' + 1);

    private final TextWindow window;
    private final Fields fields;
    private final Dialect dialect;
    private final boolean isUsual;
    private final byte[] separator;
    private final int quote;
    private final int escape;
    private final long separators;
    private final long quotes;
    private final long escapes;
    private int widestMultiline = Integer.MAX_VALUE;

    private Outcome outcome = Outcome.COMPLETE;
    private int start;
    private int end;
    private int innerLineEnds;
    private int signs;
    private int openQuote;
    private int reach;

    Tokenizer(TextWindow window, Dialect dialect, int maxColumns) {
        this.window = window;
        this.fields = new Fields(dialect, maxColumns);
        this.dialect = dialect;
        this.isUsual = !dialect.escapesAll() && !dialect.isAligned();
        this.separator = dialect.separatorBytes();
        this.quote = dialect.quote() == Dialect.NO_QUOTE ? Integer.MIN_VALUE : dialect.quote();
        this.escape = dialect.escape();
        this.separators = ONES * (separator[0] & 0xFF);
        this.quotes = ONES * dialect.quote();
        this.escapes = ONES * dialect.escape();
    }

    /** Gives up early on stray quotes that chain line to line, which would be scanned again from each line. */
    void expectWidth(int width) {
        widestMultiline = 2 * width + 16;
    }

    /** Reads the record at the window's position, and moves past it. */
    boolean next() throws IOException {
        if (!window.has(1)) {
            return false;
        }
        while (true) {
            start = window.position();
            boolean closed = scan();
            if (reach - start > window.maxRecordBytes()) {
                cutAfter(start);
                outcome = Outcome.OPEN_PAST_LIMIT;
                return true;
            }
            if (window.ended() || reach + separator.length + 1 < window.limit()) {
                if (closed) {
                    outcome = Outcome.COMPLETE;
                    end = reach;
                    window.moveTo(window.afterLineEnd(end));
                } else {
                    cutAfter(openQuote);
                }
                return true;
            }
            window.readMore();
        }
    }

    /** Works like {@link #next} if the window holds the record in one line, and otherwise returns false. */
    boolean nextLineInWindow() {
        start = window.position();
        if (!scan()
                || innerLineEnds > 0
                || reach - start > window.maxRecordBytes()
                || reach + (window.ended() ? 0 : separator.length + 1) >= window.limit()) {
            return false;
        }
        outcome = Outcome.COMPLETE;
        end = reach;
        window.moveTo(window.afterLineEnd(end));
        return true;
    }

    /** Takes the current record's first quote for a stray one, so that reading goes on at the next line. */
    void cutToFirstLine() throws IOException {
        cutAfter(start);
    }

    private void cutAfter(int index) throws IOException {
        window.moveTo(start);
        end = window.readLine(index - start);
        start = window.position();
        innerLineEnds = 0;
        for (int at = window.lineEnd(start); at < end; at = window.lineEnd(window.afterLineEnd(at))) {
            innerLineEnds++;
        }
        window.moveTo(window.afterLineEnd(end));
        outcome = Outcome.UNCLOSED_QUOTE;
    }

    /** Scans a record, and returns false when a quote is left open. Either way {@link #reach} is how far it looked. */
    private boolean scan() {
        byte[] bytes = window.bytes();
        fields.clear();
        innerLineEnds = 0;
        signs = 0;
        int at = window.afterByteOrderMark(start);
        if (!isUsual) {
            return scanUnusual(bytes, at);
        }
        while (true) {
            at = skipBlanks(bytes, at);
            if (bytes[at] == quote) {
                at = scanQuoted(bytes, at);
                if (at == FAILED) {
                    return false;
                }
            } else {
                int from = at;
                at = plainEnd(bytes, at);
                fields.add(from, trimmedEnd(bytes, from, at), Fields.PLAIN);
            }
            if (isLineEnd(bytes[at])) {
                reach = at;
                return true;
            }
            at += separator.length;
        }
    }

    /** Scans aligned columns and escapes outside quotes, so that {@link #scan} stays fast for other files. */
    private boolean scanUnusual(byte[] bytes, int lineStart) {
        boolean isAligned = dialect.isAligned();
        int at = isAligned ? skipAllBlanks(bytes, lineStart) : lineStart;
        while (true) {
            int from = skipBlanks(bytes, at);
            at = bytes[from] == quote ? scanQuoted(bytes, from) : scanUnquoted(bytes, from);
            if (at == FAILED) {
                return false;
            }
            if (dialect.escapesAll()) {
                fields.markEscapes(bytes);
            }
            at = isAligned ? skipAllBlanks(bytes, at) : at;
            if (isLineEnd(bytes[at])) {
                reach = at;
                AlignedColumns.fillBlanks(fields, bytes, lineStart, dialect.columnStarts());
                return true;
            }
            at += isAligned ? 0 : separator.length;
        }
    }

    /** Adds the field, with a blank at its end that is escaped, and gives where its separator or line end stands. */
    private int scanUnquoted(byte[] bytes, int from) {
        int at = dialect.escapesAll() ? escapedEnd(bytes, from) : plainEnd(bytes, from);
        int last = trimmedEnd(bytes, from, at);
        boolean endsInEscape = dialect.escapesAll() && last < at && last > from && bytes[last - 1] == '\\';
        fields.add(from, endsInEscape ? last + 1 : last, Fields.PLAIN);
        return at;
    }

    /** Gives where a field ends in which a backslash protects the character after it. */
    private int escapedEnd(byte[] bytes, int from) {
        int at = from;
        while (!endsField(bytes, at)) {
            if (bytes[at] == '\\' && at + 1 < window.limit()) {
                at += bytes[at + 1] == '\r' && bytes[at + 2] == '\n' && at + 2 < window.limit() ? 2 : 1;
                innerLineEnds += isLineEnd(bytes[at]) ? 1 : 0;
            }
            at++;
        }
        return at;
    }

    private static int skipAllBlanks(byte[] bytes, int from) {
        int at = from;
        while (isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    private int plainEnd(byte[] bytes, int from) {
        int at = from;
        while (true) {
            long word = Utf8.word(bytes, at);
            long hits = (zeros(word ^ separators) | controls(word)) & Utf8.HIGH_BITS;
            if (hits == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(hits) >>> 3;
            if (endsField(bytes, at)) {
                return at;
            }
            at++;
        }
    }

    /** Adds the field, and gives where its separator or line end stands. */
    private int scanQuoted(byte[] bytes, int open) {
        int linesBefore = innerLineEnds;
        byte style = Fields.QUOTED;
        int at = open + 1;
        openQuote = open;
        while (true) {
            long word = Utf8.word(bytes, at);
            long hits = (zeros(word ^ quotes) | zeros(word ^ escapes) | controls(word)) & Utf8.HIGH_BITS;
            if (hits == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(hits) >>> 3;
            byte found = bytes[at];
            byte following = bytes[at + 1];
            if (found == quote) {
                signs |= bytes[at - 1] == '\\' ? BACKSLASH_BEFORE_QUOTE : 0;
                if (following != quote) {
                    break;
                }
                signs |= DOUBLED_QUOTE;
                style = Fields.ESCAPED;
                at += 2;
            } else if (found == escape && (following == quote || following == escape)) {
                signs |= following == quote ? BACKSLASH_BEFORE_QUOTE : 0;
                style = Fields.ESCAPED;
                at += 2;
            } else if (at >= window.limit() || (isLineEnd(found) && fields.count() > widestMultiline)) {
                return fail(at);
            } else {
                innerLineEnds += found == '\n' || (found == '\r' && following != '\n') ? 1 : 0;
                at++;
            }
        }
        int after = skipBlanks(bytes, at + 1);
        if (endsField(bytes, after)) {
            if (isWhiteSpace(bytes, open + 1, at)) {
                fields.addBlank(open + 1, at);
            } else {
                fields.add(open + 1, at, style);
            }
            return after;
        }
        return innerLineEnds > linesBefore ? fail(after) : scanIrregular(bytes, open);
    }

    /**
     * Scans a field that opens with a quote and has text after an inner one: {@code "Big" Joe} is literal, and {@code
     * "a "b" c"} lacks its escapes. It ends, on this line, where its quotes pair up.
     */
    private int scanIrregular(byte[] bytes, int open) {
        signs |= IRREGULAR_QUOTE;
        boolean paired = true;
        boolean passedSeparator = false;
        for (int at = open; ; at++) {
            if (bytes[at] == quote) {
                paired = !paired;
            } else if (endsField(bytes, at)) {
                int last = trimmedEnd(bytes, open, at) - 1;
                if (last > open && bytes[last] == quote && (paired || !passedSeparator)) {
                    fields.add(open + 1, last, Fields.ESCAPED);
                    return at;
                }
                if (paired) {
                    fields.add(open, last + 1, Fields.PLAIN);
                    return at;
                }
                if (isLineEnd(bytes[at])) {
                    return fail(at);
                }
                passedSeparator = true;
            }
        }
    }

    private int fail(int at) {
        reach = at;
        return FAILED;
    }

    // In both masks a borrow may set false bits, but only above the lowest true one, which alone is used.
    private static long zeros(long word) {
        return (word - ONES) & ~word;
    }

    private static long controls(long word) {
        return (word - BELOW_CARRIAGE_RETURN) & ~word;
    }

    private int skipBlanks(byte[] bytes, int from) {
        int at = from;
        while (isBlank(bytes[at]) && !isSeparator(bytes, at)) {
            at++;
        }
        return at;
    }

    private static int trimmedEnd(byte[] bytes, int from, int to) {
        int at = to;
        while (at > from && isBlank(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private boolean endsField(byte[] bytes, int at) {
        return isSeparator(bytes, at) || isLineEnd(bytes[at]);
    }

    private boolean isSeparator(byte[] bytes, int at) {
        if (bytes[at] != separator[0]) {
            return false;
        }
        for (int i = 1; i < separator.length; i++) {
            if (bytes[at + i] != separator[i]) {
                return false;
            }
        }
        return true;
    }

    private static boolean isWhiteSpace(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && (isBlank(bytes[at]) || isLineEnd(bytes[at]))) {
            at++;
        }
        return at == to;
    }

    private static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    Outcome outcome() {
        return outcome;
    }

    boolean isComplete() {
        return outcome == Outcome.COMPLETE;
    }

    /** Returns the array that the positions of the record and its fields point into. */
    byte[] bytes() {
        return window.bytes();
    }

    /** Returns where the record starts after any byte order mark. */
    int textStart() {
        return window.afterByteOrderMark(start);
    }

    /** Returns the fields of a complete record, or else those before the open quote. */
    Fields fields() {
        return fields;
    }

    int signs() {
        return signs;
    }

    int start() {
        return start;
    }

    /** Returns where the record's line end starts. */
    int end() {
        return end;
    }

    int innerLineEnds() {
        return innerLineEnds;
    }

    /** Counts the line ends inside the record, and its own unless the text stops without one. */
    int lineEnds() {
        return innerLineEnds + (end < window.limit() ? 1 : 0);
    }

    String rawText() {
        return window.text(window.bytes(), textStart(), end);
    }

    Row row(long line) {
        return new Row(line, line + innerLineEnds, fields.texts(window));
    }

    /** Copies exactly so many fields of a complete record, cut or padded. */
    void copyTo(RawRecord record, int width) {
        fields.copyTo(record, width, window.bytes(), start, end);
    }
}
