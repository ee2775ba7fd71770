package dev.autoload.format.workbook;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.tabular.Header;
import dev.autoload.format.tabular.HeaderFinder;
import dev.autoload.format.tabular.KnownNames;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.workbook.sheet.ExcelTable;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a sheet's table and its header: from the spec's range, a table that the sheet declares, or else its first rows. */
final class TableFinder {
    private static final int MOST_ROWS_OF_NOTES = 30;
    private static final int SAMPLED_ROWS = 200;
    private static final int SAMPLED_CHARACTERS = 4 << 20;

    record Found(SheetStructure structure, Header header, int firstColumn, int width) {}

    /** The columns that some rows have values in. */
    private record Columns(int from, int to) {
        static Columns of(List<SheetRow> rows) {
            Columns columns = new Columns(Integer.MAX_VALUE, 0);
            for (SheetRow row : rows) {
                columns = columns.and(row);
            }
            return columns;
        }

        Columns and(SheetRow row) {
            return new Columns(Math.min(from, row.firstColumn()), Math.max(to, row.endColumn()));
        }

        int width() {
            return Math.max(0, to - from);
        }
    }

    private final Workbook workbook;
    private final String name;
    private final ReadOptions options;
    private final @Nullable StatedRange stated;
    private final int skipped;
    private final List<Range> merges;
    private final List<ExcelTable> tables;

    TableFinder(Workbook workbook, String name, ReadOptions options) throws IOException {
        this.workbook = workbook;
        this.name = name;
        this.stated = StatedRange.of(options);
        this.options = stated == null ? options : skipping(stated.cells().top() - 1, options);
        this.skipped = Objects.requireNonNullElse(this.options.stated().skipLines(), 0);
        this.merges = workbook.merges(name).stream()
                .sorted(Comparator.comparingLong(Range::top))
                .toList();
        this.tables = workbook.tables(name);
    }

    /** Returns options under which the table starts right below these rows, so that no title is looked for. */
    private static ReadOptions skipping(long rows, ReadOptions options) {
        LayoutFacts facts = options.stated();
        LayoutFacts placed = new LayoutFacts(
                facts.format(),
                null,
                null,
                null,
                null,
                facts.withHeader(),
                Math.toIntExact(rows),
                null,
                null,
                facts.sheet());
        return options.with(placed, options.knownColumns());
    }

    Found find() throws IOException {
        Sheet sheet = stated == null ? workbook.sheet(name) : stated.clip(workbook.sheet(name));
        List<SheetRow> sample = sample(sheet, skipped);
        if (stated != null && sample.isEmpty()) {
            throw stated.holdsNothingOf(workbook.sheet(name), name);
        }
        Header first = header(sample, Columns.of(sample));
        ExcelTable chosen = chooseTable(sample, first.names());
        if (chosen != null) {
            return declared(chosen);
        }
        long end = first.endLine();
        // A title may stand to the left of its table, so the table's columns are known only once its top is.
        Columns columns = Columns.of(below(sample, first.linesAbove()).stream()
                .filter(row -> row.number() < end)
                .toList());
        if (options.detection() != Detection.HEAD && end == Long.MAX_VALUE) {
            for (SheetRow row = sheet.next(); row != null; row = sheet.next()) {
                columns = columns.and(row);
            }
        }
        // Columns without names are known by their positions, so the range's first one counts even if it is empty.
        if (stated != null && first.rows().isEmpty()) {
            columns = new Columns(stated.cells().from(), columns.to());
        }
        Header header = header(sample, columns);
        if (!merges.isEmpty()) {
            List<Row> body = body(sample, header.leadingLines(), columns);
            header = new Header(header.rows(), header.names(), header.linesAbove(), body, header.notices());
        }
        int firstColumn = columns.width() == 0 ? 0 : columns.from();
        return new Found(new SheetStructure(merges, tables, null, stated), header, firstColumn, columns.width());
    }

    private Header header(List<SheetRow> sample, Columns columns) {
        return HeaderFinder.find(SheetRow.withGaps(sample, skipped, columns.from(), columns.to()), skipped, options);
    }

    private Found declared(ExcelTable table) throws IOException {
        Range range = table.range();
        long above = range.top() - 1;
        long lastRecord = range.bottom() - (table.showsTotals() ? 1 : 0);
        List<SheetRow> sample = sample(workbook.sheet(name), above).stream()
                .filter(row -> row.number() <= lastRecord)
                .toList();
        SheetRow shown = !sample.isEmpty() && sample.get(0).number() == table.headerRow() ? sample.get(0) : null;
        Columns columns = shown == null ? new Columns(range.from(), range.to()) : widened(range, shown, sample);
        List<String> names = new ArrayList<>();
        for (int column = columns.from(); column < columns.to(); column++) {
            SheetCell cell = shown == null ? null : shown.cellAt(column);
            names.add(cell != null ? cell.text() : table.nameOf(column));
        }
        List<Row> rows = List.of(new Row(table.headerRow(), table.headerRow(), names));
        String skipping = "Skipped " + Words.count(above, "line") + " above the Excel table " + range.name() + ".";
        List<Notice> notices = above == 0 ? List.of() : List.of(Notice.note(skipping));
        Header header = new Header(rows, names, above, body(sample, table.headerRow(), columns), notices);
        return new Found(new SheetStructure(merges, tables, table, null), header, columns.from(), columns.width());
    }

    /** Takes in adjoining columns that have a name and values. Programs add these without widening the table. */
    private Columns widened(Range range, SheetRow header, List<SheetRow> sample) {
        int from = range.from();
        int to = range.to();
        while (isUndeclaredColumn(from - 1, header, sample)) {
            from--;
        }
        while (isUndeclaredColumn(to, header, sample)) {
            to++;
        }
        return new Columns(from, to);
    }

    private boolean isUndeclaredColumn(int column, SheetRow header, List<SheetRow> sample) {
        return header.cellAt(column) != null
                && !isInTable(header, column)
                && below(sample, header.number()).stream().anyMatch(row -> row.cellAt(column) != null);
    }

    /** Returns the sampled records as they will be read. */
    private List<Row> body(List<SheetRow> sample, long leadingRows, Columns columns) {
        MergedCells merged = new MergedCells(merges, leadingRows);
        List<SheetRow> rows = new ArrayList<>();
        for (SheetRow stored : below(sample, leadingRows)) {
            SheetRow filled = merged.fill(stored);
            SheetRow row = filled == null ? null : filled.within(columns.from(), columns.to());
            if (row != null) {
                rows.add(row);
            }
        }
        return SheetRow.withGaps(rows, leadingRows, columns.from(), columns.to());
    }

    private static List<SheetRow> below(List<SheetRow> rows, long number) {
        return rows.stream().filter(row -> row.number() > number).toList();
    }

    private static List<SheetRow> sample(Sheet sheet, long skipped) throws IOException {
        List<SheetRow> rows = new ArrayList<>();
        long characters = 0;
        while (rows.size() < SAMPLED_ROWS && characters < SAMPLED_CHARACTERS) {
            SheetRow row = sheet.next();
            if (row == null) {
                break;
            }
            if (row.number() > skipped) {
                rows.add(row);
                characters += row.cells().stream()
                        .mapToLong(cell -> cell.text().length())
                        .sum();
            }
        }
        return rows;
    }

    /**
     * Returns the declared table that has most of the spec's columns, or else the largest. Returns null when the spec,
     * or the names that the header rules found in the sample, show that the records are elsewhere.
     */
    private @Nullable ExcelTable chooseTable(List<SheetRow> sample, List<String> foundNames) {
        KnownNames known = new KnownNames(options.knownColumns());
        List<ExcelTable> possible = tables.stream()
                .filter(table -> agreesWithSpec(table) && !hasHeaderAbove(table, sample))
                .sorted(Comparator.comparingLong(ExcelTable::headerRow))
                .toList();
        ExcelTable best = possible.stream()
                .max(Comparator.<ExcelTable>comparingInt(table -> known.countIn(table.names()))
                        .thenComparingLong(table -> table.range().area()))
                .orElse(null);
        if (best == null) {
            return null;
        }
        int lead = known.countIn(best.names()) - known.countIn(foundNames);
        long mostRowsOutside = Math.max(MOST_ROWS_OF_NOTES, best.range().height());
        if (lead < 0
                || (lead == 0 && sample.stream().filter(this::isOutsideTables).count() > mostRowsOutside)) {
            return null;
        }
        return possible.stream().filter(best::isLike).findFirst().orElseThrow();
    }

    private boolean agreesWithSpec(ExcelTable table) {
        return stated == null
                && Objects.requireNonNullElse(options.placement().headerRows(), 1) == 1
                && !Objects.equals(options.stated().withHeader(), false)
                && (options.stated().skipLines() == null
                        || skipped == table.range().top() - 1);
    }

    /**
     * Returns whether the table's header is hidden and the row above it has values. People hide a header in order to
     * draw their own, and the table's names are then Column1, Column2 and so on.
     */
    private static boolean hasHeaderAbove(ExcelTable table, List<SheetRow> sample) {
        Range range = table.range();
        Stream<SheetRow> above = sample.stream().filter(row -> row.number() == table.headerRow());
        return !table.showsHeader() && above.anyMatch(row -> row.within(range.from(), range.to()) != null);
    }

    /** Returns whether several of the row's cells are in no table. A small table may be only a legend to such rows. */
    private boolean isOutsideTables(SheetRow row) {
        Stream<SheetCell> loose = row.cells().stream().filter(cell -> !isInTable(row, cell.column()));
        return loose.count() > 1;
    }

    private boolean isInTable(SheetRow row, int column) {
        return tables.stream().anyMatch(table -> table.range().holds(row.number(), column));
    }
}
