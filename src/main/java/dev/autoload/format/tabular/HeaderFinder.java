package dev.autoload.format.tabular;

import dev.autoload.format.ReadOptions;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Tells titles, header lines and data apart in the first rows of a table. */
public final class HeaderFinder {
    private static final int MOST_HEADER_LINES = 4;
    private static final int LOOK_AHEAD_ROWS = 12;
    private static final int USUAL_TITLES = 8;
    private static final int MOST_PADDED_TITLES = 60;

    private final List<Row> sample;
    private final List<Row> rows;
    private final ReadOptions options;
    private final KnownNames known;
    private final int width;
    private final int usualFilled;
    private final long skipped;
    private final int preambleRows;

    /** Creates a finder for the table that lies among the sample's rows from {@code start} to {@code end}. */
    private HeaderFinder(List<Row> sample, int start, int end, long skipped, ReadOptions options) {
        this.sample = sample;
        this.preambleRows = start;
        this.rows = Row.withoutBlanks(sample.subList(start, end));
        this.options = options;
        this.skipped = skipped;
        this.known = new KnownNames(options.knownColumns());
        this.width = usualSize(belowComments(rows));
        int[] filled = rows.stream()
                .filter(row -> row.size() == width)
                .mapToInt(Row::filled)
                .sorted()
                .toArray();
        // Around a single record, titles, notes and units outnumber the full rows.
        this.usualFilled = Math.max(filled.length == 0 ? 0 : filled[filled.length * 3 / 4], Units.namesAbove(rows));
    }

    /** The skipped lines lie before the sample, and are not the header whatever they hold. */
    public static Header find(List<Row> sample, long skipped, ReadOptions options) {
        StatedHeader.check(options);
        boolean findsTitles = options.stated().skipLines() == null;
        TableBounds blocks = new TableBounds(sample, new KnownNames(options.knownColumns()));
        int start = findsTitles && !Boolean.FALSE.equals(options.stated().withHeader()) ? blocks.endOfPreamble() : 0;
        // A lower row of a tall header can look like the start of a second table.
        boolean isTall = Objects.requireNonNullElse(options.placement().headerRows(), 1) > 1;
        int end = isTall ? sample.size() : blocks.endOfTable(start);
        Header header = new HeaderFinder(sample, start, end, skipped, options).find();
        // A spec's `skipRows` may be there to drop this very line.
        return options.skipRows() == 0 ? Units.skipUnder(header) : header;
    }

    /** Returns the rows below those that start with {@code #}; all of them where that leaves no table. */
    public static List<Row> belowComments(List<Row> rows) {
        List<Row> below =
                rows.stream().dropWhile(row -> row.cell(0).startsWith("#")).toList();
        boolean arePlainlyComments =
                rows.stream().limit(rows.size() - below.size()).allMatch(HeaderFinder::isProse);
        boolean isHeaderAlone =
                below.size() == 1 && arePlainlyComments && !below.get(0).hasTypedCell();
        return below.size() > 1 || isHeaderAlone ? below : rows;
    }

    /** Returns the number of fields that accounts for most cells; a size that only one row has counts for little. */
    public static int usualSize(List<Row> rows) {
        Map<Integer, Integer> counts = new TreeMap<>();
        rows.forEach(row -> counts.merge(row.size(), 1, Integer::sum));
        return counts.keySet().stream()
                .max(Comparator.comparingDouble(size -> (counts.getOrDefault(size, 0) - 0.9) * Math.min(size - 1, 8)))
                .orElse(0);
    }

    private Header find() {
        Boolean stated = options.stated().withHeader();
        if (rows.isEmpty()) {
            return new Header(List.of(), List.of(), skipped, List.of(), List.of());
        }
        boolean findsTitles = options.stated().skipLines() == null;
        int first = 0;
        while (findsTitles && first < rows.size() - 1 && isTitle(first)) {
            first++;
        }
        if (Boolean.FALSE.equals(stated)) {
            return headerless(first);
        }
        Integer height = options.placement().headerRows();
        if (height != null) {
            return statedHeader(height, first, findsTitles);
        }
        boolean mayLackHeader = stated == null && options.placement().range() == null;
        Header header = mayLackHeader && isData(first) ? headerless(first) : headerAt(first, headerLines(first));
        int mostKnown = known.countIn(header.names());
        for (int i = 0; i < (findsTitles ? rows.size() : 1) && mostKnown < known.size(); i++) {
            Row row = rows.get(i);
            int count = known.countIn(row.cells());
            if (count > mostKnown && count * 2 > row.filled() && count >= Math.min(2, known.size())) {
                mostKnown = count;
                header = headerAt(i, 1);
            }
        }
        return header;
    }

    private Header statedHeader(int height, int belowTitles, boolean findsTitles) {
        StatedHeader stated =
                new StatedHeader(rows, height, known, options.placement().headerRowsOrigin());
        boolean hasTypes = kindsBelow(belowTitles).typedCount() > 0;
        int top = findsTitles ? stated.top(belowTitles, this::isData, hasTypes) : 0;
        stated.checkFits(top);
        Header header = headerAt(top, stated.sizeAt(top));
        return stated.doubtAbout(top, this::isData, !hasTypes).map(header::with).orElse(header);
    }

    private boolean isTitle(int index) {
        Row row = rows.get(index);
        Row next = rows.get(index + 1);
        if (width < 2) {
            boolean apart = next.line() > row.lastLine() + 1 && !row.hasTypedCell();
            return (apart && namesColumns(index + 1)) || (row.label().startsWith("# ") && !isMostlyComments(index));
        }
        if (isComment(row) && (!isFullWidth(row) || isComment(next) || isBetterHeader(index + 1))) {
            return !isFullWidth(row) || !isMostlyComments(index);
        }
        if (!isFullWidth(row)) {
            return !isHeaderOfRaggedRows(index);
        }
        return isSparse(row) && headerLines(index) == 1 && isSparseTitle(index);
    }

    private static boolean isComment(Row row) {
        return row.cell(0).startsWith("#") && row.kind(0) == CellKind.TEXT;
    }

    /** Returns whether the row is a comment of several words, which no colour, tag or ticket number is. */
    private static boolean isProse(Row row) {
        return isComment(row) && (row.cell(0).indexOf(' ') > 0 || row.cell(0).equals("#"));
    }

    /** Returns whether the row is more like names than the line above it, which starts with a hash. */
    private boolean isBetterHeader(int index) {
        Row row = rows.get(index);
        Row above = rows.get(index - 1);
        boolean isSentence = Phrases.words(above.cell(0)).size() > 2;
        int lead = CommonNames.countIn(row) - CommonNames.countIn(above);
        return namesColumns(index) || (!row.hasTypedCell() && (lead * 2 > row.filled() || (lead >= 0 && isSentence)));
    }

    /**
     * Returns whether most rows only look like comments, as colours and ticket numbers that start with {@code #} do.
     * The last row then starts with one too, and no header follows them.
     */
    private boolean isMostlyComments(int index) {
        int below = index;
        while (below < rows.size() && isComment(rows.get(below))) {
            below++;
        }
        return isComment(rows.get(rows.size() - 1))
                && rows.stream().filter(HeaderFinder::isComment).count() * 2 > rows.size()
                && (below == rows.size() || !isBetterHeader(below));
    }

    /** A separator at the end of the header alone, or of the rows alone, does not change the width. */
    private boolean isFullWidth(Row row) {
        return row.hasWidth(width)
                || (row.size() < width
                        && rows.stream().allMatch(other -> other.size() != width || other.extent() <= row.size()));
    }

    private boolean isSparse(Row row) {
        return row.filled() * 2 <= usualFilled
                || (row.filled() < usualFilled
                        && (row.filled() == 1 || row.label().endsWith(":")));
    }

    /** Skipping a header that is not as wide as its rows would load them under no names, or under a row's values. */
    private boolean isHeaderOfRaggedRows(int index) {
        Row row = rows.get(index);
        if (row.filled() < 2 || row.hasTypedCell() || namesColumns(index + 1)) {
            return false;
        }
        List<Row> below = rows.subList(index + 1, rows.size());
        if (kindsBelow(index).fits(below.get(0))) {
            return row.size() * 2 > width;
        }
        long alike = below.stream()
                .dropWhile(other -> other.size() != width)
                .filter(other -> other.size() == row.size())
                .count();
        boolean adjoins = below.get(0).line() == row.lastLine() + 1;
        boolean likeNames =
                below.get(0).hasTypedCell() || row.cells().stream().allMatch(cell -> cell.split(" ").length <= 2);
        return alike * 5 >= below.size() || (row.extent() > width && adjoins && likeNames);
    }

    /** A header may leave names blank, so a sparse line is a title only when something better follows. */
    private boolean isSparseTitle(int index) {
        Row row = rows.get(index);
        int fuller = index + 1;
        int end = Math.min(rows.size(), fuller + MOST_PADDED_TITLES);
        while (fuller < end && isSparse(rows.get(fuller)) && headerLines(fuller) == 1) {
            fuller++;
        }
        if (fuller == end) {
            return false;
        }
        ColumnKinds kinds = kindsBelow(fuller - 1);
        if (kinds.fits(rows.get(fuller)) && isData(fuller)) {
            boolean lone = row.filled() == 1 && row.firstFilled() == 0 && !row.hasTypedCell();
            Row next = rows.get(index + 1);
            return lone && (fuller == index + 1 ? next.line() > row.lastLine() + 1 : !kinds.fits(next));
        }
        return kinds.typedCount() > 0
                || row.filled() == 1
                || row.label().endsWith(":")
                || rows.get(index + 1).line() > row.lastLine() + 1;
    }

    /** Returns whether the types below show that the row is names. */
    private boolean namesColumns(int index) {
        ColumnKinds kinds = kindsBelow(index);
        Row row = rows.get(index);
        return kinds.matches(row) == 0 && kinds.misfits(row) * 2 > kinds.typedCount();
    }

    /** Returns the kinds of the whole rows below, leaving out those before the first typed value. */
    private ColumnKinds kindsBelow(int index) {
        List<Row> below = rows.subList(index + 1, rows.size()).stream()
                .filter(row -> row.hasWidth(width) && !Table.isSummary(row) && !Table.isComment(row))
                .filter(row -> !isSparse(row) || row.kind(row.firstFilled()) != CellKind.TEXT)
                .toList();
        int first = 0;
        while (first < below.size()
                && first < LOOK_AHEAD_ROWS
                && !below.get(first).hasTypedCell()) {
            first++;
        }
        return ColumnKinds.of(below.subList(first, below.size()), width);
    }

    private boolean isData(int index) {
        Row row = rows.get(index);
        if (!row.hasTypedCell()) {
            return false;
        }
        List<Row> below = rows.subList(index + 1, rows.size());
        if (Years.nameColumns(row, below)) {
            return false;
        }
        if (below.isEmpty()) {
            return true;
        }
        List<Row> whole = below.stream()
                .filter(other -> other.hasWidth(width) && !Table.isSummary(other))
                .filter(other -> other.hasTypedCell() || !isSparse(other))
                .toList();
        return ColumnKinds.of(whole, width).fits(row);
    }

    private int headerLines(int index) {
        List<Row> block = new ArrayList<>(List.of(rows.get(index)));
        if (!MergedHeader.hasGaps(rows.get(index), width)) {
            return 1;
        }
        for (int next = index + 1; next < rows.size() - 1 && block.size() < MOST_HEADER_LINES; next++) {
            Row lower = rows.get(next);
            if (lower.line() != rows.get(next - 1).lastLine() + 1
                    || !MergedHeader.continues(block, lower, kindsBelow(next), rows.subList(next + 1, rows.size()))) {
                break;
            }
            block.add(lower);
        }
        return block.size() > 1 && MergedHeader.isMerged(block, kindsBelow(index + block.size() - 1))
                ? block.size()
                : 1;
    }

    private Header headerAt(int index, int lines) {
        List<Row> block = rows.subList(index, index + lines);
        long above = block.get(0).line() - 1;
        long last = block.get(lines - 1).lastLine();
        List<Notice> notices = titleNotices(index, above, "header");
        if (lines > 1) {
            notices.add(Notice.note("Lines " + (above + 1) + " to " + last + " were joined into one header."));
        }
        if (options.stated().withHeader() == null && mayBeData(block.get(0), index)) {
            notices.add(Notice.warning("Line " + (above + 1) + " was taken for the header, though some of it looks like"
                    + " data. If it is data, set `withHeader: false`."));
        }
        if (options.stated().skipLines() == null && known.size() == 0 && mayBeComment(index)) {
            notices.add(Notice.warning("Line " + (above + 1) + " was taken for the header, though it starts with `#`."
                    + " If it is a comment, set `skipLines: " + last + "`."));
        }
        List<String> names = lines == 1 ? block.get(0).cells() : MergedHeader.names(block);
        if (index + lines < rows.size() && isRuleUnder(last, rows.get(index + lines))) {
            notices.add(Notice.note("Line " + (last + 1) + " underlines the header, and was skipped."));
            return new Header(rows.subList(index, index + lines + 1), names, above, below(last + 1), notices);
        }
        return new Header(block, names, above, below(last), notices);
    }

    private boolean isRuleUnder(long line, Row row) {
        return row.line() == line + 1
                && (row.filled() == width || row.size() == 1)
                && row.isRule()
                && (width > 1 || isUnderlinedColumn());
    }

    /**
     * Returns whether a line of dashes underlines the header of a single column. It may be a value instead, unless the
     * other rows are typed or a query tool counted them.
     */
    private boolean isUnderlinedColumn() {
        return rows.stream().anyMatch(row -> row.hasTypedCell() || Table.isRowCount(row.label()));
    }

    /** Names often follow a hash too, so only other comments or the lack of types below leave a doubt. */
    private boolean mayBeComment(int index) {
        return rows.get(index).cell(0).startsWith("# ")
                && (kindsBelow(index).typedCount() == 0 || (index > 0 && isComment(rows.get(index - 1))));
    }

    private boolean mayBeData(Row row, int index) {
        return row.hasTypedCell()
                && kindsBelow(index).matches(row) > 0
                && !Years.nameColumns(row, rows.subList(index + 1, rows.size()));
    }

    /** Without a header to stand above, only a comment or a lone text is a title; a short row is a row. */
    private Header headerless(int titles) {
        int first = 0;
        while (first < titles && (isComment(rows.get(first)) || isLoneText(rows.get(first)))) {
            first++;
        }
        long above = first == 0 && preambleRows == 0 ? skipped : rows.get(first).line() - 1;
        int expected = options.knownColumns().size();
        long asExpected = rows.stream().filter(row -> row.size() == expected).count();
        List<String> names = Collections.nCopies(asExpected * 4 >= rows.size() ? expected : width, "");
        List<Notice> notices = titleNotices(first, above, "data");
        if (options.stated().withHeader() == null) {
            notices.add(
                    Notice.note("The first line looks like data, so the columns have no names. If it is a header, set"
                            + " `withHeader: true`."));
        }
        return new Header(List.of(), names, above, below(above), notices);
    }

    private static boolean isLoneText(Row row) {
        return row.filled() == 1 && !row.hasTypedCell();
    }

    private List<Notice> titleNotices(int titles, long above, String what) {
        List<Notice> notices = new ArrayList<>();
        if (titles > 0 || preambleRows > 0 || (above > 0 && options.stated().skipLines() != null)) {
            String message = "Skipped " + Words.count(above, "line") + " above the " + what + ".";
            String advice = " If the table starts earlier, set `skipLines`.";
            notices.add(titles > USUAL_TITLES ? Notice.warning(message + advice) : Notice.note(message));
        }
        return notices;
    }

    private List<Row> below(long line) {
        return sample.stream().filter(row -> row.line() > line).toList();
    }
}
