package dev.autoload.format.tabular;

import java.util.List;

/** Finds rows that may be a total, a trailer or a second header. A file without one needs no {@link RowSurvey}. */
public final class Suspects {
    /** Describes where a row stands in its file. */
    public enum Place {
        INSIDE,
        /** The row is among the last {@value Trailers#LAST_LINES} rows. */
        NEAR_END
    }

    private final Table table;
    private final SecondHeaders headers;

    public Suspects(Table table) {
        this.table = table;
        this.headers = new SecondHeaders(table.columns(), table.kinds());
    }

    SecondHeaders headers() {
        return headers;
    }

    /** Returns whether the row, which is not blank, is a suspect. */
    public boolean includes(Row row, Place place) {
        if (headers.mayBe(row) || isRule(row)) {
            return true;
        }
        return table.findsTotals()
                && (Totals.labelOf(row) != null
                        || lacksLabel(row, place)
                        || (place == Place.NEAR_END && (Trailers.mayBe(table, row) || Totals.namesStatistic(row))));
    }

    /** Returns whether the row is a line drawn across numbers or dates, as reports have above a total. */
    boolean isRule(Row row) {
        return row.isRule() && table.kinds().misfits(row) > 0;
    }

    /** Returns whether the row, if it follows a blank one, may be the title or the header of another table. */
    public boolean mayStartTable(Row row) {
        return mayBeTitle(row) || headers.isOnlyNames(row);
    }

    boolean mayBeTitle(Row row) {
        return table.width() > 1 && SecondHeaders.isTitle(row);
    }

    /** Returns the column that a total without a label leaves blank: the first that has values. */
    public int labelColumn() {
        int column = 0;
        while (column < table.width() - 1 && table.kinds().kinds().get(column) == CellKind.MISSING) {
            column++;
        }
        return column;
    }

    /** Returns whether the table starts with two columns that are no numbers, of which the first may name a group. */
    public boolean namesGroups() {
        List<CellKind> kinds = table.kinds().kinds();
        return kinds.size() > 2 && kinds.get(0) != CellKind.NUMBER && kinds.get(1) == CellKind.TEXT;
    }

    /**
     * Returns whether the row holds only numbers, beside at most its group's name, where data has a label. At the end
     * the label may come after the numbers.
     */
    boolean lacksLabel(Row row, Place place) {
        if (namesGroups()
                && row.cell(1).isEmpty()
                && row.kind(0) != CellKind.MISSING
                && row.kind(0) != CellKind.NUMBER) {
            return row.numbers() > 0 && row.numbers() == row.values() - 1;
        }
        String label = row.cell(labelColumn());
        // SQL's ROLLUP leaves the label of its last row null.
        boolean lacksText =
                row.filled() < table.leastFilled() && table.kinds().kinds().contains(CellKind.TEXT);
        boolean isBlank = label.isEmpty() || (place == Place.NEAR_END && (label.equals("NULL") || lacksText));
        return isBlank && table.width() > 1 && row.numbers() > 0 && row.numbers() == row.values();
    }
}
