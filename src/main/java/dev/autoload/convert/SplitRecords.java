package dev.autoload.convert;

import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.convert.reject.Reject;
import dev.autoload.convert.value.Refusal;
import dev.autoload.format.FieldBlock;
import dev.autoload.format.Layout;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.problem.Problem;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the records of one split, numbers them, and applies the file's selection. */
final class SplitRecords implements Closeable {
    private final RecordReader reader;
    private final @Nullable RecordSelection selection;
    private long line;
    private int countInLine;
    private @Nullable RecordId standsFor;

    SplitRecords(BatchFile file, Layout layout, Split split) throws IOException {
        this.reader = layout.open(file.input(), split);
        this.selection = file.selection().equals(RecordSelection.ALL) ? null : file.selection();
    }

    boolean next() throws IOException {
        while (reader.next()) {
            long now = reader.line();
            countInLine = now == line ? countInLine + 1 : 1;
            line = now;
            if (selection == null) {
                return true;
            }
            standsFor = selection.standsFor(new RecordId(line, countInLine - 1));
            if (standsFor != null) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    FieldBlock peekBlock(int mostRecords) throws IOException {
        return selection == null ? reader.peekBlock(mostRecords) : null;
    }

    void skip(FieldBlock block) {
        reader.skipBlock();
        line = block.firstLine() + block.rows() - 1;
        countInLine = 1;
    }

    /** Returns why the current record is rejected whatever its values, or null if it is not. */
    @Nullable
    Problem fault() {
        Problem ofSelection = selection == null ? null : selection.faultOf(new RecordId(line, countInLine - 1));
        return ofSelection != null ? ofSelection : reader.fault();
    }

    RecordReader reader() {
        return reader;
    }

    /** Returns the line of the record that the current one stands for, which is mostly itself. */
    long line() {
        return standsFor == null ? line : standsFor.line();
    }

    int indexInLine() {
        return standsFor == null ? countInLine - 1 : standsFor.indexInLine();
    }

    RecordId id() {
        return new RecordId(line(), indexInLine());
    }

    Reject reject(Problem fault) {
        return new Reject(id(), null, fault.code(), fault.message(), reader.rawText());
    }

    Reject reject(Refusal refusal) {
        return new Reject(id(), refusal.column, refusal.code, refusal.reason, reader.rawText());
    }

    /** Returns how many records so far have started on this line of the split. */
    int countOn(long otherLine) {
        return otherLine == line ? countInLine : 0;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
