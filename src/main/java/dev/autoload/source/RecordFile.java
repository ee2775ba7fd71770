package dev.autoload.source;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes files of byte strings, in which each string follows its length. */
public final class RecordFile {
    private static final int LONG_RECORD = 255;
    private static final int BUFFER_BYTES = 1 << 16;

    /** Yields byte strings in rising order, and null at the end. */
    public interface Records extends Closeable {
        byte @Nullable [] next() throws IOException;
    }

    private RecordFile() {}

    public static void write(OutputStream out, byte[] record) throws IOException {
        out.write(Math.min(record.length, LONG_RECORD));
        if (record.length >= LONG_RECORD) {
            out.write(ByteBuffer.allocate(Integer.BYTES).putInt(record.length).array());
        }
        out.write(record);
    }

    public static byte @Nullable [] read(InputStream in) throws IOException {
        int first = in.read();
        if (first < 0) {
            return null;
        }
        int length = first < LONG_RECORD ? first : new DataInputStream(in).readInt();
        byte[] record = in.readNBytes(length);
        if (record.length < length) {
            throw new EOFException("A file of keys in the state folder is cut off. Extract with --full-refresh");
        }
        return record;
    }

    public static void write(Path file, Records records) throws IOException {
        try (records;
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES)) {
            for (byte[] record = records.next(); record != null; record = records.next()) {
                write(out, record);
            }
        }
    }

    public static Records open(Path file) throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES);
        return new Records() {
            @Override
            public byte @Nullable [] next() throws IOException {
                return read(in);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    /** Merges sorted files into one sorted sequence, and keeps repeated records. */
    public static Records merged(List<Path> files) throws IOException {
        Merge merge = new Merge();
        try {
            for (Path file : files) {
                merge.add(open(file));
            }
            return merge;
        } catch (IOException failure) {
            merge.close();
            throw failure;
        }
    }

    private static final class Merge implements Records {
        private record Head(byte[] record, Records rest) {}

        private final List<Records> all = new ArrayList<>();
        private final Queue<Head> heads =
                new PriorityQueue<>(Comparator.comparing(Head::record, Arrays::compareUnsigned));

        void add(Records records) throws IOException {
            all.add(records);
            advance(records);
        }

        private void advance(Records records) throws IOException {
            byte[] record = records.next();
            if (record != null) {
                heads.add(new Head(record, records));
            }
        }

        @Override
        public byte @Nullable [] next() throws IOException {
            Head least = heads.poll();
            if (least == null) {
                return null;
            }
            advance(least.rest());
            return least.record();
        }

        @Override
        public void close() throws IOException {
            IOUtils.close(all.toArray(Records[]::new));
        }
    }
}
