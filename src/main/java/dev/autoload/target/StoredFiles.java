package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files that hold some of a table's rows.
 *
 * @param schema the columns to read; one that a file lacks is null there
 * @param partitionColumns those of the schema whose values are not read from a file, but listed with it
 */
public record StoredFiles(DataType.Struct schema, List<String> partitionColumns, List<StoredFiles.File> files) {
    /** Partition values are given as text, by the name of their column. */
    public record File(Location location, long sizeBytes, Map<String, @Nullable String> partitionValues) {}

    public StoredFiles {
        partitionColumns = List.copyOf(partitionColumns);
        files = List.copyOf(files);
    }

    public static StoredFiles none(DataType.Struct schema) {
        return new StoredFiles(schema, List.of(), List.of());
    }

    public static StoredFiles of(ParquetFiles written) {
        List<File> files = written.files().stream()
                .map(part -> new File(part.file(), part.sizeBytes(), Map.of()))
                .toList();
        return new StoredFiles(written.schema(), List.of(), files);
    }

    public List<Location> locations() {
        return files.stream().map(File::location).toList();
    }

    /** Returns the same files, with only these columns to be read. */
    public StoredFiles select(Projection columns) {
        DataType.Struct selected = columns.apply(schema);
        List<String> partitions = partitionColumns.stream()
                .filter(name -> selected.field(name).isPresent())
                .toList();
        return new StoredFiles(selected, partitions, files);
    }
}
