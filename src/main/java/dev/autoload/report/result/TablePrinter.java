package dev.autoload.report.result;

import dev.autoload.problem.Words;
import dev.autoload.report.Console;
import dev.autoload.report.Console.Style;
import dev.autoload.report.Text;
import dev.autoload.report.TextTable;
import dev.autoload.report.TextTable.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints aligned columns for people. A null is {@code NULL}; text that could be taken for a null or for less is quoted. */
public final class TablePrinter extends ResultPrinter {
    private static final int NARROWEST_CUT = 24;
    private static final int WIDEST_CELL = 200;

    private final List<List<Cell>> rows = new ArrayList<>();
    private List<Column> columns = List.of();
    private @Nullable String document;

    public TablePrinter(Console console, long limit) {
        super(console, limit);
    }

    @Override
    public void start(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    void print(List<@Nullable Object> row) {
        boolean isOnlyValue = rows.isEmpty() && row.size() == 1;
        document = isOnlyValue && row.get(0) instanceof String text && text.contains("\n") ? text : null;
        List<Cell> cells = new ArrayList<>();
        row.forEach(value -> cells.add(cell(value)));
        rows.add(cells);
    }

    private static Cell cell(@Nullable Object value) {
        if (value == null) {
            return new Cell("NULL", Style.DIM);
        }
        String text = ResultValues.shown(value);
        boolean misleads =
                text.isEmpty() || text.equals("NULL") || !text.strip().equals(text);
        return Cell.of(Text.shorten(misleads ? '"' + text + '"' : text, WIDEST_CELL + 1));
    }

    @Override
    public void finish() {
        if (document != null) {
            // A single text of several lines, such as a plan from EXPLAIN, is printed as it is.
            document.lines().forEach(console::print);
            return;
        }
        int widest = widestCell();
        TextTable table =
                new TextTable(columns.stream().map(TablePrinter::heading).toList());
        long cutCells = 0;
        for (List<Cell> row : rows) {
            List<Cell> fitted = new ArrayList<>();
            for (int i = 0; i < row.size(); i++) {
                Cell cell = row.get(i);
                fitted.add(isCuttable(i) ? new Cell(Text.shorten(cell.text(), widest), cell.style()) : cell);
                cutCells += fitted.get(i).equals(cell) ? 0 : 1;
            }
            table.add(fitted);
        }
        table.print(console);
        if (cutCells > 0) {
            console.print(Style.DIM, Words.count(cutCells, "value") + " cut at …; --format csv prints values whole.");
        }
    }

    private static TextTable.Column heading(Column column) {
        if (isNumber(column)) {
            return TextTable.Column.right(column.name());
        }
        return TextTable.Column.left(isTime(column) ? column.name() + " (UTC)" : column.name());
    }

    /** Recognises Spark's name for a timestamp, and those of the databases. */
    private static boolean isTime(Column column) {
        return column.type().matches("timestamp|timestamptz|timestamp with time zone|datetime");
    }

    private static boolean isNumber(Column column) {
        return column.type().matches("byte|short|int|long|float|double|decimal.*");
    }

    private boolean isCuttable(int column) {
        return !isNumber(columns.get(column)) && !columns.get(column).type().matches("timestamp.*|datetime");
    }

    /** Returns the widest cell that lets the table fit a terminal. A pipe has no width. */
    private int widestCell() {
        int[] widths = IntStream.range(0, columns.size())
                .map(i -> rows.stream()
                        .mapToInt(row -> Text.width(row.get(i).text()))
                        .max()
                        .orElse(0))
                .toArray();
        int widest = WIDEST_CELL;
        while (console.outScreen() != Console.Screen.NONE
                && widest > NARROWEST_CUT
                && lineWidth(widths, widest) > console.columns()) {
            widest--;
        }
        return widest;
    }

    private int lineWidth(int[] widths, int widest) {
        int total = -2;
        for (int i = 0; i < widths.length; i++) {
            int cells = isCuttable(i) ? Math.min(widths[i], widest) : widths[i];
            total += Math.max(cells, Text.width(heading(columns.get(i)).heading())) + 2;
        }
        return total;
    }
}
