package dev.autoload.source.singer;

import dev.autoload.problem.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts bytes into lines, in one buffer that grows to the longest. The caller closes the stream. */
final class ByteLineReader {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int MOST_ARRAY_BYTES = Integer.MAX_VALUE - 8;

    private final InputStream in;
    private final int maxBytes;
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private int chunkStart;
    private int chunkEnd;
    private byte[] line = new byte[1024];
    private int length;
    private long number;
    private boolean isEnded;
    private boolean isTooLong;

    ByteLineReader(InputStream in, long maxBytes) {
        this.in = in;
        this.maxBytes = (int) Math.min(maxBytes, MOST_ARRAY_BYTES);
    }

    /** Moves to the next line that is not blank. Of one that is too long, the rest comes as further lines. */
    boolean next() throws IOException {
        do {
            number++;
            readLine();
        } while (isEnded && isBlank());
        return isTooLong || !isBlank();
    }

    private void readLine() throws IOException {
        length = 0;
        isEnded = false;
        isTooLong = false;
        while (!isEnded && !isTooLong && fill()) {
            int end = chunkStart;
            while (end < chunkEnd && chunk[end] != '\n') {
                end++;
            }
            int taken = Math.min(end - chunkStart, maxBytes - length);
            if (length + taken > line.length) {
                line = Arrays.copyOf(line, (int) Math.min(maxBytes, 2L * (length + taken)));
            }
            System.arraycopy(chunk, chunkStart, line, length, taken);
            length += taken;
            isTooLong = chunkStart + taken < end;
            isEnded = !isTooLong && end < chunkEnd;
            chunkStart += taken + (isEnded ? 1 : 0);
        }
    }

    private boolean fill() throws IOException {
        if (chunkStart == chunkEnd) {
            chunkStart = 0;
            chunkEnd = Math.max(0, in.read(chunk));
        }
        return chunkStart < chunkEnd;
    }

    private boolean isBlank() {
        for (int i = 0; i < length; i++) {
            if (line[i] != ' ' && line[i] != '\t' && line[i] != '\r') {
                return false;
            }
        }
        return true;
    }

    byte[] bytes() {
        return line;
    }

    int length() {
        return length;
    }

    long number() {
        return number;
    }

    /** Tells whether a line end followed the line. Without one, the last line may have been cut off. */
    boolean isEnded() {
        return isEnded;
    }

    boolean isTooLong() {
        return isTooLong;
    }

    void refuseIfTooLong() throws MalformedMessageException {
        if (isTooLong) {
            throw new MalformedMessageException(
                    "is longer than the " + Words.count(maxBytes, "byte") + " that `maxRecordBytes` allows");
        }
    }
}
