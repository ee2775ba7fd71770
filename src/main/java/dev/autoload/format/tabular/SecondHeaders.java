package dev.autoload.format.tabular;

import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the header of another table, in mid-file, from a row of bad values. Taking one for the other costs all the rows
 * below, so more than its lack of numbers must speak for a header.
 */
final class SecondHeaders {
    private static final int LONGEST_NAME = 80;

    private final List<String> columns;
    private final KnownNames names;
    private final ColumnKinds kinds;

    SecondHeaders(List<String> columns, ColumnKinds kinds) {
        this.columns = columns;
        this.names = new KnownNames(columns);
        this.kinds = kinds;
    }

    /** Returns the index at which another table or its title starts in the rows, or else their number. */
    static int firstIn(List<Row> body, List<String> columns) {
        for (int i = 1; i < body.size(); i++) {
            Row row = body.get(i);
            if (row.filled() > 1
                    && row.kind(row.firstFilled()) == CellKind.TEXT
                    && isWorthALook(row, body.get(0), columns)) {
                boolean hasTitle =
                        i > 1 && isTitle(body.get(i - 1)) && body.get(i - 2).isBlank();
                int start = hasTitle ? i - 1 : i;
                List<Row> above = body.subList(0, start).stream()
                        .filter(other -> other.filled() > 1 && !Totals.isLabelled(other) && !repeats(other, columns))
                        .toList();
                SecondHeaders headers = new SecondHeaders(columns, ColumnKinds.of(above, columns.size()));
                Row next = i + 1 < body.size() ? body.get(i + 1) : null;
                if (!above.isEmpty()
                        && headers.mayBe(row)
                        && headers.is(row, body.get(start - 1).isBlank(), next)) {
                    return start;
                }
            }
        }
        return body.size();
    }

    // This quick test spares the rows of an all-text table the full one.
    private static boolean isWorthALook(Row row, Row first, List<String> columns) {
        return row.hasTypedCell()
                ? row.cell(0).equals(columns.get(0))
                : first.hasTypedCell() || columns.stream().anyMatch(row.cell(0)::equalsIgnoreCase);
    }

    /** Returns whether the row has these names in this order, whatever their case and spacing. */
    static boolean repeats(Row row, List<String> names) {
        for (int column = 0; column < Math.max(row.extent(), names.size()); column++) {
            String name = column < names.size() ? names.get(column).strip() : "";
            if (!row.cell(column).strip().equalsIgnoreCase(name)) {
                return false;
            }
        }
        return true;
    }

    static boolean isTitle(Row row) {
        return row.filled() == 1 && row.kind(row.firstFilled()) == CellKind.TEXT;
    }

    /** Returns whether the row, by itself, could be another table's header. A table without names has no other. */
    boolean mayBe(Row row) {
        if (row.filled() < 2 || !hasNames() || repeats(row, columns) || isCommentedOut(row)) {
            return false;
        }
        if (row.hasTypedCell()) {
            return hasOtherYears(row);
        }
        boolean startsWithName = names.countIn(row.cells().subList(0, 2)) > 0;
        return (kinds.misfits(row) > 0 || startsWithName) && (sharesMostNames(row) || looksLikeNames(row));
    }

    /** Returns whether the row is nothing but usual names. After a gap, that shows a header where no types can. */
    boolean isOnlyNames(Row row) {
        return row.filled() > 1 && hasNames() && !row.hasTypedCell() && looksLikeNames(row) && CommonNames.fill(row);
    }

    private boolean hasNames() {
        return columns.size() > 1 && names.size() > 0;
    }

    private boolean isCommentedOut(Row row) {
        return row.cell(0).startsWith("#") && !columns.get(0).startsWith("#");
    }

    /** Returns whether the row is the header for other years, as "country,2023,2024" is under "country,2021,2022". */
    private boolean hasOtherYears(Row row) {
        return row.kind(0) == CellKind.TEXT
                && row.cell(0).equals(columns.get(0))
                && Years.areAllNumbersIn(row)
                && columns.stream().anyMatch(name -> CellKind.of(name).isTyped());
    }

    /**
     * Returns whether the row has most of the table's names. With no types to go by, the "header" may be a row of data
     * whose values recur, so the row must also hold just those names, or usual ones.
     */
    boolean sharesMostNames(Row row) {
        int shared = names.countIn(row.cells());
        return shared > 1
                && shared * 2 >= row.filled()
                && (kinds.misfits(row) > 0
                        || (shared == row.filled() && shared == names.size())
                        || CommonNames.countIn(row) * 2 > row.filled());
    }

    private static boolean looksLikeNames(Row row) {
        return row.values() == row.filled()
                && row.filled() >= row.extent() - 1
                && new HashSet<>(row.cells().subList(0, row.extent())).size() == row.extent()
                && !row.label().endsWith(":")
                && row.cells().stream().allMatch(cell -> cell.length() <= LONGEST_NAME);
    }

    /**
     * Returns whether a row that passed {@link #mayBe} is the header of another table.
     *
     * @param afterGap whether a blank row stands above it, or above its title
     * @param next null at the end of the file
     */
    boolean is(Row row, boolean afterGap, @Nullable Row next) {
        if (row.hasTypedCell() || sharesMostNames(row)) {
            return true;
        }
        if (next == null || next.filled() < 2 || next.extent() > row.size() || next.size() < row.extent()) {
            return false;
        }
        int common = CommonNames.countIn(row);
        int misfits = kinds.misfits(row);
        if (!next.hasTypedCell()) {
            boolean rowsChange = misfits > 0 && kinds.misfits(next) > 0;
            return (afterGap && common == row.filled()) || (rowsChange && common * 2 > row.filled());
        }
        // One bad value above another, as in "Cy,unknown" and "Di,2003", is no change of table.
        boolean isLikeNames = afterGap || common > 0 || misfits > 1;
        boolean rowsChange = (isLikeNames && kinds.misfits(next) * 2 > kinds.typedCount())
                || (row.size() != columns.size() && next.size() == row.size());
        return rowsChange
                || (misfits > 0 && names.countIn(row.cells()) > 0 && common > 1)
                || (common == row.filled() && (misfits > 1 || CommonNames.fill(row)))
                || (afterGap ? common > 0 || misfits > 1 : common * 2 > row.filled() && misfits > 1);
    }
}
