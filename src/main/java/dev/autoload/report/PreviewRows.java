package dev.autoload.report;

import dev.autoload.convert.Preview;
import dev.autoload.preview.Previewed;
import dev.autoload.problem.Words;
import dev.autoload.report.Console.Style;
import dev.autoload.report.TextTable.Align;
import dev.autoload.report.TextTable.Cell;
import dev.autoload.report.TextTable.Column;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a preview's rows, aligned a block at a time. On a terminal, columns that do not fit go on in a table below. */
final class PreviewRows {
    private static final int BLOCK_ROWS = 1_000;
    private static final long BLOCK_CHARACTERS = 4 << 20;
    private static final int CELL_CHARACTERS = 40;
    private static final int GAP = 2;

    private final Console console;
    private final List<Column> columns;
    private final Previewed.Extent extent;
    private final List<List<Cell>> block = new ArrayList<>();
    private long blockCharacters;
    private long shown;

    PreviewRows(Console console, List<Preview.Column> columns, Previewed.Extent extent) {
        this.console = console;
        this.extent = extent;
        this.columns = columns.stream()
                .map(column -> new Column(column.name(), column.type().isNumeric() ? Align.RIGHT : Align.LEFT))
                .toList();
    }

    void add(List<@Nullable Object> row) throws IOException {
        List<Cell> cells = new ArrayList<>();
        for (Object value : row) {
            String text = value == null ? "null" : textOf(value);
            text = extent.isAll() ? text : Text.shorten(text, CELL_CHARACTERS);
            cells.add(new Cell(text, value == null ? Style.DIM : Style.PLAIN));
            blockCharacters += text.length();
        }
        block.add(cells);
        shown++;
        if (block.size() == BLOCK_ROWS || blockCharacters > BLOCK_CHARACTERS) {
            printBlock();
        }
    }

    void finish(long rowCount) {
        printBlock();
        if (shown > 0 && shown < rowCount) {
            console.print(Style.DIM, Words.count(rowCount - shown, "more row") + "; --limit N or --all shows them.");
        }
    }

    private void printBlock() {
        for (int from = 0; from < columns.size() && !block.isEmpty(); ) {
            int to = endOfTable(from);
            TextTable table = new TextTable(columns.subList(from, to));
            for (List<Cell> row : block) {
                table.add(row.subList(from, to));
            }
            console.print("");
            table.print(console);
            from = to;
        }
        block.clear();
        blockCharacters = 0;
    }

    private int endOfTable(int from) {
        if (console.outScreen() == Console.Screen.NONE || extent.isAll()) {
            return columns.size();
        }
        int to = from + 1;
        for (int used = widthOf(from); to < columns.size(); to++) {
            used += GAP + widthOf(to);
            if (used > console.columns()) {
                break;
            }
        }
        return to;
    }

    private int widthOf(int column) {
        return block.stream()
                .mapToInt(row -> Text.width(row.get(column).text()))
                .reduce(Text.width(columns.get(column).heading()), Math::max);
    }

    private static String textOf(Object value) throws IOException {
        if (value instanceof List<?> || value instanceof Map<?, ?>) {
            return Json.text(json -> PreviewJson.writeValue(value, json));
        }
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
        if (value instanceof Double number && Math.abs(number) >= 1e7 && Math.abs(number) < 1e16) {
            return BigDecimal.valueOf(number).toPlainString();
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
}
