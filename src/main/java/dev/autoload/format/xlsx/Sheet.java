package dev.autoload.format.xlsx;

import dev.autoload.format.LimitErrors;
import dev.autoload.format.Limits;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a worksheet that have values. */
final class Sheet {
    private static final int MOST_COLUMNS = 16_384;

    private final Workbook workbook;
    private final Part part;
    private final Limits limits;
    private long rowNumber;
    private long dataFromRow = Long.MAX_VALUE;
    private long firstUncalculatedRow;
    private long firstMergedRow;

    Sheet(Workbook workbook, Part part, Limits limits) {
        this.workbook = workbook;
        this.part = part;
        this.limits = limits;
    }

    /** From this row on, watches for what makes cells read as empty that do not look so. */
    void watchFrom(long row) {
        dataFromRow = row;
    }

    /** Of a formula that was saved without its result; 0 when there is none. */
    long firstUncalculatedRow() {
        return firstUncalculatedRow;
    }

    /** Of cells merged over several rows; 0 when there are none. Known once all rows are read. */
    long firstMergedRow() {
        return firstMergedRow;
    }

    /** Null after the last. */
    @Nullable
    SheetRow next() throws XMLStreamException {
        while (part.nextWithin(0)) {
            if (part.depth() == 3 && part.name().equals("row")) {
                String stated = part.attribute("r");
                rowNumber = stated.isEmpty() ? rowNumber + 1 : Integer.parseUnsignedInt(stated);
                List<Cell> cells = readCells();
                if (!cells.isEmpty()) {
                    return new SheetRow(rowNumber, cells);
                }
            } else if (part.name().equals("mergeCell")) {
                noteMerge(part.attribute("ref").replaceAll("[A-Z$]", "").split(":"));
            }
        }
        return null;
    }

    private void noteMerge(String[] rows) {
        if (rows.length == 2 && !rows[0].equals(rows[1]) && rows[0].matches("\\d{1,9}")) {
            long top = Long.parseLong(rows[0]);
            firstMergedRow = top >= dataFromRow && (firstMergedRow == 0 || top < firstMergedRow) ? top : firstMergedRow;
        }
    }

    private List<Cell> readCells() throws XMLStreamException {
        List<Cell> cells = new ArrayList<>();
        int row = part.depth();
        int column = -1;
        long length = 0;
        while (part.nextWithin(row)) {
            if (part.depth() == row + 1 && part.name().equals("c")) {
                column = columnAfter(column, part.attribute("r"));
                Cell cell = readCell(column);
                length += cell.text().length();
                if (length > limits.maxRecordBytes()) {
                    throw LimitErrors.recordTooLarge(rowNumber, limits);
                }
                if (!cell.text().isEmpty()) {
                    cells.add(cell);
                }
            }
        }
        return cells;
    }

    /** A cell with no reference follows the one before it. */
    private static int columnAfter(int previous, String reference) {
        int number = 0;
        for (int i = 0; i < reference.length() && reference.charAt(i) > '9' && number <= MOST_COLUMNS; i++) {
            number = number * 26 + (reference.charAt(i) & 0x1F);
        }
        int column = number == 0 ? previous + 1 : number - 1;
        if (column <= previous || column >= MOST_COLUMNS) {
            throw Parts.damaged(null);
        }
        return column;
    }

    private Cell readCell(int column) throws XMLStreamException {
        String type = part.attribute("t");
        String style = part.attribute("s");
        String value = "";
        boolean formula = false;
        int cell = part.depth();
        while (part.nextWithin(cell)) {
            switch (part.name()) {
                case "v" -> value = Part.unescape(part.text());
                case "is" -> value = part.richText();
                default -> formula |= part.name().equals("f");
            }
        }
        value = value.strip();
        if (value.isEmpty()) {
            if (formula && !type.equals("str") && rowNumber >= dataFromRow && firstUncalculatedRow == 0) {
                firstUncalculatedRow = rowNumber;
            }
            return Cell.ofText(column, "");
        }
        return switch (type) {
            case "", "n" -> workbook.number(column, value, style.isEmpty() ? 0 : Integer.parseInt(style));
            case "s" -> Cell.ofText(column, workbook.strings().get(Long.parseLong(value)));
            case "b" -> new Cell(column, ValueKind.BOOLEAN, String.valueOf(value.equals("1") || value.equals("true")));
            case "d" -> new Cell(column, kindOfIsoText(value), value);
            default -> Cell.ofText(column, value);
        };
    }

    private static ValueKind kindOfIsoText(String value) {
        if (value.matches("\\d{4}-\\d\\d-\\d\\d")) {
            return ValueKind.DATE;
        }
        return value.matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:[\\d.]+Z?") ? ValueKind.TIMESTAMP : ValueKind.TEXT;
    }
}
