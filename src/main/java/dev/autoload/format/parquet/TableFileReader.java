package dev.autoload.format.parquet;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's data file that another program wrote, as objects. Unlike a delivered file, its values are not spelt as
 * text and judged again: they come exactly as they are stored.
 */
public final class TableFileReader implements Closeable {

    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);
    private static final Instant FIRST_SAFE_TIME = Instant.parse("1900-01-01T00:00:00Z");

    private final Location location;
    private final Footer footer;
    private final SeekableByteChannel file;
    private final Iterator<RowGroup> groups;
    private long rowsLeft;

    public TableFileReader(Location location) throws IOException {
        this.location = location;
        try {
            this.footer = Footer.read(new Input(location, location.name(), Limits.DEFAULT), Map.of());
        } catch (IOException | RuntimeException failure) {
            throw unreadable(failure);
        }
        this.groups = footer.groups().iterator();
        this.file = location.openChannel();
    }

    public DataType.Struct schema() {
        return footer.tree().root().type();
    }

    /**
     * Returns the next row's values in these columns, which must be the same each time, or null after the last row. They
     * are as {@code PartWriter.writeRow} takes them, except that text comes as its bytes.
     */
    public @Nullable List<@Nullable Object> next(List<Integer> columns) throws IOException {
        List<SchemaNode> nodes = footer.tree().root().fields();
        try {
            while (rowsLeft == 0) {
                if (!groups.hasNext()) {
                    return null;
                }
                open(groups.next(), columns);
            }
            rowsLeft--;
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            columns.forEach(column -> values.add(read(nodes.get(column), 0)));
            return values;
        } catch (IOException | RuntimeException failure) {
            throw unreadable(failure);
        }
    }

    /** The shared readers blame a delivered file, but here the table is at fault, and the delivery has to wait. */
    private IOException unreadable(Exception failure) {
        if (failure instanceof AutoloadException refusal && refusal.code() == ErrorCode.NOT_SUPPORTED) {
            throw refusal;
        }
        return new IOException("The table's file " + location + " cannot be read: " + failure.getMessage(), failure);
    }

    private void open(RowGroup group, List<Integer> columns) throws IOException {
        rowsLeft = group.getNum_rows();
        List<SchemaNode> nodes = footer.tree().root().fields();
        List<SchemaNode.Leaf> leaves = footer.tree().leaves();
        for (int column : rowsLeft == 0 ? List.<Integer>of() : columns) {
            int end = column + 1 == nodes.size()
                    ? leaves.size()
                    : leaves.indexOf(nodes.get(column + 1).firstLeaf());
            for (int leaf = leaves.indexOf(nodes.get(column).firstLeaf()); leaf < end; leaf++) {
                leaves.get(leaf).open(new ChunkPages(file, group, leaf, Limits.DEFAULT), footer.writer());
            }
        }
    }

    private @Nullable Object read(SchemaNode node, int repetition) {
        SchemaNode.Leaf first = node.firstLeaf();
        if (node instanceof SchemaNode.Optional optional) {
            if (first.definition() >= optional.definition()) {
                return read(optional.present(), repetition);
            }
            node.skip(repetition, optional.definition() - 1);
            return null;
        }
        if (node instanceof SchemaNode.Leaf) {
            return first.take(
                    repetition,
                    in -> scalar(in, first.type(), first.descriptor().getPrimitiveType()));
        }
        List<@Nullable Object> values = new ArrayList<>();
        if (node instanceof SchemaNode.Group group) {
            group.fields().forEach(field -> values.add(read(field, repetition)));
        } else if (node instanceof SchemaNode.Repeated list && first.definition() < list.definition()) {
            node.skip(repetition, list.definition() - 1);
        } else if (node instanceof SchemaNode.Repeated list) {
            values.add(read(list.element(), repetition));
            while (!first.isExhausted() && first.repetition() == list.ownRepetition()) {
                values.add(read(list.element(), list.ownRepetition()));
            }
        }
        return values;
    }

    private Object scalar(ColumnReader in, DataType type, PrimitiveType column) {
        PrimitiveTypeName storage = column.getPrimitiveTypeName();
        if (type instanceof DataType.Decimal decimal) {
            return storage == PrimitiveTypeName.INT32 || storage == PrimitiveTypeName.INT64
                    ? BigDecimal.valueOf(whole(in, column), decimal.scale())
                    : new BigDecimal(new BigInteger(in.getBinary().getBytes()), decimal.scale());
        }
        return switch ((Scalar) type) {
            case STRING, BINARY -> in.getBinary().getBytes();
            case BOOLEAN -> Boolean.valueOf(in.getBoolean());
            case BYTE, SHORT, INT, LONG -> Long.valueOf(whole(in, column));
            case FLOAT -> Float.valueOf(in.getFloat());
            case DOUBLE -> Double.valueOf(in.getDouble());
            case DATE -> {
                LocalDate date = LocalDate.ofEpochDay(in.getInteger());
                checkCalendar(date.isBefore(FIRST_GREGORIAN_DAY));
                yield date;
            }
            case TIMESTAMP -> {
                Instant time = instant(in, column);
                checkCalendar(time.isBefore(FIRST_SAFE_TIME));
                yield time;
            }
        };
    }

    private long whole(ColumnReader in, PrimitiveType column) {
        long value = column.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? in.getInteger() : in.getLong();
        if (value < 0
                && column.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
                && !integer.isSigned()) {
            throw ErrorCode.NOT_SUPPORTED.exception(
                    location
                            + " holds an unsigned number that is too large for a Delta table. Have the program that wrote it store a decimal.");
        }
        return value;
    }

    private static Instant instant(ColumnReader in, PrimitiveType column) {
        if (column.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time) {
            return Instant.EPOCH.plus(
                    in.getLong(),
                    switch (time.getUnit()) {
                        case MILLIS -> ChronoUnit.MILLIS;
                        case MICROS -> ChronoUnit.MICROS;
                        case NANOS -> ChronoUnit.NANOS;
                    });
        }
        ByteBuffer int96 = in.getBinary().toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
        long nanoOfDay = int96.getLong();
        return Instant.EPOCH
                .plus(int96.getInt() - ScalarDecoder.JULIAN_DAY_OF_1970, ChronoUnit.DAYS)
                .plusNanos(nanoOfDay);
    }

    private void checkCalendar(boolean isAncient) {
        if (isAncient && footer.julianCalendar()) {
            throw ErrorCode.NOT_SUPPORTED.exception(
                    location
                            + " has a date before 1582 or a time before 1900 in Spark's legacy calendar. Have Spark write the table again with the rebase mode CORRECTED.");
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
