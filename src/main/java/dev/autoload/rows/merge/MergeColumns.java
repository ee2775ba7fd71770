package dev.autoload.rows.merge;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowBuilder;
import dev.autoload.rows.RowOrder;
import dev.autoload.target.Merge;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says which columns a merge reads, and what it keeps of each row while it sorts the keys. That is a claim: the row's
 * source and place, its file in the batch, its mark of a delete, its timestamp, and the columns that some file lacks.
 */
final class MergeColumns implements Serializable {
    static final int SOURCE = 0;
    static final int PLACE = 1;
    static final int FILE = 2;
    static final int DELETES = 3;
    static final int TIMESTAMP = 4;
    static final int FIRST_ABSENT = 5;

    /** Holds the table's columns that some file of the batch lacks, in the table's order. A mirror compares rows, and so has all. */
    final List<Field> absent;

    final RowOrder key;
    /** Puts a key's incoming rows first, the last file's before the others and each file's best row first. */
    final RowOrder precedence;

    private final int[] claimed;
    private final int end;

    /** The rows that are read have the schema, in which a column that a source lacks is null. */
    MergeColumns(Merge merge, DataType.Struct read, TableDefinition table) {
        this.absent = table.schema().fields().stream()
                .filter(field -> merge.mirrors() || merge.absent().containsKey(field.name()))
                .toList();
        this.key = RowOrder.ofKey(read, merge.key(), table.partitionColumns());
        this.precedence = RowOrder.descending(
                read,
                Stream.concat(
                                Stream.of(Lineage.ORDER_FILE),
                                merge.precedenceInFile().stream().map(Merge.SortKey::column))
                        .toList());
        int timestamp = merge.isByTimestamp() ? read.require(Objects.requireNonNull(merge.timestamp())) : -1;
        this.claimed = IntStream.concat(
                        IntStream.of(
                                read.require(Lineage.ORDER_FILE), read.require(EventColumns.DELETES.name()), timestamp),
                        absent.stream().mapToInt(field -> read.require(field.name())))
                .toArray();
        this.end = merge.keepsVersions() ? read.require(merge.endColumn()) : -1;
    }

    int claimWidth() {
        return FIRST_ABSENT + absent.size();
    }

    /** Tells whether a stored row is its key's present one, and no closed version. */
    boolean isCurrent(PackedRow row) {
        return end < 0 || row.isNull(end);
    }

    PackedRow claimOf(PackedRow row, int source, long place, RowBuilder out) {
        out.addNumber(source).addNumber(place);
        for (int column : claimed) {
            if (column < 0) {
                out.addNull();
            } else {
                out.add(row, column);
            }
        }
        return out.build();
    }
}
