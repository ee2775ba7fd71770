package dev.autoload.format.workbook;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellUtil;

/** Writes .xls files with POI. */
public final class PoiWorkbooks {
    private PoiWorkbooks() {}

    public static byte[] written(Consumer<HSSFWorkbook> filler) throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            filler.accept(book);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            book.write(out);
            return out.toByteArray();
        }
    }

    /** Adds a sheet from a line for each row, with bars between its numbers, texts and formulas. */
    public static Sheet sheet(HSSFWorkbook book, String name, String sketch) {
        Sheet sheet = book.createSheet(name);
        List<String> lines = sketch.lines().toList();
        for (int row = 0; row < lines.size(); row++) {
            String[] cells = lines.get(row).split("\\|");
            for (int column = 0; column < cells.length; column++) {
                String text = cells[column];
                if (text.startsWith("=")) {
                    cell(sheet, row, column).setCellFormula(text.substring(1));
                } else if (text.matches("-?[\\d.]+")) {
                    cell(sheet, row, column).setCellValue(Double.parseDouble(text));
                } else if (!text.isEmpty()) {
                    cell(sheet, row, column).setCellValue(text);
                }
            }
        }
        return sheet;
    }

    public static Cell cell(Sheet sheet, int row, int column) {
        return CellUtil.getCell(CellUtil.getRow(row, sheet), column);
    }

    /** Returns the cell, with that number format. */
    public static Cell cell(Sheet sheet, int row, int column, String format) {
        CellStyle style = sheet.getWorkbook().createCellStyle();
        style.setDataFormat(sheet.getWorkbook().createDataFormat().getFormat(format));
        Cell cell = cell(sheet, row, column);
        cell.setCellStyle(style);
        return cell;
    }

    /** Returns an Office file whose only stream has that name. */
    public static byte[] container(String stream) throws IOException {
        return container(stream, new byte[100]);
    }

    static byte[] container(String stream, byte[] content) throws IOException {
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            container.createDocument(new ByteArrayInputStream(content), stream);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            container.writeFilesystem(out);
            return out.toByteArray();
        }
    }
}
