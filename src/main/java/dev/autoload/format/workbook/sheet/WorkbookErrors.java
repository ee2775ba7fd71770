package dev.autoload.format.workbook.sheet;

import dev.autoload.format.DiskFailure;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Words the faults that workbooks of all kinds can have. */
public final class WorkbookErrors {
    /** This is far more sheets, links or styles than a spreadsheet program allows. */
    private static final int MOST_ITEMS = 1 << 18;

    private WorkbookErrors() {}

    /** Does work on a workbook, and sorts its exceptions into faults of the file and faults of the disk. */
    public static <T> T reading(IOSupplier<T> work) throws IOException {
        try {
            return work.get();
        } catch (IOException | RuntimeException failure) {
            DiskFailure.rethrowKnownCause(failure);
            throw damaged(failure);
        }
    }

    /** Fails the file if a list that is held in memory has grown past all reason. */
    public static void checkCount(int items) {
        if (items > MOST_ITEMS) {
            throw damaged();
        }
    }

    public static AutoloadException damaged() {
        return damaged(null);
    }

    private static AutoloadException damaged(@Nullable Throwable cause) {
        return ErrorCode.FILE_UNREADABLE.exception(
                "The file is not a workbook, or is damaged or cut off. Open it in a spreadsheet program and save it"
                        + " again, or ask for it to be sent again.",
                cause);
    }

    public static AutoloadException encrypted() {
        return ErrorCode.FILE_UNSUPPORTED.exception("The workbook is encrypted with a password. Open it in a"
                + " spreadsheet program, remove the password and save it.");
    }

    /** Takes what the file is, such as "a Word document". */
    public static AutoloadException otherDocument(String what) {
        return ErrorCode.FILE_UNSUPPORTED.exception(
                "The file is " + what + ", not a workbook. Copy its table into a workbook, or export it as CSV.");
    }
}
