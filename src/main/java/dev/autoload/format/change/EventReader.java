package dev.autoload.format.change;

import dev.autoload.format.Event;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.LineSkipping;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Goes through the stretches of a split, and hands each event to the rows of its table. */
final class EventReader implements RecordReader {
    private final Input input;
    private final Layout records;
    private final List<Stretch> stretches;
    private final EventEnvelope envelope;
    private final RecordBuilder row;
    private final Map<SourceTable, EventRows> tables = new HashMap<>();
    private final Set<Remark> remarks = new LinkedHashSet<>();
    private int index = -1;
    private long storedBytesBefore;
    private boolean firstOfFile;
    private @Nullable RecordReader reader;
    private long lineInStretch;
    private @Nullable EventRows current;

    EventReader(EventLayout layout, Input input, List<Stretch> stretches) {
        this.input = input;
        this.records = layout.convention().records();
        this.stretches = stretches;
        this.envelope = layout.convention().newEnvelope();
        this.row = new RecordBuilder(input.limits(), false);
        layout.tables().forEach(plan -> tables.put(plan.table(), new EventRows(layout, plan, envelope, row)));
    }

    @Override
    public boolean next() throws IOException {
        if (current != null && current.nextPart()) {
            return true;
        }
        current = null;
        while (reader != null || openStretch()) {
            RecordReader open = reader();
            if (!advance(open)) {
                storedBytesBefore += stretch().storedBytes();
                close();
            } else if (take(open)) {
                return true;
            }
        }
        return false;
    }

    private boolean advance(RecordReader open) throws IOException {
        BitSet lines = stretch().lines();
        if (lines != null && open instanceof LineSkipping skipping) {
            int wanted = lines.nextSetBit((int) lineInStretch + 1);
            if (wanted < 0) {
                return false;
            }
            skipping.skipTo(wanted);
            lineInStretch = wanted;
        }
        if (open.next()) {
            return true;
        }
        open.ending().remarks().forEach(remark -> remarks.add(remark.after(linesBefore())));
        return false;
    }

    private boolean take(RecordReader open) {
        envelope.read(open, firstOfFile);
        firstOfFile = false;
        if (envelope.kind != EventEnvelope.Kind.EVENT) {
            return envelope.kind == EventEnvelope.Kind.UNREADABLE && stretch().hasUnreadable();
        }

        current = tables.get(envelope.table);
        if (current != null) {
            current.take(stretch().linesBefore() + open.line());
        }
        return current != null;
    }

    private boolean openStretch() throws IOException {
        while (index + 1 < stretches.size()) {
            Stretch stretch = stretches.get(++index);
            if (stretch.isWorthReading()) {
                lineInStretch = 0;
                firstOfFile = stretch.start() == 0;
                stretch.starts()
                        .forEach((table, start) ->
                                Objects.requireNonNull(tables.get(table)).resume(start));
                reader = records.open(input, stretch.split());
                return true;
            }
            storedBytesBefore += stretch.storedBytes();
        }
        return false;
    }

    private Stretch stretch() {
        return stretches.get(index);
    }

    private RecordReader reader() {
        return Objects.requireNonNull(reader);
    }

    private long linesBefore() {
        return stretch().linesBefore() - stretches.get(0).linesBefore();
    }

    @Override
    public @Nullable Problem fault() {
        return current == null ? envelope.problem : current.fault();
    }

    @Override
    public RawRecord record() {
        return row.record();
    }

    @Override
    public @Nullable Event event() {
        return current == null ? null : current.event();
    }

    @Override
    public long line() {
        return linesBefore() + reader().line();
    }

    @Override
    public String rawText() {
        return current == null ? reader().rawText() : current.withHints(reader().rawText());
    }

    @Override
    public long storedBytesRead() {
        long inStretch = reader == null
                ? 0
                : Math.min(reader.storedBytesRead(), stretch().storedBytes());
        return storedBytesBefore + inStretch;
    }

    @Override
    public Ending ending() {
        remarks.addAll(Remark.aboutFile(row.notices()));
        return new Ending(stretch().nextOffset(), linesBefore() + stretch().lineCount(), false, List.copyOf(remarks));
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
