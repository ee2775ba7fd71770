package dev.autoload.format.detect;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a tar as a stream, with the checks that the library leaves out: headers' sums, and a proper end. */
final class TarMembers extends TarArchiveInputStream {
    private static final int RECORD_BYTES = 512;

    /** Unix wrote names in Latin-1 before UTF-8. The DOS code pages of a zip would make "Úcole" of "école". */
    private static final Charset CODE_PAGE = StandardCharsets.ISO_8859_1;

    private boolean endMarkSeen;

    // With blocks of one record, the library skips nothing after the end mark.
    private TarMembers(InputStream content) {
        super(content, RECORD_BYTES, CODE_PAGE.name());
    }

    static void read(Input archive, Containers.Receiver receiver) throws IOException {
        try (InputStream content = new BufferedInputStream(DiskFailure.open(archive))) {
            // Tars that were joined with cat follow one another.
            do {
                new TarMembers(content).readMembers(receiver);
            } while (skipPadding(content));
        }
    }

    private void readMembers(Containers.Receiver receiver) throws IOException {
        for (TarArchiveEntry entry; (entry = getNextEntry()) != null; ) {
            if (!entry.isCheckSumOK()) {
                throw new IOException("A header fails its checksum");
            }
            Optional<String> path = Containers.visiblePath(decoded(entry.getName()));
            if (path.isPresent() && isRegular(entry)) {
                receiver.accept(path.get(), entry.getRealSize(), this);
            }
        }
        if (!endMarkSeen) {
            throw new IOException("The archive has no end mark");
        }
    }

    // The library has decoded the names of extended headers. Other names arrive as one character for each byte.
    private static String decoded(String name) {
        return CODE_PAGE.newEncoder().canEncode(name)
                ? ZipMembers.decode(name.getBytes(CODE_PAGE), List.of(CODE_PAGE.name()))
                : name;
    }

    @Override
    protected boolean isEOFRecord(byte @Nullable [] record) {
        boolean end = super.isEOFRecord(record);
        endMarkSeen |= end && record != null;
        return end;
    }

    /** Returns whether anything follows. Reading to the end also has a compressed tar's checksum verified. */
    private static boolean skipPadding(InputStream content) throws IOException {
        while (true) {
            content.mark(RECORD_BYTES);
            byte[] record = content.readNBytes(RECORD_BYTES);
            if (!Arrays.equals(record, new byte[record.length])) {
                content.reset();
                return true;
            }
            if (record.length == 0) {
                return false;
            }
        }
    }

    private static boolean isRegular(TarArchiveEntry entry) {
        return !(entry.isDirectory()
                || entry.isSymbolicLink()
                || entry.isLink()
                || entry.isCharacterDevice()
                || entry.isBlockDevice()
                || entry.isFIFO());
    }
}
