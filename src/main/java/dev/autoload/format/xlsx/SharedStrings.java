package dev.autoload.format.xlsx;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number, parsed only as far as they are asked for. */
final class SharedStrings implements Closeable {
    private static final int READ_AHEAD = 256;

    private final SpillBuffer texts = new SpillBuffer();
    private final SpillBuffer bounds = new SpillBuffer();
    private @Nullable XmlPart unread;
    private long count;

    void readFrom(XmlPart part) {
        unread = part;
        addBound();
    }

    String get(long index) throws XMLStreamException {
        if (index >= count) {
            readUpTo(index + READ_AHEAD);
        }
        if (index < 0 || index >= count) {
            throw WorkbookZip.damaged(null);
        }
        ByteBuffer range = ByteBuffer.wrap(bounds.read(index * Long.BYTES, 2 * Long.BYTES));
        long start = range.getLong();
        return new String(texts.read(start, Math.toIntExact(range.getLong() - start)), StandardCharsets.UTF_8);
    }

    /** Reads to the end of the part, where its checksum proves the texts that were handed out. */
    void verify() throws XMLStreamException {
        while (unread != null && unread.nextWithin(0)) {
            if (unread.name().equals("si")) {
                unread.richText();
            }
        }
    }

    private void readUpTo(long index) throws XMLStreamException {
        while (unread != null && count <= index && unread.nextWithin(0)) {
            if (unread.name().equals("si")) {
                texts.append(unread.richText().getBytes(StandardCharsets.UTF_8));
                addBound();
                count++;
            }
        }
    }

    private void addBound() {
        bounds.append(ByteBuffer.allocate(Long.BYTES).putLong(texts.size()).array());
    }

    @Override
    public void close() throws IOException {
        try (texts) {
            bounds.close();
        }
    }
}
