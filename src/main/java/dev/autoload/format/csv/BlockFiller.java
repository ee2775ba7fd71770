package dev.autoload.format.csv;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.text.TextWindow;
import org.jspecify.annotations.Nullable;

/** Gathers a tokenizer's records in a block. It points into the window, or into a copy once escapes must go. */
final class BlockFiller {
    private final TextWindow window;
    private final FieldBlock block;
    private byte[] copy = new byte[0];
    private int start;
    private int copiedTo;
    private int rows;
    private int keptRows;
    private int keptEnd;

    BlockFiller(TextWindow window, int width, int mostRows) {
        this.window = window;
        this.block = new FieldBlock(width, mostRows, null);
    }

    void begin() {
        start = window.position();
        copiedTo = start;
        rows = 0;
        keptRows = 0;
    }

    boolean hasRoom(int mostRows) {
        return rows < Math.min(mostRows, block.capacity());
    }

    void add(Fields fields) {
        fields.copyTo(block, rows);
        if (fields.anyEscaped()) {
            copyUpTo(window.position());
            fields.unescape(block, rows, copy);
        }
        rows++;
    }

    /** Only the rows that were added before the last call of this are in the block. */
    void keep() {
        keptRows = rows;
        keptEnd = window.position();
    }

    /** Moves the window back to where the block starts. Returns null when no row was kept. */
    @Nullable
    FieldBlock finish(long firstLine) {
        window.moveTo(start);
        boolean isCopied = copiedTo > start;
        if (isCopied && keptRows > 0 && keptEnd > copiedTo) {
            copyUpTo(keptEnd);
        }
        block.complete(isCopied ? copy : window.bytes(), keptRows, firstLine);
        return keptRows == 0 ? null : block;
    }

    /** Moves the window past the block, and gives its count of lines. */
    int skip() {
        window.moveTo(keptEnd);
        return keptRows;
    }

    private void copyUpTo(int end) {
        if (copy.length < window.bytes().length) {
            copy = new byte[window.bytes().length];
        }
        System.arraycopy(window.bytes(), copiedTo, copy, copiedTo, end - copiedTo);
        copiedTo = end;
    }
}
