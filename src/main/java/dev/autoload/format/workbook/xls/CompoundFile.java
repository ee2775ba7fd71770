package dev.autoload.format.workbook.xls;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentInputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** The container of Office files from before 2007, in which a workbook is one stream of records. */
final class CompoundFile implements Closeable {
    private static final String WORKBOOK = "Workbook";

    private final POIFSFileSystem container;

    CompoundFile(Input input) throws IOException {
        FileChannel channel = new ReadOnlyFileChannel(DiskFailure.openChannel(input.location()));
        this.container = new POIFSFileSystem(channel, true, true);
    }

    /** Opens the workbook's stream at its start, or refuses the file and says what it holds instead. */
    DocumentInputStream openWorkbook() throws IOException {
        DirectoryNode root = container.getRoot();
        if (root.hasEntryCaseInsensitive(WORKBOOK)) {
            return root.createDocumentInputStream(root.getEntryCaseInsensitive(WORKBOOK));
        }
        if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
            throw WorkbookErrors.encrypted();
        }
        if (root.hasEntryCaseInsensitive("Book")) {
            throw tooOld();
        }
        if (root.hasEntryCaseInsensitive("WordDocument")) {
            throw WorkbookErrors.otherDocument("a Word document");
        }
        if (root.hasEntryCaseInsensitive("PowerPoint Document")) {
            throw WorkbookErrors.otherDocument("a PowerPoint presentation");
        }
        throw WorkbookErrors.otherDocument("an Office file of another kind, such as an Outlook message");
    }

    static AutoloadException tooOld() {
        return ErrorCode.FILE_UNSUPPORTED.exception(
                "The file is an Excel 5 or Excel 95 workbook, which cannot be loaded"
                        + " as it is. Open it in a spreadsheet program and save it as .xlsx.");
    }

    @Override
    public void close() throws IOException {
        container.close();
    }
}
