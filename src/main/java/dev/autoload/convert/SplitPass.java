package dev.autoload.convert;

import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.Observer;
import dev.autoload.infer.Scans;
import dev.autoload.infer.Shown;
import dev.autoload.infer.ValueRules;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one split once, gathering evidence and, under a plan, converting. */
final class SplitPass {
    private static final int RECORDS_PER_REPORT = 1 << 12;
    private static final long MOST_HEAD_BYTES = 4 << 20;

    private final ConvertTask.Piece piece;
    private final Output output;
    private final RowSink sink;
    private final LongConsumer bytesDone;
    private final Scans scans = new Scans();
    private final RejectLog rejects;
    private @Nullable RowReader rows;
    private Shown shown = Shown.nothing();
    private RecordReader.@Nullable Ending ending;
    private boolean converting;
    private long read;
    private long accepted;
    private long filtered;
    private long reportedBytes;
    private int recordsOnLastLine;

    SplitPass(ConvertTask.Piece piece, Output output, RowSink sink, LongConsumer bytesDone) {
        this.piece = piece;
        this.output = output;
        this.sink = sink;
        this.bytesDone = bytesDone;
        this.rejects = new RejectLog(output.folder());
    }

    /** Stops at the end of the split, or after {@code headRecords} if that is not 0. */
    SplitOutcome run(ValueRules rules, long headRecords) throws IOException {
        long began = System.nanoTime();
        Split split = piece.split();
        Problem failure = null;
        FilePlan plan = piece.plan();
        rows = plan == null ? null : new RowReader(plan, piece.file(), piece.layout(), output.schema(), scans);
        sink.start(piece);
        try (rejects) {
            if (split.start() < split.end()) {
                readRecords(rules, headRecords);
            } else {
                ending = new RecordReader.Ending(split.start(), 0, false, List.of());
            }
        } catch (RuntimeException thrown) {
            if (converting) {
                throw thrown;
            }
            failure = FileFailures.of(thrown, rules);
        }
        long end = ending == null ? split.start() : ending.nextOffset();
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
        return new SplitOutcome(
                failure,
                ending,
                shown,
                rows != null,
                accepted,
                filtered,
                rejects.written(),
                recordsOnLastLine,
                new FileResult.SplitFigures(split.start(), end, read, reportedBytes, millis, ThisHost.NAME));
    }

    private void readRecords(ValueRules rules, long headRecords) throws IOException {
        FilePlan plan = piece.plan();
        int maxColumns = piece.file().input().limits().maxColumns();
        Observer observer =
                new Observer(piece.layout(), plan == null ? List.of() : plan.columns(), rules, maxColumns, scans);
        shown = observer.shown();
        try (Records records = new Records(piece.file(), piece.layout(), piece.split())) {
            RecordReader reader = records.reader();
            while (records.next()) {
                take(records, observer);
                if (++read % RECORDS_PER_REPORT == 0) {
                    report(reader);
                }
                if (headRecords > 0 && (read == headRecords || reader.storedBytesRead() > MOST_HEAD_BYTES)) {
                    return;
                }
            }
            report(reader);
            ending = reader.ending();
            recordsOnLastLine = records.countOn(ending.lineCount() + 1);
        }
    }

    private void take(Records records, Observer observer) throws IOException {
        RecordReader reader = records.reader();
        BatchFile.RawTextFilter filter = piece.file().filter();
        if (filter != null && !filter.test(reader.rawText())) {
            filtered++;
            return;
        }
        Problem fault = reader.fault();
        if (fault == null) {
            scans.start(reader.record());
            observer.observe(reader.line());
        }
        if (rows == null) {
            return;
        }
        if (fault != null) {
            rejects.add(records.reject(fault));
            return;
        }
        Refusal refusal = convert(rows, records);
        if (refusal == null) {
            accepted++;
        } else if (piece.guessed() && refusal.code == ErrorCode.VALUE_WRONG_TYPE) {
            // Inferred types fit every value, so the guess was wrong and only the evidence is still of use.
            rows = null;
        } else {
            rejects.add(records.reject(refusal));
        }
    }

    private @Nullable Refusal convert(RowReader reader, Records records) throws IOException {
        Refusal refusal = null;
        converting = true;
        try {
            reader.read(scans.record(), sink);
            sink.endRow(records.line(), records.indexInLine());
        } catch (Refusal refused) {
            sink.abandonRow();
            refusal = refused;
        }
        converting = false;
        return refusal;
    }

    private void report(RecordReader reader) {
        long total = reader.storedBytesRead();
        bytesDone.accept(total - reportedBytes);
        reportedBytes = total;
    }
}
