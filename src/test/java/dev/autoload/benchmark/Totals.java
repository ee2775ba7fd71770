package dev.autoload.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What every contender's output must add up to: its rows, and the sums of two of its columns. */
record Totals(long rows, long ids, long cents) {
    static final Totals NONE = new Totals(0, 0, 0);

    /** Reads the three numbers from one line of text. */
    static Totals parse(String line, String separator) {
        String[] numbers = line.split(separator, -1);
        return new Totals(Long.parseLong(numbers[0]), Long.parseLong(numbers[1]), Long.parseLong(numbers[2]));
    }

    Totals plus(Totals other) {
        return new Totals(rows + other.rows, ids + other.ids, cents + other.cents);
    }

    /** Of the Parquet files under a folder, which no overwrite has touched. Without sums they are left at 0. */
    static Totals of(Path folder, boolean withSums) throws IOException, SQLException {
        List<String> parts = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.map(Path::toString)
                        .filter(name -> name.endsWith(".parquet") && !name.contains("_delta_log"))
                        .forEach(parts::add);
            }
        }
        return of(parts, withSums);
    }

    static Totals of(List<String> parts, boolean withSums) throws SQLException {
        if (parts.isEmpty()) {
            return NONE;
        }
        String sums = withSums ? "sum(id)::bigint, sum(round(price * 100)::bigint)::bigint" : "0, 0";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery("select count(*), " + sums + " from read_parquet("
                        + DuckDbPeer.list(parts) + ", union_by_name = true)")) {
            result.next();
            return new Totals(result.getLong(1), result.getLong(2), result.getLong(3));
        }
    }
}
