package dev.autoload.benchmark;

import dev.autoload.benchmark.Sales.Form;
import dev.autoload.benchmark.SalesTable.Load;
import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import dev.autoload.problem.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** The commands that a person waits for. Each is timed beside an append of one row, which is the shortest load there is. */
final class ShortWorkloads {
    private static final long LARGE_TABLE_ROWS = 2_000_000;
    private static final long SMALL_TABLE_ROWS = 100;

    private ShortWorkloads() {}

    static Trial show(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        Dataset stored = Dataset.oneFile(cache, Form.CSV, LARGE_TABLE_ROWS * scale);
        StartingFolder table = SalesTable.appended(cache, stored);
        return besideOneRow("`show`", new Show(stored.withoutFiles(), table), stored, table, 1.5);
    }

    static Trial groupBy(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        Dataset stored = Dataset.oneFile(cache, Form.CSV, LARGE_TABLE_ROWS * scale);
        StartingFolder table = SalesTable.appended(cache, stored);
        return besideOneRow(
                "A `group by` with `sql --engine duckdb`",
                new GroupBy(stored.withoutFiles(), table),
                stored,
                table,
                2.5);
    }

    static Trial widen(Path cache) throws IOException, InterruptedException, SQLException {
        Dataset stored = Dataset.csvSales(cache, SMALL_TABLE_ROWS);
        StartingFolder table = SalesTable.appended(cache, stored);
        Load fraction = new Load("Autoload", new DerivedSales(stored).oneMoreRow("2.5"), table);
        return besideOneRow("A small file that widens a column", fraction, stored, table, 2);
    }

    static Trial expectation(Path cache) throws IOException, InterruptedException, SQLException {
        Dataset stored = Dataset.csvSales(cache, SMALL_TABLE_ROWS);
        Load checked = new Load(
                "Autoload",
                new DerivedSales(stored).oneMoreRow("2"),
                SalesTable.withExpectation(cache, stored, "not_null('id')"));
        return besideOneRow("A small file with `not_null`", checked, stored, SalesTable.appended(cache, stored), 2);
    }

    private static Trial besideOneRow(String work, Contender ours, Dataset stored, StartingFolder table, double ratio)
            throws IOException, SQLException {
        Load append = new Load("an append of one row", new DerivedSales(stored).oneMoreRow("2"), table);
        return new Trial(work, ours, List.of(new Target(append, ratio)));
    }

    private record Show(Dataset data, StartingFolder start) implements Contender {
        private static final int SHOWN_ROWS = 20;

        @Override
        public String name() {
            return "Autoload";
        }

        @Override
        public List<String> prepare(Path root) throws IOException {
            start.copyTo(root);
            return Contender.autoload(root, "show", "shop.sale");
        }

        /** The command prints no sums, so they come from the table, once its row count and its rows are seen in the output. */
        @Override
        public Totals totals(Path root) throws IOException, SQLException {
            long rows = Objects.requireNonNull(data.totals()).rows();
            List<String> output = Measurement.outputOf(root);
            long shown =
                    output.stream().filter(line -> line.matches(" *\\d+ .*")).count();
            if (!output.get(0).startsWith("shop.sale: " + Words.count(rows, "row") + ",")
                    || shown != Math.min(rows, SHOWN_ROWS)) {
                throw new IOException("`show` did not print the table's size and first rows: " + output);
            }
            return Totals.of(SalesTable.liveFilesIn(root), true);
        }
    }

    private record GroupBy(Dataset data, StartingFolder start) implements Contender {
        private static final String QUERY =
                "select country, count(*), sum(id), sum(round(price * 100)::bigint) from shop.sale group by country";

        @Override
        public String name() {
            return "Autoload";
        }

        @Override
        public List<String> prepare(Path root) throws IOException {
            start.copyTo(root);
            return Contender.autoload(root, "sql", "--engine", "duckdb", "--format", "csv", QUERY);
        }

        /** Adds up the groups that the query printed. */
        @Override
        public Totals totals(Path root) throws IOException {
            return Measurement.outputOf(root).stream()
                    .skip(1)
                    .map(group -> Totals.parse(group.substring(group.indexOf(',') + 1), ","))
                    .reduce(Totals.NONE, Totals::plus);
        }
    }
}
