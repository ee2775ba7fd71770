package dev.autoload.rows.merge;

import static dev.autoload.spark.dataset.SparkTypes.column;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Joins rows by a key whose nulls match each other. One side has the key under other names, so that none is ambiguous. */
record KeyJoin(List<String> key) {
    /** Returns the rows that have the key of one of the others. */
    Dataset<Row> matching(Dataset<Row> rows, Dataset<Row> others) {
        return rows.join(others.select(renamedKey()), sameKey(), "left_semi");
    }

    /** Returns the rows that have the key of none of the others. */
    Dataset<Row> notMatching(Dataset<Row> rows, Dataset<Row> others) {
        return rows.join(others.select(renamedKey()), sameKey(), "left_anti");
    }

    Column[] renamedKey() {
        return IntStream.range(0, key.size())
                .mapToObj(i -> column(key.get(i)).as(otherName(i)))
                .toArray(Column[]::new);
    }

    Column sameKey() {
        return IntStream.range(0, key.size())
                .mapToObj(i -> column(key.get(i)).eqNullSafe(column(otherName(i))))
                .reduce(Column::and)
                .orElseThrow();
    }

    private static String otherName(int index) {
        return "_autoload_key_" + index;
    }
}
