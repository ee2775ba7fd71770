package dev.autoload.rows;

import dev.autoload.convert.task.Task;
import dev.autoload.convert.task.TaskRunner;
import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.WriterLimits;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/** Runs work on rows as tasks: on threads, or on a cluster. A task may run twice, so it writes under names of its own. */
public record RowJobs(TaskRunner runner, RowJobs.Sizes sizes) {
    /**
     * Bounds the memory and the work of a task.
     *
     * @param leastTaskBytes less Parquet than this is not worth another task
     * @param sortBytes of rows, which a task sorts in memory before it spills them
     * @param blockBytes of spilled rows, which are read at a time
     * @param mostRuns how many sorted runs a task merges at once
     */
    public record Sizes(
            long leastTaskBytes, long mostTaskBytes, int sortBytes, int blockBytes, int mostRuns, WriterLimits parts)
            implements Serializable {
        /** On many cores each task sorts less at a time, so that together they fit the heap. */
        static Sizes ofThisMachine() {
            Runtime runtime = Runtime.getRuntime();
            long share = runtime.maxMemory() / 16 / runtime.availableProcessors();
            return new Sizes(
                    2L << 20,
                    32L << 20,
                    (int) Math.max(1 << 20, Math.min(share, 16 << 20)),
                    128 << 10,
                    128,
                    WriterLimits.DEFAULT);
        }

        public PartWriter writer(DataType.Struct schema, List<String> partitionColumns, Location folder) {
            return new PartWriter(schema, partitionColumns, folder, parts);
        }
    }

    /** Works something out from the rows of one task. */
    @FunctionalInterface
    public interface Scan<R extends Serializable> extends Serializable {
        R over(RowCursor rows) throws IOException;
    }

    public RowJobs(TaskRunner runner) {
        this(runner, Sizes.ofThisMachine());
    }

    /** Returns jobs that do not share their work out, and so write as few files as can be. */
    public RowJobs inOneTask() {
        long all = Long.MAX_VALUE / 2;
        return new RowJobs(
                runner, new Sizes(all, all, sizes.sortBytes(), sizes.blockBytes(), sizes.mostRuns(), sizes.parts()));
    }

    /** Returns the results of the tasks, in the order of their rows. There are none when the rows have no source. */
    public <R extends Serializable> List<R> scan(Rows rows, Scan<R> scan) throws IOException {
        List<Task<R>> tasks = new ArrayList<>();
        for (List<RowSource> lot : shareOut(rows.sources(), RowSource::sizeBytes)) {
            Rows some = new Rows(rows.schema(), lot);
            tasks.add(progress -> {
                try (RowCursor cursor = some.open()) {
                    return scan.over(cursor);
                }
            });
        }
        return runner.run(tasks);
    }

    public long count(Rows rows) throws IOException {
        Scan<Long> counting = cursor -> {
            long count = 0;
            while (cursor.next() != null) {
                count++;
            }
            return count;
        };
        return scan(rows, counting).stream().mapToLong(Long::longValue).sum();
    }

    public ParquetFiles write(Rows rows, List<String> partitionColumns, Location folder) throws IOException {
        List<Task<Written>> tasks = new ArrayList<>();
        for (List<RowSource> lot : shareOut(rows.sources(), RowSource::sizeBytes)) {
            tasks.add(new WriteTask(new Rows(rows.schema(), lot), List.copyOf(partitionColumns), folder, sizes));
        }
        return Written.together(rows.schema(), runner.run(tasks));
    }

    private record WriteTask(Rows rows, List<String> partitionColumns, Location folder, Sizes sizes)
            implements Task<Written> {
        @Override
        public Written run(LongConsumer bytesDone) throws IOException {
            try (PartWriter out = sizes.writer(rows.schema(), partitionColumns, folder)) {
                for (RowSource source : rows.sources()) {
                    try (RowCursor cursor = source.open()) {
                        cursor.copyTo(out, rows.schema(), Long.MAX_VALUE);
                    }
                }
                return new Written(out.finish());
            }
        }
    }

    /** Returns into how many tasks so much work is cut: a multiple of the parallelism, unless they would get too small. */
    public int taskCount(long bytes) {
        if (bytes < 2 * sizes.leastTaskBytes()) {
            return 1;
        }
        int parallelism = runner.parallelism();
        long rounds = (bytes - 1) / (sizes.mostTaskBytes() * parallelism) + 1;
        return (int) Math.min(rounds * parallelism, bytes / sizes.leastTaskBytes());
    }

    /** Cuts the items into lots of neighbours, of about the same size, each of which is to be one task. */
    public <T> List<List<T>> shareOut(List<T> items, ToLongFunction<T> sizeBytes) {
        long total = items.stream().mapToLong(sizeBytes).sum();
        double share = (total + 1.0) / taskCount(total);
        Map<Long, List<T>> lots = new LinkedHashMap<>();
        long before = 0;
        for (T item : items) {
            long size = sizeBytes.applyAsLong(item);
            lots.computeIfAbsent((long) ((before + size / 2.0) / share), lot -> new ArrayList<>())
                    .add(item);
            before += size;
        }
        return List.copyOf(lots.values());
    }
}
