package dev.autoload.format.workbook.sheet;

import dev.autoload.format.tabular.Row;
import dev.autoload.problem.Problem;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row that has values: those cells alone, from left to right.
 *
 * @param exclusion why it is no record, where the sheet itself says so
 */
public record SheetRow(
        long number, List<SheetCell> cells, @Nullable Problem exclusion) {
    public SheetRow(long number, List<SheetCell> cells) {
        this(number, cells, null);
    }

    public SheetRow excludedFor(Problem reason) {
        return new SheetRow(number, cells, reason);
    }

    public @Nullable SheetCell cellAt(int column) {
        return cells.stream()
                .filter(cell -> cell.column() == column)
                .findFirst()
                .orElse(null);
    }

    public boolean has(Formula.Summary summary) {
        for (SheetCell cell : cells) {
            if (cell.formula() != null && cell.formula().summary() == summary) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns whether the row only summarises the rows above. A record may hold a sum of earlier rows, but it then has
     * numbers or dates of its own too.
     */
    public boolean summarisesRowsAbove(Formula.Summary summary) {
        return has(summary)
                && cells.stream()
                        .allMatch(cell -> cell.formula() != null
                                || cell.kind() == ValueKind.TEXT
                                || cell.kind() == ValueKind.NULL);
    }

    /** Returns the part of the row in those columns, or null if it has no value there. */
    public @Nullable SheetRow within(int from, int to) {
        List<SheetCell> inside = cells.stream()
                .filter(cell -> cell.column() >= from && cell.column() < to)
                .toList();
        return inside.isEmpty() ? null : new SheetRow(number, inside);
    }

    /**
     * Returns the texts that a replay reads as the same values. Cells that have no value are empty, and numbers have a
     * decimal comma in those columns of the table that are read with one.
     */
    public List<String> values(int from, int to, Set<Integer> commaColumns) {
        List<String> values = new ArrayList<>(texts(from, to).cells());
        for (SheetCell cell : cells) {
            Formula formula = cell.formula();
            int index = cell.column() - Math.min(from, firstColumn());
            if (cell.kind() == ValueKind.NULL || (formula != null && formula.result() == Formula.Result.MISSING)) {
                values.set(index, "");
            } else if (cell.kind() == ValueKind.NUMBER && commaColumns.contains(cell.column() - from)) {
                values.set(index, cell.text().replace('.', ','));
            }
        }
        return values;
    }

    public int firstColumn() {
        return cells.get(0).column();
    }

    /** Returns one past the last column that has a value. */
    public int endColumn() {
        return cells.get(cells.size() - 1).column() + 1;
    }

    /** Returns the texts of those columns, and of more where the row's values reach outside them. */
    public Row texts(int from, int to) {
        int first = Math.min(from, firstColumn());
        int size = Math.max(to - from, endColumn() - first);
        String[] texts = new String[size];
        Arrays.fill(texts, "");
        for (SheetCell cell : cells) {
            texts[cell.column() - first] = cell.text();
        }
        return new Row(number, number, List.of(texts));
    }

    /** Returns the rows as texts, with a blank row for each gap between them, and for one after {@code previous}. */
    public static List<Row> withGaps(Iterable<SheetRow> rows, long previous, int from, int to) {
        List<Row> texts = new ArrayList<>();
        long last = previous;
        for (SheetRow row : rows) {
            if (row.number() > last + 1) {
                texts.add(new Row(last + 1, row.number() - 1, List.of("")));
            }
            texts.add(row.texts(from, to));
            last = row.number();
        }
        return texts;
    }
}
