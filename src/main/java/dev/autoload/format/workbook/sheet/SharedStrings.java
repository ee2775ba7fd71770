package dev.autoload.format.workbook.sheet;

import dev.autoload.format.DiskFailure;
import dev.autoload.io.SpillBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number, read only as far as they are asked for. */
public final class SharedStrings implements Closeable {
    public static final int MEMORY_BYTES = 8 << 20;
    private static final int READ_AHEAD = 256;

    private static final int RECENT_TEXTS = 1 << 12;
    private static final int LONGEST_RECENT_BYTES = 256;

    /** Cells mostly ask for a text that was just parsed, or for one of a few common ones. Each has a slot by its index. */
    private final String[] recentTexts = new String[RECENT_TEXTS];

    private final long[] recentIndexes = new long[RECENT_TEXTS];
    private final SpillBuffer texts = new SpillBuffer(MEMORY_BYTES, null);
    private final SpillBuffer bounds = new SpillBuffer(MEMORY_BYTES, null);
    private IOSupplier<@Nullable String> unread = () -> null;
    private long count;

    /** Takes the source of the texts, which gives them in order and then null whenever it is asked. */
    public void readFrom(IOSupplier<@Nullable String> source) {
        unread = source;
        Arrays.fill(recentIndexes, -1);
        DiskFailure.run(this::addBound);
    }

    public String get(long index) throws IOException {
        if (index >= count) {
            readUpTo(index + READ_AHEAD);
        }
        if (index < 0 || index >= count) {
            throw WorkbookErrors.damaged();
        }
        return recentIndexes[slotOf(index)] == index
                ? recentTexts[slotOf(index)]
                : DiskFailure.guard(() -> stored(index));
    }

    private String stored(long index) throws IOException {
        ByteBuffer range = bounds.read(index * Long.BYTES, 2 * Long.BYTES);
        long start = range.getLong();
        ByteBuffer text = texts.read(start, Math.toIntExact(range.getLong() - start));
        return decoded(index, text.array(), text.arrayOffset(), text.limit());
    }

    /** Reads to the end of the source, where its checksum proves the texts that were handed out. */
    public void verify() throws IOException {
        String text;
        do {
            text = unread.get();
        } while (text != null);
    }

    private void readUpTo(long index) throws IOException {
        while (count <= index) {
            String next = unread.get();
            if (next == null) {
                return;
            }
            byte[] text = next.getBytes(StandardCharsets.UTF_8);
            DiskFailure.run(() -> {
                texts.append(text, text.length);
                addBound();
            });
            if (text.length <= LONGEST_RECENT_BYTES) {
                decoded(count, text, 0, text.length);
            }
            count++;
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
