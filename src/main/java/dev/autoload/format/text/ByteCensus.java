package dev.autoload.format.text;

import dev.autoload.format.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Describes what the bytes beyond ASCII in a file say about its encoding. */
final class ByteCensus {
    private static final int LONGEST_SEQUENCE = 4;
    private static final int CHUNK = 1 << 16;
    private static final int SAMPLE_BYTES = 1 << 15;

    private final ByteArrayOutputStream sample = new ByteArrayOutputStream();
    private long sequences;
    private long strayBytes;
    private boolean telltale;

    static ByteCensus of(byte[] head, boolean wholeFile) {
        ByteCensus census = new ByteCensus();
        census.count(head, head.length, wholeFile);
        return census;
    }

    static ByteCensus of(Input input) throws IOException {
        ByteCensus census = new ByteCensus();
        byte[] chunk = new byte[CHUNK];
        int carried = 0;
        try (InputStream stream = input.open(0)) {
            for (boolean last = false; !last; ) {
                int length = carried + stream.readNBytes(chunk, carried, CHUNK - carried);
                last = length < CHUNK;
                int counted = census.count(chunk, length, last);
                carried = length - counted;
                System.arraycopy(chunk, counted, chunk, 0, carried);
            }
        }
        return census;
    }

    /** Stops at the last line end, or short of a character that may be cut off, and gives where. */
    private int count(byte[] bytes, int length, boolean last) {
        int end = last ? length : lineStart(bytes, length);
        if (!last && end < length / 2) {
            end = length - LONGEST_SEQUENCE;
        }
        int sampledTo = 0;
        int sequenceEnd = -1;
        int at = Utf8.skipAscii(bytes, 0, end);
        while (at < end) {
            int size = Utf8.sequenceLength(bytes, at, length);
            if (size > 0) {
                int lead = bytes[at] & 0xFF;
                telltale |= lead <= 0xC5 || lead == 0xE2 || size == LONGEST_SEQUENCE || at == sequenceEnd;
                sequences++;
                sequenceEnd = at + size;
            } else {
                strayBytes++;
                if (at >= sampledTo && sample.size() < SAMPLE_BYTES) {
                    sampledTo = sampleLine(bytes, at, end);
                }
            }
            at = Utf8.skipAscii(bytes, at + Math.max(size, 1), end);
        }
        return at;
    }

    private int sampleLine(byte[] bytes, int at, int limit) {
        int start = lineStart(bytes, at);
        int end = at;
        while (end < limit && !endsLine(bytes[end])) {
            end++;
        }
        sample.write(bytes, start, end - start);
        sample.write('\n');
        return end;
    }

    private static int lineStart(byte[] bytes, int from) {
        int start = from;
        while (start > 0 && !endsLine(bytes[start - 1])) {
            start--;
        }
        return start;
    }

    private static boolean endsLine(byte value) {
        return value == '\n' || value == '\r';
    }

    boolean isAscii() {
        return sequences == 0 && strayBytes == 0;
    }

    boolean isValidUtf8() {
        return strayBytes == 0;
    }

    /** Returns whether there are characters of UTF-8 beyond ASCII, and no more stray bytes than those. */
    boolean showsUtf8() {
        return sequences > 0 && sequences >= strayBytes;
    }

    /** Returns whether there is UTF-8 of a kind that Western text in another encoding does not form by chance. */
    boolean hasTelltaleUtf8() {
        return telltale;
    }

    /** Returns the first lines that are not UTF-8. */
    byte[] strayLines() {
        return sample.toByteArray();
    }
}
