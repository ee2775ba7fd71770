package dev.autoload.format.xlsx;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.KnownNames;
import dev.autoload.spec.LayoutFacts;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses which of the tables that a sheet declares holds its records. */
final class TableChoice {
    private static final int MOST_ROWS_OF_NOTES = 30;

    private TableChoice() {}

    /**
     * Returns the table that has most of the spec's columns, or else the largest. Returns null when the spec or the
     * cells show that the records are elsewhere.
     *
     * @param sample the sheet's first rows
     * @param foundNames the names that the header rules find in them
     */
    static @Nullable ExcelTable among(
            List<ExcelTable> tables, List<SheetRow> sample, List<String> foundNames, ReadOptions options) {
        KnownNames known = new KnownNames(options.knownColumns());
        List<ExcelTable> possible = tables.stream()
                .filter(table -> agrees(table, options.stated()) && !hasHeaderAbove(table, sample))
                .sorted(Comparator.comparingLong(ExcelTable::headerRow))
                .toList();
        ExcelTable best = possible.stream()
                .max(Comparator.<ExcelTable>comparingInt(table -> known.countIn(table.names()))
                        .thenComparingLong(
                                table -> table.range().height() * table.range().width()))
                .orElse(null);
        if (best == null) {
            return null;
        }
        int lead = known.countIn(best.names()) - known.countIn(foundNames);
        if (lead < 0
                || (lead == 0
                        && rowsOutside(tables, sample)
                                > Math.max(MOST_ROWS_OF_NOTES, best.range().height()))) {
            return null;
        }
        return possible.stream().filter(best::isLike).findFirst().orElseThrow();
    }

    private static boolean agrees(ExcelTable table, LayoutFacts stated) {
        long above = table.range().top() - 1;
        return !Objects.equals(stated.withHeader(), false)
                && (stated.skipLines() == null || stated.skipLines() == above);
    }

    /**
     * Returns whether the table's header is hidden and the row above it has values. People hide a header in order to
     * draw their own, and the table's names are then Column1, Column2 and so on.
     */
    private static boolean hasHeaderAbove(ExcelTable table, List<SheetRow> sample) {
        Range range = table.range();
        return !table.showsHeader()
                && sample.stream()
                        .anyMatch(row ->
                                row.number() == table.headerRow() && row.within(range.from(), range.to()) != null);
    }

    /** Counts the rows with several cells that no table holds. A small table may be only a legend to them. */
    private static long rowsOutside(List<ExcelTable> tables, List<SheetRow> sample) {
        return sample.stream()
                .filter(row -> row.cells().stream()
                                .filter(cell ->
                                        tables.stream().noneMatch(table -> table.holds(row.number(), cell.column())))
                                .count()
                        > 1)
                .count();
    }
}
