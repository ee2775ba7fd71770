package dev.autoload.benchmark;

import dev.autoload.benchmark.Contender.Autoload;
import dev.autoload.benchmark.Contender.Autoload.Start;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** What is measured. A new workload is a constant here, and a class that plans its trial. */
enum Workload {
    CSV(FileWorkloads::csv),
    SPEC(FileWorkloads::spec),
    JSON(FileWorkloads::json),
    NESTED(FileWorkloads::nested),
    TABLES(FileWorkloads::childTables),
    PARQUET(FileWorkloads::parquet),
    GZIP(FileWorkloads::gzip),
    XLSX(FileWorkloads::xlsx),
    XML(FileWorkloads::xml),
    DEMO((cache, scale) -> FileWorkloads.demo(cache)),
    SMALL(FileWorkloads::small),
    IDLE(FileWorkloads::idle),
    SHOW(ShortWorkloads::show),
    SQL(ShortWorkloads::groupBy),
    WIDEN((cache, scale) -> ShortWorkloads.widen(cache)),
    EXPECT((cache, scale) -> ShortWorkloads.expectation(cache)),
    KEYED(UpsertWorkloads::firstLoad),
    RECENT(UpsertWorkloads::recent),
    SPREAD(UpsertWorkloads::spread),
    BULK(UpsertWorkloads::bulk),
    GROWTH(UpsertWorkloads::growth),
    ALLKEYS(UpsertWorkloads::everyKey),
    POSTGRES(FileWorkloads::postgres),
    SNAPSHOT((cache, scale) -> FromPostgres.plan(scale)),
    CHANGES(ChangesWorkload::plan),
    LARGE(FileWorkloads::large);

    interface Planner {
        /** Generates the data that the cache lacks, in an amount that the scale multiplies. */
        Trial plan(Path cache, double scale) throws IOException, InterruptedException, SQLException;
    }

    /** Our time may be at most this multiple of the peer's. */
    record Target(Contender peer, double ratio) {}

    /**
     * @param memoryTargetBytes the resident memory that our process should stay under
     * @param servers stopped when the trial is over, however it ends
     */
    record Trial(String work, Contender ours, List<Target> targets, long memoryTargetBytes, Closeable servers)
            implements Closeable {
        private static final long USUAL_MEMORY_TARGET_BYTES = 1_000_000_000;

        Trial(String work, Contender ours, List<Target> targets, Closeable servers) {
            this(work, ours, targets, USUAL_MEMORY_TARGET_BYTES, servers);
        }

        Trial(String work, Contender ours, List<Target> targets) {
            this(work, ours, targets, () -> {});
        }

        Trial(String work, Dataset data, Start start, Target... targets) {
            this(work, new Autoload("Autoload", data, start), List.of(targets));
        }

        Trial withMemoryTarget(long bytes) {
            return new Trial(work, ours, targets, bytes, servers);
        }

        @Override
        public void close() throws IOException {
            servers.close();
        }
    }

    final Planner planner;

    Workload(Planner planner) {
        this.planner = planner;
    }
}
