package dev.autoload.target;

import dev.autoload.spec.WriteStrategy;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link MergeRule} bound to the columns of a table and the files of a batch. Its result is what loading the files one
 * by one would give. An incoming row that is marked in {@link EventColumns#DELETES} deletes its key.
 *
 * @param key the columns by which rows are matched; their nulls match each other
 * @param timestamp the column that decides where the latest timestamp wins
 * @param startColumn with {@code endColumn}, the time for which a version holds, where stored rows are closed
 * @param loadTimes when each file of the batch counts as loaded, by {@link Lineage#ORDER_FILE}
 * @param absent for each column that some of the batch's files lack, the indexes of those files; it is empty unless the
 *     rule {@link MergeRule#keepsAbsentValues}
 * @param uncompared under {@link MergeRule.Stored#MIRROR}, the columns that only say how a row came. A difference in one of
 *     them does not make a row another, unless the stored value is null and the incoming one is not.
 */
public record Merge(
        MergeRule rule,
        List<String> key,
        @Nullable String timestamp,
        String startColumn,
        String endColumn,
        List<Instant> loadTimes,
        Map<String, List<Integer>> absent,
        List<String> uncompared)
        implements Serializable {
    /** A column to sort by. Nulls come last in either direction, and only the timestamp can be null. */
    public record SortKey(String column, boolean isDescending) {}

    private static final List<SortKey> LAST_IN_FILE =
            List.of(new SortKey(Lineage.ORDER_LINE, true), new SortKey(Lineage.ORDER_INDEX, true));

    /** Returns a merge that needs nothing but a key. */
    public static Merge byKey(WriteStrategy.Type strategy, List<String> key) {
        return new Merge(MergeRule.of(strategy), key, null, "", "", List.of(), Map.of(), List.of());
    }

    /** Returns the merge of a batch that has one row for each key at most. */
    public static Merge ofChanges(List<String> key) {
        return byKey(WriteStrategy.Type.CHANGES, key);
    }

    /** Returns the merge that makes the table equal to a batch which has one row for each key. */
    public static Merge mirroring(List<String> key, List<String> uncompared) {
        return new Merge(MergeRule.of(WriteStrategy.Type.SYNC), key, null, "", "", List.of(), Map.of(), uncompared);
    }

    public boolean mirrors() {
        return rule.stored() == MergeRule.Stored.MIRROR;
    }

    public boolean isByTimestamp() {
        return rule.winner() == MergeRule.Winner.LATEST_TIMESTAMP;
    }

    /** Tells whether the table keeps old versions. Only the stored rows with no end time are then compared or changed. */
    public boolean keepsVersions() {
        return rule.stored() == MergeRule.Stored.CLOSE;
    }

    /** Tells whether the incoming rows have the columns of {@link Lineage#ORDER}. */
    public boolean isOrdered() {
        return rule.incoming() != MergeRule.Incoming.ONLY_ROW;
    }

    /** Sorts the incoming rows of a key so that the winner is first. With a timestamp, the earlier file wins a tie. */
    public List<SortKey> precedence() {
        return sortedBy(Stream.of(new SortKey(Lineage.ORDER_FILE, !isByTimestamp())));
    }

    /** Sorts the rows of a key in one file so that the winner is first. The last row wins a tie. */
    public List<SortKey> precedenceInFile() {
        return sortedBy(Stream.empty());
    }

    private List<SortKey> sortedBy(Stream<SortKey> file) {
        Stream<SortKey> time =
                isByTimestamp() ? Stream.of(new SortKey(Objects.requireNonNull(timestamp), true)) : Stream.empty();
        return Stream.concat(Stream.concat(time, file), LAST_IN_FILE.stream()).toList();
    }

    /** Returns the columns that tell one stored row from another. A partition's key does not. */
    public List<String> rowIdentity() {
        if (rule.key() == MergeRule.Key.PARTITION) {
            return List.of();
        }
        return keepsVersions()
                ? Stream.concat(key.stream(), Stream.of(startColumn)).toList()
                : key;
    }

    /** Tells whether none of the batch's files has this column. */
    public boolean isAlwaysAbsent(String column) {
        return absent.getOrDefault(column, List.of()).size() == loadTimes.size();
    }

    /** Returns the merge for a batch that holds all the rows that its keys are to have, whatever is stored for them. */
    public Merge replacing() {
        if (rule.key() == MergeRule.Key.PARTITION) {
            return byKey(WriteStrategy.Type.OVERWRITE_BY_PARTITION, key);
        }
        boolean hasOneRow = rule.incoming() == MergeRule.Incoming.BEST_ROW;
        return byKey(hasOneRow ? WriteStrategy.Type.UPSERT_BY_KEY : WriteStrategy.Type.DELETE_THEN_INSERT, key);
    }

    /** Returns the merge for a table that has only these of the columns. */
    public Merge among(DataType.Struct columns) {
        Map<String, List<Integer>> left = new LinkedHashMap<>(absent);
        left.keySet().removeIf(column -> columns.field(column).isEmpty());
        return new Merge(rule, key, timestamp, startColumn, endColumn, loadTimes, left, uncompared);
    }

    /** Returns the columns that have a say in which rows the merge leaves. */
    public List<String> decidingColumns() {
        List<String> columns = new ArrayList<>(key);
        if (isByTimestamp()) {
            columns.add(Objects.requireNonNull(timestamp));
        }
        if (keepsVersions()) {
            columns.addAll(List.of(startColumn, endColumn));
        }
        columns.addAll(absent.keySet());
        return columns;
    }
}
