package dev.autoload.format.avro;

import static dev.autoload.format.typed.RecordBuilder.MICROS;
import static dev.autoload.format.typed.RecordBuilder.MILLIS;
import static dev.autoload.format.typed.RecordBuilder.NANOS;
import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.format.typed.TypedReader;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Decodes records by the writer's schema and the table type, which is null inside a value that is to become text. */
final class AvroRecords extends TypedReader {
    private final AvroContainer blocks;
    private final DataType.Struct row;
    private final boolean itemsAreRows;
    private @Nullable RecordBuilder scratch;
    private BinaryDecoder in = DecoderFactory.get().binaryDecoder(new byte[0], null);
    private byte[] buffer = new byte[0];
    private int blockBytes;
    private long recordsLeft;

    AvroRecords(AvroContainer blocks, DataType.Struct row, Limits limits) {
        super(AvroFormat.NAME, limits, blocks.usesJulianCalendar());
        this.blocks = blocks;
        this.row = row;
        this.itemsAreRows = AvroTypes.isRow(blocks.schema());
    }

    @Override
    protected boolean readRecord(RecordBuilder out) throws IOException {
        while (recordsLeft == 0) {
            require(in.isEnd(), "nothing after a block's last record");
            AvroContainer.Block block = blocks.next();
            if (block == null) {
                return false;
            }
            in = DecoderFactory.get().binaryDecoder(block.bytes(), in);
            blockBytes = block.bytes().length;
            recordsLeft = block.recordCount();
        }
        recordsLeft--;
        Schema item = chosenBranch(blocks.schema());
        if (!itemsAreRows) {
            value(item, fieldType(row, 0), out.at(RawRecord.ROOT, AvroTypes.LONE_COLUMN), 1);
        } else if (item.getType() != Schema.Type.NULL) {
            fields(item, row, out, RawRecord.ROOT, 0);
        }
        return true;
    }

    private void value(Schema stated, @Nullable DataType type, RecordBuilder out, int depth) throws IOException {
        TypedErrors.checkDepth(depth, limits);
        Schema schema = chosenBranch(stated);
        if (type == DataType.Scalar.STRING && schema.getType() != Schema.Type.STRING) {
            if (scratch == null) {
                scratch = out.scratch();
            }
            value(schema, null, scratch.at(RawRecord.ROOT, ""), depth);
            out.textOf(scratch);
            return;
        }
        switch (schema.getType()) {
            case NULL, UNION -> out.nothing();
            case BOOLEAN -> out.bool(readBoolean());
            case INT -> whole(in.readInt(), schema, out);
            case LONG -> whole(in.readLong(), schema, out);
            case FLOAT -> {
                float value = in.readFloat();
                out.number(type == DataType.Scalar.DOUBLE ? Double.toString(value) : Float.toString(value));
            }
            case DOUBLE -> out.number(Double.toString(in.readDouble()));
            case STRING -> out.string(read(in.readLong()));
            case ENUM -> out.string(schema.getEnumSymbols().get(in.readEnum()));
            case BYTES -> bytes(schema, out);
            case FIXED -> sized(read(schema.getFixedSize()), schema, out);
            case RECORD -> fields(schema, type, out, out.container(ValueKind.OBJECT), depth);
            case ARRAY -> array(schema, type, out, depth);
            case MAP -> map(schema, type, out, depth);
        }
    }

    private void fields(Schema record, @Nullable DataType type, RecordBuilder out, int object, int depth)
            throws IOException {
        List<Schema.Field> fields = record.getFields();
        for (int i = 0; i < fields.size(); i++) {
            Schema.Field field = fields.get(i);
            value(field.schema(), fieldType(type, i), out.at(object, field.name()), depth + 1);
        }
    }

    private void array(Schema schema, @Nullable DataType type, RecordBuilder out, int depth) throws IOException {
        int list = out.container(ValueKind.ARRAY);
        for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
            value(schema.getElementType(), elementType(type), out.at(list, ""), depth + 1);
        }
    }

    private void map(Schema schema, @Nullable DataType type, RecordBuilder out, int depth) throws IOException {
        int list = out.container(ValueKind.ARRAY);
        for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
            int entry = out.at(list, "").container(ValueKind.OBJECT);
            out.at(entry, "key").string(read(in.readLong()));
            value(schema.getValueType(), fieldType(elementType(type), 1), out.at(entry, "value"), depth + 2);
        }
    }

    private static void whole(long value, Schema schema, RecordBuilder out) {
        String meaning = AvroTypes.meaningOf(schema);
        boolean instant = !meaning.startsWith("local-");
        switch (meaning) {
            case "date" -> out.date((int) value);
            case "time-millis" -> out.timeOfDay(value, MILLIS);
            case "time-micros" -> out.timeOfDay(value, MICROS);
            case "timestamp-millis", "local-timestamp-millis" -> out.timestamp(value, MILLIS, instant);
            case "timestamp-micros", "local-timestamp-micros" -> out.timestamp(value, MICROS, instant);
            case "timestamp-nanos", "local-timestamp-nanos" -> out.timestamp(value, NANOS, instant);
            default -> out.number(Long.toString(value));
        }
    }

    private void bytes(Schema schema, RecordBuilder out) throws IOException {
        long length = in.readLong();
        if (AvroTypes.meaningOf(schema).equals("big-decimal")) {
            // Its bytes hold the unscaled value and then the scale, each in Avro's own encoding.
            ByteBuffer unscaled = read(in.readLong());
            out.decimal(unscaled, Integer.MAX_VALUE, in.readInt());
        } else {
            sized(read(length), schema, out);
        }
    }

    private static void sized(ByteBuffer value, Schema schema, RecordBuilder out) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            out.decimal(value, decimal.getPrecision(), decimal.getScale());
            return;
        }
        switch (AvroTypes.meaningOf(schema)) {
            case "uuid" -> out.uuid(value);
            case "duration" -> out.interval(value);
            default -> out.binary(value);
        }
    }

    private Schema chosenBranch(Schema schema) throws IOException {
        return schema.isUnion() ? schema.getTypes().get(in.readIndex()) : schema;
    }

    // The library takes any byte but 1 for false.
    private boolean readBoolean() throws IOException {
        byte value = read(1).get();
        require(value == 0 || value == 1, "a boolean");
        return value == 1;
    }

    /** Reads bytes into a buffer that the next call overwrites. */
    private ByteBuffer read(long length) throws IOException {
        require(length >= 0 && length <= blockBytes, "a value inside its block");
        if (buffer.length < length) {
            buffer = new byte[(int) length];
        }
        in.readFixed(buffer, 0, (int) length);
        return ByteBuffer.wrap(buffer, 0, (int) length);
    }

    private static @Nullable DataType fieldType(@Nullable DataType type, int index) {
        return type instanceof DataType.Struct struct
                ? struct.fields().get(index).type()
                : null;
    }

    private static @Nullable DataType elementType(@Nullable DataType type) {
        return type instanceof DataType.ListOf list ? list.element() : null;
    }

    @Override
    protected long nextOffset() {
        return blocks.storedBytesRead();
    }

    @Override
    public long storedBytesRead() {
        return blocks.storedBytesRead();
    }

    @Override
    public void close() throws IOException {
        blocks.close();
    }
}
