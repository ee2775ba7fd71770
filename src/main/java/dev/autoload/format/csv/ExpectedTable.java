package dev.autoload.format.csv;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.csv.DelimitedLayout.Guesses;
import dev.autoload.format.tabular.CellKind;
import dev.autoload.format.tabular.ColumnKinds;
import dev.autoload.format.tabular.KnownNames;
import dev.autoload.format.tabular.Labels;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Trailers;
import dev.autoload.format.tabular.Units;
import dev.autoload.format.tabular.Verdicts;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.format.text.TextWindow;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a small file that is just what its spec describes: the known names on its first line, and below them
 * nothing but whole rows of UTF-8. Detection would take many times as long to find the same.
 */
public final class ExpectedTable {
    /** A line that starts with one of these may be a comment, a rule under the header, or no table at all. */
    private static final String ODD_STARTS = "#=<[{%";

    private static final Pattern ANY_SEPARATOR = Pattern.compile("[,;\t|]");

    private final TextWindow window;
    private final Tokenizer tokenizer;
    private final Fields fields;

    private ExpectedTable(TextWindow window, Dialect dialect, int maxColumns) {
        this.window = window;
        this.tokenizer = new Tokenizer(window, dialect, maxColumns);
        this.fields = tokenizer.fields();
    }

    /** Returns the layout of such a file, or null for any other. */
    public static @Nullable Layout layoutOf(Input input, ReadOptions options) throws IOException {
        String separator = options.stated().separator();
        if (input.held() == null
                || separator == null
                || options.placement().isStated()
                || !statesUsualTable(options.stated(), separator)
                || !input.isSeekable()) {
            return null;
        }
        Dialect dialect = Dialect.RFC_4180.withSeparator(separator);
        TextEncoding encoding = TextEncoding.UTF_8;
        List<String> names;
        try (TextWindow window = encoding.open(input, 0).keepAll()) {
            names = new ExpectedTable(window, dialect, input.limits().maxColumns())
                    .names(new KnownNames(options.knownColumns()));
        }
        if (names.size() < 2 || names.size() > input.limits().maxColumns()) {
            return null;
        }
        // The kinds serve to judge stray quotes and footers, and this file has neither.
        ColumnKinds kinds = new ColumnKinds(Collections.nCopies(names.size(), CellKind.TEXT));
        Table table =
                new Table(names, List.of(names), 0, 1, options.skipRows(), kinds, names.size(), Labels.UNKNOWN, false);
        return new DelimitedLayout(
                encoding, dialect, true, table, options.shortRows(), Guesses.NONE, Verdicts.NONE, List.of());
    }

    private static boolean statesUsualTable(LayoutFacts stated, String separator) {
        return stated.format() == FileFormat.DSV
                && ANY_SEPARATOR.matcher(separator).matches()
                && Boolean.TRUE.equals(stated.withHeader())
                && stated.skipLines() == null
                && (stated.encoding() == null || stated.encoding().equals("UTF-8"))
                && (stated.quote() == null || stated.quote().equals("\""))
                && (stated.escape() == null || stated.escape().equals("\""));
    }

    /** Returns the header's names, or none unless all of the file is as expected. */
    private List<String> names(KnownNames known) throws IOException {
        window.has(Integer.MAX_VALUE);
        if (!window.isText(0, window.limit())
                || hasControlsOrEscapes(window.bytes(), window.limit())
                || !nextLine()
                || !isTidy(fields.count())) {
            return List.of();
        }
        List<String> names = fields.texts(window);
        if (known.size() < 2
                || known.countIn(names) < known.size()
                || !names.stream().allMatch(ExpectedTable::isName)) {
            return List.of();
        }
        return hasOnlyRecords(names.size(), known) ? names : List.of();
    }

    /** Returns whether no row below the header may be a line of units, a total, a trailer or another header. */
    private boolean hasOnlyRecords(int width, KnownNames known) throws IOException {
        int lastLinesStart = window.limit() - SuspectFilter.lastLinesBytes(window);
        Row first = null;
        boolean labelsRepeat = false;
        int rows = 0;
        while (window.position() < window.limit()) {
            if (!nextLine()
                    || !isTidy(width)
                    || SuspectFilter.mayBeLabelled(fields, window.bytes())
                    || SuspectFilter.mayCloseGroup(fields, window.bytes())
                    || fields.firstFilled() > 0) {
                return false;
            }
            first = first == null ? tokenizer.row(0) : first;
            labelsRepeat |= ++rows == 2 && first.cell(0).equals(tokenizer.row(0).cell(0));
            if (!hasNumber() && !isTextLike(first, tokenizer.row(0), known)) {
                return false;
            }
            if (tokenizer.start() >= lastLinesStart && mayBeSummary(first, tokenizer.row(0), labelsRepeat)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasNumber() {
        byte[] bytes = window.bytes();
        for (int i = 0; i < fields.count(); i++) {
            if (fields.end(i) > fields.start(i)
                    && SuspectFilter.isDigit(bytes[fields.start(i)])
                    && SuspectFilter.isDigit(bytes[fields.end(i) - 1])) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether a row without numbers is like the first, in a table of nothing but text. */
    private static boolean isTextLike(Row first, Row row, KnownNames known) {
        return !first.hasTypedCell() && known.countIn(row.cells()) == 0 && !Units.areIn(first);
    }

    /**
     * Returns whether the row may be a total or a trailer. A label such as 99 marks a trailer only where the first rows
     * share one record type. Elsewhere it is an id.
     */
    private static boolean mayBeSummary(Row first, Row row, boolean labelsRepeat) {
        String label = row.cell(0);
        return ((labelsRepeat || row.kind(0) != CellKind.NUMBER) && Trailers.isLabel(label))
                || (row.kind(0) == CellKind.TEXT
                        && (first.kind(0) != CellKind.TEXT
                                || (Labels.hasDigit(first.cell(0)) && !Labels.hasDigit(label))))
                || (row.filled() < first.filled() && row.numbers() == row.values());
    }

    private boolean nextLine() throws IOException {
        return window.limit() <= window.maxRecordBytes()
                && tokenizer.next()
                && tokenizer.isComplete()
                && tokenizer.innerLineEnds() == 0;
    }

    private boolean isTidy(int width) {
        byte[] bytes = window.bytes();
        if (fields.count() != width
                || fields.filled() * 2 <= width
                || (tokenizer.signs() & ~Tokenizer.DOUBLED_QUOTE) != 0
                || fields.anyStartsWith(bytes, '\'')) {
            return false;
        }
        int start = fields.start(fields.firstFilled());
        int end = fields.end(fields.firstFilled());
        boolean isDashes = bytes[start] == '-' && (bytes[start + 1] < '0' || bytes[start + 1] > '9');
        // A quoted label may have spaces around it.
        boolean mayBeNote = bytes[start] == ' ' || bytes[end - 1] == ' ' || bytes[end - 1] == ':';
        return ODD_STARTS.indexOf(bytes[start]) < 0 && !isDashes && !mayBeNote;
    }

    private static boolean isName(String cell) {
        return !cell.isBlank()
                && !SuspectFilter.isDigit((byte) cell.charAt(0))
                && !ANY_SEPARATOR.matcher(cell).find()
                && !LongSeparators.mayBorder(cell);
    }

    private static boolean hasControlsOrEscapes(byte[] bytes, int end) {
        for (int at = 0; at < end; at++) {
            boolean isControl = (bytes[at] & 0xE0) == 0 && (bytes[at] < '\t' || bytes[at] > '\r');
            if (isControl || (bytes[at] == '\\' && bytes[at + 1] != 'N')) {
                return true;
            }
        }
        return false;
    }
}
