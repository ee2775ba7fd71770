package dev.autoload.convert;

import dev.autoload.convert.task.Task;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Split;
import dev.autoload.parquet.Bytes;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Set;
import java.util.function.LongConsumer;

/** Counts the line feeds in a split of a text file. The lines that its reader counts later prove or correct the result. */
record LineCountTask(Input input, Split split) implements Task<Long> {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    private static final long LINE_FEEDS = 0x0A0A0A0A0A0A0A0AL;
    private static final Set<FileFormat> TEXT = Set.of(FileFormat.DSV, FileFormat.POSITION, FileFormat.JSON);

    /** Returns whether the lines of this file's splits can be counted so. */
    static boolean suits(BatchFile file, Layout layout) {
        return file.own() == null && TEXT.contains(layout.facts().format());
    }

    @Override
    public Long run(LongConsumer bytesDone) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES + Long.BYTES];
        long lines = 0;
        try (InputStream text = input.location().open(split.start())) {
            long left = split.end() - split.start();
            for (int length;
                    (length = text.readNBytes(buffer, 0, (int) Math.min(left, BUFFER_BYTES))) > 0;
                    left -= length) {
                Arrays.fill(buffer, length, length + Long.BYTES, (byte) 0);
                lines += lineFeedsIn(buffer, length);
            }
        }
        return lines;
    }

    /** Looks at eight bytes at a time. Only those that equal a line feed are left with their top bit set. */
    private static int lineFeedsIn(byte[] bytes, int length) {
        int count = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            long differences = Bytes.longAt(bytes, at) ^ LINE_FEEDS;
            count += Long.bitCount(~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS));
        }
        return count;
    }
}
