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
    XML(FileWorkloads::xml),
    DEMO((cache, scale) -> FileWorkloads.demo(cache)),
    SMALL(FileWorkloads::small),
    IDLE(FileWorkloads::idle),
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

    /** @param servers stopped when the trial is over, however it ends */
    record Trial(String work, Contender ours, List<Target> targets, Closeable servers) implements Closeable {
        Trial(String work, Contender ours, List<Target> targets) {
            this(work, ours, targets, () -> {});
        }

        Trial(String work, Dataset data, Start start, Target... targets) {
            this(work, new Autoload("Autoload", data, start), List.of(targets));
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
