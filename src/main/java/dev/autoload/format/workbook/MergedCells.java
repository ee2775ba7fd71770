package dev.autoload.format.workbook;

import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives the value of a merged cell to each of its rows, and drops the values that it hides. It must be shown the rows in order. */
final class MergedCells {
    private record Merged(SheetCell value, long bottom) {}

    private final List<Range> ranges;
    private final Map<Integer, Merged> openByColumn = new TreeMap<>();
    private final List<Range> open = new ArrayList<>();
    private int next;

    /** Takes the merged ranges, from the top down. Those that start in the leading rows fill nothing. */
    MergedCells(List<Range> ranges, long leadingRows) {
        this.ranges = ranges.stream().filter(range -> range.top() > leadingRows).toList();
    }

    /**
     * Returns the row as the sheet shows it, or null if it shows nothing of its own. It is then the lower part of a
     * tall record, which must not load twice.
     */
    @Nullable
    SheetRow fill(SheetRow row) {
        if (ranges.isEmpty()) {
            return row;
        }
        openByColumn.values().removeIf(merged -> merged.bottom() < row.number());
        open.removeIf(range -> range.bottom() < row.number());
        for (int i = next; i < ranges.size() && ranges.get(i).top() <= row.number(); i++) {
            open.add(ranges.get(i));
        }
        // Some programs keep values under a merged cell, where nobody sees them.
        List<SheetCell> cells = new ArrayList<>(row.cells());
        cells.removeIf(
                cell -> openByColumn.containsKey(cell.column()) || isCoveredFromLeft(row.number(), cell.column()));
        boolean hasOwnValue = !cells.isEmpty();
        openByColumn.values().forEach(merged -> cells.add(merged.value()));
        cells.sort(Comparator.comparingInt(SheetCell::column));
        openRangesOf(row);
        return hasOwnValue ? new SheetRow(row.number(), cells) : null;
    }

    private boolean isCoveredFromLeft(long row, int column) {
        return open.stream().anyMatch(range -> range.holds(row, column) && column > range.from());
    }

    private void openRangesOf(SheetRow row) {
        for (; next < ranges.size() && ranges.get(next).top() <= row.number(); next++) {
            Range range = ranges.get(next);
            SheetCell value = range.top() == row.number() ? row.cellAt(range.from()) : null;
            if (value != null) {
                openByColumn.put(range.from(), new Merged(value, range.bottom()));
            }
        }
    }
}
