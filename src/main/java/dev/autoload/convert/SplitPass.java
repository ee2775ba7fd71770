package dev.autoload.convert;

import dev.autoload.convert.event.EventTally;
import dev.autoload.convert.reject.RejectLog;
import dev.autoload.convert.value.Refusal;
import dev.autoload.convert.value.RowReader;
import dev.autoload.format.Event;
import dev.autoload.format.FieldBlock;
import dev.autoload.format.Layout;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.infer.BlockObserver;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.infer.EvidenceCollector;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.RecordScans;
import dev.autoload.infer.ValueRules;
import dev.autoload.ledger.Entries.SplitFigures;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one split once, gathering evidence and, under a plan, converting. */
final class SplitPass {
    private static final int RECORDS_PER_REPORT = 1 << 12;
    private static final int SMALLEST_USEFUL_BLOCK = 8;
    private static final int MOST_DOUBLINGS = 4;
    private static final long MOST_HEAD_BYTES = 4 << 20;

    /** The launcher states it, since asking can wait on a name server. A worker of a cluster has asked already. */
    private static final String HOST =
            Objects.requireNonNullElseGet(System.getProperty("autoload.host"), SplitPass::askHostName);

    private static final TaskOutput NOWHERE = new TaskOutput(
            new DataType.Struct(List.of()), List.of(), PartShape.FINAL, false, 0, null, Map.of(), List.of());

    private final ConvertTask.Piece piece;
    private final PartRows parts;
    private final LongConsumer bytesDone;
    private final RecordScans scans = new RecordScans();
    private final RejectLog rejects;
    private final EventTally.Counter events = new EventTally.Counter();
    private @Nullable RowReader rows;
    private @Nullable GroupCopier copier;
    private ColumnEvidence shown = ColumnEvidence.nothing();
    private RecordReader.@Nullable Ending ending;
    private boolean converting;
    private boolean refusedValues;
    private long read;
    private long accepted;
    private long filtered;
    private long reportedBytes;
    private int recordsOnLastLine;
    private @Nullable BlockScans blockScans;
    /** So many records are read alone before a block is tried again. */
    private long recordsAlone;
    /** Counts the blocks that were dropped since one was last taken. Each doubles the wait for the next. */
    private int droppedBlocks;

    SplitPass(ConvertTask.Piece piece, PartRows parts, LongConsumer bytesDone) {
        this.piece = piece;
        this.parts = parts;
        this.bytesDone = bytesDone;
        this.rejects = new RejectLog(parts.output.folder());
    }

    /** Makes a pass that writes nothing. */
    SplitPass(ConvertTask.Piece piece) {
        this(piece, new PartRows(NOWHERE), bytes -> {});
    }

    /** Stops at the end of the split, or after {@code headRecords} if that is not 0. */
    SplitOutcome run(ValueRules rules, long headRecords) throws IOException {
        long began = System.nanoTime();
        Split split = piece.split();
        Problem failure = null;
        FilePlan plan = piece.plan();
        rows = plan == null
                ? null
                : new RowReader(
                        parts.output.shape() == PartShape.KEYS ? plan.ofKey() : plan,
                        piece.file().requiredKey(plan),
                        piece.layout(),
                        parts.output.schema(),
                        scans);
        copier = plan != null && rows != null && parts.takesCopies()
                ? new GroupCopier(rows, plan.columns(), parts, scans)
                : null;
        parts.start(piece);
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
            if (copier != null) {
                copier.discard();
            }
        }
        return outcome(failure, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
    }

    SplitOutcome outcome(@Nullable Problem failure, long millis) {
        long start = piece.split().start();
        long end = ending == null ? start : ending.nextOffset();
        return new SplitOutcome(
                failure,
                ending,
                shown,
                rows != null,
                refusedValues,
                accepted,
                filtered,
                events.tally(),
                rejects.written(),
                recordsOnLastLine,
                new SplitFigures(start, end, read, reportedBytes, millis, HOST));
    }

    private void readRecords(ValueRules rules, long headRecords) throws IOException {
        FilePlan plan = piece.plan();
        int maxColumns = piece.file().input().limits().maxColumns();
        EvidenceCollector collector = new EvidenceCollector(
                piece.layout(), plan == null ? List.of() : plan.columns(), rules, maxColumns, scans);
        shown = collector.shown();
        Layout layout = plan == null ? piece.layout() : plan.applyTo(piece.layout());
        try (SplitRecords records = new SplitRecords(piece.file(), layout, piece.split())) {
            RecordReader reader = records.reader();
            recordsAlone = piece.file().filter() == null && parts.takesBlocks() ? 0 : Long.MAX_VALUE;
            long mostRecords = headRecords > 0 ? headRecords : Long.MAX_VALUE;
            for (int count; (count = takeSome(records, collector, mostRecords - read)) > 0; ) {
                read += count;
                if (read % RECORDS_PER_REPORT < count) {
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

    /** Takes a block of records, or else one record. Returns how many it took. */
    private int takeSome(SplitRecords records, EvidenceCollector collector, long most) throws IOException {
        FieldBlock block = recordsAlone-- > 0 ? null : records.peekBlock((int) Math.min(most, Integer.MAX_VALUE));
        if (block != null && takeBlock(block, collector.blocks())) {
            records.skip(block);
            // A binary file's block is short only because a page has ended.
            boolean wasCutShort =
                    block.rows() < SMALLEST_USEFUL_BLOCK && !(block.typed() instanceof FieldBlock.Encoded);
            recordsAlone = wasCutShort ? SMALLEST_USEFUL_BLOCK : 0;
            droppedBlocks = 0;
            return block.rows();
        }
        if (recordsAlone < 0) {
            // Where one record is refused more will be, and each costs its block's work twice.
            recordsAlone = block == null ? 0 : (4L * block.rows()) << Math.min(droppedBlocks++, MOST_DOUBLINGS);
        }
        if (copier != null) {
            converting = true;
            copier.giveUp();
            converting = false;
        }
        if (!records.next()) {
            return 0;
        }
        take(records, collector);
        return 1;
    }

    /** Returns false, with nothing done, when one of the block's records would be refused, or must be seen alone. */
    private boolean takeBlock(FieldBlock block, BlockObserver observer) throws IOException {
        if (!observer.canObserve(block)) {
            return false;
        }
        if (blockScans == null || !blockScans.block().equals(block)) {
            blockScans = new BlockScans(block, scans);
        }
        blockScans.start();
        if (rows != null) {
            converting = true;
            boolean fits = (copier != null && copier.take(blockScans))
                    || (rows.read(blockScans, parts) && parts.endRows(block.firstLine(), block.rows()));
            converting = false;
            if (!fits) {
                parts.abandonRow();
                return false;
            }
            accepted += block.rows();
        }
        observer.observe(blockScans);
        return true;
    }

    private void take(SplitRecords records, EvidenceCollector collector) throws IOException {
        RecordReader reader = records.reader();
        BatchFile.RawTextFilter filter = piece.file().filter();
        if (filter != null && !filter.test(reader.rawText())) {
            filtered++;
            return;
        }
        Problem fault = records.fault();
        if (fault == null) {
            scans.start(reader.record());
            if (!piece.sifts()) {
                collector.observe(reader.line());
            }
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
            if (piece.sifts()) {
                collector.observe(reader.line());
            }
        } else if (piece.guessed() && refusal.code == ErrorCode.VALUE_WRONG_TYPE) {
            // Inferred types fit every value, so the guess was wrong and only the evidence is still of use.
            rows = null;
        } else {
            refusedValues = true;
            rejects.add(records.reject(refusal));
        }
    }

    private @Nullable Refusal convert(RowReader reader, SplitRecords records) throws IOException {
        Refusal refusal = null;
        converting = true;
        try {
            Event event = records.reader().event();
            if (event == null) {
                reader.read(scans.record(), parts);
                parts.endRow(records.line(), records.indexInLine());
            } else {
                List<String> unchanged = reader.readEvent(scans.record(), event, parts);
                parts.add(event, unchanged);
                parts.endRow(records.line(), records.indexInLine());
                events.add(event, unchanged);
            }
        } catch (Refusal refused) {
            parts.abandonRow();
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

    private static String askHostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            return "localhost";
        }
    }
}
