package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.format.Event;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.KeyJoin;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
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
public final class ChangeRepair {
    private final SparkRows whole;
    private final List<String> key;
    private final ZoneId zone;

    public ChangeRepair(Rows whole, List<String> key, ZoneId zone) {
        this.whole = SparkRows.of(whole);
        this.key = List.copyOf(key);
        this.zone = zone;
    }

    /**
     * Returns a row or a delete for each key that the batch touches, and for each row whose carried values have changed.
     *
     * @param changes what the batch would merge without the earlier files
     */
    public Rows inPlaceOf(Rows changes, Rows events, StoredRows stored) throws IOException {
        Column isTruncate = column(EventColumns.OPERATION.name()).eqNullSafe(Event.Operation.TRUNCATE.letter());
        Dataset<Row> keys = keysOf(changes).union(keysOf(SparkRows.of(events).where(isTruncate.unary_$bang())));
        if (whole.schema().fields().contains(ChangeColumns.CARRIED)) {
            SparkRows right = carrying(whole);
            SparkRows old = carrying(stored.all());
            Dataset<Row> differing =
                    right.data().except(old.data()).union(old.data().except(right.data()));
            keys = keys.union(keysOf(new SparkRows(differing, right.schema())));
        }
        KeyJoin join = new KeyJoin(key);
        Rows rows = new SparkRows(join.matching(whole.data(), keys), whole.schema());
        SparkRows deletes = new SparkRows(
                join.notMatching(keys.distinct(), whole.data()),
                whole.select(key).schema());
        return rows.conformedTo(changes.schema(), zone)
                .with(
                        deletes.conformedTo(
                                changes.schema(), zone, Map.of(EventColumns.DELETES.name(), functions.lit(true))),
                        null);
    }

    private Dataset<Row> keysOf(Rows rows) {
        return SparkRows.of(rows).conformedTo(whole.select(key).schema(), zone).data();
    }

    /** Returns the rows that have values from earlier events, without the columns that say when they were loaded. */
    private SparkRows carrying(SparkRows rows) {
        List<Field> compared = whole.schema().fields().stream()
                .filter(field -> !Lineage.STORED.contains(field))
                .toList();
        return rows.where(column(ChangeColumns.CARRIED.name()).isNotNull())
                .conformedTo(new DataType.Struct(compared), zone);
    }
}
