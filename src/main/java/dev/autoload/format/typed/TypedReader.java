package dev.autoload.format.typed;

import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.problem.Problem;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Holds what the readers of Parquet and Avro share. Records are numbered as lines would be. */
public abstract class TypedReader implements RecordReader {
    protected final Limits limits;
    private final String format;
    private final RecordBuilder builder;
    private long recordCount;
    private long contentBytes;

    protected TypedReader(String format, Limits limits, boolean julianCalendar) {
        this.format = format;
        this.limits = limits;
        this.builder = new RecordBuilder(limits, julianCalendar);
    }

    /** Adds the next record's members under the root. Runs under {@link TypedErrors#decode}. */
    protected abstract boolean readRecord(RecordBuilder out) throws IOException;

    protected abstract long nextOffset();

    @Override
    public final boolean next() throws IOException {
        builder.clear();
        if (!TypedErrors.decode(format, () -> readRecord(builder))) {
            return false;
        }
        count(1, builder.contentBytes());
        return true;
    }

    protected final void count(int records, long bytesAsText) {
        recordCount += records;
        contentBytes += bytesAsText;
        limits.checkExpansion(contentBytes, storedBytesRead());
    }

    @Override
    public final @Nullable Problem fault() {
        return builder.fault();
    }

    @Override
    public final RawRecord record() {
        return builder.record();
    }

    @Override
    public final long line() {
        return recordCount;
    }

    @Override
    public final String rawText() {
        return RecordJson.of(record(), RawRecord.ROOT);
    }

    @Override
    public final Ending ending() {
        return new Ending(nextOffset(), recordCount, false, Remark.aboutFile(builder.notices()));
    }
}
