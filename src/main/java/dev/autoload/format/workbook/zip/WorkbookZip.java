package dev.autoload.format.workbook.zip;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.io.BulkInputStream;
import dev.autoload.io.Location;
import dev.autoload.io.ReadAheadStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** The zip archive that a workbook is, whose members are XML parts. Closing it closes the parts. */
public final class WorkbookZip implements Closeable {
    private static final long LEAST_BYTES_TO_READ_AHEAD = 4 << 20;

    private final Location location;
    private final ZipFile zip;
    private final Limits limits;
    private final long storedBytes;
    private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** Holds the parts that may have a thread, which must end with this. */
    private final List<InputStream> readAhead = new ArrayList<>();

    private long contentBytes;
    private double storedBytesRead;

    public WorkbookZip(Input input) throws IOException {
        this.location = input.location();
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

    public Limits limits() {
        return limits;
    }

    public boolean has(String name) {
        return entries.containsKey(name);
    }

    /** Returns the start of a part that is plain text. */
    public String head(String name, int mostBytes) throws IOException {
        try (InputStream content = content(name)) {
            return new String(content.readNBytes(mostBytes), StandardCharsets.UTF_8);
        }
    }

    /** Returns a text that stays the same for as long as the file holds the same part. */
    public String identityOf(String name) {
        ZipArchiveEntry entry = entryOf(name);
        return location.uri() + " " + entry.getSize() + " " + entry.getCrc();
    }

    /** Fails the file if it stands for so much content that it is past {@code maxExpansion}. */
    public void checkExpansion(long expandedBytes) {
        limits.checkExpansion(expandedBytes, storedBytes);
    }

    public XmlPart open(String name) throws IOException {
        return new XmlPart(content(name), limits);
    }

    /** Returns whether the word occurs anywhere in the part. */
    public boolean mentions(String name, String word) throws IOException {
        try (InputStream content = content(name)) {
            return ByteSearch.contains(content, word);
        }
    }

    private ZipArchiveEntry entryOf(String name) {
        ZipArchiveEntry entry = entries.get(name);
        if (entry == null) {
            throw WorkbookErrors.damaged();
        }
        return entry;
    }

    private InputStream content(String name) throws IOException {
        ZipArchiveEntry entry = entryOf(name);
        checkExpansion(entry.getSize());
        InputStream inflated = zip.getInputStream(entry);
        if (entry.getSize() >= LEAST_BYTES_TO_READ_AHEAD) {
            inflated = new ReadAheadStream(inflated, () -> 0);
            readAhead.add(inflated);
        }
        return new Checked(entry, inflated);
    }

    public long storedBytesRead() {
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
                checkExpansion(contentBytes);
            } else if (count < 0 && checksum.getValue() != entry.getCrc()) {
                throw WorkbookErrors.damaged();
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            content.close();
        }
    }
}
