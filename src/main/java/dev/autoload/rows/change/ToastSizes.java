package dev.autoload.rows.change;

import dev.autoload.rows.PackedRow;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Estimates which values PostgreSQL keeps outside their row, and so leaves out of the log while they do not change. */
final class ToastSizes {
    /** PostgreSQL moves a row's largest values out until the row has this size, plus a margin for our estimate. */
    private static final int MOST_ROW_BYTES = 1_900;

    private static final int ARRAY_HEADER_BYTES = 24;

    /** A number leaves its row only when that overfills a page. So many digits fill half of one. */
    private static final int MOST_INLINE_DIGITS = 8_000;

    private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+");

    private ToastSizes() {}

    /**
     * Tells whether the value may be stored outside its row, which is too long even without all larger values. A text counts
     * only if it spells a huge number, since Debezium has a placeholder for other texts.
     */
    static boolean mayBeOutOfLine(PackedRow row, int column, DataType.Struct table) {
        if (table.fields().get(column).type() == DataType.Scalar.STRING) {
            return row.length(column) > MOST_INLINE_DIGITS
                    && NUMBER.matcher(row.text(column)).matches();
        }
        long own = sizeOf(row, column, table.fields().get(column).type());
        long rest = 0;
        for (int i = 0; i < table.fields().size(); i++) {
            Field field = table.fields().get(i);
            long size = field.name().startsWith("_") ? 0 : sizeOf(row, i, field.type());
            rest += size <= own && i != column ? size : 0;
        }
        return own > ARRAY_HEADER_BYTES && own + rest > MOST_ROW_BYTES;
    }

    /** Tells whether the row has any value for which a later event may have a null that means "unchanged". */
    static boolean hasLargeValueWithoutPlaceholder(PackedRow row, DataType.Struct table) {
        return IntStream.range(0, table.fields().size()).anyMatch(column -> {
            DataType type = table.fields().get(column).type();
            return (type instanceof DataType.ListOf || type == DataType.Scalar.BINARY || type == DataType.Scalar.STRING)
                    && mayBeOutOfLine(row, column, table);
        });
    }

    private static long sizeOf(PackedRow row, int index, DataType type) {
        if (row.isNull(index)) {
            return 0;
        }
        if (type instanceof DataType.ListOf list) {
            PackedRow elements = row.nested(index);
            return ARRAY_HEADER_BYTES
                    + IntStream.range(0, elements.width())
                            .mapToLong(i -> sizeOf(elements, i, list.element()))
                            .sum();
        }
        if (!(type instanceof DataType.Scalar scalar)) {
            return 12;
        }
        return switch (scalar) {
            case STRING, BINARY -> 4L + row.length(index);
            case BOOLEAN, BYTE -> 1;
            case SHORT -> 2;
            case INT, DATE, FLOAT -> 4;
            case LONG, TIMESTAMP, DOUBLE -> 8;
        };
    }
}
