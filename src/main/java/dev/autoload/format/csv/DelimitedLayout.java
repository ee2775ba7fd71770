package dev.autoload.format.csv;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Verdicts;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys.ShortRows;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes how a delimited file is read.
 *
 * @param splitsLines false for a table of one column, whose values may hold the separator
 * @param verdicts null until the rows have been surveyed, which few files need
 */
record DelimitedLayout(
        TextEncoding encoding,
        Dialect dialect,
        boolean splitsLines,
        Table table,
        ShortRows shortRows,
        Guesses guesses,
        @Nullable Verdicts verdicts,
        List<Notice> notices)
        implements Layout {
    /**
     * Describes what the head of the file left open, for readers to watch.
     *
     * @param unnamedFields how many fields the header has, when the last were left out for having no name and no value;
     *     else 0
     * @param backslashes the head's signs of {@link Backslashes}; with a stray one, no later one matters
     */
    record Guesses(boolean quote, boolean escape, int unnamedFields, int backslashes) implements Serializable {
        static final Guesses NONE = new Guesses(false, false, 0, Backslashes.STRAY);
    }

    DelimitedLayout {
        notices = List.copyOf(notices);
    }

    @Override
    public LayoutFacts facts() {
        return facts(dialect, encoding.name(), table, Math.toIntExact(table.linesAbove()));
    }

    static LayoutFacts facts(Dialect dialect, String encoding, Table table, int skipLines) {
        String quote = spelled(dialect.quote());
        String escape = spelled(dialect.escape());
        boolean withHeader = table.hasHeader() || table.width() == 0;
        return new LayoutFacts(
                FileFormat.DSV, encoding, dialect.separator(), quote, escape, withHeader, skipLines, null, null, null);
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
        return new DelimitedReader(this, input, split);
    }

    /** Reads the whole file, and returns this layout with the verdicts on its rows. */
    DelimitedLayout surveyed(Input input) throws IOException {
        try (DelimitedReader reader = new DelimitedReader(this, input, Split.WHOLE_FILE)) {
            return new DelimitedLayout(
                    encoding, dialect, splitsLines, table, shortRows, guesses, reader.survey(), notices);
        }
    }

    @Override
    public ReplayForm replayForm() {
        return DelimitedFormat.replayForm(dialect, table);
    }
}
