package dev.autoload.format.tabular;

import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.MetadataKeys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Holds what a reader knows of a table from its first rows, and the rules that tell its footer and repeated headers by
 * that.
 *
 * @param headerLines the cells of each line of the header, without empty ones at the end
 * @param linesAbove the lines before the header
 * @param leadingLines the lines before the data
 * @param skipRows how many of the first rows the spec leaves out
 * @param leastFilled the fewest values that a sampled row of data has; 0 when the file has no such row
 * @param findsTotals false when totals and trailers are to load as data
 */
public record Table(
        List<String> columns,
        List<List<String>> headerLines,
        long linesAbove,
        long leadingLines,
        int skipRows,
        ColumnKinds kinds,
        int leastFilled,
        Labels labels,
        boolean findsTotals)
        implements Serializable {
    private static final int MOST_FOOTER_ROWS = 100;
    private static final int WORDS_OF_A_SENTENCE = 5;
    private static final Pattern NOTE = Pattern.compile(
            "(?:(?:data )?sources?|(?:foot)?notes?|n\\.?b\\.?|key|legend) ?\\d* ?:.*|[*\u00A9\u2020]+ ?\\p{Alnum}.* .*"
                    + "|(?:copyright|end of (?:file|report|data)|(?:report )?(?:generated|exported|printed) (?:on|at|by))\\b.*"
                    + "|\\(?\\d+ (?:rows?|records?)\\b.*|completion time: .*|elapsed: .*"
                    + "|\\(?no (?:rows?|records?|data|results?)(?: (?:were )?(?:found|selected|returned|available))?[.)]*",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Matches how query tools end their output, as in "(3 rows affected)" and "3 rows selected.". */
    private static final Pattern ROW_COUNT = Pattern.compile(
            "\\(\\d+ \\p{L}+(?:\\(s\\))? (?:affected|betroffen|affectées?|afectadas?)\\)|\\(\\d+ rows?\\)"
                    + "|\\d+ (?:row|record)(?:s|\\(s\\))? (?:affected|selected|returned|exported|fetched|in set)\\b.*",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern COUNTS_SOME = Pattern.compile("\\(?[1-9]");

    public Table {
        columns = List.copyOf(columns);
        headerLines = headerLines.stream().map(List::copyOf).toList();
    }

    /** @throws AutoloadException when there are more columns than the limit */
    public static Table of(Header header, int width, Limits limits, ReadOptions options) {
        if (width > limits.maxColumns()) {
            throw ErrorCode.FILE_LIMIT_EXCEEDED.exception("The table has more than the limit of " + limits.maxColumns()
                    + " columns. If the file is sound, raise `maxColumns` in the table's metadata.");
        }
        List<String> columns = new ArrayList<>(header.names());
        columns.addAll(Collections.nCopies(Math.max(0, width - columns.size()), ""));
        List<List<String>> lines = header.rows().stream()
                .map(row -> row.cells().subList(0, row.extent()))
                .toList();
        long endLine = header.endLine();
        List<Row> body =
                header.body().stream().filter(row -> row.line() < endLine).toList();
        int end = body.size();
        while (end > 0 && (mayBeFooter(body.get(end - 1), width) || Trailers.isNamed(body.get(end - 1)))) {
            end--;
        }
        List<Row> data = body.subList(0, end == 0 ? body.size() : end).stream()
                .filter(row -> !row.isBlank() && row.extent() <= width && !isSummary(row))
                .filter(row -> !repeats(lines, row) && !(row.filled() == 1 && isKnownNote(row)))
                .toList();
        List<Row> whole = data.stream().filter(row -> row.hasWidth(width)).toList();
        return new Table(
                columns.subList(0, width),
                lines,
                header.linesAbove(),
                header.leadingLines(),
                options.skipRows(),
                ColumnKinds.of(withoutTrailer(whole), width),
                withoutTrailer(data).stream().mapToInt(Row::filled).min().orElse(0),
                Labels.of(data),
                options.totalRows() == MetadataKeys.TotalRows.REJECT);
    }

    /**
     * Returns the rows without the last one if that has no label or a trailer's label, since the other rows must show
     * how it differs from data.
     */
    private static List<Row> withoutTrailer(List<Row> rows) {
        int last = rows.size() - 1;
        if (last < 1) {
            return rows;
        }
        Row row = rows.get(last);
        boolean hasOddLabel = row.kind(0) == CellKind.TEXT
                && (Trailers.isLabel(row.label()) || rows.get(0).kind(0).isTyped());
        boolean isOdd = row.numbers() > 0 && (row.numbers() == row.values() || hasOddLabel);
        return isOdd ? rows.subList(0, last) : rows;
    }

    /**
     * Returns whether the row's label is that of a total or a trailer, or it is a ruled line. Such a row has no say in
     * what the columns look like.
     */
    static boolean isSummary(Row row) {
        return Totals.isLabelled(row) || Trailers.isNamed(row) || row.isRule();
    }

    public int width() {
        return columns.size();
    }

    public boolean hasHeader() {
        return !headerLines.isEmpty();
    }

    /** Returns whether the row repeats the header. In a single column of text, the name may be a value instead. */
    public boolean repeatsHeader(Row row) {
        return (width() > 1 || kinds.typedCount() > 0) && repeats(headerLines, row);
    }

    private static boolean repeats(List<List<String>> headerLines, Row row) {
        for (List<String> line : headerLines) {
            if (SecondHeaders.repeats(row, line)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the row could belong to a footer, if only such rows follow it. */
    public boolean mayBeFooter(Row row) {
        return mayBeFooter(row, width());
    }

    private static boolean mayBeFooter(Row row, int width) {
        return row.isBlank() || Totals.isLabelled(row) || mayBeNote(row, width);
    }

    private static boolean mayBeNote(Row row, int width) {
        boolean sparse = row.filled() * 2 <= width
                || (row.filled() == 1 && isRowCount(row.label()))
                || (width > 1 && isComment(row))
                || (row.filled() < width && row.label().endsWith(":"))
                || (row.size() < width && NOTE.matcher(row.label()).matches());
        return sparse && row.kind(row.firstFilled()) == CellKind.TEXT;
    }

    /** Returns where the footer starts among last rows that all {@link #mayBeFooter}, or else their number. */
    public int footerStart(List<Row> tail) {
        int start = tail.size();
        int rows = 0;
        for (int i = tail.size() - 1; i >= 0 && rows < MOST_FOOTER_ROWS; i--) {
            Row row = tail.get(i);
            if (row.isBlank()) {
                continue;
            }
            rows++;
            if (Totals.isLabelled(row) && kinds.isTyped(row.firstFilled())) {
                start = i;
            } else if (Totals.labelOf(row) != null || !mayBeNote(row, width())) {
                break;
            } else if (isNote(row, i > 0 && tail.get(i - 1).isBlank())) {
                start = i;
            }
        }
        return start;
    }

    /** Returns whether the row starts with a hash and holds no value. In a table of only text, it may be data. */
    static boolean isComment(Row row) {
        return row.cell(0).startsWith("#") && !row.hasTypedCell();
    }

    private static boolean isKnownNote(Row row) {
        return NOTE.matcher(row.label()).matches()
                || isRowCount(row.label())
                || row.label().startsWith("# ");
    }

    /** Returns whether the text is how a query tool counts its rows. */
    public static boolean isRowCount(String text) {
        return !text.isEmpty()
                && text.charAt(0) <= '9'
                && text.indexOf(' ') > 0
                && ROW_COUNT.matcher(text).matches();
    }

    /** A row with few values may be data, so a note must also show what it is. */
    private boolean isNote(Row row, boolean afterBlank) {
        String label = row.label();
        if (leastFilled == 0) {
            // Under no rows, any other text may be an error, and a count of more than none shows that rows are missing.
            return isKnownNote(row) && !COUNTS_SOME.matcher(label).lookingAt();
        }
        if (isComment(row) && row.filled() * 2 > width()) {
            return kinds.misfits(row) > 0;
        }
        if (isKnownNote(row)) {
            return true;
        }
        boolean sparserThanData = row.filled() < leastFilled;
        boolean phrase = label.indexOf(' ') > 0 || label.endsWith(":");
        if (kinds.isTyped(row.firstFilled())) {
            boolean likeKey = !phrase && (width() == 2 || label.chars().anyMatch(Character::isDigit));
            return (sparserThanData && kinds.matches(row) == 0 && !likeKey)
                    || afterBlank
                    || (phrase && row.filled() <= 2);
        }
        return sparserThanData && (afterBlank || (row.filled() == 1 && label.split(" ").length >= WORDS_OF_A_SENTENCE));
    }

    public static Problem footer(Row row) {
        String kind = Totals.isLabelled(row) ? "total" : "note";
        return ErrorCode.ROW_FOOTER.problem("The row is a " + kind + " under the data, not a record.");
    }

    /** Returns the problem of a row with too few fields, or with surplus ones that are not empty. */
    public Problem wrongWidth(int fields) {
        return new Problem(
                fields < width() ? ErrorCode.ROW_TOO_FEW_FIELDS : ErrorCode.ROW_TOO_MANY_FIELDS,
                "The row has " + Words.count(fields, "field") + " where the "
                        + (hasHeader() ? "header has " : "others have ") + width() + ".");
    }
}
