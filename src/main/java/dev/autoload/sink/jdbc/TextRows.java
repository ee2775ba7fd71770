package dev.autoload.sink.jdbc;

import dev.autoload.parquet.PartColumn;
import dev.autoload.parquet.PartReader;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Fields between tabs, with backslash escapes and {@code \N} for null: what both COPY and LOAD DATA read. */
final class TextRows extends RowStream {
    private final String hexPrefix;
    private final byte[] nul;

    /**
     * @param hexPrefix goes before the hex digits of a binary value
     * @param nul stands for that character
     */
    TextRows(Load load, String hexPrefix, String nul) {
        super(load);
        this.hexPrefix = hexPrefix;
        this.nul = nul.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    void writeRow(PartReader row) throws IOException {
        for (int i = 0; i < columns.length; i++) {
            write(row, columns[i]);
            room(1).put((byte) (i == columns.length - 1 ? '\n' : '\t'));
        }
    }

    private void write(PartReader row, Load.Column column) throws IOException {
        DataType type = column.source().type();
        SqlType.Kind kind = column.type().kind();
        PartColumn scalar = row.scalar(column.index());
        boolean isThere = !SqlText.isNested(type) && !scalar.isNull();
        if (isThere && type == Scalar.STRING && kind == SqlType.Kind.TEXT) {
            escape(scalar.bytes(), scalar.start(), scalar.end());
            return;
        }
        if (isThere && type == Scalar.LONG) {
            escape(Long.toString(scalar.bits()));
            return;
        }
        Object value = row.value(column.index());
        if (value == null) {
            room(2).put((byte) '\\').put((byte) 'N');
        } else if (SqlText.isNested(type)) {
            byte[] json = SqlText.json(type, value);
            escape(json, 0, json.length);
        } else if (kind == SqlType.Kind.BINARY) {
            escape(hexPrefix
                    + HexFormat.of()
                            .formatHex(
                                    value instanceof byte[] bytes
                                            ? bytes
                                            : SqlText.of(value).getBytes(StandardCharsets.UTF_8)));
        } else {
            escape(SqlText.forColumn(value, column.type()));
        }
    }

    private void escape(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        escape(bytes, 0, bytes.length);
    }

    private void escape(byte[] bytes, int start, int end) {
        int from = start;
        for (int i = start; i < end; i++) {
            byte next = bytes[i];
            if (next == '\\' || (next >= 0 && next <= '\r')) {
                ByteBuffer out = room(i - from + 2 + nul.length).put(bytes, from, i - from);
                switch (next) {
                    case 0 -> out.put(nul);
                    case '\\' -> out.put(next).put(next);
                    case '\n' -> out.put((byte) '\\').put((byte) 'n');
                    case '\r' -> out.put((byte) '\\').put((byte) 'r');
                    case '\t' -> out.put((byte) '\\').put((byte) 't');
                    default -> out.put(next);
                }
                from = i + 1;
            }
        }
        room(end - from).put(bytes, from, end - from);
    }
}
