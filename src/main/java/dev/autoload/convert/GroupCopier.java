package dev.autoload.convert;

import dev.autoload.convert.value.RowReader;
import dev.autoload.format.FieldBlock;
import dev.autoload.format.StoredGroup;
import dev.autoload.infer.Binding;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.RecordScans;
import dev.autoload.parquet.CopiedChunk;
import dev.autoload.parquet.CopiedGroup;
import dev.autoload.parquet.OutputCell;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * This is the fast path that copies the compressed pages of a Parquet file's columns into the table's parts. Every
 * value is still checked and converted, and a column is copied only if all its values in the row group come out as they
 * went in. Otherwise the group's rows so far are read again and written as usual.
 */
final class GroupCopier {
    /** Each group that is given up after its first block is read twice. */
    private static final int MOST_GROUPS_READ_AGAIN = 2;

    private final RowReader reader;
    private final List<Binding> bindings;
    private final PartRows parts;
    private final RecordScans scans;
    /** Holds the source's columns that have shown that they cannot be copied. */
    private final BitSet unfit = new BitSet();

    private int groupsReadAgain;
    private @Nullable Attempt attempt;

    /** A group that is being copied. As a row, it gives the stand-ins for the copied columns, and else the writers. */
    private final class Attempt extends OutputCell {
        final StoredGroup source;
        final CopiedGroup target;
        final long firstLine;
        final Map<Integer, UnchangedColumn> byField = new HashMap<>();
        long rowsTaken;

        Attempt(StoredGroup source, CopiedGroup target, long firstLine) {
            this.source = source;
            this.target = target;
            this.firstLine = firstLine;
        }

        @Override
        public OutputCell field(int index) {
            UnchangedColumn copied = byField.get(index);
            return copied == null ? parts.field(index) : copied;
        }
    }

    GroupCopier(RowReader reader, List<Binding> bindings, PartRows parts, RecordScans scans) {
        this.reader = reader;
        this.bindings = bindings;
        this.parts = parts;
        this.scans = scans;
    }

    /** Returns whether it wrote the block. If not, all earlier rows are written, and the caller goes on as usual. */
    boolean take(BlockScans scanned) throws IOException {
        if (attempt != null) {
            return add(attempt, scanned);
        }
        int unfitBefore;
        do {
            unfitBefore = unfit.cardinality();
            Attempt begun = begin(scanned.block());
            attempt = begun;
            if (begun != null && add(begun, scanned)) {
                return true;
            }
            // A column that the conversion changes mostly shows it at once, and the others can still be copied.
        } while (unfit.cardinality() > unfitBefore);
        return false;
    }

    /** Writes the rows of a group that is under way as usual, so that the caller can write others after them. */
    void giveUp() throws IOException {
        Attempt given = attempt;
        discard();
        if (given != null && given.rowsTaken > 0) {
            groupsReadAgain++;
            given.source.readAgain(given.rowsTaken, given.firstLine, this::writeAsUsual);
        }
    }

    /** Drops the rows of a group that is under way, for a file that has failed. */
    void discard() {
        if (attempt != null) {
            attempt.target.abandon();
            attempt = null;
        }
    }

    private @Nullable Attempt begin(FieldBlock block) throws IOException {
        if (!(block.typed() instanceof FieldBlock.Encoded encoded) || groupsReadAgain == MOST_GROUPS_READ_AGAIN) {
            return null;
        }
        StoredGroup source = encoded.group();
        if (source == null || source.rowsRead() != block.rows()) {
            return null;
        }
        Map<Integer, Integer> columns = columnsByField(encoded.names(), source);
        if (columns.isEmpty()) {
            return null;
        }
        Attempt begun = new Attempt(source, parts.beginCopiedGroup(), block.firstLine());
        columns.forEach((field, column) -> {
            CopiedChunk chunk = begun.target.copy(field, Objects.requireNonNull(source.storageOf(column)));
            DataType type = parts.output.schema().fields().get(field).type();
            if (chunk == null) {
                unfit.set(column);
            } else {
                begun.byField.put(field, new UnchangedColumn(block, encoded.storedValues(), column, type, chunk));
            }
        });
        return begun;
    }

    /** Returns the source's column for each stored field that may be copied. */
    private Map<Integer, Integer> columnsByField(List<String> sourceNames, StoredGroup source) {
        List<String> fieldNames = parts.output.schema().names();
        Map<Integer, Integer> columns = new HashMap<>();
        for (Binding binding : bindings) {
            int column = binding.key() == null ? -1 : sourceNames.indexOf(binding.key());
            int field = fieldNames.indexOf(binding.attribute().finalName());
            Type storage = column < 0 || field < 0 || unfit.get(column) ? null : source.storageOf(column);
            if (storage != null) {
                columns.put(field, column);
            }
        }
        return columns;
    }

    private boolean add(Attempt open, BlockScans scanned) throws IOException {
        FieldBlock block = scanned.block();
        open.byField.values().forEach(UnchangedColumn::beginBlock);
        boolean isLast = open.rowsTaken + block.rows() == open.source.rows();
        if (open.target.isOverfull() || !reader.read(scanned, open) || !areAllFit(open, isLast)) {
            giveUp();
            return false;
        }
        open.byField.values().forEach(UnchangedColumn::keepBlock);
        open.target.passRows(block.rows());
        parts.endRows(block.firstLine(), block.rows());
        open.rowsTaken += block.rows();
        if (isLast) {
            attempt = null;
            open.target.finish(open.source.file(), field -> {
                int column = Objects.requireNonNull(open.byField.get(field)).sourceColumn();
                return Objects.requireNonNull(open.source.pagesOf(column));
            });
        }
        return true;
    }

    /** Checks the copied columns after a block, and notes those that fail. */
    private boolean areAllFit(Attempt open, boolean isLast) {
        boolean areAllFit = true;
        for (UnchangedColumn copied : open.byField.values()) {
            if (!copied.isUnchanged() || (isLast && open.source.pagesOf(copied.sourceColumn()) == null)) {
                unfit.set(copied.sourceColumn());
                areAllFit = false;
            }
        }
        return areAllFit;
    }

    private void writeAsUsual(FieldBlock block) throws IOException {
        BlockScans scanned = new BlockScans(block, scans);
        scanned.start();
        if (!reader.read(scanned, parts) || !parts.endRows(block.firstLine(), block.rows())) {
            throw new IOException("Rows of a Parquet file were not the same when they were read again");
        }
    }
}
