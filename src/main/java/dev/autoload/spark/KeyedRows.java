package dev.autoload.spark;

import static org.apache.spark.sql.functions.lit;

import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.target.Lineage;
import dev.autoload.target.Merge;
import dev.autoload.type.Field;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** For work on some of a table's keys, or partitions, that leaves the others as they are. */
public record KeyedRows(Merge merge) {
    /** The rows of a batch that share a key with one from the files with these indexes. */
    public Rows sharingKeysWith(Rows batch, List<Integer> files) {
        Dataset<Row> touched =
                batch.data().where(SparkTypes.column(Lineage.ORDER_FILE).isInCollection(files));
        return new Rows(new Merges(merge).joinKeys(batch.data(), touched, "left_semi"), batch.schema());
    }

    /** A table's rows as a batch of one file. */
    public static Rows asBatch(Rows table) {
        Rows batch = table;
        for (Field order : Lineage.ORDER) {
            batch = batch.with(order, lit(0).cast(SparkTypes.of(order.type())));
        }
        return batch;
    }

    /** The merge that puts such a batch, which holds all that its keys are to have, in the place of their stored rows. */
    public Merge replacing() {
        Type type =
                switch (merge.type()) {
                    case UPSERT_BY_KEY, UPSERT_BY_KEY_AND_TIMESTAMP -> Type.UPSERT_BY_KEY;
                    case OVERWRITE_BY_PARTITION -> Type.OVERWRITE_BY_PARTITION;
                    default -> Type.DELETE_THEN_INSERT;
                };
        return new Merge(type, merge.key(), null, merge.startColumn(), merge.endColumn(), List.of());
    }
}
