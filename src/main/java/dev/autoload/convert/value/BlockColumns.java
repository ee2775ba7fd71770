package dev.autoload.convert.value;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.RawRecord;
import dev.autoload.infer.BlockScans;
import dev.autoload.parquet.OutputCell;

/** Takes one column of a block through its reader: in runs where the reader can, and otherwise value by value. */
final class BlockColumns {
    private BlockColumns() {}

    /**
     * Returns false, with some of the column written, if the block's records must be read one by one.
     *
     * @param node the column counted from 1, or {@link RawRecord#NONE} for one that the block lacks
     */
    static boolean read(BlockScans scanned, int node, ValueReader reader, boolean mayBeNull, OutputCell cell)
            throws Refusal {
        FieldBlock block = scanned.block();
        int column = node - 1;
        boolean skipsNulls = mayBeNull && !cell.watchesNulls();
        if (node != RawRecord.NONE && block.inner(column) != null) {
            int end = block.first(column) + block.rows();
            return (skipsNulls || block.nextBare(block.first(column), end) == end)
                    && reader.readContainers(scanned, column, cell);
        }
        for (int row = 0; row < block.rows(); row++) {
            if (node != RawRecord.NONE) {
                row = reader.readRun(scanned, column, row, skipsNulls, cell);
            }
            if (row < block.rows()) {
                if (!reader.read(scanned.focus(node, row), node, cell)) {
                    if (!mayBeNull) {
                        return false;
                    }
                    cell.noteNull(node == RawRecord.NONE || block.isMissing(block.first(column) + row));
                }
                cell.endValue();
            }
        }
        return true;
    }

    /** Returns the sizes of a column of objects or lists, as {@link OutputCell#endContainers} takes them. */
    static int[] sizesOf(FieldBlock block, int column) {
        int[] sizes = new int[block.rows()];
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] = block.innerRows(block.first(column) + row);
        }
        return sizes;
    }
}
