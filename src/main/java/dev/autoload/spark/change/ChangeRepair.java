package dev.autoload.spark.change;

import static dev.autoload.spark.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.spark.Merges;
import dev.autoload.spark.Rows;
import dev.autoload.target.Lineage;
import dev.autoload.target.Merge;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * Picks what a batch merges into its table, from the rows that all of the table's files give. The other rows stay as they are,
 * whatever has been edited in the spec since they were loaded.
 */
public record ChangeRepair(Rows whole, List<String> key, ZoneId zone) {
    /**
     * Returns a row or a delete for each key that the batch touches, and for each row whose carried values have changed.
     *
     * @param changes what the batch would merge without the earlier files
     */
    public Rows inPlaceOf(Rows changes, Rows events, StoredRows stored) throws IOException {
        Column isTruncate = column(EventColumns.OPERATION.name()).eqNullSafe(Event.Operation.TRUNCATE.letter());
        Dataset<Row> keys =
                keysOf(changes).union(keysOf(new Rows(events.data().where(isTruncate.unary_$bang()), events.schema())));
        if (whole.schema().fields().contains(ChangeColumns.CARRIED)) {
            Rows right = carrying(whole);
            Rows old = carrying(stored.all());
            Dataset<Row> differing =
                    right.data().except(old.data()).union(old.data().except(right.data()));
            keys = keys.union(keysOf(new Rows(differing, right.schema())));
        }
        Merges merges = new Merges(Merge.ofChanges(key));
        Rows rows = new Rows(merges.joinKeys(whole.data(), keys, "left_semi"), whole.schema());
        Rows deletes = new Rows(
                merges.joinKeys(keys.distinct(), whole.data(), "left_anti"),
                whole.only(key).schema());
        return rows.conformedTo(changes.schema(), zone)
                .with(
                        deletes.conformedTo(
                                changes.schema(), zone, Map.of(EventColumns.DELETES.name(), functions.lit(true))),
                        null);
    }

    private Dataset<Row> keysOf(Rows rows) {
        return rows.conformedTo(whole.only(key).schema(), zone).data();
    }

    /** Returns the rows that have values from earlier events, without the columns that say when they were loaded. */
    private Rows carrying(Rows rows) {
        List<Field> compared = whole.schema().fields().stream()
                .filter(field -> !Lineage.STORED.contains(field))
                .toList();
        return new Rows(rows.data().where(column(ChangeColumns.CARRIED.name()).isNotNull()), rows.schema())
                .conformedTo(new DataType.Struct(compared), zone);
    }
}
