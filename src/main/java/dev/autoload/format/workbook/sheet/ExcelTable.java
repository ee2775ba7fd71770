package dev.autoload.format.workbook.sheet;

import java.io.Serializable;
import java.util.List;

/**
 * A table that a sheet declares, as Excel's "Format as Table" makes it.
 *
 * @param range includes the rows of the header and the totals
 */
public record ExcelTable(Range range, List<String> names, boolean showsHeader, boolean showsTotals)
        implements Serializable {
    public ExcelTable {
        names = List.copyOf(names);
    }

    /** Returns the row of the header. Where that is not shown, this is the row above the table, which may be 0. */
    public long headerRow() {
        return showsHeader ? range.top() : range.top() - 1;
    }

    public String nameOf(int column) {
        return column - range.from() < names.size() ? names.get(column - range.from()) : "";
    }

    public boolean isTotalsRow(long row) {
        return showsTotals && row == range.bottom();
    }

    /** Returns whether the two have the same columns, so that the lower one continues the upper. */
    public boolean isLike(ExcelTable other) {
        return range.from() == other.range.from() && names.equals(other.names);
    }
}
