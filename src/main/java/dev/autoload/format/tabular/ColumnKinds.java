package dev.autoload.format.tabular;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Describes what each column of some rows looks like. One cell in ten may differ. */
public record ColumnKinds(List<CellKind> kinds) implements Serializable {
    private static final int ROWS_LOOKED_AT = 40;

    public ColumnKinds {
        kinds = List.copyOf(kinds);
    }

    public static ColumnKinds of(List<Row> rows, int width) {
        List<Row> sample = rows.subList(0, Math.min(rows.size(), ROWS_LOOKED_AT));
        List<CellKind> kinds = new ArrayList<>(width);
        for (int column = 0; column < width; column++) {
            kinds.add(kindOf(sample, column));
        }
        return new ColumnKinds(kinds);
    }

    private static CellKind kindOf(List<Row> rows, int column) {
        CellKind[] all = CellKind.values();
        int[] counts = new int[all.length];
        for (Row row : rows) {
            counts[row.kind(column).ordinal()]++;
        }
        int values = rows.size() - counts[CellKind.MISSING.ordinal()];
        for (CellKind kind : all) {
            if (values > 0 && kind.isTyped() && counts[kind.ordinal()] * 10 >= values * 9) {
                return kind;
            }
        }
        return values == 0 ? CellKind.MISSING : CellKind.TEXT;
    }

    public int width() {
        return kinds.size();
    }

    public boolean isTyped(int column) {
        return column < kinds.size() && kinds.get(column).isTyped();
    }

    public int typedCount() {
        return (int) kinds.stream().filter(CellKind::isTyped).count();
    }

    /** Counts the row's cells that are of their typed column's kind. */
    public int matches(Row row) {
        int count = 0;
        for (int column = 0; column < kinds.size(); column++) {
            count += isTyped(column) && row.kind(column) == kinds.get(column) ? 1 : 0;
        }
        return count;
    }

    /** Counts the row's cells that hold something else in a typed column. */
    public int misfits(Row row) {
        int count = 0;
        for (int column = 0; column < kinds.size(); column++) {
            CellKind kind = row.kind(column);
            count += isTyped(column) && kind != CellKind.MISSING && kind != kinds.get(column) ? 1 : 0;
        }
        return count;
    }

    /** Returns whether the types show that the row is data. */
    public boolean fits(Row row) {
        return misfits(row) == 0 && matches(row) > 0;
    }
}
