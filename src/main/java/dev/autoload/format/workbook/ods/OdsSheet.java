package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.Calculation;
import dev.autoload.format.workbook.sheet.Formula;
import dev.autoload.format.workbook.sheet.Formula.Result;
import dev.autoload.format.workbook.sheet.Formula.Summary;
import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.RowBuilder;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.format.workbook.zip.WorkbookZip;
import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet. A row or a cell with values is given as often as it is repeated. */
final class OdsSheet implements Sheet {
    /** A repeated cell counts towards {@code maxExpansion} with about the markup that it would take if written out. */
    private static final int MARKUP_BYTES_PER_CELL = 32;

    private final XmlPart part;
    private final Grid grid;
    private final CellValues values;
    private final CellStyles styles;
    private final Calculation calculation;
    private final WorkbookZip parts;
    private final RowBuilder builder;
    private @Nullable SheetRow row;
    private int repeatsLeft;
    private long expandedBytes;

    /** Takes a part that has just started the sheet. */
    OdsSheet(XmlPart part, CellValues values, CellStyles styles, Calculation calculation, WorkbookZip parts) {
        this.part = part;
        this.grid = new Grid(part);
        this.values = values;
        this.styles = styles;
        this.calculation = calculation;
        this.parts = parts;
        this.builder = new RowBuilder(parts.limits());
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
        if (row != null && repeatsLeft > 0) {
            repeatsLeft--;
            row = new SheetRow(row.number() + 1, row.cells());
            return row;
        }
        row = null;
        while (row == null && grid.nextRow()) {
            builder.start(grid.row());
            while (grid.nextCell()) {
                String style = part.attribute(Grid.TABLE, "style-name");
                if (values.read()) {
                    add(grid.filledCells(), style);
                }
            }
            row = builder.finish();
            repeatsLeft = grid.rowRepeats() - 1;
        }
        return row;
    }

    private void add(Range cells, @Nullable String style) {
        if (cells.width() > parts.limits().maxColumns()) {
            throw parts.limits().tooManyColumns(cells.top());
        }
        for (int column = cells.from(); column < cells.to(); column++) {
            SheetCell cell = cellAt(column, styles.formatOf(style == null ? grid.defaultStyle(column) : style));
            builder.add(cell);
            expandedBytes +=
                    cells.height() * (MARKUP_BYTES_PER_CELL + cell.text().length());
        }
        parts.checkExpansion(expandedBytes);
    }

    private SheetCell cellAt(int column, NumberFormat format) {
        String formula = values.formula();
        if (formula == null) {
            return values.cell(column, format);
        }
        Summary summary = Summary.of(formula, grid.row(), column);
        if (!values.hasResult()) {
            return SheetCell.ofUncalculated(column, formula, summary);
        }
        if (calculation != Calculation.DONE && values.isZero()) {
            builder.doubtZero(column, formula);
        }
        return values.cell(column, format).with(new Formula(summary, Result.CALCULATED));
    }
}
