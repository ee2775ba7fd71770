package dev.autoload.format.tabular;

import java.util.List;

/** A row as texts, for the few rows that header and footer rules look at. Past its last cell it is empty. */
public final class Row {
    private final long line;
    private final long lastLine;
    private final List<String> cells;
    private final CellKind[] kinds;
    private final int filled;
    private final int extent;

    public Row(long line, long lastLine, List<String> cells) {
        this.line = line;
        this.lastLine = lastLine;
        this.cells = List.copyOf(cells);
        this.kinds = new CellKind[cells.size()];
        int count = 0;
        int end = 0;
        for (int i = 0; i < cells.size(); i++) {
            count += cells.get(i).isEmpty() ? 0 : 1;
            end = cells.get(i).trim().isEmpty() ? end : i + 1;
        }
        this.filled = count;
        this.extent = end;
    }

    public static List<Row> withoutBlanks(List<Row> rows) {
        return rows.stream().filter(row -> !row.isBlank()).toList();
    }

    public long line() {
        return line;
    }

    public long lastLine() {
        return lastLine;
    }

    public List<String> cells() {
        return cells;
    }

    public String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    public CellKind kind(int column) {
        if (column >= kinds.length) {
            return CellKind.MISSING;
        }
        if (kinds[column] == null) {
            kinds[column] = CellKind.of(cells.get(column));
        }
        return kinds[column];
    }

    public int size() {
        return cells.size();
    }

    /** Counts the cells that are not empty. */
    public int filled() {
        return filled;
    }

    /** Counts the fields up to the last that is not blank. */
    public int extent() {
        return extent;
    }

    public boolean isBlank() {
        return filled == 0;
    }

    /** Returns whether it is a row of a table so wide: no field is missing, and any surplus is empty. */
    public boolean hasWidth(int width) {
        return size() >= width && extent <= width;
    }

    /** Returns the column of the first cell that is not empty. */
    public int firstFilled() {
        int column = 0;
        while (column < extent && cells.get(column).isEmpty()) {
            column++;
        }
        return column;
    }

    /** Returns the first cell that is not empty. */
    public String label() {
        return cell(firstFilled()).strip();
    }

    /** Counts the cells that are neither empty nor a mark for a missing value. */
    public int values() {
        int count = 0;
        for (int column = 0; column < extent; column++) {
            count += kind(column) == CellKind.MISSING ? 0 : 1;
        }
        return count;
    }

    /** Counts the cells that can be added up. */
    public int numbers() {
        int count = 0;
        for (int column = 0; column < extent; column++) {
            count += Amount.of(cells.get(column)) == null ? 0 : 1;
        }
        return count;
    }

    /** Returns whether the row is the line that query tools draw under names. A dash or two is a missing value. */
    boolean isRule() {
        String label = label();
        return (label.startsWith("-") || label.startsWith("="))
                && cells.stream().allMatch(cell -> cell.matches("[-+]*|=*"))
                && cells.stream().anyMatch(cell -> cell.length() > 2);
    }

    public boolean hasTypedCell() {
        for (int column = 0; column < extent; column++) {
            if (kind(column).isTyped()) {
                return true;
            }
        }
        return false;
    }
}
