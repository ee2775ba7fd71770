package dev.autoload.rows.sort;

import dev.autoload.parquet.Bytes;
import dev.autoload.rows.PackedRow;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads sorted rows, group by group, with one block of each run in memory. Call {@link #nextGroup}, and then {@link
 * #next} until it returns null.
 */
public final class Groups {
    private final int width;
    private final byte @Nullable [] high;
    private final PriorityQueue<Head> waiting = new PriorityQueue<>(Groups::compare);
    private final Bytes group = new Bytes();
    /** Is at the least entry that has not been read. */
    private @Nullable Head least;

    private boolean isInGroup;

    /** A run, and how far it has been read. */
    private static final class Head {
        final int number;
        final Iterator<Run.Block> blocks;
        final Bytes block = new Bytes();
        int at;

        /** Holds the first eight bytes of the entry's key, which settle most comparisons. */
        long keyStart;

        Head(int number, Run run) {
            this.number = number;
            this.blocks = run.blocks().iterator();
        }

        /** Returns false when the run has no entry left. */
        boolean fill() throws IOException {
            if (at == block.size() && blocks.hasNext()) {
                blocks.next().readInto(block);
                at = 0;
            }
            if (at == block.size()) {
                return false;
            }
            keyStart = Long.reverseBytes(
                    Bytes.headAt(block.array(), at + Run.HEADER_BYTES, Bytes.intAt(block.array(), at + Integer.BYTES)));
            return true;
        }

        boolean isIn(Bytes group) {
            int length = Bytes.intAt(block.array(), at);
            if (length != group.size()) {
                return false;
            }
            return length <= Long.BYTES
                    ? Bytes.headAt(block.array(), at + Run.HEADER_BYTES, length)
                            == Bytes.headAt(group.array(), 0, length)
                    : compareGroup(group.array(), length) == 0;
        }

        int compareGroup(byte[] other, int length) {
            int start = at + Run.HEADER_BYTES;
            return Arrays.compareUnsigned(
                    block.array(), start, start + Bytes.intAt(block.array(), at), other, 0, length);
        }
    }

    Groups(List<Run> runs, int width, byte @Nullable [] low, byte @Nullable [] high) throws IOException {
        this.width = width;
        this.high = high;
        for (int i = 0; i < runs.size(); i++) {
            Head head = new Head(i, runs.get(i));
            while (head.fill() && low != null && head.compareGroup(low, low.length) < 0) {
                head.at += Run.entryLength(head.block.array(), head.at);
            }
            if (head.fill()) {
                waiting.add(head);
            }
        }
        this.least = waiting.poll();
    }

    private static int compare(Head left, Head right) {
        if (left.keyStart != right.keyStart) {
            return Long.compareUnsigned(left.keyStart, right.keyStart);
        }
        int order = EntrySort.compareKeys(left.block.array(), left.at, right.block.array(), right.at);
        return order != 0 ? order : left.number - right.number;
    }

    /** Moves to the next group, past what is left of this one. Returns false after the last. */
    public boolean nextGroup() throws IOException {
        while (isInGroup) {
            advance(Objects.requireNonNull(least));
        }
        Head head = least;
        if (head == null || (high != null && head.compareGroup(high, high.length) >= 0)) {
            return false;
        }
        group.resize(0);
        group.put(head.block.array(), head.at + Run.HEADER_BYTES, Bytes.intAt(head.block.array(), head.at));
        isInGroup = true;
        return true;
    }

    /** Returns the group's next row, or null after its last. */
    public @Nullable PackedRow next() throws IOException {
        return isInGroup ? take() : null;
    }

    /** Returns the group's next row, which must be there, as a group's first always is. */
    public PackedRow take() throws IOException {
        Head head = Objects.requireNonNull(least);
        byte[] entries = head.block.array();
        PackedRow row = PackedRow.unpack(
                entries, head.at + Run.HEADER_BYTES + Bytes.intAt(entries, head.at + Integer.BYTES), width);
        advance(head);
        return row;
    }

    /** Writes all entries as one run. */
    void copyTo(RunFile run) throws IOException {
        for (Head head = least; head != null; head = least) {
            run.add(head.block.array(), head.at);
            advance(head);
        }
    }

    private void advance(Head head) throws IOException {
        head.at += Run.entryLength(head.block.array(), head.at);
        Head rival = waiting.peek();
        if (!head.fill()) {
            least = waiting.poll();
        } else if (rival != null && compare(head, rival) > 0) {
            least = waiting.poll();
            waiting.add(head);
        }
        isInGroup = isInGroup && least != null && least.isIn(group);
    }
}
