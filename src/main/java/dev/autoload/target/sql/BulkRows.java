package dev.autoload.target.sql;

import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes a load's rows into a bulk format on demand, so that the server takes one stretch while the next is read. */
public abstract class BulkRows extends InputStream {
    private static final int STRETCH_BYTES = 1 << 16;

    protected final BulkLoad.Column[] columns;
    private final BulkLoad load;
    private final Iterator<Part> parts;
    private @Nullable PartReader reader;
    private ByteBuffer out = ByteBuffer.allocate(STRETCH_BYTES * 2);
    private int sent;
    private boolean ended;

    protected BulkRows(BulkLoad load) {
        this.load = load;
        this.columns = load.columns().toArray(new BulkLoad.Column[0]);
        this.parts = load.files().files().iterator();
    }

    protected abstract void writeRow(PartReader row) throws IOException;

    protected void writeEnd() {}

    /** Returns the buffer to write to, with room for so many bytes more. */
    protected final ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(Math.addExact(out.capacity() + STRETCH_BYTES, bytes))
                    .put(out.flip());
        }
        return out;
    }

    @Override
    public final int read(byte[] target, int offset, int length) throws IOException {
        if (sent == out.position()) {
            out.clear();
            sent = 0;
            while (!ended && out.position() < STRETCH_BYTES) {
                advance();
            }
        }
        int count = Math.min(length, out.position() - sent);
        out.get(sent, target, offset, count);
        sent += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    private void advance() throws IOException {
        if (reader != null && reader.next()) {
            writeRow(reader);
            return;
        }
        close();
        if (parts.hasNext()) {
            reader = new PartReader(load.files().schema(), parts.next());
        } else {
            writeEnd();
            ended = true;
        }
    }

    @Override
    public final void close() throws IOException {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
