package dev.autoload.format.xlsx;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.io.BulkInputStream;
import dev.autoload.io.ReadAheadStream;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The zip archive that a workbook is, whose members are XML parts. Closing it closes the parts. */
final class WorkbookZip implements Closeable {
    /** Does work on parts, whose exceptions {@link #reading} sorts into faults of the file and faults of the disk. */
    @FunctionalInterface
    interface Work<T> {
        T run() throws IOException, XMLStreamException;
    }

    private static final long LEAST_BYTES_TO_READ_AHEAD = 4 << 20;

    private final ZipFile zip;
    private final Limits limits;
    private final long storedBytes;
    private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** Holds the parts that may have a thread, which must end with this. */
    private final List<InputStream> readAhead = new ArrayList<>();

    private long contentBytes;
    private double storedBytesRead;

    WorkbookZip(Input input) throws IOException {
        this.storedBytes = DiskFailure.guard(input.location()::size);
        SeekableByteChannel channel = DiskFailure.openChannel(input.location());
        try {
            this.zip = ZipFile.builder().setSeekableByteChannel(channel).get();
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
        this.limits = input.limits();
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            entries.put(entry.getName().replace('\\', '/').replaceFirst("^/", ""), entry);
        }
    }

    static <T> T reading(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (IOException | XMLStreamException | RuntimeException failure) {
            DiskFailure.rethrowKnownCause(failure);
            throw damaged(failure);
        }
    }

    static AutoloadException damaged(@Nullable Throwable cause) {
        return ErrorCode.FILE_UNREADABLE.exception(
                "The file is not an Excel workbook, or is damaged or cut off. Open it in Excel and save it again as"
                        + " .xlsx, or ask for it to be sent again.",
                cause);
    }

    Limits limits() {
        return limits;
    }

    boolean has(String name) {
        return entries.containsKey(name);
    }

    XmlPart open(String name) throws IOException, XMLStreamException {
        return new XmlPart(content(name), limits);
    }

    /** Returns whether the word occurs anywhere in the part. */
    boolean mentions(String name, String word) throws IOException {
        try (InputStream content = content(name)) {
            return ByteSearch.contains(content, word);
        }
    }

    private InputStream content(String name) throws IOException {
        ZipArchiveEntry entry = entries.get(name);
        if (entry == null) {
            throw damaged(null);
        }
        limits.checkExpansion(entry.getSize(), storedBytes);
        InputStream inflated = zip.getInputStream(entry);
        if (entry.getSize() >= LEAST_BYTES_TO_READ_AHEAD) {
            inflated = new ReadAheadStream(inflated, () -> 0);
            readAhead.add(inflated);
        }
        return new Checked(entry, inflated);
    }

    long storedBytesRead() {
        return Math.min(storedBytes, (long) storedBytesRead);
    }

    @Override
    public void close() throws IOException {
        try (zip) {
            for (InputStream part : readAhead) {
                part.close();
            }
        }
    }

    /** Holds a member to its checksum, and the workbook to its limit, whatever sizes the archive claims. */
    private final class Checked extends BulkInputStream {
        private final ZipArchiveEntry entry;
        private final InputStream content;
        private final CRC32 checksum = new CRC32();

        Checked(ZipArchiveEntry entry, InputStream content) {
            this.entry = entry;
            this.content = content;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = content.read(target, offset, length);
            if (count > 0) {
                checksum.update(target, offset, count);
                contentBytes += count;
                storedBytesRead += (double) count * entry.getCompressedSize() / Math.max(1, entry.getSize());
                limits.checkExpansion(contentBytes, storedBytes);
            } else if (count < 0 && checksum.getValue() != entry.getCrc()) {
                throw damaged(null);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            content.close();
        }
    }
}
