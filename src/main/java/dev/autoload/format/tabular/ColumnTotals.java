package dev.autoload.format.tabular;

import java.util.List;
import java.util.stream.Stream;

/** Knows a column of totals, such as the one that ends a row of months. */
public final class ColumnTotals {
    private static final double HALF_A_UNIT = 0.5;

    private ColumnTotals() {}

    public static boolean isNamed(String header) {
        return Totals.isLabelled(new Row(0, 0, List.of(header)));
    }

    /** Returns whether the cell is the sum of the others, as far as their rounding allows. A cell that is no number counts as 0. */
    public static boolean isSum(String cell, List<String> others) {
        Amount total = Amount.of(cell.isBlank() ? "0" : cell);
        if (total == null) {
            return false;
        }
        List<Amount> amounts = others.stream()
                .flatMap(other -> Stream.ofNullable(Amount.of(other)))
                .toList();
        double rounding = (amounts.size() + 1) * HALF_A_UNIT / Math.pow(10, total.decimals());
        return Math.abs(amounts.stream().mapToDouble(Amount::withPoint).sum() - total.withPoint()) <= rounding
                || Math.abs(amounts.stream().mapToDouble(Amount::withComma).sum() - total.withComma()) <= rounding;
    }
}
