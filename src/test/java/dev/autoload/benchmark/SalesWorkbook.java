package dev.autoload.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a CSV file as Excel would save it: text goes into shared strings, and dates are numbers with a date format. */
final class SalesWorkbook {
    private static final int ROWS_PER_FLUSH = 10_000;
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

    private SalesWorkbook() {}

    static void write(Path csv, Path xlsx) throws IOException, SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery("from read_csv(" + DuckDbPeer.literal(csv) + ")");
                OutputStream out = Files.newOutputStream(xlsx);
                Workbook workbook = new Workbook(out, "Benchmark", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("sale");
            int columns = rows.getMetaData().getColumnCount();
            for (int column = 0; column < columns; column++) {
                sheet.value(0, column, rows.getMetaData().getColumnName(column + 1));
            }
            for (int row = 1; rows.next(); row++) {
                for (int column = 0; column < columns; column++) {
                    writeCell(sheet, row, column, rows.getObject(column + 1));
                }
                if (row % ROWS_PER_FLUSH == 0) {
                    sheet.flush();
                }
            }
        }
    }

    private static void writeCell(Worksheet sheet, int row, int column, @Nullable Object value) {
        if (value instanceof LocalDate date) {
            // The library would spell the day as 44220.0, where Excel writes 44220.
            sheet.value(row, column, ChronoUnit.DAYS.between(DAY_ZERO, date));
            sheet.style(row, column).format("yyyy-mm-dd").set();
        } else if (value instanceof Timestamp timestamp) {
            sheet.value(row, column, timestamp.toLocalDateTime());
            sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
        } else if (value instanceof Number number) {
            sheet.value(row, column, number);
        } else if (value instanceof Boolean flag) {
            sheet.value(row, column, flag);
        } else if (value != null) {
            sheet.value(row, column, value.toString());
        }
    }
}
