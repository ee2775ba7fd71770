package dev.autoload.infer;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.RawRecord;
import dev.autoload.type.PlainValue;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the fields of the current block as {@link PlainValue}s, each column once. Threads must not share it. */
public final class BlockScans {
    private final FieldBlock block;
    private final RecordScans scans;
    private final RawRecord record = new RawRecord();
    private final PlainValue plain = new PlainValue();
    private final boolean[] isRead;
    private final int[] shapes;
    private final long[] values;
    private final @Nullable BlockScans[] inner;

    public BlockScans(FieldBlock block, RecordScans scans) {
        this.block = block;
        this.scans = scans;
        this.isRead = new boolean[block.width()];
        this.shapes = new int[block.first(block.width())];
        this.values = new long[shapes.length];
        this.inner = new BlockScans[block.width()];
        record.startFields(block.width());
    }

    public void start() {
        Arrays.fill(isRead, false);
        for (int column = 0; column < inner.length; column++) {
            FieldBlock innerBlock = block.inner(column);
            BlockScans known = inner[column];
            if (innerBlock == null) {
                inner[column] = null;
            } else {
                BlockScans current =
                        known != null && known.block.equals(innerBlock) ? known : new BlockScans(innerBlock, scans);
                current.start();
                inner[column] = current;
            }
        }
    }

    /** Returns the scans of {@link FieldBlock#inner}. */
    public @Nullable BlockScans inner(int column) {
        return inner[column];
    }

    public FieldBlock block() {
        return block;
    }

    /** Returns the shapes by the block's indexes. Only this column's are sure to be valid. */
    public int[] shapes(int column) {
        if (!isRead[column]) {
            isRead[column] = true;
            read(column);
        }
        return shapes;
    }

    /** Returns the values, which are valid where {@link #shapes} has found a plain one. */
    public long[] values() {
        return values;
    }

    /** Starts the scans on a record that has only this one field of the row, for a value that needs a closer look. */
    public RawRecord focus(int node, int row) {
        if (node != RawRecord.NONE) {
            define(node, node - 1, row);
        }
        scans.start(record);
        return record;
    }

    private void define(int node, int column, int row) {
        ValueKind kind = block.kind(column, row);
        if (block.typed() instanceof FieldBlock.Encoded encoded && kind != ValueKind.STRING && kind != ValueKind.NULL) {
            RawRecord spelt = encoded.spell(column, row);
            int value = spelt.firstChild(RawRecord.ROOT);
            record.useBytes(spelt.bytes());
            record.redefine(node, kind, spelt.start(value), spelt.end(value));
        } else {
            int index = block.first(column) + row;
            record.useBytes(block.bytes(column));
            record.redefine(node, kind, block.starts()[index], block.ends()[index]);
        }
    }

    private void read(int column) {
        ValueKind kind = block.kindOf(column);
        if (block.typed() instanceof FieldBlock.Encoded encoded && kind != ValueKind.STRING) {
            encoded.readPlain(column, shapes, values);
            return;
        }
        int from = block.first(column);
        int to = from + block.rows();
        byte[] bytes = block.bytes(column);
        int[] starts = block.starts();
        int[] ends = block.ends();
        for (int i = from; i < to; i++) {
            shapes[i] = plain.read(kind, bytes, starts[i], ends[i]);
            values[i] = plain.value();
        }
    }
}
