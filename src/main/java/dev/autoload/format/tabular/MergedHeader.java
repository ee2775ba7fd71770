package dev.autoload.format.tabular;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** A header of several lines, in which a merged cell has left its text in its first column and gaps in the rest. */
final class MergedHeader {
    private MergedHeader() {}

    /** Returns whether the row could be an upper line. A blank first name alone is an index column, not a gap. */
    static boolean hasGaps(Row row, int width) {
        int gaps = width - row.filled() - (row.cell(0).isEmpty() ? 1 : 0);
        return gaps > 0 && row.size() >= width && !row.label().endsWith(":") && Years.areAllNumbersIn(row);
    }

    /** Returns whether the row is one more header line: names, and no values, over typed columns. */
    static boolean continues(List<Row> block, Row lower, ColumnKinds kinds, List<Row> below) {
        boolean years = Years.nameColumns(lower, below);
        int named = kinds.misfits(lower) + (years ? kinds.matches(lower) : 0);
        if (named == 0 || (!years && kinds.matches(lower) > 0)) {
            return false;
        }
        // A short addition under a finished header, such as a unit, leaves the row's label blank.
        return named * 2 > kinds.typedCount() || lower.cell(0).isEmpty() || isOpen(block, kinds);
    }

    private static boolean isOpen(List<Row> block, ColumnKinds kinds) {
        return block.size() == 1
                && block.get(0).filled() * 2 <= kinds.width()
                && block.get(0).filled() > 1;
    }

    /** Returns whether the lines are one header, and not a title over a header that is complete in itself. */
    static boolean isMerged(List<Row> block, ColumnKinds kinds) {
        Row top = block.get(0);
        Row second = block.get(1);
        for (int column = 0; column < kinds.width(); column++) {
            if (kinds.isTyped(column) && !hasText(block, 0, column)) {
                return false;
            }
        }
        if (top.filled() == 1 && top.firstFilled() <= second.firstFilled()) {
            return false;
        }
        // One misfit under a header with a blank name over text is far likelier to be data.
        if (kinds.typedCount() == 1
                && second.filled() == kinds.width()
                && kinds.misfits(top) + kinds.matches(top) == 1) {
            return false;
        }
        boolean innerGap = top.extent() - top.filled() > second.firstFilled();
        boolean needsUpper = second.filled() < Math.max(top.extent(), second.extent())
                || new HashSet<>(second.cells().subList(0, second.extent())).size() < second.extent();
        return innerGap || needsUpper;
    }

    /** Joins each column's texts from the top down. A merged cell's text serves all the columns that it spans. */
    static List<String> names(List<Row> block) {
        int width = block.stream().mapToInt(Row::size).max().orElse(0);
        String[] spanning = new String[block.size()];
        List<String> names = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            List<String> parts = new ArrayList<>();
            boolean newGroup = column == 0;
            for (int level = 0; level < block.size(); level++) {
                String cell = block.get(level).cell(column).strip();
                if (!cell.isEmpty() || newGroup || !hasText(block, level + 1, column)) {
                    spanning[level] = cell;
                }
                newGroup |= !cell.isEmpty();
                if (!spanning[level].isEmpty()) {
                    parts.add(spanning[level].replaceAll("\\s+", " "));
                }
            }
            names.add(String.join(" ", parts));
        }
        return names;
    }

    private static boolean hasText(List<Row> block, int fromLevel, int column) {
        return block.stream().skip(fromLevel).anyMatch(row -> !row.cell(column).isBlank());
    }
}
