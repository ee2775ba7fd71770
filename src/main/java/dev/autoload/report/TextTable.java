package dev.autoload.report;

import dev.autoload.report.Console.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prints aligned columns under a dim heading. Cells may hold any text. */
public final class TextTable {
    public enum Align {
        LEFT,
        RIGHT
    }

    public record Column(String heading, Align align) {
        public static Column left(String heading) {
            return new Column(heading, Align.LEFT);
        }

        public static Column right(String heading) {
            return new Column(heading, Align.RIGHT);
        }
    }

    public record Cell(String text, Style style) {
        public Cell {
            text = Text.safe(text);
        }

        public static Cell of(String text) {
            return new Cell(text, Style.PLAIN);
        }
    }

    private final List<Column> columns;
    private final List<List<Cell>> rows = new ArrayList<>();

    public TextTable(List<Column> columns) {
        this.columns = List.copyOf(columns);
        add(columns.stream()
                .map(column -> new Cell(column.heading(), Style.DIM))
                .toList());
    }

    public TextTable(Column... columns) {
        this(List.of(columns));
    }

    public void add(List<Cell> row) {
        rows.add(List.copyOf(row));
    }

    public void add(String... row) {
        add(Arrays.stream(row).map(Cell::of).toList());
    }

    public void print(Console console) {
        int[] widths = new int[columns.size()];
        for (List<Cell> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], Text.width(row.get(i).text()));
            }
        }
        for (List<Cell> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                Cell cell = row.get(i);
                String padding = " ".repeat(widths[i] - Text.width(cell.text()));
                String text = cell.style() == Style.PLAIN
                        ? cell.text()
                        : console.outScreen().paint(cell.style(), cell.text());
                line.append(columns.get(i).align() == Align.RIGHT ? padding + text : text + padding)
                        .append("  ");
            }
            console.out().println(line.toString().stripTrailing());
        }
    }
}
