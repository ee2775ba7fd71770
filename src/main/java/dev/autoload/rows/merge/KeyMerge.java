package dev.autoload.rows.merge;

import static dev.autoload.rows.merge.MergeColumns.DELETES;
import static dev.autoload.rows.merge.MergeColumns.FILE;
import static dev.autoload.rows.merge.MergeColumns.FIRST_ABSENT;
import static dev.autoload.rows.merge.MergeColumns.PLACE;
import static dev.autoload.rows.merge.MergeColumns.SOURCE;
import static dev.autoload.rows.merge.MergeColumns.TIMESTAMP;

import dev.autoload.parquet.Bytes;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.sort.Groups;
import dev.autoload.target.Merge;
import dev.autoload.target.MergeRule;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies a {@link MergeRule} to the sorted claims of one key after another, and records the edits that follow. */
final class KeyMerge {
    private final Merge merge;
    private final List<Field> absent;
    /** Holds the place in the table of each column that some files lack. */
    private final int[] absentColumns;

    private final int startColumn;
    private final int endColumn;
    private final int incomingCount;
    private final RowEdits edits;
    private final DataType timestampType;
    /** Holds, for each column that some files lack, the indexes of those files. */
    private final List<Set<Integer>> lacking;

    /** Holds the best incoming row of each file, last file first. */
    private final List<PackedRow> contenders = new ArrayList<>();
    /** Holds the source and the place of each stored row. One key may have millions. */
    private final Bytes stored = new Bytes();
    /** Holds, for each column of a claim, the row with the key's present value: the greatest among the stored ones. */
    private final @Nullable PackedRow[] present;

    KeyMerge(Merge merge, MergeColumns columns, DataType.Struct table, int incomingCount, RowEdits edits) {
        this.merge = merge;
        this.absent = columns.absent;
        this.absentColumns =
                absent.stream().mapToInt(field -> table.require(field.name())).toArray();
        this.startColumn = table.indexOf(merge.startColumn());
        this.endColumn = table.indexOf(merge.endColumn());
        this.incomingCount = incomingCount;
        this.edits = edits;
        this.timestampType = merge.isByTimestamp()
                ? table.field(Objects.requireNonNull(merge.timestamp()))
                        .orElseThrow()
                        .type()
                : Scalar.LONG;
        this.lacking = absent.stream()
                .map(field -> Set.copyOf(merge.absent().getOrDefault(field.name(), List.of())))
                .toList();
        this.present = new PackedRow[columns.claimWidth()];
    }

    void apply(Groups keys) throws IOException {
        MergeRule.Incoming incoming = merge.rule().incoming();
        while (keys.nextGroup()) {
            PackedRow first = keys.take();
            if (!isIncoming(first)) {
                continue;
            }
            switch (incoming) {
                case ONLY_ROW, ROWS_OF_LAST_FILE -> keepLastFile(first, keys);
                case BEST_ROW, BEST_ROW_OF_EACH_FILE -> keepBest(first, keys);
            }
        }
    }

    private boolean isIncoming(PackedRow claim) {
        return claim.number(SOURCE) < incomingCount;
    }

    private void keepLastFile(PackedRow first, Groups key) throws IOException {
        for (PackedRow claim = first; claim != null; claim = key.next()) {
            if (!isIncoming(claim) || !claim.hasSame(FILE, first, FILE) || !claim.isNull(DELETES)) {
                drop(claim);
            }
        }
    }

    private void keepBest(PackedRow first, Groups key) throws IOException {
        contenders.clear();
        contenders.add(first);
        stored.resize(0);
        Arrays.fill(present, null);
        for (PackedRow claim = key.next(); claim != null; claim = key.next()) {
            if (!isIncoming(claim)) {
                addStored(claim);
            } else if (claim.hasSame(FILE, contenders.get(contenders.size() - 1), FILE)) {
                drop(claim);
            } else {
                contenders.add(claim);
            }
        }
        // The files are played in the order of loading. A row is settled once it is known what comes after it.
        PackedRow winner = null;
        for (int i = contenders.size() - 1; i >= 0; i--) {
            PackedRow claim = contenders.get(i);
            if (!beatsPresent(claim)) {
                drop(claim);
                continue;
            }
            if (winner == null) {
                replaceStored(claim);
            } else {
                settle(winner, claim);
            }
            becomePresent(claim);
            winner = claim;
        }
        if (winner != null) {
            settle(winner, null);
        }
    }

    private void addStored(PackedRow claim) {
        stored.putLong(claim.number(SOURCE));
        stored.putLong(claim.number(PLACE));
        for (int column = TIMESTAMP; column < present.length; column++) {
            PackedRow greatest = present[column];
            DataType type = column == TIMESTAMP
                    ? timestampType
                    : absent.get(column - FIRST_ABSENT).type();
            if (greatest == null || RowOrder.compare(claim, greatest, column, type) > 0) {
                present[column] = claim;
            }
        }
    }

    private boolean beatsPresent(PackedRow claim) {
        PackedRow latest = present[TIMESTAMP];
        return !merge.isByTimestamp()
                || latest == null
                || RowOrder.compare(claim, latest, TIMESTAMP, timestampType) > 0;
    }

    private void becomePresent(PackedRow claim) {
        present[TIMESTAMP] = claim;
        for (int i = 0; i < absent.size(); i++) {
            if (!lacking.get(i).contains((int) claim.number(FILE))) {
                present[FIRST_ABSENT + i] = claim;
            }
        }
    }

    private void replaceStored(PackedRow winner) throws IOException {
        for (int at = 0; at < stored.size(); at += 2 * Long.BYTES) {
            int source = (int) Bytes.longAt(stored.array(), at);
            long place = Bytes.longAt(stored.array(), at + Long.BYTES);
            if (merge.keepsVersions()) {
                edits.change(
                        source,
                        place,
                        new RowBuilder()
                                .addNumber(endColumn)
                                .addNumber(loadTimeOf(winner))
                                .build());
            } else {
                edits.drop(source, place);
            }
        }
    }

    /** Decides on a row that has taken effect, given the next one that did. */
    private void settle(PackedRow claim, @Nullable PackedRow next) throws IOException {
        if (!merge.keepsVersions() && (next != null || !claim.isNull(DELETES))) {
            drop(claim);
        } else if (merge.keepsVersions() || !absent.isEmpty()) {
            complete(claim, next);
        }
    }

    /** Gives a row the values that its file lacks, and the time for which a version holds. */
    private void complete(PackedRow claim, @Nullable PackedRow next) throws IOException {
        Map<Integer, Consumer<RowBuilder>> values = new TreeMap<>();
        for (int i = 0; i < absent.size(); i++) {
            int column = FIRST_ABSENT + i;
            PackedRow holder = present[column];
            if (holder != null && (!holder.isNull(DELETES) || !claim.hasSame(column, holder, column))) {
                values.put(
                        absentColumns[i],
                        holder.isNull(DELETES) ? out -> out.add(holder, column) : RowBuilder::addNull);
            }
        }
        if (merge.keepsVersions()) {
            values.put(startColumn, out -> out.addNumber(loadTimeOf(claim)));
            values.put(endColumn, next == null ? RowBuilder::addNull : out -> out.addNumber(loadTimeOf(next)));
        }
        if (!values.isEmpty()) {
            RowBuilder pairs = new RowBuilder();
            values.forEach((column, value) -> value.accept(pairs.addNumber(column)));
            edits.change((int) claim.number(SOURCE), claim.number(PLACE), pairs.build());
        }
    }

    private long loadTimeOf(PackedRow claim) {
        return RowValues.microsOf(merge.loadTimes().get((int) claim.number(FILE)));
    }

    private void drop(PackedRow claim) throws IOException {
        edits.drop((int) claim.number(SOURCE), claim.number(PLACE));
    }
}
