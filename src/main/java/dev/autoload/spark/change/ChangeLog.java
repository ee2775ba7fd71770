package dev.autoload.spark.change;

import static dev.autoload.spark.SparkTypes.column;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkFailures;
import dev.autoload.target.Lineage;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;

/** Finds the events that a change log does not hold yet. */
public final class ChangeLog {
    private static final String NTH = "_autoload_nth";
    private static final String COPY = "_autoload_copy";
    private static final String STORED = "_autoload_stored";
    private static final String STORED_EVENT = "_autoload_stored_event";

    private ChangeLog() {}

    /** The log must have an event. */
    public static String lastPosition(Rows log) throws IOException {
        return SparkFailures.translate(
                Rows.READING,
                ErrorCode.INTERNAL,
                () -> Rows.gatheredIfSmall(log.data())
                        .select(functions.max(column(EventColumns.POSITION.name())))
                        .first()
                        .getString(0));
    }

    /**
     * Equal events of one file all count, as a table without a key can take equal rows at one position. So the nth of
     * them is a resend only of another file's nth.
     */
    public static Rows newEvents(Rows events, StoredRows stored, DataType.Struct table, ZoneId zone)
            throws IOException {
        String name = EventColumns.IDENTITY.name();
        Column identity = column(name);
        Column file = column(Lineage.ORDER_FILE);
        Dataset<Row> once = Rows.groupedBy(events.data(), identity)
                .withColumn(
                        NTH,
                        functions
                                .row_number()
                                .over(Window.partitionBy(identity, file)
                                        .orderBy(column(Lineage.ORDER_LINE), column(Lineage.ORDER_INDEX))))
                .withColumn(
                        COPY,
                        functions
                                .row_number()
                                .over(Window.partitionBy(identity, column(NTH))
                                        .orderBy(column(EventColumns.POSITION.name()), file)))
                .where(column(COPY).equalTo(1));
        if (!stored.isEmpty()) {
            Dataset<Row> earlier = stored.matching(events.only(List.of(name))).data();
            Dataset<Row> counts = (Rows.isSmall(earlier)
                            ? earlier.coalesce(1)
                            : earlier.join(events.data().select(identity), name, "left_semi"))
                    .groupBy(identity.as(STORED_EVENT))
                    .agg(functions.count(identity).as(STORED));
            once = Rows.join(once, counts, identity.equalTo(column(STORED_EVENT)), "left")
                    .where(column(STORED).isNull().or(column(NTH).gt(column(STORED))));
        }
        return new Rows(once, events.schema())
                .with(ChangeColumns.OFFSET, column(Lineage.ORDER_LINE))
                .conformedTo(table, zone);
    }
}
