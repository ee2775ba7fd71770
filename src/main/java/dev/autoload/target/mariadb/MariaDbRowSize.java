package dev.autoload.target.mariadb;

import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartColumn;
import dev.autoload.parquet.PartReader;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.ColumnMapping;
import dev.autoload.target.sql.ColumnMapping.Change;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Makes the rows of a table with very many text columns fit InnoDB's page. A value of up to 40 bytes always stays in
 * the page, while a longer one can move out and leave a pointer. So 250 UUIDs overflow the page in UTF-8, and fit once
 * enough of their columns are in UTF-16, which holds the same characters.
 */
final class MariaDbRowSize {
    private static final String WIDE_TEXT = "longtext CHARACTER SET utf16 COLLATE utf16_nopad_bin";
    /** A row may take 8,126 bytes of a page. The rest is for its header, and for the columns that a merge adds. */
    private static final int ROW_BYTES = 7850;

    private static final int LONGEST_IN_PAGE = 40;
    private static final int POINTER_BYTES = 22;
    private static final int OTHER_COLUMN_BYTES = 9;

    /** The most bytes that a text column's values take in the page, under each encoding. */
    private static final class Usage {
        final ColumnMapping.Column column;
        final int index;
        int inUtf8;
        int inUtf16;

        Usage(ColumnMapping.Column column, int index) {
            this.column = column;
            this.index = index;
        }

        boolean isWide() {
            return column.type().text().contains("utf16");
        }

        /** The values of a key never leave the page. */
        boolean isInKey() {
            return column.type().has(Trait.IN_KEY);
        }

        int saving() {
            return isWide() || isInKey() || column.recorded().sqlType() == null ? 0 : inUtf8 - inUtf16;
        }
    }

    private MariaDbRowSize() {}

    /** Returns the mapping with as few of Autoload's own text columns changed to UTF-16 as the rows need. */
    static ColumnMapping fitted(ColumnMapping mapping, ParquetFiles incoming, String nativeText) throws IOException {
        if (mapping.columns().size() * (LONGEST_IN_PAGE + 1) <= ROW_BYTES) {
            return mapping;
        }
        List<Usage> texts = measure(mapping, incoming);
        long bytes = (long) (mapping.columns().size() - texts.size()) * OTHER_COLUMN_BYTES
                + texts.stream()
                        .mapToInt(text -> text.isWide() ? text.inUtf16 : text.inUtf8)
                        .sum();
        texts.sort(Comparator.comparingInt(Usage::saving).reversed());
        List<ColumnMapping.Column> columns = new ArrayList<>(mapping.columns());
        for (Usage text : texts) {
            ColumnMapping.Column column = text.column;
            if (bytes > ROW_BYTES
                    && text.saving() > 0
                    && nativeText.equals(column.recorded().sqlType())) {
                bytes -= text.saving();
                Change change = column.change() == Change.NONE ? Change.CAST : column.change();
                columns.set(
                        columns.indexOf(column), column.withType(column.type().spelt(WIDE_TEXT), change));
            }
        }
        return bytes > ROW_BYTES ? mapping : new ColumnMapping(columns, mapping.dropped());
    }

    private static List<Usage> measure(ColumnMapping mapping, ParquetFiles incoming) throws IOException {
        List<Usage> texts = new ArrayList<>();
        for (BulkLoad.Column column : mapping.load("", incoming).columns()) {
            if (column.source().type() == Scalar.STRING) {
                texts.add(new Usage(mapping.find(column.source().name()).orElseThrow(), column.index()));
            }
        }
        for (Part part : incoming.files()) {
            try (PartReader rows = new PartReader(incoming.schema(), part)) {
                while (rows.next()) {
                    texts.forEach(text -> include(text, rows.scalar(text.index)));
                }
            }
        }
        return texts;
    }

    private static void include(Usage text, PartColumn value) {
        if (!value.isNull()) {
            int length = value.end() - value.start();
            int units = new String(value.bytes(), value.start(), length, StandardCharsets.UTF_8).length();
            text.inUtf8 = Math.max(text.inUtf8, text.isInKey() ? length + 2 : inPage(length));
            text.inUtf16 = Math.max(text.inUtf16, inPage(units * Character.BYTES));
        }
    }

    private static int inPage(int length) {
        return length > LONGEST_IN_PAGE ? POINTER_BYTES : length + 1;
    }
}
