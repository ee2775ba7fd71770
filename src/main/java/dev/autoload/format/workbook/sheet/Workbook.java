package dev.autoload.format.workbook.sheet;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * An open workbook of any kind. One thread uses it at a time, and does all work on it under
 * {@link WorkbookErrors#reading}.
 */
public interface Workbook extends Closeable {
    /** Returns the worksheets in order, hidden ones too. */
    List<String> sheetNames() throws IOException;

    /** Returns those of the worksheets that hold a value. */
    default List<String> filledSheets() throws IOException {
        List<String> filled = new ArrayList<>();
        for (String name : sheetNames()) {
            if (sheet(name).next() != null) {
                filled.add(name);
            }
        }
        return filled;
    }

    /** Starts to read a sheet from its top. The sheet is closed with the workbook. */
    Sheet sheet(String name) throws IOException;

    /** Returns a sheet's merged ranges, in any order. One within a row may be left out if the sheet gives no cell that it covers. */
    List<Range> merges(String sheet) throws IOException;

    /** Returns the tables that a sheet declares. */
    default List<ExcelTable> tables(String sheet) throws IOException {
        return List.of();
    }

    Calculation calculation();

    /** Reads on to the checksums of all that the rows came from, and fails the file if one is wrong. */
    void verify() throws IOException;

    long storedBytesRead();
}
