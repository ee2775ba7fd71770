package dev.autoload.format.csv;

import dev.autoload.format.Limits;
import dev.autoload.format.csv.StrayQuotes.Verdict;
import dev.autoload.format.csv.Tokenizer.Outcome;
import dev.autoload.format.tabular.ColumnKinds;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.text.TextFile;
import dev.autoload.format.text.TextWindow;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file under detection in one dialect after another, from below the lines that are known not to count. */
final class Sampler implements Closeable {
    enum Reach {
        HEAD,
        WHOLE_FILE
    }

    private static final int MOST_ROWS = 1000;
    private static final int FEWEST_ROWS = 20;
    private static final int STEADY_ROWS = 50;
    private static final int MOST_BYTES = 4 << 20;
    private static final int OPENING_BYTES = 2048;
    private static final int LONGEST_SEPARATOR_LINE = 64;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?(?i:sep)=([^\"\\p{Alnum}])\"?[,;\t ]*");

    private final TextFile file;
    private final TextWindow head;
    private final int maxColumns;
    private final Map<Dialect, List<Row>> samples = new HashMap<>();
    private final boolean[] bytesInHead = new boolean[256];
    private long skippedLines;
    private long strayQuoteLine;
    private int start;

    Sampler(TextFile file, Limits limits) throws IOException {
        this.file = file;
        this.head = file.open().keepAll();
        this.maxColumns = limits.maxColumns();
    }

    /** Passes Excel's {@code sep=;} line, whose separator it gives, and the stated lines, which include that one. */
    Optional<String> skipPreamble(int statedLines) throws IOException {
        head.has(TextFile.HEAD_BYTES);
        int end = Math.min(head.lineEnd(0), LONGEST_SEPARATOR_LINE);
        Matcher declared = SEPARATOR_LINE.matcher(head.text(head.bytes(), head.afterByteOrderMark(0), end));
        boolean declares = declared.matches();
        skippedLines = head.skipLines(Math.max(statedLines, declares ? 1 : 0));
        start = head.position();
        // A skipped last line may lack its line end.
        skippedLines += start > 0 && start == head.limit() ? 1 : 0;
        head.has(TextFile.HEAD_BYTES);
        markBytes(head.bytes(), start, Math.min(head.limit(), start + TextFile.HEAD_BYTES), bytesInHead);
        return declares ? Optional.of(declared.group(1)) : Optional.empty();
    }

    private static void markBytes(byte[] bytes, int from, int to, boolean[] found) {
        for (int at = from; at < to; at++) {
            found[bytes[at] & 0xFF] = true;
        }
    }

    long skippedLines() {
        return skippedLines;
    }

    /**
     * Returns some of the first lines, and some of the head's last lines, which no title hides. Only their ASCII
     * characters are decoded correctly.
     */
    String opening() {
        int end = Math.min(head.limit(), start + TextFile.HEAD_BYTES);
        int firstEnd = Math.min(end, start + OPENING_BYTES);
        int lastStart = Math.max(firstEnd, end - OPENING_BYTES / 4);
        return new String(head.bytes(), start, firstEnd - start, StandardCharsets.ISO_8859_1)
                + new String(head.bytes(), lastStart, end - lastStart, StandardCharsets.ISO_8859_1);
    }

    /** Returns whether the first byte of the text occurs in the head. */
    boolean mayContain(String text) {
        return bytesInHead[text.getBytes(StandardCharsets.UTF_8)[0] & 0xFF];
    }

    /** Returns the first rows, up to where the table has plainly begun. Of blank rows in a run, only the first. */
    List<Row> rows(Dialect dialect) throws IOException {
        List<Row> rows = samples.get(dialect);
        if (rows == null) {
            rows = readRows(dialect);
            samples.put(dialect, rows);
        }
        return rows;
    }

    private List<Row> readRows(Dialect dialect) throws IOException {
        head.moveTo(start);
        Tokenizer tokenizer = new Tokenizer(head, dialect, maxColumns);
        List<Row> rows = new ArrayList<>();
        long line = skippedLines + 1;
        int steady = 0;
        boolean pastLimit = false;
        while (steady < STEADY_ROWS && rows.size() < MOST_ROWS && wantsMore(rows.size()) && tokenizer.next()) {
            if (line == strayQuoteLine) {
                tokenizer.cutToFirstLine();
            }
            Row row = tokenizer.isComplete() ? tokenizer.row(line) : withoutQuoting(tokenizer, dialect, line);
            if (pastLimit && row.size() == 1) {
                // These lines are one long value, which the reader will refuse. They say nothing of the table.
                return rows.subList(0, rows.size() - 1);
            }
            pastLimit = tokenizer.outcome() == Outcome.OPEN_PAST_LIMIT;
            line += tokenizer.lineEnds();
            Row last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
            if (last == null || !last.isBlank() || !row.isBlank()) {
                steady = last != null && row.size() == last.size() && row.filled() > 1 ? steady + 1 : 0;
                rows.add(row);
            }
        }
        return rows;
    }

    /** Splits a record as if it had no quotes, so that a row with an unclosed one is not taken for a title. */
    private Row withoutQuoting(Tokenizer open, Dialect dialect, long line) throws IOException {
        Tokenizer literal =
                new Tokenizer(head.slice(open.start(), open.end()), dialect.withQuote(Dialect.NO_QUOTE), maxColumns);
        literal.next();
        return new Row(line, line + open.innerLineEnds(), literal.row(line).cells());
    }

    /** Returns whether a stray quote in this row has swallowed other rows. If so, later samples end it early. */
    boolean mendsStrayQuote(Row row, Dialect dialect, ColumnKinds kinds) throws IOException {
        head.moveTo(start);
        head.skipLines(row.line() - 1 - skippedLines);
        Tokenizer tokenizer = new Tokenizer(head, dialect, maxColumns);
        tokenizer.next();
        Verdict verdict = new StrayQuotes(head, dialect, kinds).judge(tokenizer.start(), tokenizer.end(), true);
        strayQuoteLine = verdict == Verdict.SWALLOWS_ROWS ? row.line() : 0;
        samples.clear();
        return strayQuoteLine > 0;
    }

    /** Shows the visitor the tokenizer at each record. */
    void scan(Dialect dialect, Reach reach, Consumer<Tokenizer> visitor) throws IOException {
        if (reach == Reach.WHOLE_FILE && !file.isSmall()) {
            try (TextWindow window = file.open()) {
                window.skipLines(skippedLines);
                Tokenizer record = tokenizer(window, dialect);
                while (record.next()) {
                    visitor.accept(record);
                }
            }
            return;
        }
        head.moveTo(start);
        Tokenizer record = tokenizer(head, dialect);
        for (int rows = 0; wantsMore(rows) && record.next(); rows++) {
            visitor.accept(record);
        }
    }

    private Tokenizer tokenizer(TextWindow window, Dialect dialect) {
        Tokenizer tokenizer = new Tokenizer(window, dialect, maxColumns);
        tokenizer.expectWidth(Math.min(maxColumns, MOST_ROWS));
        return tokenizer;
    }

    private boolean wantsMore(int rows) {
        int read = head.position() - start;
        return file.isSmall()
                || read < (rows < FEWEST_ROWS ? MOST_BYTES : TextFile.HEAD_BYTES)
                || (rows < 2 && read < head.maxRecordBytes());
    }

    @Override
    public void close() throws IOException {
        head.close();
    }
}
