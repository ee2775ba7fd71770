package dev.autoload.rows.sort;

import dev.autoload.convert.task.Task;
import dev.autoload.io.Location;
import dev.autoload.parquet.Bytes;
import dev.autoload.parquet.PartWriter;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.rows.Written;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows that tasks have sorted into runs. Further tasks each read one range of groups from all runs, so a table of any
 * size is grouped in bounded memory.
 *
 * @param width how many values a row has
 * @param low with {@code high}, which is exclusive, the range of groups that count; null is no bound
 */
@SuppressWarnings("ArrayRecordComponent")
public record Sorted(int width, List<Run> runs, byte @Nullable [] low, byte @Nullable [] high) implements Serializable {
    /** Sorted rows are not compressed, and take about so many times the room. */
    private static final int BYTES_PER_PARQUET_BYTE = 4;

    /** Works something out from the groups of one task. */
    @FunctionalInterface
    public interface Reduce<R extends Serializable> extends Serializable {
        R over(Groups groups) throws IOException;
    }

    /** Gives each group's results to {@code out}. It is called once the group has been started. */
    @FunctionalInterface
    public interface GroupFunction extends Serializable {
        void apply(Groups group, IOConsumer<PackedRow> out) throws IOException;
    }

    private record Runs(List<Run> runs) implements Serializable {}

    /** Sorts rows as a {@link Sorter} does. */
    public static Sorted of(RowJobs jobs, Rows rows, RowOrder group, RowOrder within, Location folder)
            throws IOException {
        RowJobs.Sizes sizes = jobs.sizes();
        List<Runs> sorted = jobs.scan(rows, cursor -> {
            Sorter sorter = new Sorter(group, within, folder, sizes);
            for (PackedRow row = cursor.next(); row != null; row = cursor.next()) {
                sorter.add(row);
            }
            return new Runs(sorter.finish());
        });
        return ofRuns(
                jobs,
                rows.schema().fields().size(),
                sorted.stream().flatMap(task -> task.runs().stream()).toList(),
                folder);
    }

    /** Writes each of the rows once. */
    public static ParquetFiles distinct(RowJobs jobs, Rows rows, Location folder) throws IOException {
        DataType.Struct schema = rows.schema();
        return of(jobs, rows, RowOrder.ascending(schema, schema.names()), RowOrder.NONE, folder)
                .write(jobs, schema, List.of(), folder, (same, out) -> out.accept(same.take()));
    }

    /** Takes the runs of several sorters. While they are too many to read at once, it merges neighbours. */
    public static Sorted ofRuns(RowJobs jobs, int width, List<Run> runs, Location folder) throws IOException {
        int blockBytes = jobs.sizes().blockBytes();
        // A reader holds a block of each run, and a block holds at least one row, so long rows allow fewer runs.
        int longest = runs.stream()
                .flatMap(run -> run.blocks().stream())
                .mapToInt(Run.Block::length)
                .max()
                .orElse(0);
        int most = Math.max(2, jobs.sizes().mostRuns() / Math.max(1, longest / blockBytes));
        if (runs.size() <= most) {
            return new Sorted(width, runs, null, null);
        }
        int each = Math.min(most, (runs.size() - 1) / most + 1);
        List<Task<Run>> merges = new ArrayList<>();
        for (int first = 0; first < runs.size(); first += each) {
            List<Run> some = List.copyOf(runs.subList(first, Math.min(runs.size(), first + each)));
            merges.add(progress -> {
                try (RunFile merged = new RunFile(folder, blockBytes)) {
                    new Groups(some, width, null, null).copyTo(merged);
                    return merged.finish(false);
                }
            });
        }
        return ofRuns(jobs, width, jobs.runner().run(merges), folder);
    }

    /** Returns the groups in a range, for rows that are grouped by one whole number. The end is exclusive. */
    public Sorted between(long first, long end) {
        return within(spelt(first), spelt(end));
    }

    private static byte[] spelt(long number) {
        Bytes key = new Bytes();
        RowOrder.spellNumber(number, key);
        return key.toArray();
    }

    private Sorted within(byte @Nullable [] from, byte @Nullable [] to) {
        return new Sorted(width, runs.stream().map(run -> run.within(from, to)).toList(), from, to);
    }

    public Groups open() throws IOException {
        return new Groups(runs, width, low, high);
    }

    /** Returns the results of the tasks, in the order of their groups. There is at least one. */
    public <R extends Serializable> List<R> reduce(RowJobs jobs, Reduce<R> reduce) throws IOException {
        List<Run.Block> blocks = runs.stream()
                .flatMap(run -> run.blocks().stream())
                .sorted((left, right) -> Arrays.compareUnsigned(left.firstGroup(), right.firstGroup()))
                .toList();
        List<List<Run.Block>> lots = jobs.shareOut(blocks, block -> block.length() / BYTES_PER_PARQUET_BYTE);
        List<Task<R>> tasks = new ArrayList<>();
        byte[] from = low;
        for (int next = 1; next <= Math.max(1, lots.size()); next++) {
            byte[] to = next < lots.size() ? lots.get(next).get(0).firstGroup() : high;
            Sorted range = within(from, to);
            tasks.add(progress -> reduce.over(range.open()));
            from = to;
        }
        return jobs.runner().run(tasks);
    }

    /** Writes what the function makes of each group. Values beyond the schema's columns are left out. */
    public ParquetFiles write(
            RowJobs jobs,
            DataType.Struct schema,
            List<String> partitionColumns,
            Location folder,
            GroupFunction function)
            throws IOException {
        RowJobs.Sizes sizes = jobs.sizes();
        return Written.together(schema, reduce(jobs, groups -> {
            try (PartWriter out = sizes.writer(schema, partitionColumns, folder)) {
                while (groups.nextGroup()) {
                    function.apply(groups, row -> RowValues.write(row, schema, out));
                }
                return new Written(out.finish());
            }
        }));
    }
}
