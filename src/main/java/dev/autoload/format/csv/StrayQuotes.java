package dev.autoload.format.csv;

import dev.autoload.format.tabular.ColumnKinds;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.text.TextWindow;
import java.io.IOException;

/**
 * A quote that is never closed can pair with an inch mark many rows later and make one well-formed record of them all.
 * What gives it away is that the lines inside are themselves rows of the table.
 */
final class StrayQuotes {
    enum Verdict {
        ONE_RECORD,
        /** Both readings are likely; the well-formed one is taken, with a warning. */
        UNSURE,
        SWALLOWS_ROWS
    }

    private static final int LINES_LOOKED_AT = 20;
    private static final int LINES_TO_BE_SURE = 5;

    private final TextWindow window;
    private final Dialect dialect;
    private final ColumnKinds kinds;
    private final int width;
    private final int typedColumns;
    private final byte separator;

    StrayQuotes(TextWindow window, Dialect dialect, ColumnKinds kinds) {
        this.window = window;
        this.dialect = dialect;
        this.kinds = kinds;
        this.width = kinds.width();
        this.typedColumns = kinds.typedCount();
        this.separator = dialect.separatorBytes()[0];
    }

    /** @param wellFormed the record of several lines between these positions has the table's width */
    Verdict judge(int start, int end, boolean wellFormed) throws IOException {
        if (dialect.quote() == Dialect.NO_QUOTE) {
            return Verdict.ONE_RECORD;
        }
        if (width < 2 ? typedColumns == 0 : wellFormed && separatorsIn(start, end) < 2 * (width - 1)) {
            return Verdict.ONE_RECORD;
        }
        int firstEnd = window.lineEnd(start);
        int lines = 0;
        int rows = 0;
        for (int at = window.afterLineEnd(firstEnd); at < end && lines < LINES_LOOKED_AT; ) {
            int lineEnd = Math.min(end, window.lineEnd(at));
            lines += lineEnd > at ? 1 : 0;
            rows += lineEnd > at && isRow(at, lineEnd, dialect) ? 1 : 0;
            at = window.afterLineEnd(lineEnd);
        }
        if (rows == 0 || rows * 3 < lines * 2) {
            return Verdict.ONE_RECORD;
        }
        if (!wellFormed) {
            return Verdict.SWALLOWS_ROWS;
        }
        // The last line ends the record, so it tends to fit anyway; it is the lines before it that count.
        if (rows > 1) {
            boolean sure = typedColumns > 0 || rows > LINES_TO_BE_SURE || (rows > 2 && width > 2);
            return sure ? Verdict.SWALLOWS_ROWS : Verdict.UNSURE;
        }
        if (!isRow(start, firstEnd, dialect.withQuote(Dialect.NO_QUOTE))) {
            return Verdict.ONE_RECORD;
        }
        return typedColumns > 1
                ? Verdict.SWALLOWS_ROWS
                : width + typedColumns > 2 ? Verdict.UNSURE : Verdict.ONE_RECORD;
    }

    private boolean isRow(int start, int end, Dialect lineDialect) throws IOException {
        if (separatorsIn(start, end) < width - 1) {
            return false;
        }
        Tokenizer line = new Tokenizer(window.slice(start, end), lineDialect, width);
        return line.next() && line.isComplete() && fits(line.row(1));
    }

    private boolean fits(Row row) {
        return row.hasWidth(width) && (typedColumns == 0 || kinds.fits(row));
    }

    private int separatorsIn(int start, int end) {
        byte[] bytes = window.bytes();
        int count = 0;
        for (int at = start; at < end; at++) {
            count += bytes[at] == separator ? 1 : 0;
        }
        return count;
    }
}
