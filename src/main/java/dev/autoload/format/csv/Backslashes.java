package dev.autoload.format.csv;

import dev.autoload.format.csv.Sampler.Reach;
import java.io.IOException;

/**
 * Recognises a file in which a backslash escapes everywhere, as in the dumps of MySQL and PostgreSQL. In any other file
 * it is a character, as in a Windows path, so one backslash that escapes nothing rules it out.
 *
 * @param signs what the backslashes that were seen stand before
 */
record Backslashes(Quoting quoting, int signs) {
    /** Is set when a backslash stands before a character that no dump escapes. */
    static final int STRAY = 1;

    /** Is set when a field is {@code \N}. */
    private static final int NULL = 2;

    /** Is set when a backslash stands before a separator or a line end. */
    private static final int BREAK = 4;

    /** Is set when a backslash starts an escape such as {@code \n}, or stands before another backslash. */
    private static final int ESCAPE = 8;

    private static final int UNQUOTED_ESCAPE = 16;
    private static final int QUOTE = 32;

    /** Is set when a path has its backslashes doubled, as in {@code D:\\scans}. */
    private static final int DOUBLED_PATH = 64;

    private static final String ESCAPED_CHARACTERS = "\\'0bfnrtvZ";
    private static final String MEANINGS = "\\'\0\b\f\n\r\t\u000B\u001A";

    /** Returns the quoting with all escapes decoded if the file shows that it has them, and else unchanged. */
    static Backslashes detect(Sampler sampler, Quoting quoting, Quoting.Stated stated, Reach reach) throws IOException {
        Dialect dialect = quoting.dialect();
        int[] found = {0};
        if (reach == Reach.WHOLE_FILE || sampler.mayContain("\\")) {
            sampler.scan(new Dialect("", Dialect.NO_QUOTE, Dialect.NO_QUOTE), reach, line -> {
                found[0] |= signsIn(line, dialect);
            });
        }
        int signs = found[0];
        if ((signs & STRAY) != 0 || ((signs & (BREAK | ESCAPE)) == 0 && !stated.escapesAll())) {
            return new Backslashes(quoting, signs);
        }
        // A quoted dump escapes the quotes in its values. Where none is escaped, quotes in a tab-separated dump are
        // plain characters, unless most rows have a quoted field.
        boolean hasQuotes = dialect.quote() != Dialect.NO_QUOTE
                && ((signs & QUOTE) != 0
                        || !dialect.separator().equals("\t")
                        || Quoting.quotesMostRows(sampler, dialect));
        Dialect escaping = dialect.escapingAll(hasQuotes ? dialect.quote() : Dialect.NO_QUOTE);
        boolean decodes = (stated.escapesAll() && !hasQuotes) || isProved(sampler, dialect, escaping, signs, reach);
        return new Backslashes(decodes ? new Quoting(escaping, true, true) : quoting, signs);
    }

    private static boolean isProved(Sampler sampler, Dialect plain, Dialect escaping, int signs, Reach reach)
            throws IOException {
        long mended = Quoting.faults(sampler, plain, reach) - Quoting.faults(sampler, escaping, reach);
        if (mended != 0 || ((signs & QUOTE) != 0 && plain.escape() != '\\')) {
            return mended > 0;
        }
        return (signs & NULL) != 0
                || (signs & (QUOTE | UNQUOTED_ESCAPE)) == QUOTE
                || ((signs & DOUBLED_PATH) != 0 && plain.separator().equals("\t"));
    }

    /** Returns whether a record's signs, with those of the head, might newly prove that backslashes are escapes. */
    static boolean mayProve(int headSigns, int signs) {
        int all = headSigns | signs;
        return (all & STRAY) == 0 && all != headSigns && (all & (BREAK | ESCAPE)) != 0;
    }

    static int signsIn(Tokenizer record, Dialect dialect) {
        byte[] bytes = record.bytes();
        byte separator = dialect.separatorBytes()[0];
        boolean inQuotes = false;
        int signs = 0;
        int at = record.start();
        while (at < record.end()) {
            byte value = bytes[at++];
            if (value == dialect.quote()) {
                inQuotes = !inQuotes;
            } else if (value == '\\') {
                signs |= signOf(bytes, record.start(), at - 1, separator, inQuotes);
                at++;
            }
        }
        return signs;
    }

    private static int signOf(byte[] bytes, int start, int at, byte separator, boolean inQuotes) {
        byte next = bytes[at + 1];
        if (followsDrive(bytes, start, at)) {
            return next == '\\' ? DOUBLED_PATH | ESCAPE : STRAY;
        }
        if (next == 'N') {
            boolean startsField = at == start || !Character.isLetterOrDigit(bytes[at - 1]);
            return startsField && endsField(bytes[at + 2], separator) ? NULL : STRAY;
        }
        if (endsField(next, separator)) {
            return BREAK;
        }
        if (next == '"') {
            return inQuotes ? QUOTE : STRAY;
        }
        return ESCAPED_CHARACTERS.indexOf(next) < 0 ? STRAY : inQuotes ? ESCAPE : ESCAPE | UNQUOTED_ESCAPE;
    }

    private static boolean followsDrive(byte[] bytes, int start, int at) {
        return at - start >= 2
                && bytes[at - 1] == ':'
                && Character.isLetter(bytes[at - 2])
                && (at - start == 2 || !Character.isLetterOrDigit(bytes[at - 3]));
    }

    private static boolean endsField(byte value, byte separator) {
        return value == separator || value == '\n' || value == '\r';
    }

    /** Decodes a field in place, and returns its new end. A backslash that escapes nothing is kept. */
    static int decode(byte[] bytes, int start, int end, byte separator, char quote) {
        int to = start;
        int at = start;
        while (at < end) {
            byte value = bytes[at++];
            if (value == '\\' && at < end) {
                int letter = ESCAPED_CHARACTERS.indexOf(bytes[at]);
                if (letter >= 0 || bytes[at] == quote || endsField(bytes[at], separator)) {
                    value = letter >= 0 ? (byte) MEANINGS.charAt(letter) : bytes[at];
                    at++;
                }
            } else if (value == quote && quote != Dialect.NO_QUOTE && at < end && bytes[at] == quote) {
                at++;
            }
            bytes[to++] = value;
        }
        return to;
    }
}
