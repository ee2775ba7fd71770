package dev.autoload.parquet;

import dev.autoload.io.Location;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Drains the column buffers into pages, pages into row groups and row groups into files, one file at a time. */
final class PartSeries {
    /** This allowance keeps the pages of a very wide table from being mostly headers. */
    private static final long PAGE_BYTES_PER_COLUMN = 1024;

    private final DataType.Struct schema;
    private final ColumnBuffer[] columns;
    private final Location folder;
    private final WriterLimits sizes;
    private final PageBuilder builder = new PageBuilder();
    private final List<ColumnChunkWriter> chunks = new ArrayList<>();
    private final List<Location> created = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private List<@Nullable String> partitionValues = List.of();
    private @Nullable PartFile file;
    private int pageRows;
    private long groupRows;
    /** Is true while the open row group must not end by itself. */
    private boolean holdsGroup;
    /** Holds the leaves of a held group whose chunks come from elsewhere. */
    private final BitSet leftOut = new BitSet();

    PartSeries(DataType.Struct schema, ColumnBuffer[] columns, Location folder, WriterLimits sizes) {
        this.schema = schema;
        this.columns = columns;
        this.folder = folder;
        this.sizes = sizes;
    }

    /** The rows from here on go to new files, which hold this partition. */
    void beginPartition(List<@Nullable String> values) throws IOException {
        drain();
        partitionValues = values;
    }

    /** Takes the open rows of the column buffers. */
    void addRows(int count) throws IOException {
        pageRows += count;
        long buffered = 0;
        for (ColumnBuffer column : columns) {
            buffered += column.keepRow();
        }
        if (pageRows >= sizes.pageRows() || buffered >= sizes.pageBytes() + PAGE_BYTES_PER_COLUMN * columns.length) {
            endPages();
        }
    }

    List<Part> finish() throws IOException {
        drain();
        return List.copyOf(parts);
    }

    /** Ends the open row group, and starts one that only {@link #endHeldGroup} ends. */
    void beginHeldGroup() throws IOException {
        endOpenRows();
        holdsGroup = true;
    }

    void leaveOut(int leaf) {
        leftOut.set(leaf);
    }

    /** Takes the chunks of the leaves that were left out. */
    void endHeldGroup(Map<Integer, FinishedChunk> byLeaf) throws IOException {
        if (pageRows > 0) {
            endPages();
        }
        holdsGroup = false;
        leftOut.clear();
        endRowGroup(byLeaf);
    }

    void dropHeldGroup() {
        for (ColumnBuffer column : columns) {
            column.clear();
        }
        chunks.clear();
        builder.forgetPages();
        pageRows = 0;
        groupRows = 0;
        holdsGroup = false;
        leftOut.clear();
    }

    /** Returns the memory that the open row group's pages take. */
    long heldBytes() {
        long held = 0;
        for (ColumnChunkWriter chunk : chunks) {
            held += chunk.heldBytes();
        }
        return held;
    }

    /** Deletes every file, finished or not. */
    void discard() throws IOException {
        try {
            if (file != null) {
                file.close();
            }
        } finally {
            for (Location location : created) {
                location.delete();
            }
        }
    }

    /** Ends the open row group, and adds a stored one after it. */
    void copyRowGroup(List<PartColumn> sources, long rows) throws IOException {
        endOpenRows();
        openFile().copyRowGroup(sources, rows);
        endFileIfFull();
    }

    private void drain() throws IOException {
        endOpenRows();
        endFile();
    }

    private void endOpenRows() throws IOException {
        if (pageRows > 0) {
            endPages();
        }
        if (groupRows > 0) {
            endRowGroup(Map.of());
        }
    }

    private void endPages() throws IOException {
        for (int i = 0; i < columns.length; i++) {
            if (groupRows == 0) {
                chunks.add(new ColumnChunkWriter(columns[i].leaf(), builder));
            }
            if (!leftOut.get(i)) {
                chunks.get(i).addPage(columns[i]);
            }
            columns[i].clear();
        }
        groupRows += pageRows;
        pageRows = 0;
        if (!holdsGroup && heldBytes() >= sizes.rowGroupBytes()) {
            endRowGroup(Map.of());
        }
    }

    private void endRowGroup(Map<Integer, FinishedChunk> replacements) throws IOException {
        List<FinishedChunk> finished = new ArrayList<>(chunks);
        replacements.forEach(finished::set);
        openFile().addRowGroup(finished, groupRows);
        chunks.clear();
        builder.forgetPages();
        groupRows = 0;
        endFileIfFull();
    }

    private PartFile openFile() throws IOException {
        if (file == null) {
            Location location = folder.resolve("part-" + UUID.randomUUID() + ".snappy.parquet");
            created.add(location);
            file = new PartFile(location, columns);
        }
        return file;
    }

    private void endFileIfFull() throws IOException {
        if (file != null && file.isFull(sizes)) {
            endFile();
        }
    }

    private void endFile() throws IOException {
        if (file != null) {
            parts.add(file.finish(schema, partitionValues));
            file = null;
        }
    }
}
