package dev.autoload.spark.change;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Estimates which values PostgreSQL keeps outside their row, and so leaves out of the log while they do not change. */
final class ToastSizes {
    /** PostgreSQL moves a row's largest values out until the row has this size, plus a margin for our estimate. */
    private static final int MOST_ROW_BYTES = 1_900;

    private static final int ARRAY_HEADER_BYTES = 24;

    private ToastSizes() {}

    /** Tells whether the value may be stored outside its row, which is too long even without all larger values. */
    static boolean mayBeOutOfLine(InternalRow row, int column, DataType.Struct table) {
        long own = sizeOf(row, column, table.fields().get(column).type());
        long rest = 0;
        for (int i = 0; i < table.fields().size(); i++) {
            Field field = table.fields().get(i);
            long size = field.name().startsWith("_") ? 0 : sizeOf(row, i, field.type());
            rest += size <= own && i != column ? size : 0;
        }
        return own > ARRAY_HEADER_BYTES && own + rest > MOST_ROW_BYTES;
    }

    static boolean hasLargeArrayOrBits(InternalRow row, DataType.Struct table) {
        return IntStream.range(0, table.fields().size()).anyMatch(column -> {
            DataType type = table.fields().get(column).type();
            return (type instanceof DataType.ListOf || type == DataType.Scalar.BINARY)
                    && mayBeOutOfLine(row, column, table);
        });
    }

    private static long sizeOf(SpecializedGetters row, int index, DataType type) {
        if (row.isNullAt(index)) {
            return 0;
        }
        if (type instanceof DataType.ListOf list) {
            ArrayData elements = row.getArray(index);
            return ARRAY_HEADER_BYTES
                    + IntStream.range(0, elements.numElements())
                            .mapToLong(i -> sizeOf(elements, i, list.element()))
                            .sum();
        }
        if (!(type instanceof DataType.Scalar scalar)) {
            return 12;
        }
        return switch (scalar) {
            case STRING -> 4L + row.getUTF8String(index).numBytes();
            case BINARY -> 4L + row.getBinary(index).length;
            case BOOLEAN, BYTE -> 1;
            case SHORT -> 2;
            case INT, DATE, FLOAT -> 4;
            case LONG, TIMESTAMP, DOUBLE -> 8;
        };
    }
}
