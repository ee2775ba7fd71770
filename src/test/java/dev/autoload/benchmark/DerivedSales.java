package dev.autoload.benchmark;

import static dev.autoload.benchmark.DuckDbPeer.literal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/**
 * Files that are made from one generated CSV file of sales: the same rows in another format, or a later delivery. They are
 * cached beside that file. The totals of a later delivery are those of the table after both have loaded.
 */
record DerivedSales(Dataset original) {
    private static final String NEXT_FILE = "sale_00002.csv";

    private interface Generator {
        void write(Path file) throws IOException, SQLException;
    }

    Dataset asParquet() throws IOException, SQLException {
        return cached(
                "parquet",
                "sale_00001.parquet",
                totals(),
                file -> DuckDbPeer.execute(DuckDbPeer.copyToParquet("from read_csv(" + literal(csv()) + ")", file)));
    }

    Dataset asGzip() throws IOException, SQLException {
        return cached("gzip", "sale_00001.csv.gz", totals(), file -> {
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
                Files.copy(csv(), out);
            }
        });
    }

    Dataset asWorkbook() throws IOException, SQLException {
        return cached("xlsx", "sale_00001.xlsx", totals(), file -> SalesWorkbook.write(csv(), file));
    }

    /** Returns the rows with the highest ids, each at a new price. */
    Dataset recentKeys(long keys) throws IOException, SQLException {
        return repriced("recent", keys, "id::bigint > " + (totals().rows() - keys));
    }

    /** Returns rows at even distances through the original, each at a new price. */
    Dataset spreadKeys(long keys) throws IOException, SQLException {
        long step = totals().rows() / keys;
        return repriced("spread", keys, "id::bigint % " + step + " = 0 and id::bigint <= " + step * keys);
    }

    /** Returns one new row, whose quantity is spelled as given. */
    Dataset oneMoreRow(String quantity) throws IOException, SQLException {
        long id = totals().rows() + 1;
        String row = id + ",7," + quantity + ",9.99,2024-03-23,2024-03-23 10:15:00,true,FR,tea,tea-10,Ada Lee,late\n";
        return cached(
                "one-more-" + quantity,
                NEXT_FILE,
                totals().plus(new Totals(1, id, 999)),
                file -> Files.writeString(file, Sales.Form.CSV.opening + row));
    }

    /** Each price rises by 100 cents, so the totals show how many rows were really replaced. */
    private Dataset repriced(String name, long keys, String condition) throws IOException, SQLException {
        return cached(
                name + "-" + keys,
                NEXT_FILE,
                totals().plus(new Totals(0, 0, 100 * keys)),
                file -> DuckDbPeer.execute("""
                        copy (select * replace (price::decimal(12, 2) + 1 as price)
                              from read_csv(%s, all_varchar = true) where %s)
                        to %s (format csv)""".formatted(literal(csv()), condition, literal(file))));
    }

    private Dataset cached(String folderName, String fileName, Totals totals, Generator generator)
            throws IOException, SQLException {
        Path file = Files.createDirectories(csv().resolveSibling(folderName)).resolve(fileName);
        if (!Files.exists(file)) {
            System.err.println("Generating " + file);
            Path unfinished = file.resolveSibling("unfinished");
            generator.write(unfinished);
            Files.move(unfinished, file);
        }
        return new Dataset(List.of(file), totals);
    }

    private Path csv() {
        return original.files().get(0);
    }

    private Totals totals() {
        return Objects.requireNonNull(original.totals());
    }
}
