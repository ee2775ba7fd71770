package dev.autoload.format.xlsx;

import dev.autoload.format.Input;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Recognises the container of Office files from before 2007, and of workbooks that have a password. */
public final class CompoundFile {
    private static final byte[] MARK = {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0};

    private CompoundFile() {}

    /** Refuses the input if its first bytes are those of such a container, and says which kind it is. */
    public static void refuse(Input input, byte[] head) throws IOException {
        if (!Arrays.equals(Arrays.copyOf(head, MARK.length), MARK)) {
            return;
        }
        try (InputStream content = input.open(0)) {
            throw ErrorCode.FILE_UNSUPPORTED.exception(
                    ByteSearch.contains(content, "EncryptedPackage")
                            ? "The workbook is encrypted with a password. Open it in Excel, remove the password and save it."
                            : "The file is an old Office file (.xls), which cannot be loaded as it is. Save it as .xlsx"
                                    + " with no password, or as CSV.");
        }
    }
}
