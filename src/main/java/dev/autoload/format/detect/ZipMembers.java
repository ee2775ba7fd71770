package dev.autoload.format.detect;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.text.Alphabets;
import dev.autoload.format.text.Utf8;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Reads a zip by its directory, so that one that was cut off is noticed. */
final class ZipMembers {
    private static final int END_RECORD_BYTES = 22;
    private static final int UNCOUNTED = 0xFFFF;

    private static final List<String> CODE_PAGES = List.of("IBM850", "windows-1252", "IBM866", "windows-31j");
    private static final Pattern CAPITAL_IN_WORD = Pattern.compile("\\p{Ll}[\\p{Lu}&&\\P{ASCII}]");

    private ZipMembers() {}

    static void read(Location archive, Containers.Receiver receiver) throws IOException {
        try (SeekableByteChannel channel = DiskFailure.openChannel(archive);
                ZipFile zip = ZipFile.builder()
                        .setSeekableByteChannel(channel)
                        .setCharset(StandardCharsets.ISO_8859_1)
                        .get()) {
            if (zip.getEntry("[Content_Types].xml") != null && zip.getEntry("_rels/.rels") != null) {
                throw Signatures.unsupported(
                        "an Office document named as a zip archive", "If it is a workbook, name it .xlsx.");
            }
            if (zip.getEntry("mimetype") != null && zip.getEntry("META-INF/manifest.xml") != null) {
                throw Signatures.unsupported(
                        "an OpenDocument file named as a zip archive", "If it is a workbook, name it .ods.");
            }
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            checkCount(archive, channel.size(), entries.size());
            for (ZipArchiveEntry entry : entries) {
                String name = entry.getNameSource() == ZipArchiveEntry.NameSource.NAME
                        ? decode(entry.getRawName(), CODE_PAGES)
                        : entry.getName();
                Optional<String> path = Containers.visiblePath(name);
                boolean folder = (name.endsWith("/") || name.endsWith("\\")) && entry.getSize() == 0;
                if (path.isPresent() && !folder && !entry.isUnixSymlink()) {
                    read(zip, entry, path.get(), receiver);
                }
            }
        }
    }

    /** Decodes a name that has no stated encoding: as UTF-8, or else in the code page that spells it best. */
    static String decode(byte[] name, List<String> codePages) {
        if (Utf8.skipValid(name, 0, name.length) == name.length) {
            return new String(name, StandardCharsets.UTF_8);
        }
        Charset best = codePages.stream()
                .map(Charset::forName)
                .min(Comparator.comparingLong(codePage -> {
                    String text = new String(name, codePage);
                    return Alphabets.countForeign(text, codePage)
                            + CAPITAL_IN_WORD.matcher(text).results().count();
                }))
                .orElseThrow();
        return new String(name, best);
    }

    // The library takes a damaged entry for the end of the directory, which would lose the members after it.
    private static void checkCount(Location archive, long size, int found) throws IOException {
        byte[] tail = DiskFailure.guard(() -> {
            try (var in = archive.open(Math.max(0, size - UNCOUNTED - END_RECORD_BYTES))) {
                return in.readAllBytes();
            }
        });
        int end = Signatures.bytesAsText(tail).lastIndexOf("PK\5\6", tail.length - END_RECORD_BYTES);
        int claimed = (tail[end + 10] & 0xFF) | (tail[end + 11] & 0xFF) << 8;
        if (claimed == UNCOUNTED ? found == 0 : claimed != (found & UNCOUNTED)) {
            throw new IOException("The directory lists " + found + " of " + claimed + " members");
        }
    }

    private static void read(ZipFile zip, ZipArchiveEntry entry, String path, Containers.Receiver receiver)
            throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw Signatures.unsupported("an archive with a password", "Unpack it, or pack it with no password.");
        }
        if (!zip.canReadEntryData(entry) || entry.getMethod() == ZipMethod.XZ.getCode()) {
            throw Signatures.unsupported(
                    "an archive packed by an unusual method", "Unpack it, or pack it with the Deflate method.");
        }
        try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            receiver.accept(path, entry.getSize(), content);
            if (content.getChecksum().getValue() != entry.getCrc()) {
                throw ErrorCode.FILE_UNREADABLE.exception(
                        "The archive's member " + path + " fails its checksum. Ask for the file to be sent again.");
            }
        }
    }
}
