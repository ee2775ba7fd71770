package dev.autoload.format;

import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Yields the records that start in one split of a file. A fault that costs one record is that record's {@link #fault};
 * one that costs the file is an {@code AutoloadException}, whose message leaves out the file's name. An
 * {@code IOException} is the machine's fault, never the file's.
 */
public interface RecordReader extends Closeable {
    /** Moves to the next record, good or bad. What the other methods returned for the last one is then invalid. */
    boolean next() throws IOException;

    /**
     * Returns the records that {@link #next} would give next, as far as they suit a block, and no more than asked for.
     * They stay unread until {@link #skipBlock}. Returns null when the next one must be read alone.
     */
    default @Nullable FieldBlock peekBlock(int mostRecords) throws IOException {
        return null;
    }

    /** Moves past the block that was just peeked at. There is then no current record. */
    default void skipBlock() {
        throw new IllegalStateException("There is no block");
    }

    /** Returns why the current record cannot be read, or null if it can. The message quotes no data. */
    @Nullable
    Problem fault();

    RawRecord record();

    /** Returns the change event of a record without a fault, or null if the file holds no change events. */
    default @Nullable Event event() {
        return null;
    }

    /**
     * Returns the line on which the current record starts, counted from 1 at the start of the split. It is the row
     * number in a sheet, and the record number in a file that has no lines.
     */
    long line();

    /** Returns the current record as the file has it, for {@link Layout#replayForm} to wrap. It may be slow. */
    String rawText();

    /** Returns about how many stored bytes of the split have been read, for showing progress. */
    long storedBytesRead();

    Ending ending();

    /**
     * Describes how a split ended.
     *
     * @param nextOffset where the first record that was left unread starts; the following split is proved when it
     *     starts there, and is otherwise read again from there
     * @param lineCount the line ends between the split's start and {@code nextOffset}
     * @param doubtsLayout the split showed something that the file's head did not, such as another encoding, so the
     *     layout should be detected again from the whole file
     * @param remarks what was skipped or looked odd
     */
    record Ending(long nextOffset, long lineCount, boolean doubtsLayout, List<Remark> remarks) implements Serializable {
        public Ending {
            remarks = List.copyOf(remarks);
        }
    }

    /**
     * A notice about a line of the split, or about the whole file when the line is 0. Those of one kind are shown once.
     *
     * @param skipped for a notice that counts rows
     */
    record Remark(long line, Notice notice, @Nullable Skipped skipped) implements Serializable {
        public record Skipped(long rows, String noun, String reason) implements Serializable {}

        public Remark(long line, Notice notice) {
            this(line, notice, null);
        }

        public static List<Remark> aboutFile(Collection<Notice> notices) {
            return notices.stream().map(notice -> new Remark(0, notice)).toList();
        }

        public static Remark skipped(long firstLine, long rows, String noun, String reason) {
            String message = "Skipped " + Words.count(rows, noun) + (rows > 1 ? " from here on" : "") + reason + ".";
            return new Remark(firstLine, Notice.note(message), new Skipped(rows, noun, reason));
        }

        public String kind() {
            return skipped == null ? notice.message() : skipped.noun();
        }

        /** Returns the remark as it reads in a file that has so many lines before its split. */
        public Remark after(long lines) {
            return line == 0 ? this : new Remark(lines + line, notice, skipped);
        }

        public Remark and(Remark later) {
            return skipped == null || later.skipped == null
                    ? this
                    : skipped(line, skipped.rows() + later.skipped.rows(), skipped.noun(), skipped.reason());
        }

        public Notice withLine() {
            return line == 0 ? notice : notice.about("line " + line);
        }
    }
}
