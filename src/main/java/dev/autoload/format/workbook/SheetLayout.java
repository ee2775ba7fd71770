package dev.autoload.format.workbook;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.csv.DelimitedFormat;
import dev.autoload.format.csv.Dialect;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * Describes how one sheet is read.
 *
 * @param chosenByName false for a workbook's only sheet, which may be named otherwise tomorrow
 * @param firstColumn where the table starts, column A being 0
 * @param guessedColumns only the first rows were seen, so a value outside the table is a reason to look again
 * @param commaColumns see {@link #withDecimalCommaIn}
 */
record SheetLayout(
        String sheet,
        boolean chosenByName,
        SheetStructure structure,
        int firstColumn,
        Table table,
        boolean guessedColumns,
        Set<Integer> commaColumns,
        List<Notice> notices)
        implements Layout {
    SheetLayout {
        commaColumns = Set.copyOf(commaColumns);
        notices = List.copyOf(notices);
    }

    @Override
    public LayoutFacts facts() {
        boolean withHeader = table.hasHeader() || table.width() == 0;
        int skipLines = Math.toIntExact(table.linesAbove());
        String statedSheet = chosenByName ? sheet : null;
        return new LayoutFacts(FileFormat.XLSX, null, null, null, null, withHeader, skipLines, null, null, statedSheet);
    }

    @Override
    public List<String> columns() {
        return table.columns();
    }

    @Override
    public Layout withDecimalCommaIn(Set<Integer> positions) {
        return new SheetLayout(sheet, chosenByName, structure, firstColumn, table, guessedColumns, positions, notices);
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        return WorkbookErrors.reading(() -> new SheetReader(this, input, Workbooks.open(input)));
    }

    @Override
    public ReplayForm replayForm() {
        return DelimitedFormat.replayForm(Dialect.RFC_4180, table);
    }
}
