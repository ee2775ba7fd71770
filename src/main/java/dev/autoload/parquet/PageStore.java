package dev.autoload.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Holds the compressed pages of one writer's open row group. Pages live long enough for the garbage collector to copy
 * them, so they are kept in slabs that writers hand on to one another. It is not thread-safe.
 */
final class PageStore {
    private static final int SLAB_BYTES = 1 << 18;

    /** The spare slabs are garbage as soon as no writer is left. */
    private static WeakReference<Queue<byte[]>> sharedSpares = new WeakReference<>(null);

    private final Queue<byte[]> spares = spares();
    private final List<byte[]> slabs = new ArrayList<>();
    private long size;

    private static synchronized Queue<byte[]> spares() {
        Queue<byte[]> spares = sharedSpares.get();
        if (spares == null) {
            spares = new ConcurrentLinkedQueue<>();
            sharedSpares = new WeakReference<>(spares);
        }
        return spares;
    }

    /** Copies the bytes, and returns their offset. */
    long add(Bytes content) {
        long offset = size;
        for (int copied = 0; copied < content.size(); ) {
            int at = (int) (size % SLAB_BYTES);
            if (at == 0) {
                byte[] spare = spares.poll();
                slabs.add(spare == null ? new byte[SLAB_BYTES] : spare);
            }
            int length = Math.min(content.size() - copied, SLAB_BYTES - at);
            System.arraycopy(content.array(), copied, slabs.get(slabs.size() - 1), at, length);
            copied += length;
            size += length;
        }
        return offset;
    }

    void writeTo(OutputStream out, long offset, int length) throws IOException {
        for (long next = offset, end = offset + length; next < end; ) {
            int at = (int) (next % SLAB_BYTES);
            int count = (int) Math.min(end - next, SLAB_BYTES - at);
            out.write(slabs.get((int) (next / SLAB_BYTES)), at, count);
            next += count;
        }
    }

    /** Gives up all pages. */
    void clear() {
        spares.addAll(slabs);
        slabs.clear();
        size = 0;
    }
}
