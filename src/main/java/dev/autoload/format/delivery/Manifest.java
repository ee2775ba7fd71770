package dev.autoload.format.delivery;

import dev.autoload.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a source says about one delivery: a folder of files for one table, which loads whole or not at all.
 *
 * @param key the columns that identify a row, as the source names them; empty when none do
 * @param deleteColumn under {@code UPSERT_BY_KEY}, a row in which this column is not null, false or empty deletes its key
 * @param expiry applies after the delivery's own rows, of which there may be none
 * @param columns in order; JSON lines may have further members, whose types are inferred
 * @param cursor how far the source had read, as JSON; for people, since the source keeps its own
 * @param files all Parquet or all JSON lines, in the order of their rows
 */
public record Manifest(
        String source,
        String table,
        Strategy strategy,
        List<String> key,
        @Nullable String deleteColumn,
        @Nullable Expiry expiry,
        @Nullable String comment,
        List<Column> columns,
        @Nullable String cursor,
        List<DataFile> files)
        implements Serializable {
    public enum Strategy {
        OVERWRITE,
        APPEND,
        UPSERT_BY_KEY,
        /** The files hold Debezium's events, as JSON lines. */
        CHANGES,
        /** The files hold such events too: a truncate, and then every row of the table. */
        SNAPSHOT
    }

    /** The table loses its rows whose whole-number column is below the bound. Those with a null there stay. */
    public record Expiry(String column, long below) implements Serializable {}

    /** Without a type, the values decide it. */
    public record Column(
            String name, @Nullable DataType type, @Nullable String comment) implements Serializable {}

    /** A file beside the manifest, named {@code *.parquet}, {@code *.jsonl} or {@code *.jsonl.zst}. */
    public record DataFile(String name, long sizeBytes, long rowCount, String sha256) implements Serializable {}

    public Manifest {
        key = List.copyOf(key);
        columns = List.copyOf(columns);
        files = List.copyOf(files);
    }

    Manifest withFiles(List<DataFile> others) {
        return new Manifest(source, table, strategy, key, deleteColumn, expiry, comment, columns, cursor, others);
    }

    public Manifest withExpiry(@Nullable Expiry other) {
        return new Manifest(source, table, strategy, key, deleteColumn, other, comment, columns, cursor, files);
    }

    public long sizeBytes() {
        return files.stream().mapToLong(DataFile::sizeBytes).sum();
    }
}
