package dev.autoload.spark.dataset;

import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.ValueWriter;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Writes one partition of Spark rows with the writer that conversion uses, so that all parts have the same statistics. */
public record PartsTask(DataType.Struct schema, Location folder)
        implements FlatMapFunction<Iterator<InternalRow>, Part> {
    @Override
    public Iterator<Part> call(Iterator<InternalRow> rows) throws IOException {
        DataType[] types = schema.fields().stream().map(field -> field.type()).toArray(DataType[]::new);
        try (PartWriter writer = new PartWriter(schema, List.of(), folder)) {
            while (rows.hasNext()) {
                InternalRow row = rows.next();
                for (int i = 0; i < types.length; i++) {
                    write(row, i, types[i], writer.column(i));
                }
                writer.endRow();
            }
            return writer.finish().iterator();
        }
    }

    private static void write(SpecializedGetters row, int index, DataType type, ValueWriter out) {
        if (row.isNullAt(index)) {
            out.writeNull();
        } else if (type instanceof DataType.Scalar scalar) {
            writeScalar(row, index, scalar, out);
        } else if (type instanceof DataType.Decimal decimal) {
            out.writeDecimal(
                    row.getDecimal(index, decimal.precision(), decimal.scale()).toJavaBigDecimal());
        } else if (type instanceof DataType.ListOf list) {
            ArrayData elements = row.getArray(index);
            out.beginList();
            for (int i = 0; i < elements.numElements(); i++) {
                write(elements, i, list.element(), out.nextElement());
            }
            out.endList();
        } else if (type instanceof DataType.Struct struct) {
            InternalRow members = row.getStruct(index, struct.fields().size());
            out.beginStruct();
            for (int i = 0; i < struct.fields().size(); i++) {
                write(members, i, struct.fields().get(i).type(), out.field(i));
            }
            out.endStruct();
        }
    }

    private static void writeScalar(SpecializedGetters row, int index, DataType.Scalar type, ValueWriter out) {
        switch (type) {
            case STRING -> writeBytes(row.getUTF8String(index).getBytes(), out);
            case BINARY -> writeBytes(row.getBinary(index), out);
            case BOOLEAN -> out.writeBoolean(row.getBoolean(index));
            case BYTE -> out.writeInt(row.getByte(index));
            case SHORT -> out.writeInt(row.getShort(index));
            case INT, DATE -> out.writeInt(row.getInt(index));
            case LONG, TIMESTAMP -> out.writeLong(row.getLong(index));
            case FLOAT -> out.writeFloat(row.getFloat(index));
            case DOUBLE -> out.writeDouble(row.getDouble(index));
        }
    }

    private static void writeBytes(byte[] bytes, ValueWriter out) {
        out.writeBytes(bytes, 0, bytes.length);
    }
}
