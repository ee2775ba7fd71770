package dev.autoload.rows.sort;

import dev.autoload.io.Location;
import dev.autoload.parquet.Bytes;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sorts one task's rows in bounded memory, and spills them as runs. Rows that are equal in order stay as they came. */
public final class Sorter {
    private final RowOrder group;
    private final RowOrder within;
    private final Location folder;
    private final RowJobs.Sizes sizes;
    private final List<Run> runs = new ArrayList<>();
    private final Bytes entries = new Bytes();
    private int[] starts = new int[64];
    private int count;

    /** Rows that are equal in {@code group} stay together in one task, and {@code within} orders those. */
    public Sorter(RowOrder group, RowOrder within, Location folder, RowJobs.Sizes sizes) {
        this.group = group;
        this.within = within;
        this.folder = folder;
        this.sizes = sizes;
    }

    public void add(PackedRow row) throws IOException {
        add(row, row);
    }

    /** Adds {@code row}, and sorts it by the values of {@code place}, which is not kept. */
    public void add(PackedRow row, PackedRow place) throws IOException {
        int start = entries.size();
        int keyStart = start + Run.HEADER_BYTES;
        entries.reserve(Run.HEADER_BYTES);
        entries.resize(keyStart);
        group.spell(place, entries);
        entries.setInt(start, entries.size() - keyStart);
        within.spell(place, entries);
        int rowStart = entries.size();
        entries.setInt(start + Integer.BYTES, rowStart - keyStart);
        row.packInto(entries);
        entries.setInt(start + 2 * Integer.BYTES, entries.size() - rowStart);
        starts = count == starts.length ? Arrays.copyOf(starts, 2 * count) : starts;
        starts[count++] = start;
        // Stopping a little short keeps the buffer from doubling once more.
        if (entries.size() >= sizes.sortBytes() - sizes.sortBytes() / 16) {
            spill(false);
        }
    }

    /** Returns the runs, in the order in which their rows came. */
    public List<Run> finish() throws IOException {
        if (count > 0) {
            spill(runs.isEmpty());
        }
        return List.copyOf(runs);
    }

    private void spill(boolean mayStayInMemory) throws IOException {
        try (RunFile run = new RunFile(folder, sizes.blockBytes())) {
            for (int start : EntrySort.sorted(entries.array(), starts, count)) {
                run.add(entries.array(), start);
            }
            runs.add(run.finish(mayStayInMemory));
        }
        entries.resize(0);
        count = 0;
    }
}
