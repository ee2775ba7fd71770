package dev.autoload.format.detect;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a tar as a stream, with the checks that the library leaves out: headers' sums, and a proper end. */
final class TarMembers extends TarArchiveInputStream {
    private static final int RECORD_BYTES = 512;

    private boolean endMarkSeen;

    // With blocks of one record, the library skips nothing after the end mark.
    private TarMembers(InputStream content) {
        super(content, RECORD_BYTES, StandardCharsets.UTF_8.name());
    }

    static void read(Input archive, Unpacker.Receiver receiver) throws IOException {
        try (InputStream content = new BufferedInputStream(DiskFailure.open(archive))) {
            // Tars that were joined with cat follow one another.
            do {
                new TarMembers(content).readMembers(receiver);
            } while (skipPadding(content));
        }
    }

    private void readMembers(Unpacker.Receiver receiver) throws IOException {
        for (TarArchiveEntry entry; (entry = getNextEntry()) != null; ) {
            if (!entry.isCheckSumOK()) {
                throw new IOException("A header fails its checksum");
            }
            Optional<String> path = Unpacker.visiblePath(entry.getName());
            if (path.isPresent() && isRegular(entry)) {
                receiver.accept(path.get(), entry.getRealSize(), this);
            }
        }
        if (!endMarkSeen) {
            throw new IOException("The archive has no end mark");
        }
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
            for (byte value : record) {
                if (value != 0) {
                    content.reset();
                    return true;
                }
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
