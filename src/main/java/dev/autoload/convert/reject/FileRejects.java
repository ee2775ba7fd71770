package dev.autoload.convert.reject;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** Holds a file's rejected records in file order. They are read from the work folder, so only while that is there. */
public record FileRejects(List<Stretch> stretches) {
    /** Tells how many are kept of a conversion that has no work folder. */
    public static final int KEPT_WITHOUT_FOLDER = 1_000;

    public static final FileRejects NONE = new FileRejects(List.of());

    /** Holds the rejects of a split that starts after so many lines, and so many records into its first. */
    public record Stretch(RejectLog.Written written, long linesBefore, int recordsBefore) {
        Reject placed(Reject local) {
            RecordId id = local.id();
            int index = id.indexInLine() + (id.line() == 1 ? recordsBefore : 0);
            RecordId inFile = new RecordId(id.line() + linesBefore, index);
            return new Reject(inFile, local.column(), local.code(), local.reason(), local.rawText());
        }
    }

    public FileRejects {
        stretches = List.copyOf(stretches);
    }

    /** Returns how many rejected rows are totals, trailers and notes, which are no fault of the file. */
    public long footers() {
        return stretches.stream()
                .mapToLong(stretch -> stretch.written().footers())
                .sum();
    }

    /** Returns how many rejected rows are records of another kind, which were never meant to be the table's rows. */
    public long otherRecords() {
        return stretches.stream()
                .mapToLong(stretch -> stretch.written().otherRecords())
                .sum();
    }

    /** Returns the first rejected row that may be a record of the table, and is no total or the like. */
    public Optional<Reject> firstRecord() throws IOException {
        List<Reject> found = new ArrayList<>();
        visit(footers() + otherRecords() + 1, reject -> {
            if (found.isEmpty() && !reject.code().isNoRecord() && reject.code() != ErrorCode.ROW_OTHER_RECORD) {
                found.add(reject);
            }
        });
        return found.stream().findFirst();
    }

    public void forEach(IOConsumer<Reject> visitor) throws IOException {
        visit(Long.MAX_VALUE, visitor);
    }

    public List<Reject> first(int count) throws IOException {
        List<Reject> first = new ArrayList<>();
        visit(count, first::add);
        return first;
    }

    private void visit(long limit, IOConsumer<Reject> visitor) throws IOException {
        boolean onDisk =
                stretches.stream().anyMatch(stretch -> stretch.written().file() != null);
        long left = onDisk ? limit : Math.min(limit, KEPT_WITHOUT_FOLDER);
        for (Stretch stretch : stretches) {
            left -= stretch.written().read(left, reject -> visitor.accept(stretch.placed(reject)));
        }
    }
}
