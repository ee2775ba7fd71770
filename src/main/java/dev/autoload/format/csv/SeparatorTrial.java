package dev.autoload.format.csv;

import dev.autoload.format.tabular.CellKind;
import dev.autoload.format.tabular.ColumnKinds;
import dev.autoload.format.tabular.CommonNames;
import dev.autoload.format.tabular.Row;
import java.util.List;
import java.util.function.Predicate;

/** The rows that one separator makes of a file's head, and their usual width. */
record SeparatorTrial(Quoting quoting, List<Row> rows, int width) {
    /** Says whether another separator's first row is a title above this one's header. */
    enum Title {
        NO,
        MAYBE,
        YES
    }

    String separator() {
        return quoting.dialect().separator();
    }

    String unsplit(Row row) {
        return String.join(separator(), row.cells());
    }

    List<Row> fromFirstSplit() {
        return rows.stream().dropWhile(row -> row.size() == 1).toList();
    }

    boolean isOneValue(Row row) {
        return CellKind.of(unsplit(row)).isTyped();
    }

    /** Returns whether the first of these rows has something else where those below it have typed values. */
    boolean hasHeader(List<Row> table) {
        return table.size() > 1
                && ColumnKinds.of(table.subList(1, table.size()), width).misfits(table.get(0)) > 0;
    }

    /** Returns whether the other gives all lines one width, and has the first spaced as the last. A title is neither. */
    boolean isEvenUnder(SeparatorTrial other) {
        Predicate<Row> isSpaced = row -> unsplit(row).contains(other.separator() + " ");
        return other.rows.stream().allMatch(row -> row.size() == other.width)
                && isSpaced.test(rows.get(0)) == isSpaced.test(rows.get(rows.size() - 1));
    }

    /** Weighs the signs that the winner's first row is a title, against those that it is a header above a bad row. */
    Title titleIn(SeparatorTrial winner, boolean namesKnownColumns) {
        List<Row> top = winner.rows.stream().filter(row -> row.size() > 1).toList();
        List<Row> table = fromFirstSplit();
        Row header = table.get(0);
        String mark = winner.separator();
        boolean isTyped = hasHeader(table);
        boolean headerHasMark = unsplit(header).contains(mark);
        if (top.get(0).line() >= header.line()
                || isEvenUnder(winner)
                || table.stream().filter(row -> row.size() > 1).count() * 2 <= table.size()
                || (headerHasMark && !(isTyped && isOnlyInValues(mark, true, List.of(header))))) {
            return Title.NO;
        }
        // A real header is spaced as its rows are, so a space after the mark in the title alone counts twice.
        boolean isProse = isOnlyInValues(mark, true, rows.subList(0, rows.indexOf(header)));
        boolean isSpaced = table.stream().skip(1).anyMatch(row -> unsplit(row).contains(mark + " "));
        int signs =
                (isTyped ? 1 : 0) + (isProse && !isSpaced ? 2 : isProse || isOnlyInValues(mark, true, table) ? 1 : 0);
        int lead =
                signs + CommonNames.countIn(header) - CommonNames.countIn(top.get(0)) - (winner.hasHeader(top) ? 1 : 0);
        boolean isSure = lead > 1 || (isTyped && isProse && !headerHasMark) || namesKnownColumns;
        return isSure ? Title.YES : lead == 1 ? Title.MAYBE : Title.NO;
    }

    /** Returns whether the mark occurs only in typed values or, with {@code orProse}, before a space. */
    static boolean isOnlyInValues(String mark, boolean orProse, List<Row> rows) {
        return rows.stream()
                .flatMap(row -> row.cells().stream())
                .allMatch(cell -> !(orProse ? cell.replace(mark + " ", "") : cell).contains(mark)
                        || CellKind.of(cell).isTyped());
    }
}
