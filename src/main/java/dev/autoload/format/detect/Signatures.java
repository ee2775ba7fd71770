package dev.autoload.format.detect;

import dev.autoload.format.text.TextSignatures;
import dev.autoload.format.workbook.WorkbookFormat;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows binary files by their first bytes, which it is given as one character each. */
final class Signatures {
    private static final String EXPORT = "Export its data as CSV, JSON, XML, a workbook, Parquet or Avro.";
    private static final String SAVE_AS_XLSX = "Save it as .xlsx or CSV.";
    private static final String REPACK = "Unpack it, or pack it as .zip, .gz, .bz2 or .zst.";
    private static final String ZIP = "PK(\\x03\\x04|\\x05\\x06|\\x07\\x08|00PK)";
    private static final String OPEN_DOCUMENT = ZIP + ".{26}mimetype.{0,64}application/vnd\\.oasis";
    private static final int TAR_MAGIC_OFFSET = 257;
    private static final int SAMPLED_BYTES = 1024;

    private Signatures() {}

    static String bytesAsText(byte[] head) {
        return new String(head, StandardCharsets.ISO_8859_1);
    }

    static boolean isZip(String head) {
        return head.startsWith("PK") && startsWith(head, ZIP);
    }

    static boolean isTar(String head) {
        return head.startsWith("ustar\0", TAR_MAGIC_OFFSET) || head.startsWith("ustar  \0", TAR_MAGIC_OFFSET);
    }

    /** Returns the format of a binary file, or nothing for text. Fails for a binary file that cannot be loaded. */
    static Optional<FileFormat> binaryFormat(byte[] bytes, FileExtension name) throws IOException {
        String head = bytesAsText(bytes);
        if (head.startsWith("%PDF-")) {
            throw unsupported("a PDF document", EXPORT);
        }
        if (head.startsWith("{\\rtf")) {
            throw unsupported("an RTF document", EXPORT);
        }
        if (WorkbookFormat.isCompoundFile(bytes)) {
            return Optional.of(FileFormat.XLSX);
        }
        // Several marks are letters that could start a header, such as PAR1 and ORC.
        if (!holdsControlBytes(head)) {
            return Optional.empty();
        }
        if (startsWith(head, "PAR[1E][^\\t\\r\\n -~]") || (head.startsWith("PAR1") && isMostlyBinary(bytes))) {
            return Optional.of(FileFormat.PARQUET);
        }
        if (head.startsWith("Obj\1")) {
            return Optional.of(FileFormat.AVRO);
        }
        for (Foreign kind : Foreign.KINDS) {
            if (startsWith(head, kind.signature())) {
                throw unsupported(kind.what(), kind.advice());
            }
        }
        if (isZip(head)) {
            if (Extensions.formatOf(name.extension()) == FileFormat.XLSX
                    || startsWith(head, OPEN_DOCUMENT)
                    || head.contains("xl/")
                    || head.contains("[Content_Types].xml")) {
                return Optional.of(FileFormat.XLSX);
            }
            throw unsupported("a zip archive", "Give it the extension .zip, and its members will be loaded.");
        }
        if (isTar(head)) {
            throw unsupported("a tar archive", "Give it the extension .tar, and its members will be loaded.");
        }
        if (isMostlyBinary(bytes)) {
            throw unsupported("binary data of an unknown kind", "If it is damaged, ask for it again. " + EXPORT);
        }
        return Optional.empty();
    }

    static AutoloadException unsupported(String what, String advice) {
        return ErrorCode.FILE_UNSUPPORTED.exception(
                "The file is " + what + ", which cannot be loaded as it is. " + advice);
    }

    private static boolean startsWith(String head, String regex) {
        return Pattern.compile(regex, Pattern.DOTALL).matcher(head).lookingAt();
    }

    private static boolean holdsControlBytes(String head) {
        for (int i = 0; i < Math.min(head.length(), SAMPLED_BYTES); i++) {
            if (head.charAt(i) < '\t') {
                return true;
            }
        }
        return false;
    }

    // Control bytes that serve as separators, and the zeros of UTF-16 or of padding, do not count.
    private static boolean isMostlyBinary(byte[] head) throws IOException {
        if (TextSignatures.hasByteOrderMark(head)) {
            return false;
        }
        int length = Math.min(head.length, SAMPLED_BYTES);
        int[] zerosByParity = new int[2];
        int controls = 0;
        int kindsSeen = 0;
        for (int i = 0; i < length; i++) {
            int value = head[i] & 0xFF;
            if (value == 0) {
                zerosByParity[i & 1]++;
            } else if (value < ' ' && value != '\t' && value != '\n' && value != '\r') {
                controls++;
                kindsSeen |= 1 << value;
            }
        }
        int zeros = zerosByParity[0] + zerosByParity[1];
        boolean wideText = zeros > length / 20 && Math.min(zerosByParity[0], zerosByParity[1]) * 10 < zeros;
        return zeros == length || (!wideText && controls > length / 25 && Integer.bitCount(kindsSeen) > 5);
    }

    private record Foreign(String signature, String what, String advice) {
        static final List<Foreign> KINDS = List.of(
                new Foreign(
                        "\\x09[\\x00\\x02\\x04\\x08][\\x04\\x06\\x08\\x10]\\x00.{2}[\\x05\\x10]\\x00",
                        "a worksheet in the format of Excel 95 or older", SAVE_AS_XLSX),
                new Foreign(ZIP + ".*xl/workbook\\.bin", "a binary Excel workbook (.xlsb)", SAVE_AS_XLSX),
                new Foreign(ZIP + ".*word/(_rels/)?document\\.xml", "a Word document", EXPORT),
                new Foreign(ZIP + ".*ppt/(_rels/)?presentation\\.xml", "a PowerPoint presentation", EXPORT),
                new Foreign(
                        "\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a|II\\*\\x00|MM\\x00\\*|RIFF....WEBP|BM....\\x00{4}",
                        "a picture", EXPORT),
                new Foreign("RIFF....(WAVE|AVI )|\\x00...ftyp|OggS\\x00|ID3[\\x02-\\x04]", "sound or video", EXPORT),
                new Foreign("SQLite format 3\\x00", "an SQLite database", EXPORT),
                new Foreign(".{8}DUCK.\\x00", "a DuckDB database", EXPORT),
                new Foreign("\\x00\\x01\\x00\\x00Standard (Jet|ACE)", "an Access database", EXPORT),
                new Foreign("ORC[^\\t\\r -~]", "an ORC file", EXPORT),
                new Foreign("ARROW1\\x00", "an Arrow file", EXPORT),
                new Foreign("\\x7FELF|MZ\\x90\\x00", "a program", "Take it out of the landing zone."),
                new Foreign("7z\\xBC\\xAF", "a 7-Zip archive", REPACK),
                new Foreign("Rar!\\x1A", "a RAR archive", REPACK),
                new Foreign("\\xFD7zXZ", "compressed with xz", REPACK),
                new Foreign("\\x04\\x22\\x4D\\x18", "compressed with LZ4", REPACK),
                new Foreign("\\xFF\\x06\\x00\\x00sNaPpY", "compressed with Snappy", REPACK),
                new Foreign("\\x1F\\x9D", "compressed with compress (.Z)", REPACK),
                new Foreign("\\x1F\\x8B|\\x28\\xB5\\x2F\\xFD|BZh.1AY&SY", "compressed twice", "Decompress it once."));
    }
}
