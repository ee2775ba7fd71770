package dev.autoload.spark.change;

import static dev.autoload.spark.dataset.SparkTypes.column;

import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventColumns;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SparkRows;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/** Finds the events that a change log does not hold yet. */
public final class ChangeLog {
    private static final String NTH = "_autoload_nth";
    private static final String COPY = "_autoload_copy";
    private static final String STORED = "_autoload_stored";
    private static final String STORED_EVENT = "_autoload_stored_event";

    private ChangeLog() {}

    /** Returns the position of the log's latest event. It must have one. */
    public static String lastPosition(SparkEngine engine, TableScanner table) throws IOException {
        SparkRows log =
                SparkRows.read(engine, table.scan(Projection.of(List.of(EventColumns.POSITION.name())), Filter.ALL));
        Column last = functions.max(column(EventColumns.POSITION.name()));
        return SparkFailures.translate(
                SparkRows.REWRITE_FAILED,
                ErrorCode.INTERNAL,
                () -> Datasets.gatheredIfSmall(log.data()).select(last).first().getString(0));
    }

    /**
     * Equal events of one file all count, as a table without a key can take equal rows at one position. So the nth of
     * them is a resend only of another file's nth.
     */
    public static Rows newEvents(Rows batch, StoredRows stored, DataType.Struct table, ZoneId zone) throws IOException {
        SparkRows events = SparkRows.of(batch);
        String name = EventColumns.IDENTITY.name();
        Column identity = column(name);
        Column file = column(Lineage.ORDER_FILE);
        WindowSpec inFile =
                Window.partitionBy(identity, file).orderBy(column(Lineage.ORDER_LINE), column(Lineage.ORDER_INDEX));
        WindowSpec copies =
                Window.partitionBy(identity, column(NTH)).orderBy(column(EventColumns.POSITION.name()), file);
        Dataset<Row> once = Datasets.groupedBy(events.data(), identity)
                .withColumn(NTH, functions.row_number().over(inFile))
                .withColumn(COPY, functions.row_number().over(copies))
                .where(column(COPY).equalTo(1));
        if (!stored.isEmpty()) {
            Dataset<Row> earlier = stored.matching(events.select(List.of(name)), Projection.of(List.of(name)))
                    .data();
            Dataset<Row> counts = (Datasets.isSmall(earlier)
                            ? earlier.coalesce(1)
                            : earlier.join(events.data().select(identity), name, "left_semi"))
                    .groupBy(identity.as(STORED_EVENT))
                    .agg(functions.count(identity).as(STORED));
            once = Datasets.join(once, counts, identity.equalTo(column(STORED_EVENT)), "left")
                    .where(column(STORED).isNull().or(column(NTH).gt(column(STORED))));
        }
        return new SparkRows(once, events.schema())
                .withColumn(ChangeColumns.OFFSET, column(Lineage.ORDER_LINE))
                .conformedTo(table, zone);
    }
}
