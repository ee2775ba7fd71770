package dev.autoload.parquet;

import dev.autoload.io.Location;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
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
    private final Location folder;
    private final long memoryBytes;
    private final Map<ByteBuffer, Partition> partitions = new LinkedHashMap<>();
    private final Bytes key = new Bytes();
    private @Nullable FileChannel scratch;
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
        this.folder = folder;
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
                restore(readRun(Bytes.longAt(runs, at), Bytes.intAt(runs, at + Long.BYTES)), series);
            }
            restore(view(partition.rows), series);
        }
    }

    @Override
    public void close() throws IOException {
        if (scratch != null) {
            scratch.close();
        }
    }

    private Partition partitionOfRow() {
        key.resize(0);
        for (ColumnBuffer column : keyColumns) {
            key.putSized(column.values().array(), 0, column.values().size());
        }
        Partition partition = partitions.get(view(key));
        if (partition == null) {
            List<@Nullable String> values = new ArrayList<>();
            for (ColumnBuffer column : keyColumns) {
                values.add(valueOf(column));
            }
            partition = new Partition(values);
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
        FileChannel channel = scratch();
        for (Partition partition : partitions.values()) {
            if (partition.rows.size() > 0) {
                partition.spilled.putLong(channel.position());
                partition.spilled.putInt(partition.rows.size());
                ByteBuffer rows = view(partition.rows);
                while (rows.hasRemaining()) {
                    channel.write(rows);
                }
                partition.rows = new Bytes();
            }
        }
        heldBytes = 0;
    }

    // Beside the parts where possible, as the temporary folder may be memory. Unix unlinks the file as it is opened.
    private FileChannel scratch() throws IOException {
        if (scratch == null) {
            Path home = folder.localPath().orElseGet(() -> Path.of(System.getProperty("java.io.tmpdir")));
            if (!Files.isDirectory(home)) {
                Files.createDirectories(home);
            }
            scratch = FileChannel.open(
                    home.resolve(".autoload-" + UUID.randomUUID() + ".tmp"),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return scratch;
    }

    private ByteBuffer readRun(long offset, int length) throws IOException {
        ByteBuffer rows = ByteBuffer.allocate(length);
        while (rows.hasRemaining()) {
            if (scratch().read(rows, offset + rows.position()) < 0) {
                throw new EOFException("The scratch file of partitioned rows was cut short");
            }
        }
        return rows.flip();
    }

    private void restore(ByteBuffer rows, PartSeries series) throws IOException {
        while (rows.hasRemaining()) {
            for (ColumnBuffer column : columns) {
                column.restore(rows);
            }
            series.addRow();
        }
    }

    private static ByteBuffer view(Bytes bytes) {
        return ByteBuffer.wrap(bytes.array(), 0, bytes.size());
    }
}
