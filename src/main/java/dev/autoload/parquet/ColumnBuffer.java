package dev.autoload.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The levels and values of one leaf that are not yet in a page. Those of the open row can be taken back. */
final class ColumnBuffer {
    private static final int INITIAL_LEVELS = 8;

    private final Leaf leaf;
    private final Bytes values = new Bytes();
    private int[] levels = new int[INITIAL_LEVELS];
    private int levelCount;
    private int keptLevels;
    private int keptBytes;

    ColumnBuffer(Leaf leaf) {
        this.leaf = leaf;
    }

    Leaf leaf() {
        return leaf;
    }

    Bytes values() {
        return values;
    }

    int[] levels() {
        return levels;
    }

    int levelCount() {
        return levelCount;
    }

    void addLevel(int level) {
        if (levelCount == levels.length) {
            levels = Arrays.copyOf(levels, levelCount * 2);
        }
        levels[levelCount++] = level;
    }

    void addLevels(int level, int count) {
        reserveLevels(count);
        Arrays.fill(levels, levelCount, levelCount + count, level);
        levelCount += count;
    }

    /** Adds the levels in this range. A leaf that is in no list has no repetitions. */
    void addLevels(int[] definitions, int @Nullable [] repetitions, int from, int to) {
        int count = to - from;
        reserveLevels(count);
        System.arraycopy(definitions, from, levels, levelCount, count);
        if (repetitions != null) {
            for (int i = 0; i < count; i++) {
                levels[levelCount + i] |= repetitions[from + i] << Nesting.REPETITION_SHIFT;
            }
        }
        levelCount += count;
    }

    private void reserveLevels(int count) {
        if (count > levels.length - levelCount) {
            levels = Arrays.copyOf(levels, Math.max(levelCount + count, levelCount * 2));
        }
    }

    /** Removes and returns the levels from this one on, which must be of open rows. */
    int[] takeLevels(int from) {
        int[] taken = Arrays.copyOfRange(levels, from, levelCount);
        levelCount = from;
        return taken;
    }

    /** Closes the open rows, and returns the bytes now held. */
    long keepRow() {
        keptLevels = levelCount;
        keptBytes = values.size();
        return keptBytes + (long) keptLevels * Integer.BYTES;
    }

    void dropRow() {
        levelCount = keptLevels;
        values.resize(keptBytes);
    }

    /** Trims too, or a wide table whose columns take turns at being large would hold the peak of each. */
    void clear() {
        if (levels.length / 4 > levelCount + INITIAL_LEVELS) {
            levels = new int[levelCount + INITIAL_LEVELS];
        }
        values.clearAndTrim();
        levelCount = 0;
        keptLevels = 0;
        keptBytes = 0;
    }

    /** Moves all that is held to {@code row}, in the form that {@link #restore} reads. */
    void moveTo(Bytes row) {
        row.putVarInt(levelCount);
        for (int i = 0; i < levelCount; i++) {
            row.putVarInt(levels[i]);
        }
        row.putVarInt(values.size());
        row.put(values.array(), 0, values.size());
        clear();
    }

    void restore(ByteBuffer row) {
        for (int left = readVarInt(row); left > 0; left--) {
            addLevel(readVarInt(row));
        }
        int length = readVarInt(row);
        values.put(row.array(), row.arrayOffset() + row.position(), length);
        row.position(row.position() + length);
    }

    private static int readVarInt(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
