package dev.autoload.source.jdbc;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.RecordFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Encodes a row's key as one byte string. */
final class KeyEncoder {
    private final TablePlan plan;
    private final int[] places;

    KeyEncoder(TablePlan plan) {
        this.plan = plan;
        this.places = plan.keyPlaces();
    }

    List<CatalogColumn> columns() {
        return Arrays.stream(places)
                .mapToObj(place -> plan.columns().get(place).source())
                .toList();
    }

    byte[] ofRow(byte[][] row) throws IOException {
        byte[][] values = new byte[places.length][];
        Arrays.setAll(values, i -> row[places[i]]);
        return ofValues(values);
    }

    byte[] ofValues(byte[][] values) throws IOException {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                throw unusable("'" + plan.key().get(i) + "' is null in some rows");
            }
            RecordFile.write(key, values[i]);
        }
        return key.toByteArray();
    }

    /** Returns a row that has only the key's values. */
    byte[][] rowOf(byte[] key) throws IOException {
        byte[][] row = new byte[plan.columns().size()][];
        InputStream in = new ByteArrayInputStream(key);
        for (int place : places) {
            row[place] = RecordFile.read(in);
        }
        return row;
    }

    QueryCondition find(byte[] key, TableReader reader) throws IOException {
        byte[][] row = rowOf(key);
        return QueryCondition.all(Arrays.stream(places)
                .mapToObj(place ->
                        new QueryCondition.Value(plan.columns().get(place).source(), row[place]))
                .map(value -> QueryCondition.of(reader.quote(value.column()) + " = ?", value))
                .toList());
    }

    /** Throws when a sorted file of the table's keys has one twice, since a merge would lose a row. */
    void checkUnique(Path file) throws IOException {
        if (plan.key().equals(plan.table().primaryKey())) {
            return;
        }
        try (RecordFile.Records keys = RecordFile.open(file)) {
            for (byte[] last = null, key = keys.next(); key != null; last = key, key = keys.next()) {
                if (Arrays.equals(last, key)) {
                    throw unusable("several rows share one");
                }
            }
        }
    }

    private AutoloadException unusable(String why) {
        return ErrorCode.SOURCE_NOT_READY.exception(
                "The key (%s) does not identify the rows of %s: %s. State another 'key', or use FULL."
                        .formatted(String.join(", ", plan.key()), plan.table(), why));
    }
}
