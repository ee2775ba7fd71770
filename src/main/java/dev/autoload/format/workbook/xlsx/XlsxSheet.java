package dev.autoload.format.workbook.xlsx;

import dev.autoload.format.Limits;
import dev.autoload.format.workbook.sheet.Formula;
import dev.autoload.format.workbook.sheet.Formula.Result;
import dev.autoload.format.workbook.sheet.Formula.Summary;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.RowBuilder;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.format.workbook.zip.XmlPart;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a worksheet's XML part. */
final class XlsxSheet implements Sheet {
    private final XlsxWorkbook workbook;
    private final XmlPart part;
    private final RowBuilder row;

    /** Holds the shared formulas that summarise a column, by the number with which cells refer to them. */
    private final Map<String, Summary> sharedSummaries = new HashMap<>();

    private long rowNumber;

    XlsxSheet(XlsxWorkbook workbook, XmlPart part, Limits limits) {
        this.workbook = workbook;
        this.part = part;
        this.row = new RowBuilder(limits);
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
        while (part.nextWithin(0)) {
            SheetRow read = part.depth() == 3 && part.name().equals("row") ? readRow() : null;
            if (read != null) {
                return read;
            }
        }
        return null;
    }

    private @Nullable SheetRow readRow() throws IOException {
        String stated = part.attribute("r");
        rowNumber = stated.isEmpty() ? rowNumber + 1 : Integer.parseUnsignedInt(stated);
        row.start(rowNumber);
        int depth = part.depth();
        int column = -1;
        while (part.nextWithin(depth)) {
            if (part.depth() == depth + 1 && part.name().equals("c")) {
                column = columnAfter(column, part.attribute("r"));
                row.add(readCell(column));
            }
        }
        return row.finish();
    }

    /** A cell with no reference follows the one before it. */
    private static int columnAfter(int previous, String reference) {
        int number = Range.columnNumber(reference);
        int column = number == 0 ? previous + 1 : number - 1;
        if (column <= previous || column >= Range.MOST_COLUMNS) {
            throw WorkbookErrors.damaged();
        }
        return column;
    }

    private SheetCell readCell(int column) throws IOException {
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
            return SheetCell.ofUncalculated(column, formula, summary);
        }
        if (isNumber(type) && workbook.calculation().doubts(stored)) {
            row.doubtZero(column, formula);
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

    private SheetCell value(int column, String type, String style, String stored) throws IOException {
        if (isNumber(type)) {
            return workbook.number(column, stored, style.isEmpty() ? 0 : Integer.parseInt(style));
        }
        return switch (type) {
            case "s" -> SheetCell.ofText(column, workbook.strings().get(Long.parseLong(stored)));
            case "b" -> SheetCell.ofBoolean(column, stored.equals("1") || stored.equals("true"));
            case "d" -> new SheetCell(column, kindOfIsoText(stored), stored);
            case "e" -> SheetCell.ofError(column, stored);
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
