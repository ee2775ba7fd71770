package dev.autoload.format.xlsx;

import dev.autoload.format.tabular.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A row that has values: those cells alone, from left to right. */
record SheetRow(long number, List<Cell> cells) {
    int firstColumn() {
        return cells.get(0).column();
    }

    /** One past the last column that has a value. */
    int endColumn() {
        return cells.get(cells.size() - 1).column() + 1;
    }

    /** The texts of those columns, and of more where the row's values reach outside them. */
    Row texts(int from, int to) {
        int first = Math.min(from, firstColumn());
        int size = Math.max(to - from, endColumn() - first);
        List<String> texts = new ArrayList<>(Collections.nCopies(size, ""));
        cells.forEach(cell -> texts.set(cell.column() - first, cell.text()));
        return new Row(number, number, texts);
    }

    /** The rows as texts, with a blank row for each gap between them, and for one after {@code previous}. */
    static List<Row> withGaps(Iterable<SheetRow> rows, long previous, int from, int to) {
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
