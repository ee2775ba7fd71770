package dev.autoload.format.workbook;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.workbook.ods.OdsWorkbook;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.format.workbook.xls.XlsWorkbook;
import dev.autoload.format.workbook.xlsx.XlsxWorkbook;
import dev.autoload.format.workbook.zip.WorkbookZip;
import java.io.IOException;

/** Opens a workbook as the kind that its content shows, whatever its name. */
final class Workbooks {
    private Workbooks() {}

    /** The caller closes it. */
    static Workbook open(Input input) throws IOException {
        // The mark is checked here, so that no class of POI is loaded for a workbook of another kind.
        if (WorkbookFormat.isCompoundFile(DiskFailure.guard(() -> input.head(Integer.BYTES)))) {
            return XlsWorkbook.open(input);
        }
        WorkbookZip parts = new WorkbookZip(input);
        try {
            return OdsWorkbook.isOpenDocument(parts) ? new OdsWorkbook(parts) : new XlsxWorkbook(parts);
        } catch (IOException | RuntimeException failure) {
            parts.close();
            throw failure;
        }
    }
}
