package dev.autoload.format.workbook.xls;

import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.common.UnicodeString;
import org.jspecify.annotations.Nullable;

/** Streams the workbook's shared strings, which POI's own record would hold in memory all at once. */
final class StringTable {
    private final Records globals;
    private long left = -1;

    StringTable(Records globals) {
        this.globals = globals;
    }

    /** Returns null after the last string. */
    @Nullable
    String next() {
        if (left < 0) {
            left = findTable();
        }
        RecordInputStream in = globals.content();
        // Some writers state more strings than they store. A cell that refers to a missing one fails the file.
        if (left == 0 || (in.remaining() == 0 && globals.peek() != ContinueRecord.sid)) {
            return null;
        }
        left--;
        return new UnicodeString(in).getString();
    }

    /** Moves to the first string, and returns how many there are. */
    private long findTable() {
        while (globals.next()) {
            if (globals.type() == SSTRecord.sid) {
                // The count of the cells that refer to a string comes first.
                globals.content().readInt();
                return Integer.toUnsignedLong(globals.content().readInt());
            }
        }
        return 0;
    }
}
