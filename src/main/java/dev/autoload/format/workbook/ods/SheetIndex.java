package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.format.workbook.zip.WorkbookZip;
import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lists a document's sheets, which takes a pass over all of its content. A run opens a workbook several times for each
 * sheet, so the list of the latest document is kept.
 */
final class SheetIndex {
    /** @param merges the ranges that span several rows */
    record Outline(boolean isFilled, List<Range> merges) {}

    private record Known(String identity, Map<String, Outline> sheets) {}

    private static volatile @Nullable Known latest;

    private SheetIndex() {}

    /** Returns the sheets by name, in order. */
    static Map<String, Outline> of(WorkbookZip parts) throws IOException {
        String identity = parts.identityOf(OdsWorkbook.CONTENT);
        Known known = latest;
        if (known == null || !known.identity().equals(identity)) {
            known = new Known(identity, read(parts.open(OdsWorkbook.CONTENT)));
            latest = known;
        }
        return known.sheets();
    }

    private static Map<String, Outline> read(XmlPart part) throws IOException {
        Map<String, Outline> sheets = new LinkedHashMap<>();
        Content content = new Content(part, new CellStyles());
        for (String name = content.nextSheet(); name != null; name = content.nextSheet()) {
            if (sheets.put(name, outline(part)) != null) {
                throw WorkbookErrors.damaged();
            }
            WorkbookErrors.checkCount(sheets.size());
        }
        if (sheets.isEmpty()) {
            throw WorkbookErrors.damaged();
        }
        return Collections.unmodifiableMap(sheets);
    }

    private static Outline outline(XmlPart part) throws IOException {
        Grid grid = new Grid(part);
        CellValues values = new CellValues(part, false);
        List<Range> merges = new ArrayList<>();
        boolean isFilled = false;
        while (grid.nextRow()) {
            while (grid.nextCell()) {
                Range merge = grid.merge();
                if (merge != null) {
                    merges.add(merge);
                }
                isFilled = isFilled || values.read();
            }
        }
        return new Outline(isFilled, List.copyOf(merges));
    }
}
