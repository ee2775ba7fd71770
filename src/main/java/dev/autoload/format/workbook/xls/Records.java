package dev.autoload.format.workbook.xls;

import dev.autoload.format.workbook.sheet.WorkbookErrors;
import java.io.IOException;
import java.security.GeneralSecurityException;
import org.apache.commons.io.IOUtils;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.DocumentInputStream;

/** A walk through the records of one substream: the workbook's globals, or a sheet. */
final class Records {
    private static final int HEADER_BYTES = 4;

    /** Some writers pad a record with a few zeros. A longer run of them is a part of the file that was wiped. */
    private static final int MOST_EMPTY_RECORDS = 3;

    private final DocumentInputStream stream;
    private final int streamBytes;
    private RecordInputStream in;
    private boolean isEncrypted;
    private boolean ended;

    private Records(DocumentInputStream stream, int offset) throws IOException {
        this.stream = stream;
        this.streamBytes = stream.available();
        IOUtils.skipFully(stream, offset);
        this.in = new RecordInputStream(stream);
    }

    /** Starts at the globals, which are decrypted from their {@code FILEPASS} record on. */
    static Records ofGlobals(DocumentInputStream stream) throws IOException {
        Records records = new Records(stream, 0);
        records.advance();
        records.expectStart();
        if (records.in.readUShort() != BOFRecord.VERSION) {
            throw CompoundFile.tooOld();
        }
        return records;
    }

    /** Starts at the sheet at that offset. A cipher's state depends on all records before it, so those are walked. */
    static Records ofSheet(DocumentInputStream stream, int offset, boolean isEncrypted) throws IOException {
        Records records = new Records(stream, isEncrypted ? 0 : offset);
        for (long at = isEncrypted ? 0 : offset; ; ) {
            records.advance();
            if (at >= offset) {
                records.expectStart();
                return records;
            }
            at += HEADER_BYTES + records.in.remaining();
            if (records.type() == FilePassRecord.sid) {
                records.startDecrypting();
            }
        }
    }

    /** Moves to the next record, or returns false at the substream's end. Charts on a sheet are passed over. */
    boolean next() {
        int depth = 0;
        int empty = 0;
        while (!ended) {
            advance();
            if (type() == FilePassRecord.sid) {
                startDecrypting();
            } else if (type() == 0 && ++empty > MOST_EMPTY_RECORDS) {
                throw WorkbookErrors.damaged();
            } else if (type() == BOFRecord.sid) {
                depth++;
            } else if (type() == EOFRecord.sid) {
                ended = --depth < 0;
            } else if (depth == 0 && type() != 0) {
                return true;
            }
        }
        return false;
    }

    short type() {
        return in.getSid();
    }

    /** Returns the content of the current record, which need not be read to its end. */
    RecordInputStream content() {
        return in;
    }

    /** Leaves the current record's content, and returns the type of the record after it. */
    int peek() {
        in.readRemainder();
        if (!in.hasNextRecord()) {
            throw WorkbookErrors.damaged();
        }
        return in.getNextSid();
    }

    boolean isEncrypted() {
        return isEncrypted;
    }

    int bytesRead() {
        return streamBytes - stream.available();
    }

    private void advance() {
        peek();
        in.nextRecord();
    }

    private void expectStart() {
        if (type() != BOFRecord.sid) {
            throw WorkbookErrors.damaged();
        }
    }

    /** Excel encrypts a workbook that is only protected against changes with a fixed password, and never asks for it. */
    private void startDecrypting() {
        EncryptionInfo cipher = new FilePassRecord(in).getEncryptionInfo();
        try {
            if (!cipher.getDecryptor().verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
                throw WorkbookErrors.encrypted();
            }
        } catch (GeneralSecurityException unknownCipher) {
            throw WorkbookErrors.encrypted();
        }
        in.readRemainder();
        in = new RecordInputStream(stream, cipher, bytesRead());
        isEncrypted = true;
    }
}
