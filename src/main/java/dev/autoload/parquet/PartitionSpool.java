package dev.autoload.parquet;

import dev.autoload.io.Location;
import dev.autoload.io.SpillBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows by partition, in memory and then in a scratch file, so that each partition's files are written in one go
 * however the rows were interleaved. Rows keep their order within a partition.
 */
final class PartitionSpool implements Closeable {
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final ColumnBuffer[] columns;
    private final List<ColumnBuffer> keyColumns;
    private final SpillBuffer scratch;
    private final long memoryBytes;
    private final Map<ByteBuffer, Partition> partitions = new LinkedHashMap<>();
    private final Bytes key = new Bytes();
    private long heldBytes;

    private static final class Partition {
        final List<@Nullable String> values;
        /** Holds the offset and the length of each run of rows in the scratch file. */
        final Bytes spilled = new Bytes();

        Bytes rows = new Bytes();

        Partition(List<@Nullable String> values) {
            this.values = values;
        }
    }

    PartitionSpool(ColumnBuffer[] columns, List<ColumnBuffer> keyColumns, Location folder, long memoryBytes) {
        this.columns = columns;
        this.keyColumns = keyColumns;
        // The file goes beside the parts where possible, as the temporary folder may be memory.
        this.scratch = new SpillBuffer(0, folder.localPath().orElse(null));
        this.memoryBytes = memoryBytes;
    }

    /** Takes the one row that the column buffers hold. */
    void addRow() throws IOException {
        Bytes rows = partitionOfRow().rows;
        int before = rows.size();
        for (ColumnBuffer column : columns) {
            column.moveTo(rows);
        }
        heldBytes += rows.size() - before;
        if (heldBytes >= memoryBytes) {
            spill();
        }
    }

    void writeTo(PartSeries series) throws IOException {
        for (Partition partition : partitions.values()) {
            series.beginPartition(partition.values);
            byte[] runs = partition.spilled.array();
            for (int at = 0; at < partition.spilled.size(); at += Long.BYTES + Integer.BYTES) {
                restore(scratch.read(Bytes.longAt(runs, at), Bytes.intAt(runs, at + Long.BYTES)), series);
            }
            restore(view(partition.rows), series);
        }
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }

    private Partition partitionOfRow() {
        key.resize(0);
        for (ColumnBuffer column : keyColumns) {
            key.putSized(column.values().array(), 0, column.values().size());
        }
        Partition partition = partitions.get(view(key));
        if (partition == null) {
            partition = new Partition(keyColumns.stream()
                    .<@Nullable String>map(PartitionSpool::valueOf)
                    .toList());
            partitions.put(ByteBuffer.wrap(key.toArray()), partition);
        }
        return partition;
    }

    private static @Nullable String valueOf(ColumnBuffer column) {
        Bytes values = column.values();
        int start = column.leaf().storage() == PhysicalType.BYTES ? Integer.BYTES : 0;
        if (values.size() <= start) {
            return null;
        }
        Object value = column.leaf().decode(Arrays.copyOfRange(values.array(), start, values.size()));
        if (value instanceof Instant instant) {
            return TIMESTAMP.format(instant);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    private void spill() throws IOException {
        for (Partition partition : partitions.values()) {
            if (partition.rows.size() > 0) {
                partition.spilled.putLong(scratch.size());
                partition.spilled.putInt(partition.rows.size());
                scratch.append(partition.rows.array(), partition.rows.size());
                partition.rows = new Bytes();
            }
        }
        heldBytes = 0;
    }

    private void restore(ByteBuffer rows, PartSeries series) throws IOException {
        while (rows.hasRemaining()) {
            for (ColumnBuffer column : columns) {
                column.restore(rows);
            }
            series.addRows(1);
        }
    }

    private static ByteBuffer view(Bytes bytes) {
        return ByteBuffer.wrap(bytes.array(), 0, bytes.size());
    }
}
