package dev.autoload.format.workbook.xls;

import dev.autoload.format.workbook.sheet.Formula;
import dev.autoload.format.workbook.sheet.Formula.Result;
import dev.autoload.format.workbook.sheet.Formula.Summary;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.poi.hssf.record.ArrayRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SharedFormulaRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.record.TableRecord;
import org.apache.poi.hssf.util.RKUtil;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** Turns the records of a sheet into cells, in the order in which they are stored. */
final class CellRecords {
    /** This record is a label with runs of formatting, for which POI has no class. */
    private static final short RICH_LABEL = 0x00D6;

    private static final int MOST_COLUMNS = 256;

    private final XlsWorkbook workbook;
    private final Records records;
    private final SheetOutline outline;
    private final FormulaTexts formulas = new FormulaTexts();
    private final Deque<StoredCell> unread = new ArrayDeque<>();

    CellRecords(XlsWorkbook workbook, Records records, SheetOutline outline) {
        this.workbook = workbook;
        this.records = records;
        this.outline = outline;
    }

    /** Returns whether records of this type hold values. Each of them starts with its row. */
    static boolean holdsValue(short type) {
        return switch (type) {
            case NumberRecord.sid, RKRecord.sid, MulRKRecord.sid, BoolErrRecord.sid, FormulaRecord.sid -> true;
            case LabelSSTRecord.sid, LabelRecord.sid, RICH_LABEL -> true;
            default -> false;
        };
    }

    /** Returns null after the last cell. */
    @Nullable
    StoredCell next() throws IOException {
        while (unread.isEmpty() && records.next()) {
            if (holdsValue(records.type())) {
                read(records.content());
            }
        }
        StoredCell next = unread.poll();
        if (next != null && (next.cell().column() < 0 || next.cell().column() >= MOST_COLUMNS)) {
            throw WorkbookErrors.damaged();
        }
        return next;
    }

    private void read(RecordInputStream in) throws IOException {
        switch (records.type()) {
            case FormulaRecord.sid -> unread.add(formula(new FormulaRecord(in)));
            case MulRKRecord.sid -> {
                MulRKRecord run = new MulRKRecord(in);
                for (int i = 0; i < run.getNumColumns(); i++) {
                    int style = Short.toUnsignedInt(run.getXFAt(i));
                    SheetCell cell = workbook.number(run.getFirstColumn() + i, run.getRKNumberAt(i), style);
                    unread.add(new StoredCell(run.getRow() + 1, cell));
                }
            }
            case BoolErrRecord.sid -> {
                BoolErrRecord stored = new BoolErrRecord(in);
                SheetCell cell = stored.isBoolean()
                        ? SheetCell.ofBoolean(stored.getColumn(), stored.getBooleanValue())
                        : error(stored.getColumn(), stored.getErrorValue());
                unread.add(new StoredCell(stored.getRow() + 1, cell));
            }
            default -> unread.add(numberOrText(in));
        }
    }

    private StoredCell numberOrText(RecordInputStream in) throws IOException {
        int row = in.readUShort() + 1;
        int column = in.readUShort();
        int style = in.readUShort();
        SheetCell cell =
                switch (records.type()) {
                    case NumberRecord.sid -> workbook.number(column, in.readDouble(), style);
                    case RKRecord.sid -> workbook.number(column, RKUtil.decodeNumber(in.readInt()), style);
                    case LabelSSTRecord.sid ->
                        SheetCell.ofText(column, workbook.strings().get(in.readInt()));
                    default -> SheetCell.ofText(column, in.readString());
                };
        return new StoredCell(row, cell);
    }

    private StoredCell formula(FormulaRecord stored) {
        String text = readSequels(stored);
        int row = stored.getRow() + 1;
        int column = stored.getColumn();
        SheetCell result =
                switch (stored.getCachedResultTypeEnum()) {
                    case NUMERIC ->
                        workbook.number(column, stored.getValue(), Short.toUnsignedInt(stored.getXFIndex()));
                    case BOOLEAN -> SheetCell.ofBoolean(column, stored.getCachedBooleanValue());
                    case ERROR -> error(column, stored.getCachedErrorValue());
                    default -> SheetCell.ofText(column, text);
                };
        Summary summary = formulas.summaryOf(stored);
        // POI marks its formulas to be calculated on loading, also those that it adds to a workbook from Excel.
        boolean isDeferred = stored.isCalcOnLoad() || !workbook.namesCalculationEngine();
        boolean isZero = stored.getCachedResultTypeEnum() == CellType.NUMERIC && stored.getValue() == 0;
        TextResult givesText = isZero ? formulas.textResultOf(stored) : TextResult.NEVER;
        // xlwt stores the empty text for every formula.
        if ((isDeferred && !outline.hasResults()) || givesText == TextResult.ALWAYS) {
            return new StoredCell(row, SheetCell.ofUncalculated(column, formulas.textOf(stored), summary));
        }
        boolean isDoubtful = (isDeferred && isZero) || (givesText == TextResult.POSSIBLE && workbook.isByLibreOffice());
        SheetCell cell = result.with(new Formula(summary, Result.CALCULATED));
        return new StoredCell(row, cell, isDoubtful ? formulas.textOf(stored) : null);
    }

    /** Reads the records that belong to the formula before them, and returns its result if that is a text. */
    private String readSequels(FormulaRecord formula) {
        int next = records.peek();
        if (next == SharedFormulaRecord.sid || next == ArrayRecord.sid || next == TableRecord.sid) {
            records.next();
            if (next == SharedFormulaRecord.sid) {
                formulas.share(formula, new SharedFormulaRecord(records.content()));
            }
        }
        if (!formula.hasCachedResultString()) {
            return "";
        }
        if (!records.next() || records.type() != StringRecord.sid) {
            throw WorkbookErrors.damaged();
        }
        return new StringRecord(records.content()).getString();
    }

    private static SheetCell error(int column, int code) {
        return SheetCell.ofError(
                column,
                FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#N/A");
    }
}
