package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A walk through the rows and cells of the sheet that a part has just started. It counts their repeats. */
final class Grid {
    static final String TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0";

    /** LibreOffice's largest sheets have this many rows. */
    private static final long MOST_ROWS = 1 << 24;

    private final XmlPart part;
    private final int sheetDepth;

    /** Holds the style of the cells that name none, from each column at which it changes. */
    private final NavigableMap<Long, String> columnStyles = new TreeMap<>();

    private long declaredColumns;
    private int containerDepth;
    private int rowDepth;
    private long row = 1;
    private int rowRepeats;
    private @Nullable String rowStyle;
    private long column;
    private int cellRepeats;

    Grid(XmlPart part) {
        this.part = part;
        this.sheetDepth = part.depth();
        this.containerDepth = sheetDepth;
    }

    /** Moves to the next row, in whatever group it stands. Returns false at the end of the sheet. */
    boolean nextRow() throws IOException {
        row += rowRepeats;
        rowRepeats = 0;
        while (containerDepth >= sheetDepth) {
            if (!part.nextChildOf(containerDepth)) {
                containerDepth--;
                continue;
            }
            switch (part.name()) {
                case "table-row" -> {
                    startRow();
                    return true;
                }
                case "table-column" -> addColumns();
                case "table-rows", "table-row-group", "table-header-rows" -> containerDepth++;
                case "table-columns", "table-column-group", "table-header-columns" -> containerDepth++;
                default -> {}
            }
        }
        return false;
    }

    private void startRow() {
        rowDepth = part.depth();
        rowRepeats = count("number-rows-repeated");
        rowStyle = part.attribute(TABLE, "default-cell-style-name");
        column = 0;
        cellRepeats = 0;
    }

    private void addColumns() {
        if (declaredColumns < Range.MOST_COLUMNS) {
            columnStyles.put(declaredColumns, part.attribute("default-cell-style-name"));
        }
        declaredColumns += count("number-columns-repeated");
    }

    /** Moves to the row's next cell that no merged cell covers. Returns false at the end of the row. */
    boolean nextCell() throws IOException {
        while (part.nextChildOf(rowDepth)) {
            boolean isShown = part.name().equals("table-cell");
            if (isShown || part.name().equals("covered-table-cell")) {
                column += cellRepeats;
                cellRepeats = count("number-columns-repeated");
            }
            if (isShown) {
                return true;
            }
        }
        return false;
    }

    /** Returns the number of the row, or of the first of its repeats. */
    long row() {
        return row;
    }

    int rowRepeats() {
        return rowRepeats;
    }

    /** Returns the cell and its repeats. Empty ones may run on without end, but others fail the file if they leave the sheet. */
    Range filledCells() {
        if (row + rowRepeats - 1 > MOST_ROWS || column + cellRepeats > Range.MOST_COLUMNS) {
            throw WorkbookErrors.damaged();
        }
        return new Range(row, row + rowRepeats - 1, (int) column, (int) column + cellRepeats);
    }

    /** Returns the range of the cell just started, if it is merged down. */
    @Nullable
    Range merge() {
        int rows = count("number-rows-spanned");
        if (rows == 1 || column >= Range.MOST_COLUMNS) {
            return null;
        }
        int columns = Math.min(count("number-columns-spanned"), Range.MOST_COLUMNS);
        return new Range(row, row + rows - 1, (int) column, (int) column + columns);
    }

    /** Returns the style of a cell in this row and that column that names none itself. */
    String defaultStyle(int cellColumn) {
        if (rowStyle != null) {
            return rowStyle;
        }
        Map.Entry<Long, String> style = columnStyles.floorEntry((long) cellColumn);
        return style == null || cellColumn >= declaredColumns ? "" : style.getValue();
    }

    private int count(String attribute) {
        String stated = part.attribute(TABLE, attribute);
        int count = stated == null ? 1 : Integer.parseInt(stated);
        if (count < 0) {
            throw WorkbookErrors.damaged();
        }
        return Math.max(1, count);
    }
}
