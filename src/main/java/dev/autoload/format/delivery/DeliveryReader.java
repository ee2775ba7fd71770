package dev.autoload.format.delivery;

import dev.autoload.format.Event;
import dev.autoload.format.FieldBlock;
import dev.autoload.format.Input;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.problem.Problem;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a split of a delivery, from file to file. Lines are counted on through the files. */
final class DeliveryReader implements RecordReader {
    private static final Event DELETE =
            new Event(Event.Operation.DELETE, "", "", List.of(), false, Event.Origin.UNKNOWN, Event.Clues.NONE);

    private final DeliveryLayout layout;
    private final Manifest manifest;
    private final Input input;
    private final Split split;
    private final List<Remark> remarks = new ArrayList<>();

    private @Nullable RecordReader current;
    private int nextFile;
    private long nextOffset;
    private long linesBefore;
    private long bytesBefore;
    private boolean isDelete;
    private long skipped;
    private long firstSkippedLine;

    /** Holds the text from before members were removed, since a typed file's text is made of them. */
    private @Nullable String textOfDelete;

    DeliveryReader(DeliveryLayout layout, Input input, Split split) {
        this.layout = layout;
        this.manifest = layout.manifest();
        this.input = input;
        this.split = split;
        this.nextOffset = split.start();
        while (nextFile < manifest.files().size() && layout.startOf(nextFile + 1) <= split.start()) {
            nextFile++;
        }
    }

    @Override
    public boolean next() throws IOException {
        while (current != null || openNext()) {
            RecordReader reader = reader();
            if (!reader.next()) {
                finish(reader);
            } else if (take(reader)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable FieldBlock peekBlock(int mostRecords) throws IOException {
        if (manifest.deleteColumn() != null || (current == null && !openNext())) {
            return null;
        }
        FieldBlock block = reader().peekBlock(mostRecords);
        if (block != null) {
            block.addLinesBefore(linesBefore);
        }
        return block;
    }

    @Override
    public void skipBlock() {
        reader().skipBlock();
    }

    private boolean openNext() throws IOException {
        long base = layout.startOf(nextFile);
        if (nextFile == manifest.files().size() || base >= split.end()) {
            return false;
        }
        Split own =
                new Split(Math.max(0, split.start() - base), endsIn(nextFile) ? split.end() - base : Long.MAX_VALUE);
        current = layout.layouts()
                .get(nextFile)
                .open(DeliveryLayout.inputOf(input, manifest.files().get(nextFile)), own);
        nextFile++;
        return true;
    }

    private boolean endsIn(int file) {
        return split.end() < layout.startOf(file + 1);
    }

    private void finish(RecordReader reader) throws IOException {
        Ending ending = reader.ending();
        ending.remarks().forEach(remark -> remarks.add(remark.after(linesBefore)));
        int file = nextFile - 1;
        long offsetInFile =
                Math.min(ending.nextOffset(), manifest.files().get(file).sizeBytes());
        nextOffset = endsIn(file) ? layout.startOf(file) + offsetInFile : layout.startOf(nextFile);
        linesBefore += ending.lineCount();
        bytesBefore += reader.storedBytesRead();
        close();
    }

    /** Returns whether the record is to be yielded. */
    private boolean take(RecordReader reader) {
        String mark = manifest.deleteColumn();
        isDelete = mark != null && reader.fault() == null && isSet(reader.record(), mark);
        textOfDelete = null;
        if (isDelete && layout.deletes() == DeliveryLayout.Deletes.SKIPPED) {
            firstSkippedLine = skipped++ == 0 ? line() : firstSkippedLine;
            return false;
        }
        if (isDelete) {
            textOfDelete = reader.rawText();
            reader.record().removeMembers(name -> !manifest.key().contains(name));
        } else if (mark != null && reader.fault() == null && layout.hides(mark)) {
            reader.record().removeMembers(mark::equals);
        }
        return true;
    }

    private static boolean isSet(RawRecord record, String member) {
        int node = record.member(RawRecord.ROOT, member);
        return !record.isNull(node)
                && !(record.is(node, ValueKind.BOOLEAN) && record.text(node).equals("false"))
                && !(record.is(node, ValueKind.STRING) && !record.hasText(node));
    }

    private RecordReader reader() {
        return Objects.requireNonNull(current);
    }

    @Override
    public @Nullable Problem fault() {
        return reader().fault();
    }

    @Override
    public RawRecord record() {
        return reader().record();
    }

    @Override
    public @Nullable Event event() {
        return isDelete ? DELETE : null;
    }

    @Override
    public long line() {
        return linesBefore + reader().line();
    }

    @Override
    public String rawText() {
        return textOfDelete != null ? textOfDelete : reader().rawText();
    }

    @Override
    public long storedBytesRead() {
        return bytesBefore + (current == null ? 0 : current.storedBytesRead());
    }

    @Override
    public Ending ending() {
        List<Remark> all = new ArrayList<>(remarks);
        if (skipped > 0) {
            all.add(Remark.skipped(
                    firstSkippedLine, skipped, "delete", ", since the spec's writeStrategy deletes no row"));
        }
        return new Ending(nextOffset, linesBefore, false, all);
    }

    @Override
    public void close() throws IOException {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
