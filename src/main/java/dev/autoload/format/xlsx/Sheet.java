package dev.autoload.format.xlsx;

import dev.autoload.format.Limits;
import dev.autoload.format.xlsx.Formula.Result;
import dev.autoload.format.xlsx.Formula.Summary;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a worksheet that have values, as they are stored. */
final class Sheet {
    private final Workbook workbook;
    private final XmlPart part;
    private final Limits limits;

    /** Holds the shared formulas that summarise a column, by the number with which cells refer to them. */
    private final Map<String, Summary> sharedSummaries = new HashMap<>();

    /** Holds the current row's formulas whose zero is in doubt, by column. */
    private final Map<Integer, String> doubtfulFormulas = new HashMap<>();

    private long rowNumber;

    Sheet(Workbook workbook, XmlPart part, Limits limits) {
        this.workbook = workbook;
        this.part = part;
        this.limits = limits;
    }

    @Nullable
    SheetRow next() throws XMLStreamException {
        while (part.nextWithin(0)) {
            if (part.depth() == 3 && part.name().equals("row")) {
                String stated = part.attribute("r");
                rowNumber = stated.isEmpty() ? rowNumber + 1 : Integer.parseUnsignedInt(stated);
                List<SheetCell> cells = readCells();
                if (!cells.isEmpty()) {
                    return new SheetRow(rowNumber, cells);
                }
            }
        }
        return null;
    }

    private List<SheetCell> readCells() throws XMLStreamException {
        List<SheetCell> cells = new ArrayList<>();
        int row = part.depth();
        int column = -1;
        long length = 0;
        while (part.nextWithin(row)) {
            if (part.depth() == row + 1 && part.name().equals("c")) {
                column = columnAfter(column, part.attribute("r"));
                SheetCell cell = readCell(column);
                length += cell.text().length();
                if (length > limits.maxRecordBytes()) {
                    throw limits.recordTooLarge(rowNumber);
                }
                if (!cell.text().isEmpty()) {
                    cells.add(cell);
                }
            }
        }
        if (!doubtfulFormulas.isEmpty()) {
            cells.replaceAll(cell -> withZeroJudged(cell, cells));
            doubtfulFormulas.clear();
        }
        return cells;
    }

    private SheetCell withZeroJudged(SheetCell cell, List<SheetCell> row) {
        String text = doubtfulFormulas.get(cell.column());
        Formula formula = cell.formula();
        return text == null || formula == null
                ? cell
                : cell.with(new Formula(formula.summary(), RowArithmetic.judgeZero(text, rowNumber, row)));
    }

    /** A cell with no reference follows the one before it. */
    private static int columnAfter(int previous, String reference) {
        int number = Range.columnNumber(reference);
        int column = number == 0 ? previous + 1 : number - 1;
        if (column <= previous || column >= Range.MOST_COLUMNS) {
            throw WorkbookZip.damaged(null);
        }
        return column;
    }

    private SheetCell readCell(int column) throws XMLStreamException {
        String type = part.attribute("t");
        String style = isNumber(type) ? part.attribute("s") : "";
        String stored = null;
        String formula = null;
        String sharedId = "";
        int depth = part.depth();
        while (part.nextWithin(depth)) {
            if (part.name().equals("v")) {
                stored = XmlPart.unescape(part.text()).strip();
            } else if (part.name().equals("is")) {
                stored = part.richText().strip();
            } else if (part.name().equals("f")) {
                sharedId = part.attribute("si");
                formula = part.text().strip();
            }
        }
        SheetCell cell =
                stored == null || stored.isEmpty() ? SheetCell.ofText(column, "") : value(column, type, style, stored);
        if (formula == null) {
            return cell;
        }
        Summary summary = summaryOf(formula, sharedId, column);
        // Only a formula that gives text can have an empty result.
        if (stored == null || (stored.isEmpty() && !type.equals("str") && !type.equals("inlineStr"))) {
            return new SheetCell(column, ValueKind.NULL, "=" + formula, new Formula(summary, Result.MISSING));
        }
        if (isNumber(type) && workbook.calculation().doubts(stored)) {
            doubtfulFormulas.put(column, formula);
        }
        return cell.with(new Formula(summary, Result.CALCULATED));
    }

    private Summary summaryOf(String formula, String sharedId, int column) {
        if (formula.isEmpty()) {
            return sharedSummaries.getOrDefault(sharedId, Summary.NONE);
        }
        Summary summary = Summary.of(formula, rowNumber, column);
        if (summary != Summary.NONE && !sharedId.isEmpty()) {
            sharedSummaries.put(sharedId, summary);
        }
        return summary;
    }

    private static boolean isNumber(String type) {
        return type.isEmpty() || type.equals("n");
    }

    private SheetCell value(int column, String type, String style, String stored) throws XMLStreamException {
        if (isNumber(type)) {
            return workbook.number(column, stored, style.isEmpty() ? 0 : Integer.parseInt(style));
        }
        return switch (type) {
            case "s" -> SheetCell.ofText(column, workbook.strings().get(Long.parseLong(stored)));
            case "b" ->
                new SheetCell(column, ValueKind.BOOLEAN, String.valueOf(stored.equals("1") || stored.equals("true")));
            case "d" -> new SheetCell(column, kindOfIsoText(stored), stored);
            case "e" -> new SheetCell(column, ValueKind.NULL, stored);
            default -> SheetCell.ofText(column, stored);
        };
    }

    private static ValueKind kindOfIsoText(String value) {
        if (value.matches("\\d{4}-\\d\\d-\\d\\d")) {
            return ValueKind.DATE;
        }
        return value.matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:[\\d.]+Z?") ? ValueKind.TIMESTAMP : ValueKind.TEXT;
    }
}
