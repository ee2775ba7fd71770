package dev.autoload.target.sql;

import dev.autoload.parquet.PartColumn;
import dev.autoload.parquet.PartReader;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Writes fields between tabs, with backslash escapes, {@code \N} for null, and bytes as hex digits. */
public class TextRows extends BulkRows {
    private final byte[] nul;

    /** Takes the text that is to stand for the NUL character. */
    public TextRows(BulkLoad load, String nul) {
        super(load);

        this.nul = nul.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    protected final void writeRow(PartReader row) throws IOException {
        for (int i = 0; i < columns.length; i++) {
            write(row, columns[i]);
            room(1).put((byte) (i == columns.length - 1 ? '\n' : '\t'));
        }
    }

    private void write(PartReader row, BulkLoad.Column column) throws IOException {
        DataType type = column.source().type();
        boolean isOwnKind = column.type().isKindOf(type);
        PartColumn scalar = row.scalar(column.index());
        if (isOwnKind && type == Scalar.STRING && !scalar.isNull()) {
            escape(scalar.bytes(), scalar.start(), scalar.end());
            return;
        }
        Object value = row.value(column.index());
        if (value == null) {
            room(2).put((byte) '\\').put((byte) 'N');
        } else if (SqlText.isNested(type) && column.type().takesAnyJson()) {
            byte[] json = SqlText.json(type, value);
            escape(json, 0, json.length);
        } else {
            escape(textOf(isOwnKind && type != Scalar.BOOLEAN ? value : column.convert(value)));
        }
    }

    /** Returns the text of a value that its column stores exactly, before it is escaped. */
    protected String textOf(Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : SqlText.of(value);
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
