package dev.autoload.format.xlsx;

import dev.autoload.format.DiskFailure;
import dev.autoload.io.SpillBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number, parsed only as far as they are asked for. */
final class SharedStrings implements Closeable {
    static final int MEMORY_BYTES = 8 << 20;
    private static final int READ_AHEAD = 256;

    private final SpillBuffer texts = new SpillBuffer(MEMORY_BYTES, null);
    private final SpillBuffer bounds = new SpillBuffer(MEMORY_BYTES, null);
    private @Nullable XmlPart unread;
    private long count;

    void readFrom(XmlPart part) throws IOException {
        unread = part;
        addBound();
    }

    String get(long index) throws XMLStreamException {
        try {
            if (index >= count) {
                readUpTo(index + READ_AHEAD);
            }
            if (index < 0 || index >= count) {
                throw WorkbookZip.damaged(null);
            }
            ByteBuffer range = bounds.read(index * Long.BYTES, 2 * Long.BYTES);
            long start = range.getLong();
            ByteBuffer text = texts.read(start, Math.toIntExact(range.getLong() - start));
            return new String(text.array(), text.arrayOffset(), text.limit(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new DiskFailure(failure);
        }
    }

    /** Reads to the end of the part, where its checksum proves the texts that were handed out. */
    void verify() throws XMLStreamException {
        while (unread != null && unread.nextWithin(0)) {
            if (unread.name().equals("si")) {
                unread.richText();
            }
        }
    }

    private void readUpTo(long index) throws IOException, XMLStreamException {
        while (unread != null && count <= index && unread.nextWithin(0)) {
            if (unread.name().equals("si")) {
                byte[] text = unread.richText().getBytes(StandardCharsets.UTF_8);
                texts.append(text, text.length);
                addBound();
                count++;
            }
        }
    }

    private void addBound() throws IOException {
        bounds.append(ByteBuffer.allocate(Long.BYTES).putLong(texts.size()).array(), Long.BYTES);
    }

    @Override
    public void close() throws IOException {
        try (texts) {
            bounds.close();
        }
    }
}
