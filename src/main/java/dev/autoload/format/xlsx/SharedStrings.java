package dev.autoload.format.xlsx;

import dev.autoload.format.DiskFailure;
import dev.autoload.io.SpillBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number, parsed only as far as they are asked for. */
final class SharedStrings implements Closeable {
    static final int MEMORY_BYTES = 8 << 20;
    private static final int READ_AHEAD = 256;

    private static final int RECENT_TEXTS = 1 << 12;
    private static final int LONGEST_RECENT_BYTES = 256;

    /** Cells mostly ask for a text that was just parsed, or for one of a few common ones. Each has a slot by its index. */
    private final String[] recentTexts = new String[RECENT_TEXTS];

    private final long[] recentIndexes = new long[RECENT_TEXTS];
    private final SpillBuffer texts = new SpillBuffer(MEMORY_BYTES, null);
    private final SpillBuffer bounds = new SpillBuffer(MEMORY_BYTES, null);
    private @Nullable XmlPart unread;
    private long count;

    void readFrom(XmlPart part) throws IOException {
        unread = part;
        Arrays.fill(recentIndexes, -1);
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
            if (recentIndexes[slotOf(index)] == index) {
                return recentTexts[slotOf(index)];
            }
            ByteBuffer range = bounds.read(index * Long.BYTES, 2 * Long.BYTES);
            long start = range.getLong();
            ByteBuffer text = texts.read(start, Math.toIntExact(range.getLong() - start));
            return decoded(index, text.array(), text.arrayOffset(), text.limit());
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
                if (text.length <= LONGEST_RECENT_BYTES) {
                    decoded(count, text, 0, text.length);
                }
                count++;
            }
        }
    }

    /** Decodes a text, and keeps it among the recent ones if it is short. */
    private String decoded(long index, byte[] utf8, int start, int length) {
        String text = new String(utf8, start, length, StandardCharsets.UTF_8);
        if (length <= LONGEST_RECENT_BYTES) {
            recentIndexes[slotOf(index)] = index;
            recentTexts[slotOf(index)] = text;
        }
        return text;
    }

    private static int slotOf(long index) {
        return (int) (index % RECENT_TEXTS);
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
