package dev.autoload.format.csv;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions.ShortRows;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * How a delimited file is read.
 *
 * @param splitsLines false for a table of one column, whose values may hold the separator
 * @param linesAbove the lines before the header
 * @param leadingLines the lines before the data
 */
record DelimitedLayout(
        TextEncoding encoding,
        Dialect dialect,
        boolean splitsLines,
        Table table,
        long linesAbove,
        long leadingLines,
        ShortRows shortRows,
        int skipRows,
        Guesses guesses,
        List<Notice> notices)
        implements Layout {
    /**
     * What the head of the file left open, for readers to watch.
     *
     * @param unnamedFields how many fields the header has, when the last were left out for having no name and no value;
     *     else 0
     */
    record Guesses(boolean quote, boolean escape, int unnamedFields) implements Serializable {
        static final Guesses NONE = new Guesses(false, false, 0);
    }

    DelimitedLayout {
        notices = List.copyOf(notices);
    }

    @Override
    public LayoutFacts facts() {
        return facts(dialect, encoding.name(), table, linesAbove);
    }

    static LayoutFacts facts(Dialect dialect, String encoding, Table table, long linesAbove) {
        return new LayoutFacts(
                FileFormat.DSV,
                encoding,
                dialect.separator(),
                spelled(dialect.quote()),
                spelled(dialect.escape()),
                table.hasHeader() || table.width() == 0,
                Math.toIntExact(linesAbove),
                null,
                null,
                null);
    }

    private static String spelled(char character) {
        return character == Dialect.NO_QUOTE ? "" : String.valueOf(character);
    }

    @Override
    public List<String> columns() {
        return table.columns();
    }

    @Override
    public List<Split> splits(Input input, int count) throws IOException {
        return encoding.splits(input, count);
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        return new DelimitedReader(this, encoding.open(input, split.start()), split);
    }

    @Override
    public ReplayForm replayForm() {
        return DelimitedFormat.replayForm(dialect, table);
    }
}
