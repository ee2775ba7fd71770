package dev.autoload.ledger;

import dev.autoload.ledger.Entries.SplitFigures;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Tells reports what each batch did with its files. */
public record BatchHistory(Database database) {
    /** Holds what a batch did with a file: {@code PENDING} and nothing, until the batch is in its target. */
    public record FileWork(String name, Outcome outcome, RowCounts counts, List<SplitFigures> splits) {
        /** The good rows of a file that failed went nowhere. */
        public long rowsWritten() {
            return outcome == Outcome.LOADED ? counts.accepted() : 0;
        }
    }

    /** A batch that was abandoned has no files. */
    public record Summary(
            long id,
            TableId pipeline,
            Batch.Kind kind,
            Batch.State state,
            Instant started,
            @Nullable Instant ended,
            boolean writes,
            List<FileWork> files) {
        public long sum(ToLongFunction<FileWork> figure) {
            return files.stream().mapToLong(figure).sum();
        }

        public long rowsWritten() {
            return sum(FileWork::rowsWritten);
        }

        public long rowsRejected() {
            return sum(file -> file.counts().rejected());
        }
    }

    private record Line(
            long entryId, FileWork file, @Nullable SplitFigures split) {}

    public void each(IOConsumer<Summary> visitor) throws IOException {
        database.each("SELECT * FROM batch ORDER BY id", this::read, visitor);
    }

    /** Returns the last batch that loaded a new file. */
    public Optional<Summary> lastLoad(TableId pipeline) {
        String loads = "domain = ? AND name = ? AND kind = 'LOAD' AND writes AND " + Batches.IS_SETTLED;
        return database.first(
                "SELECT * FROM batch b WHERE " + loads + " ORDER BY id DESC LIMIT 1", this::read, pipeline);
    }

    private Summary read(ResultRow row) throws SQLException {
        long id = row.number("id");
        Batch.State state = row.constant("state", Batch.State.class);
        return new Summary(
                id,
                row.table("domain", "name"),
                row.constant("kind", Batch.Kind.class),
                state,
                row.time("started"),
                row.timeOrNull("ended"),
                row.flag("writes"),
                switch (state) {
                    case OPEN, PREPARED -> pendingFiles(id);
                    case COMMITTED, DONE -> settledFiles(id);
                    case ABANDONED -> List.of();
                });
    }

    private List<FileWork> pendingFiles(long batchId) {
        return database.list(
                "SELECT name FROM file WHERE batch_id = ? ORDER BY id",
                row -> new FileWork(row.text("name"), Outcome.PENDING, RowCounts.NONE, List.of()),
                batchId);
    }

    private List<FileWork> settledFiles(long batchId) {
        List<FileWork> files = new ArrayList<>();
        long entryId = -1;
        for (Line line : database.list("""
                SELECT e.*, f.name, s.start_offset, s.end_offset, s.row_count, s.byte_count, s.millis, s.host
                FROM entry e JOIN file f ON f.id = e.file_id
                LEFT JOIN split s ON s.batch_id = e.batch_id AND s.file_id = e.file_id
                WHERE e.batch_id = ? ORDER BY e.id, s.start_offset""", BatchHistory::readLine, batchId)) {
            if (line.entryId() != entryId) {
                entryId = line.entryId();
                files.add(line.file());
            }
            if (line.split() != null) {
                files.get(files.size() - 1).splits().add(line.split());
            }
        }
        return files;
    }

    private static Line readLine(ResultRow row) throws SQLException {
        Entry entry = Entries.read(row);
        return new Line(
                row.number("id"),
                new FileWork(row.text("name"), entry.outcome(), entry.counts(), new ArrayList<>()),
                row.textOrNull("host") == null
                        ? null
                        : new SplitFigures(
                                row.number("start_offset"),
                                row.number("end_offset"),
                                row.number("row_count"),
                                row.number("byte_count"),
                                row.number("millis"),
                                row.text("host")));
    }
}
