package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.target.Filter;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that Spark SQL works on, for packages that know nothing of Spark. Nothing is read until a result is asked for. */
public sealed interface Rows permits SparkRows {
    static Rows of(SparkEngine engine, ParquetFiles files) {
        return SparkRows.read(engine, files);
    }

    static Rows of(SparkEngine engine, StoredFiles files) {
        return SparkRows.read(engine, files);
    }

    DataType.Struct schema();

    /** Returns the rows with exactly these columns: widened where the type differs, and null where the column is new. */
    Rows conformedTo(DataType.Struct wanted, ZoneId zone);

    /** Returns the rows with the table's columns, followed by those that order a batch and mark its deletes. */
    Rows asBatchFor(DataType.Struct table, ZoneId zone);

    /** Returns a table's rows as a batch of one file. */
    Rows asBatchOfOneFile();

    Rows where(Filter.Condition condition);

    Rows without(Removal.@Nullable Expiry expiry);

    /** Returns the rows of a batch that came from its files with an index in this range. The end is exclusive. */
    Rows ofFileRange(int first, int end);

    /** Returns the rows of a batch that share a key with a row of the files with these indexes. */
    Rows sharingKeysWith(List<Integer> files, List<String> key);

    /** Returns this table with a batch from {@link #asBatchFor} merged into it, or added if there is no merge. */
    Rows with(Rows batch, @Nullable Merge merge);

    long count() throws IOException;

    ParquetFiles write(List<String> partitionColumns, Location folder) throws IOException;

    /** Hands over each row as a JSON object, without its nulls. */
    void forEachAsJson(Consumer<String> action) throws IOException;
}
