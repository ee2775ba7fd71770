package dev.autoload.parquet;

import dev.autoload.io.Location;
import dev.autoload.type.DataType;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.jspecify.annotations.Nullable;

/** One Parquet file being written: its row groups, then its footer. Closing it unfinished leaves it broken. */
final class PartFile implements Closeable {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /** parquet-java trusts string statistics only from a writer that is named in this form. */
    static final String CREATED_BY = "autoload version 1";

    /** A column chunk's entry for the footer takes about this much memory. */
    private static final int CHUNK_ENTRY_BYTES = 600;

    private static final long MAX_FOOTER_BYTES = 32L << 20;

    private final Location location;
    private final OutputStream stored;
    private final OutputStream out;
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<Bounds> bounds = new ArrayList<>();
    private final long[] nullRows;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private long size = MAGIC.length;
    private long rowCount;

    PartFile(Location location, ColumnBuffer[] columns) throws IOException {
        this.location = location;
        for (ColumnBuffer column : columns) {
            leaves.add(column.leaf());
            bounds.add(new Bounds(column.leaf()));
        }
        this.nullRows = new long[columns.length];
        this.stored = location.create();
        this.out = new BufferedOutputStream(stored, 1 << 16);
        out.write(MAGIC);
    }

    boolean isFull(WriterLimits sizes) {
        return size >= sizes.fileBytes()
                || (long) rowGroups.size() * leaves.size() * CHUNK_ENTRY_BYTES >= MAX_FOOTER_BYTES;
    }

    void addRowGroup(List<FinishedChunk> chunks, long rows) throws IOException {
        long start = size;
        List<ColumnChunk> entries = new ArrayList<>();
        for (int i = 0; i < chunks.size(); i++) {
            FinishedChunk chunk = chunks.get(i);
            ColumnChunk entry = chunk.writeTo(out, size);
            entries.add(entry);
            size += entry.getMeta_data().getTotal_compressed_size();
            bounds.get(i).include(chunk.bounds());
            nullRows[i] += chunk.nullRows();
        }
        endRowGroup(entries, start, rows);
    }

    /** Copies, for each leaf, the chunk at whose start its reader is. */
    void copyRowGroup(List<PartColumn> sources, long rows) throws IOException {
        long start = size;
        List<ColumnChunk> entries = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            PartColumn source = sources.get(i);
            Leaf leaf = leaves.get(i);
            ColumnMetaData chunk =
                    source.chunk().deepCopy().setPath_in_schema(leaf.nesting().path());
            long shift = size - source.chunkStart();
            chunk.setData_page_offset(chunk.getData_page_offset() + shift);
            if (chunk.isSetDictionary_page_offset()) {
                chunk.setDictionary_page_offset(size);
            }
            source.copyChunkTo(out);
            entries.add(new ColumnChunk(0).setMeta_data(chunk));
            size += chunk.getTotal_compressed_size();
            bounds.get(i).include(chunk);
            // Within a list the footer counts empty lists and null elements as well.
            long absent = chunk.getStatistics().getNull_count();
            nullRows[i] += absent == 0 || leaf.outerList() == null
                    ? absent
                    : source.countBelow(leaf.tableColumn().definition());
        }
        endRowGroup(entries, start, rows);
    }

    private void endRowGroup(List<ColumnChunk> entries, long start, long rows) {
        long uncompressed = entries.stream()
                .mapToLong(entry -> entry.getMeta_data().getTotal_uncompressed_size())
                .sum();
        rowGroups.add(
                new RowGroup(entries, uncompressed, rows).setFile_offset(start).setTotal_compressed_size(size - start));
        rowCount += rows;
    }

    Part finish(DataType.Struct schema, List<@Nullable String> partitionValues) throws IOException {
        byte[] footer = Thrift.serialise(new FileMetaData(1, ParquetSchema.of(schema), rowCount, rowGroups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))));
        Bytes ending = new Bytes();
        ending.putInt(footer.length);
        ending.put(MAGIC, 0, MAGIC.length);
        out.write(footer);
        out.write(ending.array(), 0, ending.size());
        out.close();
        return new Part(location, size + footer.length + ending.size(), rowCount, partitionValues, stats());
    }

    private List<ColumnStats> stats() {
        List<ColumnStats> stats = new ArrayList<>();
        for (int i = 0; i < leaves.size(); i++) {
            Leaf leaf = leaves.get(i);
            ListWriter list = leaf.outerList();
            if (list == null) {
                byte[] lower = bounds.get(i).lower();
                byte[] upper = bounds.get(i).upper();
                Serializable min = lower == null ? null : leaf.decode(lower);
                Serializable max = upper == null ? null : leaf.decode(upper);
                stats.add(new ColumnStats(leaf.nesting().path(), leaf.type(), nullRows[i], min, max));
            } else if (i == 0 || !list.equals(leaves.get(i - 1).outerList())) {
                stats.add(new ColumnStats(list.nesting.path(), list.type(), nullRows[i], null, null));
            }
        }
        return stats;
    }

    @Override
    public void close() throws IOException {
        stored.close();
    }
}
