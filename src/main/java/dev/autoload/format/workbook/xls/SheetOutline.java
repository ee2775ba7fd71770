package dev.autoload.format.workbook.xls;

import dev.autoload.format.workbook.sheet.Range;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.ss.util.CellRangeAddress;

/**
 * Holds what must be known of a whole sheet before its first row is given.
 *
 * @param merges the merged ranges
 * @param rows the number of the last row that has a cell
 * @param isInOrder whether the rows are stored from the top down
 * @param hasResults whether any formula has a result other than the empty text
 */
record SheetOutline(List<Range> merges, int rows, boolean isInOrder, boolean hasResults) {
    /** These bits of a formula's value mark the empty text. */
    private static final long KIND_BITS = 0xFFFF_0000_0000_00FFL;

    private static final long EMPTY_TEXT = 0xFFFF_0000_0000_0003L;

    SheetOutline {
        merges = List.copyOf(merges);
    }

    static SheetOutline read(Records sheet) {
        List<Range> merges = new ArrayList<>();
        int rows = 0;
        boolean isInOrder = true;
        boolean hasResults = false;
        while (sheet.next()) {
            RecordInputStream in = sheet.content();
            if (sheet.type() == MergeCellsRecord.sid) {
                addMerges(new MergeCellsRecord(in), merges);
            } else if (CellRecords.holdsValue(sheet.type())) {
                int row = in.readUShort() + 1;
                isInOrder &= row >= rows;
                rows = Math.max(rows, row);
                hasResults = hasResults || (sheet.type() == FormulaRecord.sid && hasResult(in));
            }
        }
        return new SheetOutline(merges, rows, isInOrder, hasResults);
    }

    private static boolean hasResult(RecordInputStream formula) {
        // The column and the style stand between the row and the value.
        formula.readInt();
        return (formula.readLong() & KIND_BITS) != EMPTY_TEXT;
    }

    private static void addMerges(MergeCellsRecord stated, List<Range> merges) {
        for (int i = 0; i < stated.getNumAreas(); i++) {
            CellRangeAddress area = stated.getAreaAt(i);
            if (area.getLastRow() > area.getFirstRow() || area.getLastColumn() > area.getFirstColumn()) {
                merges.add(new Range(
                        area.getFirstRow() + 1L,
                        area.getLastRow() + 1L,
                        area.getFirstColumn(),
                        area.getLastColumn() + 1));
            }
        }
    }
}
