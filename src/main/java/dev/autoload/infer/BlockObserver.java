package dev.autoload.infer;

import dev.autoload.format.FieldBlock;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.ValueKind;
import java.util.List;
import java.util.Objects;

/** Counts the values of a block whose shapes are known, and shows its {@link EvidenceCollector} only the others. */
public final class BlockObserver {
    private final EvidenceCollector collector;
    private final ColumnWatch root;

    BlockObserver(EvidenceCollector collector, ColumnWatch root) {
        this.collector = collector;
        this.root = root;
    }

    /** Returns false for a block that has a member or a nesting that is new here, whose line and order must be noted. */
    public boolean canObserve(FieldBlock block) {
        return !(block.typed() instanceof FieldBlock.Nested) || knowsMembers(block, root);
    }

    private static boolean knowsMembers(FieldBlock objects, ColumnWatch parent) {
        List<String> names = Objects.requireNonNull(objects.typed()).names();
        for (int column = 0; column < objects.width(); column++) {
            ColumnWatch member = parent.members.get(names.get(column));
            boolean isKnown = member != null && member.nextSpelling == null && knowsNesting(objects, column, member);
            if (!isKnown && objects.countPresent(column) > 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean knowsNesting(FieldBlock block, int column, ColumnWatch watch) {
        FieldBlock inner = block.inner(column);
        if (inner == null || !watch.observed) {
            return true;
        }
        if (block.kindOf(column) == ValueKind.OBJECT) {
            return inner.rows() == 0 || (watch.shown.objectLine != 0 && knowsMembers(inner, watch));
        }
        return watch.shown.arrayLine != 0
                && (inner.rows() == 0 || (watch.element != null && knowsNesting(inner, 0, watch.element)));
    }

    /** Has the effect of observing each record in turn, for a block that passed {@link #canObserve}. */
    public void observe(BlockScans scanned) {
        FieldBlock block = scanned.block();
        if (block.typed() instanceof FieldBlock.Nested) {
            observeObjects(scanned, root);
            return;
        }
        for (int column = 0; column < block.width(); column++) {
            observeColumn(scanned, collector.watchOf(block, column), column);
        }
    }

    private void observeObjects(BlockScans scanned, ColumnWatch parent) {
        FieldBlock objects = scanned.block();
        List<String> names = Objects.requireNonNull(objects.typed()).names();
        parent.shown.objects += objects.rows();
        for (int column = 0; column < objects.width(); column++) {
            int holders = objects.countPresent(column);
            if (holders > 0) {
                ColumnWatch member = Objects.requireNonNull(parent.members.get(names.get(column)));
                member.shown.holders += holders;
                observeColumn(scanned, member, column);
            }
        }
    }

    private void observeColumn(BlockScans scanned, ColumnWatch watch, int column) {
        BlockScans inner = scanned.inner(column);
        if (inner == null) {
            observeScalars(scanned, watch, column);
        } else if (watch.observed && inner.block().rows() > 0) {
            if (scanned.block().kindOf(column) == ValueKind.OBJECT) {
                observeObjects(inner, watch);
            } else {
                observeColumn(inner, watch.element(), 0);
            }
        }
    }

    private void observeScalars(BlockScans scanned, ColumnWatch watch, int column) {
        int row = 0;
        while (watch.scansScalars
                && (row = countKnown(scanned, watch, column, row))
                        < scanned.block().rows()) {
            collector.observe(scanned, watch, column, row++);
        }
        if (watch.seeksNull) {
            findNull(scanned, watch, column);
        }
    }

    private void findNull(BlockScans scanned, ColumnWatch watch, int column) {
        FieldBlock block = scanned.block();
        int first = block.first(column);
        byte[] bytes = block.bytes(column);
        for (int row = 0; watch.seeksNull && row < block.rows(); row++) {
            if (ScannedValue.is("null", bytes, block.starts()[first + row], block.ends()[first + row])) {
                collector.observe(scanned, watch, column, row);
            }
        }
    }

    /** Counts values from this row on, and returns the first row that may show something new. */
    private static int countKnown(BlockScans scanned, ColumnWatch watch, int column, int fromRow) {
        FieldBlock block = scanned.block();
        ValueKind kind = block.kindOf(column);
        int[] shapes = scanned.shapes(column);
        int first = block.first(column);
        int at = first + fromRow;
        for (int end = first + block.rows(); at < end; at++) {
            if (watch.shapes.has(kind, shapes[at]) && !watch.nulls.mayMatch(block, at)) {
                watch.shown.scalars.addAnother(shapes[at]);
            } else if (!block.isBare(at)) {
                break;
            }
        }
        return at - first;
    }
}
