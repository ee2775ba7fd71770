package dev.autoload.format.tabular;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Years as the names of columns, which would otherwise pass for a row of numbers. */
final class Years {
    private static final int EARLIEST = 1700;
    private static final int LATEST = 2200;
    private static final int LARGEST_STEP = 25;

    private Years() {}

    private static boolean isYear(String cell) {
        return hasFourDigits(cell) && Integer.parseInt(cell) >= EARLIEST && Integer.parseInt(cell) <= LATEST;
    }

    /** Returns whether the row holds no number but years. */
    static boolean areAllNumbersIn(Row row) {
        return IntStream.range(0, row.extent())
                .allMatch(column -> row.kind(column) != CellKind.NUMBER || isYear(row.cell(column)));
    }

    /** Returns whether all the row's values are years, near each other, over columns that hold something else. */
    static boolean nameColumns(Row row, List<Row> below) {
        List<Integer> columns = new ArrayList<>();
        for (int column = 0; column < row.extent(); column++) {
            if (row.kind(column).isTyped()) {
                if (!isYear(row.cell(column))) {
                    return false;
                }
                columns.add(column);
            }
        }
        if (columns.size() < 2) {
            // One amount between 1700 and 2200 is no year when others of its size follow.
            return columns.size() == 1
                    && !below.isEmpty()
                    && below.stream().noneMatch(other -> hasFourDigits(other.cell(columns.get(0))));
        }
        boolean consecutive = true;
        for (int i = 1; i < columns.size(); i++) {
            int step = Integer.parseInt(row.cell(columns.get(i))) - Integer.parseInt(row.cell(columns.get(i - 1)));
            consecutive &= Math.abs(step) == 1;
            if (Math.abs(step) > LARGEST_STEP) {
                return false;
            }
        }
        long rowsOfYears = below.stream()
                .filter(other -> columns.stream().allMatch(column -> isYear(other.cell(column))))
                .count();
        return rowsOfYears * 2 <= below.size() || (consecutive && columns.size() > 2);
    }

    private static boolean hasFourDigits(String cell) {
        return cell.length() == 4 && cell.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
