package dev.autoload.format.xlsx;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/**
 * A table that a sheet declares, as Excel's "Format as Table" makes it.
 *
 * @param range includes the rows of the header and the totals
 */
record ExcelTable(Range range, List<String> names, boolean showsHeader, boolean showsTotals) implements Serializable {
    ExcelTable {
        names = List.copyOf(names);
    }

    static ExcelTable read(XmlPart part) throws XMLStreamException {
        Range range = part.nextWithin(0) ? Range.parse(part.attribute("ref")) : null;
        if (range == null) {
            throw WorkbookZip.damaged(null);
        }
        boolean showsHeader = !part.isCleared("headerRowCount");
        boolean showsTotals = part.isSet("totalsRowCount");
        List<String> names = new ArrayList<>();
        while (part.nextWithin(0)) {
            if (part.name().equals("tableColumn") && names.size() < range.width()) {
                names.add(XmlPart.unescape(part.attribute("name")).strip());
            }
        }
        return new ExcelTable(range, names, showsHeader, showsTotals);
    }

    /** Returns the row of the header. Where that is not shown, this is the row above the table, which may be 0. */
    long headerRow() {
        return showsHeader ? range.top() : range.top() - 1;
    }

    String nameOf(int column) {
        return column - range.from() < names.size() ? names.get(column - range.from()) : "";
    }

    boolean isTotalsRow(long row) {
        return showsTotals && row == range.bottom();
    }

    /** Returns whether the two have the same columns, so that the lower one continues the upper. */
    boolean isLike(ExcelTable other) {
        return range.from() == other.range.from() && names.equals(other.names);
    }
}
