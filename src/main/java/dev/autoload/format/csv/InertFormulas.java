package dev.autoload.format.csv;

import dev.autoload.io.SpreadsheetText;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Puts an apostrophe before each formula in delimited text, and takes it away again. It does not parse the text: rejected
 * records may have stray quotes, and a spreadsheet may split at another separator than the file's. So a cell is taken to
 * start after every separator, comma, semicolon, tab and line break, in quotes or not.
 */
public record InertFormulas(String separator) {
    private static final String CELL_OPENERS = ",;\t\r\n\uFEFF";

    /** No number is longer, so the rest of a cell cannot change whether it is one. */
    private static final int LONGEST_NUMBER = 1_000;

    /** Takes whole lines. {@link #restore} gives the same text back, whatever it is. */
    public String escape(String text) {
        StringBuilder escaped = new StringBuilder(text);
        // From the end, so that each cell is judged with the apostrophes after it, as it will be when it is restored.
        for (int at = text.length() - 1; at >= 0; at--) {
            if (mayOpenFormula(text.charAt(at)) && startsCell(text, at) && needsApostrophe(escaped, at)) {
                escaped.insert(at, '\'');
            }
        }
        return escaped.toString();
    }

    /** Copies a file without the apostrophes. Other bytes stay as they are, but UTF-16 becomes UTF-8. */
    public void restore(InputStream file, OutputStream out) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .setInclude(true)
                .get();
        boolean isUtf16 = in.hasBOM();
        // Latin-1 keeps each byte as one character, so that the record's reader can still refuse bad ones.
        Reader text = new InputStreamReader(
                in, (isUtf16 ? StandardCharsets.UTF_16 : StandardCharsets.ISO_8859_1).newDecoder());
        StringBuilder line = new StringBuilder();
        char[] buffer = new char[8192];
        for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
            for (int i = 0; i < count; i++) {
                line.append(buffer[i]);
                if (isLineBreak(buffer[i])) {
                    restoreLine(line.toString(), isUtf16, out);
                    line.setLength(0);
                }
            }
        }
        restoreLine(line.toString(), isUtf16, out);
    }

    private void restoreLine(String line, boolean isDecoded, OutputStream out) throws IOException {
        byte[] bytes = line.getBytes(isDecoded ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
        if (line.indexOf('\'') < 0) {
            out.write(bytes);
            return;
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        boolean isUtf8 = Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8));
        out.write(
                restored(isUtf8 ? text : line).getBytes(isUtf8 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1));
    }

    private String restored(String line) {
        StringBuilder restored = new StringBuilder();
        for (int at = 0; at < line.length(); at++) {
            if (line.charAt(at) == '\'' && startsCell(restored, restored.length()) && leadsToSign(line, at)) {
                at++;
            }
            restored.append(line.charAt(at));
        }
        return restored.toString();
    }

    // Any sign after apostrophes counts, so that a person who mends '-5x to '-5 gets the number.
    private boolean needsApostrophe(StringBuilder text, int start) {
        return leadsToSign(text, start) && (text.charAt(start) == '\'' || isFormula(cellAt(text, start)));
    }

    private static boolean leadsToSign(CharSequence text, int start) {
        int end = endOfPadding(text, start);
        return end < text.length()
                && !isLineBreak(text.charAt(end))
                && isFormula(text.subSequence(start, end + 1) + "x");
    }

    private static int endOfPadding(CharSequence text, int start) {
        int at = start;
        while (at < text.length() && isPadding(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private String cellAt(StringBuilder text, int start) {
        boolean isQuoted = start > 0 && text.charAt(start - 1) == '"';
        int limit = Math.min(text.length(), endOfPadding(text, start) + LONGEST_NUMBER);
        int end = start;
        while (end < limit
                && !isLineBreak(text.charAt(end))
                && !(hasSeparator(text, end) && (!isQuoted || text.charAt(end - 1) == '"'))) {
            end++;
        }
        return text.substring(start, isQuoted && end > start && text.charAt(end - 1) == '"' ? end - 1 : end);
    }

    /** Looks only at the text before that place. */
    private boolean startsCell(CharSequence text, int at) {
        int before = at;
        while (before > 0 && text.charAt(before - 1) == '"') {
            before--;
        }
        return before == 0
                || CELL_OPENERS.indexOf(text.charAt(before - 1)) >= 0
                || hasSeparator(text, before - separator.length());
    }

    private boolean hasSeparator(CharSequence text, int at) {
        boolean has = !separator.isEmpty() && at >= 0 && at + separator.length() <= text.length();
        for (int i = 0; has && i < separator.length(); i++) {
            has = text.charAt(at + i) == separator.charAt(i);
        }
        return has;
    }

    private static boolean isFormula(String cell) {
        return SpreadsheetText.inert(cell).length() > cell.length();
    }

    private static boolean mayOpenFormula(char first) {
        return first != '"' && !Character.isLetterOrDigit(first);
    }

    private static boolean isPadding(char c) {
        return !isLineBreak(c) && (c == '\'' || c <= ' ' || Character.isSpaceChar(c));
    }

    private static boolean isLineBreak(char c) {
        return c == '\n' || c == '\r';
    }
}
