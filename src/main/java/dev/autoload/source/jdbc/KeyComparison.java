package dev.autoload.source.jdbc;

import dev.autoload.problem.Words;
import dev.autoload.source.ExternalSorter;
import dev.autoload.source.RecordFile;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the keys that were landed with those that the source has now, and lands the difference. */
final class KeyComparison {
    private static final int KEYS_PER_QUERY = 200;

    private final TableReader reader;
    private final KeyEncoder keys;
    private final RowWriter writer;
    private final List<QueryCondition> toFetch = new ArrayList<>();
    private long missed;
    private long fetched;

    KeyComparison(TableReader reader, RowWriter writer) {
        this.reader = reader;
        this.keys = new KeyEncoder(reader.plan());
        this.writer = writer;
    }

    /** Writes the source's keys to a sorted file. */
    void readKeys(Path file, Path scratch) throws SQLException, IOException {
        ExternalSorter sorter = new ExternalSorter(scratch);
        reader.read(keys.columns(), QueryCondition.ALWAYS, null, (values, unused) -> sorter.add(keys.ofValues(values)));
        sorter.finish(file);
        keys.checkUnique(file);
    }

    /** Deletes what was landed and is gone, and fetches the rows that the cursor missed. */
    void landDifference(List<Path> landedKeys, Path sourceKeys) throws SQLException, IOException {
        try (RecordFile.Records landed = RecordFile.merged(landedKeys);
                RecordFile.Records source = RecordFile.open(sourceKeys)) {
            byte[] ours = landed.next();
            byte[] theirs = source.next();
            while (ours != null || theirs != null) {
                if (ours != null && (theirs == null || Arrays.compareUnsigned(ours, theirs) < 0)) {
                    writer.writeDelete(keys.rowOf(ours));
                    ours = after(ours, landed);
                } else if (theirs != null) {
                    if (Arrays.equals(ours, theirs)) {
                        ours = after(theirs, landed);
                    } else {
                        fetchSoon(theirs);
                    }
                    theirs = after(theirs, source);
                }
            }
        }
        fetch();
    }

    private static byte @Nullable [] after(byte[] key, RecordFile.Records records) throws IOException {
        byte[] next = records.next();
        while (Arrays.equals(key, next)) {
            next = records.next();
        }
        return next;
    }

    private void fetchSoon(byte[] key) throws SQLException, IOException {
        missed++;
        toFetch.add(keys.find(key, reader));
        if (toFetch.size() >= KEYS_PER_QUERY) {
            fetch();
        }
    }

    private void fetch() throws SQLException, IOException {
        if (!toFetch.isEmpty()) {
            reader.readRows(QueryCondition.any(toFetch), null, (row, unused) -> {
                writer.write(row);
                fetched++;
            });
            toFetch.clear();
        }
    }

    Optional<String> warning() {
        if (fetched < missed) {
            return Optional.of(
                    Words.count(missed - fetched, "row")
                            + " that the cursor missed could not be fetched by key. Unless they were deleted meanwhile, extract the table with --full-refresh.");
        }
        return missed == 0
                ? Optional.empty()
                : Optional.of(
                        "Comparing keys found, and landed, " + Words.count(missed, "new row")
                                + " that the cursor missed. An update that commits as late would go unseen: set a longer 'lookback'.");
    }
}
