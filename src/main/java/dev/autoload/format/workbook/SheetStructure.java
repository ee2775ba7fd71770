package dev.autoload.format.workbook;

import dev.autoload.format.workbook.sheet.ExcelTable;
import dev.autoload.format.workbook.sheet.Range;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a sheet, or its table's spec, states about its cells.
 *
 * @param merges the merged ranges, from the top down
 * @param tables all the tables that it declares
 * @param chosen the one of them that gives the range and the header, if any does
 * @param range where the spec says that the table is; no declared table is then chosen
 */
record SheetStructure(
        List<Range> merges,
        List<ExcelTable> tables,
        @Nullable ExcelTable chosen,
        @Nullable StatedRange range) implements Serializable {
    SheetStructure {
        merges = List.copyOf(merges);
        tables = List.copyOf(tables);
    }
}
