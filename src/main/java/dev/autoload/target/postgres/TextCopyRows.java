package dev.autoload.target.postgres;

import dev.autoload.target.sql.BulkLoad;
import dev.autoload.target.sql.TextRows;
import java.util.List;
import java.util.stream.Collectors;

/** Writes PostgreSQL's text COPY format. */
final class TextCopyRows extends TextRows {
    /** A row with a NUL is rejected, so this shows only in what the audit tables say of it. */
    private static final String NUL_SIGN = "\u2400";

    TextCopyRows(BulkLoad load) {
        super(load, NUL_SIGN);
    }

    @Override
    protected String textOf(Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> element == null
                            ? "NULL"
                            : '"' + textOf(element).replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                    .collect(Collectors.joining(",", "{", "}"));
        }
        return value instanceof byte[] ? "\\x" + super.textOf(value) : super.textOf(value);
    }
}
