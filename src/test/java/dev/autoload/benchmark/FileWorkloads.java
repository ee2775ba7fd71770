package dev.autoload.benchmark;

import dev.autoload.benchmark.Contender.Autoload;
import dev.autoload.benchmark.Contender.Autoload.Start;
import dev.autoload.benchmark.Contender.DuckDb;
import dev.autoload.benchmark.Contender.PlainSpark;
import dev.autoload.benchmark.Sales.Form;
import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The workloads that load dropped files. The scale multiplies the rows of large files, and the number of small ones. */
final class FileWorkloads {
    private static final long CSV_ROWS = 7_000_000;
    private static final long JSON_ROWS = 1_570_000;
    private static final long NESTED_ROWS = 2_000_000;
    private static final long GZIP_ROWS = 2_000_000;
    private static final long XLSX_ROWS = 300_000;
    private static final long XML_ROWS = 860_000;
    private static final int SMALL_FILES = 2_000;
    private static final int SMALL_FILE_ROWS = 100;
    private static final int LOADED_FILES = 10_000;

    private FileWorkloads() {}

    static Trial csv(Path cache, double scale) throws IOException {
        Dataset data = Dataset.oneFile(cache, Form.CSV, CSV_ROWS * scale);
        return new Trial(
                "CSV, first load",
                data,
                Start.NO_SPEC,
                new Target(DuckDb.reading("DuckDB, `sample_size=-1`", data, "read_csv", "sample_size = -1"), 1),
                new Target(DuckDb.reading("DuckDB, default sample", data, "read_csv"), 1),
                new Target(new PlainSpark(data), 1 / 3.0));
    }

    static Trial spec(Path cache, double scale) throws IOException {
        Dataset data = Dataset.oneFile(cache, Form.CSV, CSV_ROWS * scale);
        return new Trial(
                "CSV with its spec",
                data,
                Start.WITH_SPEC,
                new Target(DuckDb.reading("DuckDB, default sample", data, "read_csv"), 2));
    }

    static Trial json(Path cache, double scale) throws IOException {
        return besideSpark("Nested JSON lines", Dataset.oneFile(cache, Form.JSON, JSON_ROWS * scale), 1 / 2.0);
    }

    static Trial nested(Path cache, double scale) throws IOException {
        Dataset data = Dataset.oneFile(cache, Form.JSON, NESTED_ROWS * scale);
        return besideDuckDb("Nested JSON lines", data, "read_json", 1.2);
    }

    static Trial childTables(Path cache, double scale) throws IOException {
        Dataset data = Dataset.oneFile(cache, Form.JSON, NESTED_ROWS * scale);
        return new Trial(
                "Nested JSON lines into child tables",
                data,
                Start.CHILD_TABLES,
                new Target(new Autoload("`nested: KEEP`", data, Start.NO_SPEC), 1.5));
    }

    static Trial parquet(Path cache, double scale) throws IOException, SQLException {
        Dataset data = new DerivedSales(Dataset.oneFile(cache, Form.CSV, CSV_ROWS * scale)).asParquet();
        return besideDuckDb("Parquet", data, "read_parquet", 1);
    }

    static Trial gzip(Path cache, double scale) throws IOException, SQLException {
        Dataset data = new DerivedSales(Dataset.oneFile(cache, Form.CSV, GZIP_ROWS * scale)).asGzip();
        return besideDuckDb("Gzipped CSV", data, "read_csv", 1.1);
    }

    static Trial xlsx(Path cache, double scale) throws IOException, InterruptedException, SQLException {
        CalaminePeer.requireInstalled();
        Dataset data = new DerivedSales(Dataset.oneFile(cache, Form.CSV, XLSX_ROWS * scale)).asWorkbook();
        return new Trial("An Excel workbook", data, Start.NO_SPEC, new Target(new CalaminePeer(data), 1));
    }

    static Trial xml(Path cache, double scale) throws IOException {
        return besideSpark("XML", Dataset.oneFile(cache, Form.XML, XML_ROWS * scale), 1 / 2.0);
    }

    static Trial demo(Path cache) throws IOException {
        return besideSpark("The demo", samples(cache), 1 / 4.0);
    }

    static Trial small(Path cache, double scale) throws IOException {
        int files = (int) Math.ceil(SMALL_FILES * scale);
        return besideItself(
                "Small files for one table",
                Dataset.sales(cache, Form.CSV, files, SMALL_FILE_ROWS),
                "the same rows in one file",
                Dataset.sales(cache, Form.CSV, 1, (long) files * SMALL_FILE_ROWS),
                3);
    }

    static Trial idle(Path cache, double scale) throws IOException {
        return new Trial(
                "Nothing to load, after many files",
                Dataset.sales(cache, Form.CSV, (int) Math.ceil(LOADED_FILES * scale), 2),
                Start.ALL_LOADED,
                new Target(new Autoload("the demo", samples(cache), Start.NO_SPEC), 1 / 3.0));
    }

    static Trial postgres(Path cache, double scale) throws IOException {
        Dataset data = Dataset.oneFile(cache, Form.CSV, CSV_ROWS * scale);
        return new Trial(
                "CSV into PostgreSQL, first load",
                new IntoPostgres("Autoload", data, false),
                List.of(new Target(new IntoPostgres("psql `\\copy` into a ready table", data, true), 2)),
                IntoPostgres::stopServer);
    }

    static Trial large(Path cache, double scale) throws IOException {
        return besideItself(
                "CSV, ten times as large",
                Dataset.oneFile(cache, Form.CSV, CSV_ROWS * scale * 10),
                "a tenth of the rows",
                Dataset.oneFile(cache, Form.CSV, CSV_ROWS * scale),
                10);
    }

    private static Trial besideDuckDb(String work, Dataset data, String function, double ratio) {
        return new Trial(
                work, data, Start.NO_SPEC, new Target(DuckDb.reading("DuckDB, defaults", data, function), ratio));
    }

    private static Trial besideSpark(String work, Dataset data, double ratio) {
        return new Trial(work, data, Start.NO_SPEC, new Target(new PlainSpark(data), ratio));
    }

    private static Trial besideItself(String work, Dataset data, String otherWork, Dataset other, double ratio) {
        return new Trial(work, data, Start.NO_SPEC, new Target(new Autoload(otherWork, other, Start.NO_SPEC), ratio));
    }

    private static Dataset samples(Path cache) throws IOException {
        return Dataset.copyOf(Contender.CHECKOUT.resolve("samples/starbake"), cache);
    }
}
