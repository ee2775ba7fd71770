package dev.autoload.rows.sort;

import dev.autoload.io.Location;
import dev.autoload.parquet.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes one run, from entries that come in order. Closing it unfinished leaves a file that nothing names. */
final class RunFile implements Closeable {
    private final Location file;
    private final int blockBytes;
    private final List<Run.Block> blocks = new ArrayList<>();
    private final Bytes block = new Bytes();
    private @Nullable OutputStream out;
    private long written;
    private int lastEntry;

    RunFile(Location folder, int blockBytes) {
        this.file = folder.resolve("sorted-" + UUID.randomUUID());
        this.blockBytes = blockBytes;
    }

    void add(byte[] entries, int at) throws IOException {
        if (block.size() >= blockBytes) {
            endBlock(false);
        }
        lastEntry = block.size();
        block.put(entries, at, Run.entryLength(entries, at));
    }

    /** With {@code mayStayInMemory}, a run of one small block needs no file. */
    Run finish(boolean mayStayInMemory) throws IOException {
        if (block.size() > 0) {
            endBlock(mayStayInMemory && blocks.isEmpty() && block.size() <= blockBytes);
        }
        close();
        return new Run(blocks);
    }

    private void endBlock(boolean staysInMemory) throws IOException {
        byte[] first = Run.boundOf(block.array(), 0);
        byte[] last = Run.boundOf(block.array(), lastEntry);
        if (staysInMemory) {
            blocks.add(new Run.Block(first, last, block.toArray(), null, 0, block.size()));
        } else {
            out = out == null ? file.create() : out;
            out.write(block.array(), 0, block.size());
            blocks.add(new Run.Block(first, last, null, file, written, block.size()));
        }
        written += block.size();
        block.resize(0);
    }

    @Override
    public void close() throws IOException {
        OutputStream open = out;
        out = null;
        if (open != null) {
            open.close();
        }
    }
}
