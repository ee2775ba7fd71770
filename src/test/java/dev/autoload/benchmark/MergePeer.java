package dev.autoload.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/**
 * A hand-written Spark job as a process: {@code TABLE EVENTS}. It reads {@link OrderEvents} with their schema, keeps each
 * key's last event and runs Delta's MERGE. Where there is no table yet, it makes one of the events.
 */
final class MergePeer {
    private static final String ROW =
            "struct<id:long,customer_id:long,state:string,price:decimal(12,2),quantity:long,gift:boolean,tracking:string,changed_at:long>";

    private MergePeer() {}

    public static void main(String[] args) {
        SparkSession spark = SparkPeer.start();
        spark.read()
                .schema("before struct<id:long>, after " + ROW + ", source struct<lsn:long>, op string")
                .json(args[1])
                .selectExpr(
                        "coalesce(after.id, before.id) AS id",
                        "after.customer_id",
                        "after.state",
                        "after.price",
                        "after.quantity",
                        "after.gift",
                        "after.tracking",
                        "timestamp_micros(after.changed_at) AS changed_at",
                        "source.lsn",
                        "op")
                .createOrReplaceTempView("events");
        if (Files.exists(Path.of(args[0]))) {
            spark.sql("""
                    MERGE INTO delta.`%s` AS stored
                    USING (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY lsn DESC) AS n FROM events) WHERE n = 1) AS latest
                    ON stored.id = latest.id
                    WHEN MATCHED AND latest.lsn > stored.lsn AND latest.op = 'd' THEN DELETE
                    WHEN MATCHED AND latest.lsn > stored.lsn THEN UPDATE SET *
                    WHEN NOT MATCHED AND latest.op <> 'd' THEN INSERT *""".formatted(args[0]));
        } else {
            spark.table("events").drop("op").write().format("delta").save(args[0]);
        }
        spark.stop();
    }
}
