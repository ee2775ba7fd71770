package dev.autoload.spark;

import dev.autoload.target.Merge;
import java.util.List;

// BRIDGE: Rows.sharingKeysWith, Rows.asBatchOfOneFile and Merge.replacing
public record KeyedRows(Merge merge) {
    public Rows sharingKeysWith(Rows batch, List<Integer> files) {
        return batch.sharingKeysWith(files, merge.key());
    }

    public static Rows asBatch(Rows table) {
        return table.asBatchOfOneFile();
    }

    public Merge replacing() {
        return merge.replacing();
    }
}
