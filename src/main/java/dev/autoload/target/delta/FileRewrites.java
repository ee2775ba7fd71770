package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.problem.ErrorCode;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rewrites some of a table's files in one commit, which leaves its columns and its writers' markers as they are. */
record FileRewrites(DeltaTable table) {
    private static final long SMALL_BYTES = 32L << 20;
    private static final long WANTED_BYTES = 128L << 20;

    UpkeepPlan planMerge(Location workFolder) throws IOException {
        List<List<DataFile>> bins = bins();
        List<DataFile> merged = bins.stream().flatMap(List::stream).toList();
        if (merged.isEmpty()) {
            return UpkeepPlan.NOTHING;
        }
        return new UpkeepPlan(
                merged.size(), merged.stream().mapToLong(DataFile::sizeBytes).sum(), () -> {
                    List<Part> parts = new ArrayList<>();
                    for (List<DataFile> bin : bins) {
                        parts.addAll(table.engine()
                                .compact(table.stored(bin), workFolder)
                                .files());
                    }
                    if (parts.stream().mapToLong(Part::rowCount).sum() != table.rowCount(merged)) {
                        throw ErrorCode.COUNTS_DISAGREE.exception(
                                "Its files hold other rows than its log says, so they were not compacted.");
                    }
                    commit(merged, parts, false);
                });
    }

    /** Returns the small files that are not alone in their partition, in lots that one task writes. */
    private List<List<DataFile>> bins() throws IOException {
        Map<Map<String, @Nullable String>, List<DataFile>> partitions = new LinkedHashMap<>();
        for (DataFile file : table.log().files()) {
            if (file.sizeBytes() < SMALL_BYTES) {
                partitions
                        .computeIfAbsent(file.partitionValues(), unused -> new ArrayList<>())
                        .add(file);
            }
        }
        List<List<DataFile>> bins = new ArrayList<>();
        long bytes = WANTED_BYTES;
        for (List<DataFile> files : partitions.values()) {
            for (DataFile file : files.size() > 1 ? files : List.<DataFile>of()) {
                if (bytes >= WANTED_BYTES) {
                    bins.add(new ArrayList<>());
                    bytes = 0;
                }
                bins.get(bins.size() - 1).add(file);
                bytes += file.sizeBytes();
            }
        }
        return bins;
    }

    /** Plans to delete the rows that meet the condition. */
    UpkeepPlan planRemoval(Filter.Condition condition, Location workFolder) throws IOException {
        List<DataFile> touched = table.filesFor(condition);
        long rows = touched.isEmpty() ? 0 : table.engine().count(table.stored(touched), condition);
        if (rows == 0) {
            return UpkeepPlan.NOTHING;
        }
        return new UpkeepPlan(rows, 0, () -> {
            ParquetFiles kept = table.engine().without(table.stored(touched), condition, workFolder);
            commit(touched, kept.files(), true);
        });
    }

    private void commit(List<DataFile> removed, List<Part> parts, boolean changesRows) throws IOException {
        List<DataFile> added =
                table.adopt(parts, table.log().schema(), table.log().partitionColumns(), prefix());
        table.log().commit(new DeltaLog.Commit("", 0, 0, null, removed, added, List.of(), changesRows));
    }

    /** Removes the files that were meant for the next version, which never came. */
    void discard() throws IOException {
        for (FileInfo file : table.log().exists() ? table.folder().list() : List.<FileInfo>of()) {
            if (file.name().startsWith(prefix())) {
                file.location().delete();
            }
        }
    }

    private String prefix() {
        return "v" + (table.log().version() + 1) + "-";
    }
}
