package dev.autoload.convert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Tells how a batch is cut into tasks.
 *
 * @param splitBytes the most that a task should read
 * @param headRecords the most of one file that are read for the first guess
 */
record Workload(int parallelism, long splitBytes, long headRecords) implements Serializable {
    private static final long SPLIT_BYTES = 64 << 20;
    private static final long HEAD_RECORDS = 5_000;
    private static final long LEAST_HEAD_RECORDS = 20;
    /** Opening a file costs about as much as reading this share of a split. */
    private static final long FILES_PER_SPLIT = 2_048;

    Workload(int parallelism) {
        this(parallelism, SPLIT_BYTES, HEAD_RECORDS);
    }

    /** The heads of many files together tell as much as a long head of one. */
    long headRecordsAmong(int files) {
        return Math.min(headRecords, Math.max(LEAST_HEAD_RECORDS, headRecords * 4 / files));
    }

    /** Returns a multiple of the parallelism, so that no core idles, unless the splits would get too small. */
    int splitCount(long sizeBytes) {
        long roundBytes = splitBytes * parallelism;
        long rounds = (sizeBytes + roundBytes - 1) / roundBytes;
        long leastBytes = Math.max(1, splitBytes / 8);
        return (int) Math.max(1, Math.min(rounds * parallelism, sizeBytes / leastBytes));
    }

    /** Cuts the items into runs of neighbours, each of which is to be one task. */
    <T> List<List<T>> group(List<T> items, ToLongFunction<T> sizeBytes) {
        long overhead = splitBytes / FILES_PER_SPLIT;
        long total = items.stream()
                .mapToLong(item -> sizeBytes.applyAsLong(item) + overhead)
                .sum();
        double share = Math.max(1, total) / (double) splitCount(total);
        List<List<T>> groups = new ArrayList<>();
        long before = 0;
        long lastGroup = -1;
        for (T item : items) {
            long weight = sizeBytes.applyAsLong(item) + overhead;
            long group = (long) ((before + weight / 2.0) / share);
            if (group != lastGroup) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(item);
            lastGroup = group;
            before += weight;
        }
        return groups;
    }
}
