package dev.autoload.format.tabular;

import java.util.List;

/**
 * Finds where the first table starts and ends among the first rows of a file: below any preamble of labels and values,
 * and above any other table. Both would otherwise have a say in how wide the table is and what its columns hold.
 */
final class TableBounds {
    /** This many rows with one kind of value, under two names, are a table and not a preamble. */
    private static final int ROWS_OF_A_TABLE = 3;

    private final List<Row> rows;
    private final KnownNames known;

    TableBounds(List<Row> rows, KnownNames known) {
        this.rows = rows;
        this.known = known;
    }

    /** Returns the index of the header below a preamble of labels and values, or 0 if there is none. */
    int endOfPreamble() {
        int found = 0;
        boolean hasPairs = false;
        for (int start = afterBlanks(0); start < rows.size(); ) {
            int end = start;
            while (end < rows.size() && isLabelled(rows.get(end))) {
                end++;
            }
            int next = afterBlanks(end);
            if (next == end || next == rows.size()) {
                break;
            }
            List<Row> block = rows.subList(start, end);
            boolean isHeaderBelow = isHeader(next);
            if (isTable(block, rows.get(next))) {
                break;
            }
            hasPairs |= block.stream().anyMatch(row -> row.filled() > 1);
            found = hasPairs && isHeaderBelow && isUnlike(block, next) ? next : found;
            start = next;
        }
        return found;
    }

    private int afterBlanks(int index) {
        int at = index;
        while (at < rows.size() && rows.get(at).isBlank()) {
            at++;
        }
        return at;
    }

    /** Returns whether the row is a text alone, a label with its value, or several such with colons. */
    private static boolean isLabelled(Row row) {
        return row.kind(row.firstFilled()) == CellKind.TEXT
                && (row.filled() <= 2 || row.label().endsWith(":"));
    }

    /** Returns whether the block, though it is labels and values, is itself the table. */
    private boolean isTable(List<Row> block, Row below) {
        List<Row> pairs = block.stream().dropWhile(row -> row.filled() == 1).toList();
        if (pairs.isEmpty()) {
            return false;
        }
        Row first = pairs.get(0);
        int knownAbove = known.countIn(first.cells());
        if (knownAbove > 1 || known.countIn(below.cells()) > 1) {
            return knownAbove > 1;
        }
        if (first.hasTypedCell() || first.label().endsWith(":")) {
            return false;
        }
        if (new KnownNames(first.cells()).countIn(below.cells()) == first.filled()
                && below.filled() == first.filled()) {
            return true;
        }
        List<Row> values = pairs.subList(1, pairs.size());
        boolean isTyped = ColumnKinds.of(values, first.size()).typedCount() > 0;
        boolean isNamed = CommonNames.countIn(first) == 2;
        return below.filled() <= 2
                && !hasNamesAsLabels(pairs)
                && (isTyped ? isNamed || values.size() >= ROWS_OF_A_TABLE : isNamed && values.size() > 1);
    }

    private boolean isHeader(int index) {
        Row row = rows.get(index);
        List<Row> below = blockBelow(index);
        return row.filled() > 1
                && !row.label().endsWith(":")
                && (!row.hasTypedCell() || Years.nameColumns(row, below))
                && (!below.isEmpty() || known.countIn(row.cells()) > 1 || CommonNames.countIn(row) == row.filled());
    }

    /** Returns whether the header starts something new, and is not just a row that follows a blank line. */
    private boolean isUnlike(List<Row> block, int header) {
        Row row = rows.get(header);
        List<Row> below = blockBelow(header);
        boolean hasColons = block.stream().anyMatch(above -> above.label().endsWith(":"));
        if (hasColons
                || hasNamesAsLabels(block)
                || known.countIn(row.cells()) > 1
                || CommonNames.countIn(row) == row.filled()) {
            return true;
        }
        ColumnKinds kinds = ColumnKinds.of(below, row.size());
        if (row.filled() > 2) {
            // A wide header with two names or fewer is rare, but rows with two values are not.
            return kinds.misfits(row) > 0 || below.stream().allMatch(other -> other.filled() > 2);
        }
        boolean hasNamedValues = CommonNames.isName(block.get(0).cell(1)) && CommonNames.countIn(row) == 0;
        boolean goesOn = block.size() > 1
                && !block.get(0).hasTypedCell()
                && (hasNamedValues || block.stream().skip(1).allMatch(kinds::fits))
                && CommonNames.countIn(row) <= CommonNames.countIn(block.get(0));
        return kinds.misfits(row) > 0 && kinds.misfits(row) == kinds.typedCount() && !goesOn;
    }

    /** Returns whether the names run down the first column, as "Customer" and "Period" do. */
    private static boolean hasNamesAsLabels(List<Row> block) {
        return block.size() > 1 && block.stream().allMatch(row -> CommonNames.isName(row.label()));
    }

    private List<Row> blockBelow(int index) {
        return rows.subList(index + 1, rows.size()).stream()
                .takeWhile(row -> !row.isBlank())
                .filter(row -> !Table.isSummary(row) && !row.isRule())
                .toList();
    }

    /**
     * Returns the index at which a second table follows the one at {@code start}, or the number of rows. A line or two
     * under names, above a table that shares none of them, only describe that table.
     */
    int endOfTable(int start) {
        int top = start;
        while (top < rows.size() && rows.get(top).filled() < 2) {
            top++;
        }
        if (top >= rows.size() - 1
                || rows.get(top).hasTypedCell()
                || rows.get(top).label().startsWith("#")) {
            return rows.size();
        }
        Row header = rows.get(top);
        List<Row> body = rows.subList(top + 1, rows.size());
        int end = SecondHeaders.firstIn(body, header.cells());
        if (end == body.size()) {
            return rows.size();
        }
        Row second = body.get(body.get(end).filled() > 1 ? end : end + 1);
        List<Row> data = Row.withoutBlanks(body.subList(0, end));
        int knownInFirst = known.countIn(header.cells());
        boolean isFirstKnown = knownInFirst * 2 >= header.filled();
        if (!isFirstKnown && known.countIn(second.cells()) > Math.max(1, knownInFirst)) {
            return rows.size();
        }
        boolean isTyped = ColumnKinds.of(data, header.size()).misfits(header) > 0;
        boolean isRelated = new KnownNames(header.cells()).countIn(second.cells()) * 2 >= header.filled();
        boolean isWhole = data.stream().allMatch(row -> row.hasWidth(header.extent()));
        boolean isNamed = header.filled() > 2 || CommonNames.countIn(header) == 2;
        return isWhole && (isFirstKnown || isRelated || (isTyped && isNamed && data.size() > 1))
                ? top + 1 + end
                : rows.size();
    }
}
