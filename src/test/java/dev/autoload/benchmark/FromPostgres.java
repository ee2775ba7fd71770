package dev.autoload.benchmark;

import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import dev.autoload.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Copies a table of sales from PostgreSQL to Delta: by Autoload, or by Spark's JDBC reader in the same jobs. */
record FromPostgres(String name, Dataset data, String url, boolean bySpark) implements Contender {
    private static final int ROWS = 5_000_000;
    private static final int FETCH_SIZE = 10_000;
    private static final int JOBS = Runtime.getRuntime().availableProcessors();

    private static final String SALES = """
            CREATE UNLOGGED TABLE sale AS
            SELECT id, abs(hashint8(id)) %% 500000 AS customer_id, (1 + id %% 9)::int AS quantity,
                (abs(hashint8(-id)) %% 100000 / 100.0)::numeric(10,2) AS price, date '2020-01-01' + (id %% 1500)::int AS order_date,
                timestamptz '2020-01-01Z' + id * interval '25.123 seconds' AS created_at, id %% 5 > 0 AS paid,
                (ARRAY['FR', 'DE', 'US', 'JP', 'BR'])[1 + id %% 5] AS country, 'category ' || id %% 40 AS category,
                'product ' || abs(hashint8(id + 1)) %% 20000 AS product, left(md5(id::text), 16) AS customer,
                CASE WHEN id %% 4 = 0 THEN 'note ' || md5((-id)::text) END AS note
            FROM generate_series(1::bigint, %s) id;
            ALTER TABLE sale ADD PRIMARY KEY (id)""";

    static Trial plan(double scale) throws IOException, InterruptedException, SQLException {
        Server server = Server.postgres(false);
        try (Connection connection = server.connect();
                Statement sql = connection.createStatement()) {
            sql.execute(SALES.formatted(Math.max(JOBS, Math.round(ROWS * scale))));
            sql.execute("VACUUM (FREEZE, ANALYZE) sale");
            ResultSet sums = sql.executeQuery("SELECT count(*), sum(id), sum(price * 100)::bigint FROM sale");
            sums.next();
            Dataset data = new Dataset(List.of(), new Totals(sums.getLong(1), sums.getLong(2), sums.getLong(3)));
            String url = server.url(server.port()) + "?user=" + Server.USER + "&password=" + Server.PASSWORD;
            return new Trial(
                    "Snapshot of a PostgreSQL table",
                    new FromPostgres("Autoload", data, url, false),
                    List.of(new Target(new FromPostgres("Spark's JDBC reader", data, url, true), 1)),
                    server::close);
        } catch (SQLException failure) {
            server.close();
            throw failure;
        }
    }

    @Override
    public List<String> prepare(Path root) throws IOException {
        if (bySpark) {
            List<String> command = Contender.spark(Peer.class);
            command.addAll(List.of(url, "" + data.totals().rows(), tableIn(root).toString()));
            return command;
        }
        Files.writeString(
                Files.createDirectories(root.resolve("metadata/sources")).resolve("shop.sl.yml"),
                """
                version: 1
                source: {connectionRef: shop, threads: %s, minRowsPerJob: 1, fetchSize: %s}
                """.formatted(JOBS, FETCH_SIZE));
        Files.writeString(root.resolve("metadata/application.sl.yml"), """
                version: 1
                application:
                  connections:
                    shop: {type: jdbc, options: {url: '%s'}}
                """.formatted(url));
        return Contender.autoload(root, "extract", "shop");
    }

    @Override
    public Totals totals(Path root) throws IOException, SQLException {
        return Totals.of(tableIn(root), true);
    }

    private static Path tableIn(Path root) {
        return root.resolve("datasets/shop.db/sale");
    }

    /** Spark as a process: {@code URL ROWS FOLDER}. It is told the bounds, as its user would have to. */
    static final class Peer {
        private Peer() {}

        public static void main(String[] args) {
            SparkSession spark = SparkPeer.start();
            spark.read()
                    .format("jdbc")
                    .option("url", args[0])
                    .option("dbtable", "sale")
                    .option("partitionColumn", "id")
                    .option("lowerBound", 1)
                    .option("upperBound", args[1])
                    .option("numPartitions", Runtime.getRuntime().availableProcessors())
                    .option("fetchsize", FETCH_SIZE)
                    .load()
                    .write()
                    .format("delta")
                    .save(args[2]);
            spark.stop();
        }
    }
}
