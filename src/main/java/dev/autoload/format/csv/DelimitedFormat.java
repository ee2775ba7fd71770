package dev.autoload.format.csv;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.csv.DelimitedLayout.Guesses;
import dev.autoload.format.csv.Sampler.Reach;
import dev.autoload.format.csv.Separators.Choice;
import dev.autoload.format.tabular.ColumnKinds;
import dev.autoload.format.tabular.Header;
import dev.autoload.format.tabular.HeaderFinder;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.Suspects;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.text.TextFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public final class DelimitedFormat {
    private final Input input;
    private final ReadOptions options;
    private final TextFile file;
    private final Sampler sampler;
    private final Quoting.Stated statedQuoting;

    private DelimitedFormat(Input input, ReadOptions options, TextFile file, Sampler sampler) {
        this.input = input;
        this.options = options;
        this.file = file;
        this.sampler = sampler;
        this.statedQuoting = new Quoting.Stated(
                character("quote", options.stated().quote()),
                character("escape", options.stated().escape()));
    }

    /**
     * Works out the encoding, dialect and header. A file with only blank lines has no columns and no records.
     *
     * @throws AutoloadException when the content is not text or is past a limit, or what is stated cannot be used
     */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        TextFile file = new TextFile(input, options);
        try (Sampler sampler = new Sampler(file, input.limits())) {
            return new DelimitedFormat(input, options, file, sampler).detect();
        }
    }

    /** Returns the table's header on one line, over rows in the dialect. */
    public static ReplayForm replayForm(Dialect dialect, Table table) {
        String opening = table.hasHeader() ? dialect.format(table.columns()) + "\n" : "";
        return new ReplayForm("csv", opening, "", DelimitedLayout.facts(dialect, "UTF-8", table, 0));
    }

    private Layout detect() throws IOException {
        Choice choice = chooseDialect();
        Backslashes backslashes = chooseEscapes(choice.quoting());
        Quoting quoting = backslashes.quoting();
        Dialect dialect = aligned(quoting.dialect());
        Header header = findHeader(choice.splitsLines() ? dialect : dialect.withSeparator(""));
        boolean splitsLines = choice.splitsLines()
                && (header.names().size() != 1 || header.body().stream().anyMatch(DelimitedFormat::endsInSeparator));
        int width = header.usedWidth();
        int unnamedFields = width < header.names().size() ? header.names().size() : 0;
        boolean seesAll = file.isSmall() || options.detection() == Detection.WHOLE_FILE;
        if (unnamedFields > 0 && seesAll) {
            width = Math.max(width, widestRow(dialect, header));
        }
        int signs = dialect.escapesAll() ? Backslashes.STRAY : backslashes.signs();
        Guesses guesses = seesAll || options.detection() == Detection.OFF
                ? Guesses.NONE
                : new Guesses(!quoting.quoteProved(), !quoting.escapeProved(), unnamedFields, signs);
        List<Notice> notices = new ArrayList<>(file.notices());
        notices.addAll(header.notices());
        Table table = Table.of(header, width, input.limits(), options);
        DelimitedLayout layout = new DelimitedLayout(
                file.encoding(), dialect, splitsLines, table, options.shortRows(), guesses, null, notices);
        boolean surveysNow =
                options.detection() == Detection.WHOLE_FILE || (!file.isSmall() && hasSuspect(header, table));
        return surveysNow ? layout.surveyed(input) : layout;
    }

    /** Returns whether a sampled row is one of the {@link Suspects}. The rows are then surveyed before any split. */
    private static boolean hasSuspect(Header header, Table table) {
        Suspects suspects = new Suspects(table);
        return header.body().stream().anyMatch(row -> !row.isBlank() && suspects.includes(row, Suspects.Place.INSIDE));
    }

    private Backslashes chooseEscapes(Quoting quoting) throws IOException {
        if (options.detection() == Detection.OFF && statedQuoting.escapesAll()) {
            return new Backslashes(new Quoting(quoting.dialect().escapingAll(Dialect.NO_QUOTE), true, true), 0);
        }
        if (options.detection() == Detection.OFF && quoting.dialect().escape() != '\\') {
            return new Backslashes(quoting, 0);
        }
        boolean readsAll = options.detection() == Detection.WHOLE_FILE && !file.isSmall();
        return Backslashes.detect(sampler, quoting, statedQuoting, readsAll ? Reach.WHOLE_FILE : Reach.HEAD);
    }

    private Dialect aligned(Dialect dialect) throws IOException {
        if (!dialect.isAligned()) {
            return dialect;
        }
        return dialect.withColumnStarts(
                AlignedColumns.starts(sampler, dialect, AlignedColumns.width(sampler.rows(dialect))));
    }

    private Header findHeader(Dialect dialect) throws IOException {
        List<Row> rows = sampler.rows(dialect);
        Header header = HeaderFinder.find(rows, sampler.skippedLines(), options);
        // Readers watch for stray quotes in the data; above it, one would hide rows in a title or a name.
        for (Row row : rows) {
            if (row.lastLine() > row.line() && row.line() <= header.leadingLines()) {
                int width = Math.max(row.size(), header.names().size());
                if (sampler.mendsStrayQuote(row, dialect, ColumnKinds.of(header.body(), width))) {
                    return HeaderFinder.find(sampler.rows(dialect), sampler.skippedLines(), options);
                }
            }
        }
        return header.lacksNameOfRowLabels() && startsAllLinesQuoted(dialect) ? header.withRowLabels() : header;
    }

    /** Returns whether every line starts with a quote, as in R's files, whose header lacks the first name. */
    private boolean startsAllLinesQuoted(Dialect dialect) throws IOException {
        boolean[] all = {true};
        sampler.scan(dialect, Reach.HEAD, record -> {
            all[0] &= record.fields().filled() == 0 || record.bytes()[record.textStart()] == dialect.quote();
        });
        return all[0];
    }

    private static boolean endsInSeparator(Row row) {
        return row.size() > 1 && row.extent() == 1;
    }

    private Choice chooseDialect() throws IOException {
        String stated = options.stated().separator();
        if (stated != null && (stated.isEmpty() || stated.contains("\n") || stated.contains("\r"))) {
            throw ErrorCode.SPEC_INVALID.exception("`separator` must be one or more characters, and no line break.");
        }
        boolean obeys = options.detection() == Detection.OFF;
        Optional<String> declared =
                sampler.skipPreamble(Objects.requireNonNullElse(options.stated().skipLines(), 0));
        String fixed = obeys && stated != null ? stated : declared.orElse(null);
        Choice choice = fixed == null
                ? new Separators(sampler, options, statedQuoting, input.name()).choose()
                : new Choice(Quoting.detect(sampler, fixed, statedQuoting, Reach.HEAD), true);
        Dialect dialect = choice.quoting().dialect();
        if (obeys) {
            dialect = statedQuoting.quote() == null ? dialect : dialect.withQuote(statedQuoting.quote());
            char escape = Objects.requireNonNullElse(statedQuoting.escape(), Dialect.NO_QUOTE);
            if (escape != Dialect.NO_QUOTE && dialect.quote() != Dialect.NO_QUOTE) {
                dialect = dialect.withEscape(escape);
            }
            return new Choice(new Quoting(dialect, true, true), choice.splitsLines());
        }
        if (options.detection() == Detection.WHOLE_FILE && !file.isSmall()) {
            String separator = choice.splitsLines() ? dialect.separator() : "";
            Dialect whole = Quoting.detect(sampler, separator, statedQuoting, Reach.WHOLE_FILE)
                    .dialect();
            return new Choice(new Quoting(whole.withSeparator(dialect.separator()), true, true), choice.splitsLines());
        }
        return choice;
    }

    /** Returns how far values reach in the rows that have no more fields than the header. */
    private int widestRow(Dialect dialect, Header header) throws IOException {
        int[] widest = {0};
        long[] line = {sampler.skippedLines()};
        sampler.scan(dialect, Reach.WHOLE_FILE, record -> {
            Fields fields = record.fields();
            if (line[0] >= header.leadingLines()
                    && fields.count() <= header.names().size()) {
                widest[0] = Math.max(widest[0], fields.extent());
            }
            line[0] += record.lineEnds();
        });
        return widest[0];
    }

    private static @Nullable Character character(String key, @Nullable String stated) {
        if (stated == null) {
            return null;
        }
        char character = stated.isEmpty() ? Dialect.NO_QUOTE : stated.charAt(0);
        if (stated.length() > 1 || character > '~' || Character.isWhitespace(character)) {
            throw ErrorCode.SPEC_INVALID.exception(
                    "`" + key + "` must be one ASCII character other than a blank, or empty.");
        }
        return character;
    }
}
