package dev.autoload.benchmark;

import dev.autoload.benchmark.Contender.Autoload;
import dev.autoload.benchmark.Contender.Autoload.Start;
import dev.autoload.benchmark.Contender.DuckDb;
import dev.autoload.benchmark.SalesTable.Load;
import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import dev.autoload.problem.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The workloads on a table that merges by key. The scale multiplies the table's rows. */
final class UpsertWorkloads {
    private static final long ROWS = 2_000_000;
    private static final long FEW_KEYS = 1_000;
    private static final long MEMORY_TARGET_BYTES = 600_000_000;

    private UpsertWorkloads() {}

    static Trial recent(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        long rows = rowsAt(scale);
        Dataset stored = Dataset.csvSales(cache, rows);
        return besideDuckDb(
                "Upsert of " + Words.count(FEW_KEYS, "recent key") + onto(rows),
                SalesTable.keyed(cache, "keyed", stored),
                new DerivedSales(stored).recentKeys(FEW_KEYS),
                1);
    }

    static Trial spread(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        return spreadKeys(cache, rowsAt(scale), FEW_KEYS, 1.5);
    }

    static Trial bulk(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        return spreadKeys(cache, rowsAt(scale), rowsAt(scale) / 10, 2);
    }

    static Trial firstLoad(Path cache, double scale) throws IOException {
        Dataset data = Dataset.csvSales(cache, rowsAt(scale));
        return besideAppend("First load of a keyed table", SalesTable.keyedAndEmpty(cache, "keyed"), data, 1.5);
    }

    static Trial growth(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        long rows = rowsAt(scale);
        return new Trial(
                "Upsert of " + Words.count(FEW_KEYS, "recent key") + onto(rows * 10),
                recentKeysOnto("Autoload", cache, rows * 10),
                List.of(new Target(recentKeysOnto("the same" + onto(rows), cache, rows), 1.25)));
    }

    /** This trial is about memory: the keys alone are too many to keep as objects in the default heap. */
    static Trial everyKey(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        long rows = rowsAt(scale) * 10;
        Dataset stored = Dataset.csvSales(cache, rows);
        return besideAppend(
                "Upsert of " + Words.count(rows, "key") + onto(rows),
                SalesTable.keyed(cache, "keyed", stored),
                new DerivedSales(stored).spreadKeys(rows),
                3);
    }

    private static Trial spreadKeys(Path cache, long rows, long keys, double ratio)
            throws IOException, InterruptedException, SQLException {
        Dataset stored = Dataset.csvSales(cache, rows);
        return besideDuckDb(
                "Upsert of " + Words.count(keys, "spread key") + onto(rows),
                SalesTable.keyed(cache, "keyed", stored),
                new DerivedSales(stored).spreadKeys(keys),
                ratio);
    }

    private static Load recentKeysOnto(String name, Path cache, long rows)
            throws IOException, InterruptedException, SQLException {
        Dataset stored = Dataset.csvSales(cache, rows);
        return new Load(
                name, new DerivedSales(stored).recentKeys(FEW_KEYS), SalesTable.keyed(cache, "keyed-" + rows, stored));
    }

    private static Trial besideDuckDb(String work, StartingFolder table, Dataset changes, double ratio)
            throws IOException {
        String rewrite = """
                with changes as materialized (from read_csv(%s))
                select * from read_parquet(%s) anti join changes using (id)
                union all by name from changes""".formatted(
                DuckDbPeer.literal(changes.files().get(0)), DuckDbPeer.list(SalesTable.liveFilesIn(table.root())));
        Target target = new Target(new DuckDb("DuckDB, anti join and rewrite", changes, rewrite), ratio);
        return new Trial(work, new Load("Autoload", changes, table), List.of(target))
                .withMemoryTarget(MEMORY_TARGET_BYTES);
    }

    private static Trial besideAppend(String work, StartingFolder table, Dataset data, double ratio) {
        return new Trial(
                work,
                new Load("Autoload", data, table),
                List.of(new Target(new Autoload("an append of that file", data, Start.NO_SPEC), ratio)));
    }

    private static long rowsAt(double scale) {
        return Math.max(FEW_KEYS, Math.round(ROWS * scale));
    }

    private static String onto(long rows) {
        return " onto " + Words.count(rows, "row");
    }
}
