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
import java.util.List;

/** The workloads that load dropped files. The scale multiplies the rows of large files, and the number of small ones. */
final class FileWorkloads {
    private static final long CSV_ROWS = 7_000_000;
    private static final long JSON_ROWS = 1_570_000;
    private static final long XML_ROWS = 860_000;
    private static final int SMALL_FILES = 2_000;
    private static final int SMALL_FILE_ROWS = 100;
    private static final int LOADED_FILES = 10_000;

    private FileWorkloads() {}

    static Trial csv(Path cache, double scale) throws IOException {
        Dataset data = oneFile(cache, Form.CSV, CSV_ROWS * scale);
        return new Trial(
                "CSV, first load",
                data,
                Start.NO_SPEC,
                new Target(new DuckDb("DuckDB, `sample_size=-1`", data, List.of("sample_size = -1")), 1),
                new Target(new PlainSpark(data), 1 / 3.0));
    }

    static Trial spec(Path cache, double scale) throws IOException {
        Dataset data = oneFile(cache, Form.CSV, CSV_ROWS * scale);
        return new Trial(
                "CSV with its spec",
                data,
                Start.WITH_SPEC,
                new Target(new DuckDb("DuckDB, default sample", data, List.of()), 2));
    }

    static Trial json(Path cache, double scale) throws IOException {
        return besideSpark("Nested JSON lines", oneFile(cache, Form.JSON, JSON_ROWS * scale), 1 / 2.0);
    }

    static Trial xml(Path cache, double scale) throws IOException {
        return besideSpark("XML", oneFile(cache, Form.XML, XML_ROWS * scale), 1 / 2.0);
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
        Dataset data = oneFile(cache, Form.CSV, CSV_ROWS * scale);
        return new Trial(
                "CSV into PostgreSQL, first load",
                new IntoPostgres("Autoload", data, false),
                List.of(new Target(new IntoPostgres("psql `\\copy` into a ready table", data, true), 2)),
                IntoPostgres::stopServer);
    }

    static Trial large(Path cache, double scale) throws IOException {
        return besideItself(
                "CSV, ten times as large",
                oneFile(cache, Form.CSV, CSV_ROWS * scale * 10),
                "a tenth of the rows",
                oneFile(cache, Form.CSV, CSV_ROWS * scale),
                10);
    }

    private static Trial besideSpark(String work, Dataset data, double ratio) {
        return new Trial(work, data, Start.NO_SPEC, new Target(new PlainSpark(data), ratio));
    }

    private static Trial besideItself(String work, Dataset data, String otherWork, Dataset other, double ratio) {
        return new Trial(work, data, Start.NO_SPEC, new Target(new Autoload(otherWork, other, Start.NO_SPEC), ratio));
    }

    private static Dataset oneFile(Path cache, Form form, double rows) throws IOException {
        return Dataset.sales(cache, form, 1, Math.max(2, Math.round(rows)));
    }

    private static Dataset samples(Path cache) throws IOException {
        return Dataset.copyOf(Contender.CHECKOUT.resolve("samples/starbake"), cache);
    }
}
